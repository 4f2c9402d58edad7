import numpy as np
import pandas as pd

import evalreport
from tests.cases import html_text

RNG = np.random.default_rng(0)
TRUTH = RNG.binomial(1, 0.2, 1200)
ROWS = pd.DataFrame({"y": TRUTH, "part": np.repeat(["validation", "test"], 600)})
ROWS = ROWS.assign(**{name: 1 / (1 + np.exp(2 - RNG.normal(gap * TRUTH))) for name, gap in (("old", 1), ("new", 2.5))})
COSTS = {"score": ["old", "new"], "cost_fp": 1, "cost_fn": 5}


def text(evaluation, folder):
    evalreport.report(evaluation).save(folder / "r.html")
    return html_text(folder / "r.html")


def test_the_rule_in_use_may_overrun_the_capacity_and_the_page_says_so(tmp_path):
    found = evalreport.evaluate(ROWS.drop(columns="part"), **COSTS, baseline="old", at="old=0.15", capacity=200)
    assert f"old sends up to {(ROWS['old'] > 0.15).sum()}, over the capacity of 200" in text(found, tmp_path)
    assert (ROWS["new"] > found.models["new"].threshold).sum() <= 200


def test_without_training_rows_nothing_is_said_of_a_fall_from_them(tmp_path):
    assert "from training to test" not in text(evalreport.evaluate(ROWS, **COSTS, split="part"), tmp_path)
