from evalreport.findings.narrative.frequencies import icon_array
from hypothesis import given
from hypothesis import strategies as st

from evalreport.measures.formulas import Cells


@given(st.tuples(*[st.integers(1, 10**6)] * 4))
def test_a_crowds_parts_add_up_and_are_near_their_shares(counts):
    cells, people = Cells(*counts), icon_array(Cells(*counts))
    assert people.tp + people.fn + people.fp + people.tn == people.total
    for name in Cells._fields:
        assert abs(getattr(people, name) - getattr(cells, name) / sum(cells) * people.total) <= 1


def test_rare_positives_get_a_larger_crowd():
    assert [icon_array(Cells(n, 0, 0, 100_000 - n)).total for n in (30_000, 1000, 50)] == [100, 1000, 10_000]
