"""Counts as they are printed."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalreport.documents.content.counts import counted
from evalreport.measures.formulas import Cells

SIZES = st.one_of(st.integers(0, 5), st.integers(0, 10**6))
WEIGHTS = st.sampled_from([1e-6, 0.01, 0.37, 1.0, 250.5])
PER = st.sampled_from([0, 100])


@st.composite
def tables(draw, models):
    """Some models' matrices on the same cases, which are whole or weighted."""
    positives, negatives = 1 + draw(SIZES), 1 + draw(SIZES)
    weight = draw(st.one_of(st.just(1), WEIGHTS))
    cuts = [(draw(st.integers(0, positives)), draw(st.integers(0, negatives))) for _ in range(models)]
    return [Cells(*(weight * n for n in (tp, fp, positives - tp, negatives - fp))) for tp, fp in cuts]


def sign(number):
    return int(number > 0) - int(number < 0)


@given(st.integers(1, 4).flatmap(tables), PER)
def test_only_a_count_of_nothing_shows_as_zero_and_each_is_near_its_share(exact, per):
    for cells, shown in zip(exact, counted(exact, per), strict=True):
        total = shown.total if per else sum(cells)
        assert list(map(sign, shown.cells)) == list(map(sign, cells))
        for true, printed in zip(cells, shown.cells, strict=True):
            assert abs(float(printed) - true / sum(cells) * total) <= total / 100


@given(tables(2), PER)
def test_no_change_vanishes_or_turns_round(exact, per):
    before, after = counted(exact, per)
    for old, new, printed_old, printed_new in zip(*exact, before.cells, after.cells, strict=True):
        assert old == new or sign(printed_new - printed_old) == sign(new - old)


@given(st.integers(1, 4).flatmap(tables))
def test_a_crowd_is_a_power_of_ten_or_the_cases_themselves_and_each_class_keeps_its_total(exact):
    shown = counted(exact, 100)
    assert len({(one.positives, one.negatives) for one in shown}) == 1
    if isinstance(exact[0].tp, int):
        assert shown[0].total <= sum(exact[0])
    assert str(shown[0].total).rstrip("0") == "1" or [one.cells for one in shown] == exact


@given(st.tuples(*[SIZES] * 4))
def test_whole_cases_are_printed_as_they_are(counts):
    assert counted([Cells(*counts)])[0].cells == counts


@pytest.mark.parametrize("caught, total", [(30_000, 100), (300, 1000), (30, 10_000), (3, 100_000)])
def test_rare_positives_get_a_larger_crowd(caught, total):
    assert counted([Cells(caught, 0, 0, 100_000 - caught)], 100)[0].total == total


def test_weighted_counts_take_decimals_only_where_they_need_them():
    assert counted([Cells(372.2, 27.8, 100.0, 500.0)])[0].cells == (372, 28, 100, 500)
    assert counted([Cells(372.2, 0.3, 100.0, 500.0)])[0].fp == Decimal("0.3")
