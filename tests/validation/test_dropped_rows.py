"""A gate does not pass on what it could not see."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_score

import evalreport
from tests.cases import simulated


@pytest.fixture
def frame():
    truth, scores = simulated(5, 9000, (1.5,))
    return pd.DataFrame({"y": truth, "score": scores["m0"], "kind": np.resize(["a", "b", "c"], 9000)})


@pytest.mark.parametrize("option, code", [("grade", "grade_underestimated"), ("feature", "weak_segment")])
def test_a_finding_is_not_ruled_out_where_every_row_was_dropped(frame, option, code):
    assert evalreport.evaluate(frame, forbid=code, **{option: "kind"}).passed
    frame.loc[frame.kind == "c", "score"] = np.nan
    assert not evalreport.evaluate(frame, forbid=code, missing="drop", **{option: "kind"}).passed


def test_a_figure_that_depends_on_the_prevalence_is_gated_in_groups_at_that_prevalence(frame):
    rate = frame["y"].mean()
    weighted = frame.assign(w=np.where(frame["y"], 0.02 / rate, 0.98 / (1 - rate)))
    lowest = min(
        precision_score(rows["y"], rows["score"] > 0.5, sample_weight=rows["w"]) for _, rows in weighted.groupby("kind")
    )
    evaluation = evalreport.evaluate(frame, group="kind", prevalence=0.02, require="precision@groups>=0.3")
    (outcome,) = evaluation.to_dict()["requirements"]
    assert (outcome["passed"], outcome["measured"]) == (False, round(lowest, 3))
