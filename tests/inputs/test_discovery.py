import numpy as np
import pytest

from evalreport.inputs.columns.discovery import discover
from evalreport.inputs.formats.frames import frame_table

P, Q = np.array([0.9, 0.2, 0.7, 0.4]), np.array([0.6, 0.1, 0.8, 0.3])
LABELS, AGE = [1, 0, 1, 0], [31, 45, 52, 60]


@pytest.mark.parametrize(
    "columns, reasons",
    [
        ({"p_0": 1 - P, "p_1": P}, {"p_0": "named_for_classes"}),
        ({"score": P, "credit_score": AGE, "age": AGE}, {"score": "usual_name"}),
        ({"risk_score": P, "age": AGE}, {"risk_score": "only_score"}),
        (
            {"xgb_score": P, "risk_score": Q, "age": AGE},
            {"xgb_score": "usual_name", "risk_score": "named_like_the_others"},
        ),
        ({"score": P, "y_pred": LABELS}, {"score": "usual_name", "y_pred": "labels_beside_scores"}),
        ({"first": P, "second": Q}, {"first": "within_0_and_1", "second": "within_0_and_1"}),
        (
            {"score": np.maximum(P, 1 - P), "y_pred": LABELS},
            {"score": "confidence_in_a_label", "y_pred": "labels_beside_scores"},
        ),
    ],
)
def test_each_column_has_the_reason_of_the_last_rule_that_spoke_of_it(columns, reasons):
    search = discover(frame_table(columns, "data"), {"0": "0", "1": "1"}, (), None)
    assert {min(ruling.output.columns): ruling.reason for ruling in search.rulings} == reasons
