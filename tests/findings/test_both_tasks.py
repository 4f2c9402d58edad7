"""One rule gives one answer, with two classes or with three."""

import numpy as np
import pandas as pd
import pytest

import evalreport
from tests.cases import codes

pytestmark = pytest.mark.parametrize("classes", [2, 3])


def answers(classes, n, *wrong):
    """Labels that are wrong in the first so many rows."""
    truth = np.arange(n) % classes
    return pd.DataFrame(
        {"y": truth} | {name: (truth + (np.arange(n) < w)) % classes for name, w in zip("ab", wrong, strict=False)}
    )


def test_a_lone_model_cannot_be_the_baseline(classes):
    with pytest.raises(evalreport.InputError, match="--baseline"):
        evalreport.evaluate(answers(classes, 60, 6), predicted="a", baseline="a")


@pytest.mark.parametrize("test_rows, is_found", [(4, False), (40, True)])
def test_overfit_needs_ten_test_cases(classes, test_rows, is_found):
    rows = answers(classes, 600, test_rows).assign(split=["test"] * test_rows + ["train"] * (600 - test_rows))
    assert ("overfit" in codes(evalreport.evaluate(rows, predicted="a", split="split"))) == is_found


def test_the_margin_holds_for_labels(classes):
    assert (
        evalreport.evaluate(answers(classes, 30_000, 3000, 3030), predicted=["a", "b"]).verdict.code
        == "practically_tied"
    )


@pytest.mark.parametrize("wrong, code", [(0, "near_perfect"), (600, "worse_than_chance")])
def test_labels_get_the_warnings_that_scores_get(classes, wrong, code):
    assert code in codes(evalreport.evaluate(answers(classes, 600, wrong), predicted="a"))
