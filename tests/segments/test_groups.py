import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

import evalreport
from evalreport import InputError
from evalreport.measures.slices.disparities import ratio
from evalreport.measures.statistics.estimate import wilson
from tests.segments.customers import customers

FRAME = customers()


def sizes(frame, group, **options):
    return {part.label: part.n for part in evalreport.evaluate(frame, group=group, **options).models["score"].groups}


def test_bands_are_closed_above_and_empty_ones_are_left_out():
    counts = pd.cut(FRAME["age"], [0, 30, 50, 99]).value_counts(sort=False)
    assert sizes(FRAME, "age:30,50,200") == dict(zip(["≤ 30", "> 30, ≤ 50", "> 50, ≤ 200"], counts, strict=True))
    assert sizes(FRAME, "age:30,5;50") == sizes(FRAME, "age:30.5,50")


def test_quantiles_are_even_and_their_labels_give_their_counts():
    found = sizes(FRAME, "income:q4")
    assert found.pop("") == FRAME["income"].isna().sum() and np.ptp(list(found.values())) <= 1
    first, n = next(iter(found.items()))
    assert (FRAME["income"] <= float(first[2:])).sum() == n
    assert len(sizes(FRAME, "score:q5")) == 5


def test_quantiles_of_counts_are_those_of_the_expanded_file():
    counted = FRAME.assign(n=1 + 4 * (FRAME["age"] > 60))
    assert sizes(counted, "age:q3", count="n") == sizes(counted.loc[counted.index.repeat(counted["n"])], "age:q3")


def test_columns_and_bands_can_be_crossed():
    counts = FRAME.groupby(["plan", FRAME["age"] > 40]).size()
    assert sizes(FRAME, "plan*age:40") == {f"{plan} · {'>' if old else '≤'} 40": n for (plan, old), n in counts.items()}


@pytest.mark.parametrize("name", ["age:30", "plan*region"])
def test_a_column_with_that_very_name_wins(name):
    assert sizes(FRAME.assign(**{name: ["a", "b"] * 1000}), name) == {"a": 1000, "b": 1000}


def test_two_bandings_of_one_column_stay_apart():
    groups = evalreport.evaluate(FRAME, group=["age:30", "age:q2"]).models["score"].groups
    assert [part.column for part in groups] == ["age:30", "age:30", "age:q2", "age:q2"]


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        *((bands, "rising limits") for bands in ("age:50,30", "age:", "age:q1", "age:q999", "age:young", "age:nan")),
        ("plan:q4", "not a number"),
        ("age*region", "239 groups"),
        ("plan*regoin", "“region”"),
    ],
)
def test_a_faulty_group_is_refused_with_its_cause(group, cause):
    with pytest.raises(InputError, match=cause):
        sizes(FRAME, group)


def test_gaps_are_against_the_largest_group_with_newcombes_intervals():
    flagged, positive = FRAME["score"] > 0.5, FRAME["y"] == 1
    reference = FRAME["plan"].mode()[0]
    gaps = evalreport.evaluate(FRAME, group="plan").to_dict()["models"][0]["disparities"]
    assert [gap["reference"] for gap in gaps] == [reference] * 2
    for gap in gaps:
        own, other = FRAME["plan"] == gap["label"], FRAME["plan"] == reference
        assert gap["share_flagged_ratio"]["value"] == pytest.approx(flagged[own].mean() / flagged[other].mean())
        for name, hit, among in (
            ("recall", flagged, positive),
            ("fpr", flagged, ~positive),
            ("precision", positive, flagged),
        ):
            a, b = hit[own & among], hit[other & among]
            ends = confint_proportions_2indep(a.sum(), len(a), b.sum(), len(b), method="newcomb")
            assert list(gap[f"{name}_gap"].values()) == pytest.approx([a.mean() - b.mean(), *ends])


@pytest.mark.parametrize(("a", "b"), [(0.05, 0.1), (0.5, 0.4), (0.95, 0.9)])
def test_the_interval_of_a_ratio_covers_it(a, b):
    draws = np.random.default_rng(0).binomial([100, 200], [a, b], (2000, 2)) / [100, 200]
    found = [ratio(wilson(x, 100, 0.95), wilson(y, 200, 0.95)) for x, y in draws]
    assert 0.93 < np.mean([one.low <= a / b <= one.high for one in found]) < 0.975


def test_a_ratio_to_nothing_is_undefined():
    (gap,) = evalreport.evaluate(FRAME, group="age:30", at=1).models["score"].disparities
    assert (gap.share_flagged_ratio.reason, gap.precision_gap.reason) == ("reference_never_flagged", "nothing_flagged")
