import numpy as np
import pandas as pd
import pytest

import evalreport
from tests.cases import html_text, simulated

GRADES = [0.003, 0.01, 0.03, 0.08, 0.2]


def by_hand(then, now):
    then, now = np.divide(then, sum(then)), np.divide(now, sum(now))
    return ((now - then) * np.log(now / then)).sum()


def evaluated(*periods, **options):
    scores = np.concatenate(periods)
    quarters = np.repeat([f"2026-Q{at + 1}" for at in range(len(periods))], list(map(len, periods)))
    frame = pd.DataFrame({"y": np.arange(len(scores)) % 2, "score": scores, "q": quarters})
    return evalreport.evaluate(frame, period="q", **options)


def psi(evaluation):
    return evaluation.models["score"].periods[-1].psi


def test_a_swap_between_the_best_grades_is_drift():
    then, now = [150, 2000, 1500, 1000, 350], [2000, 150, 1500, 1000, 350]
    found = evaluated(np.repeat(GRADES, then), np.repeat(GRADES, now), require="psi<=0.25")
    assert psi(found) == pytest.approx(by_hand(then, now)) and not found.passed
    assert "drift" in [one.code for one in found.findings]


@pytest.mark.parametrize("seed", range(6))
def test_few_tied_scores_give_the_psi_by_grade_in_either_direction(seed):
    rng = np.random.default_rng(seed)
    grades = np.sort(rng.random(rng.integers(2, 26)))
    then, now = 5 + rng.geometric(0.02, (2, len(grades)))
    found = evaluated(np.repeat(grades, then), np.repeat(grades, now), lower_is_positive=bool(seed % 2))
    assert psi(found) == pytest.approx(by_hand(then, now))


@pytest.mark.parametrize("moved", [0.001, 0.9])
def test_a_constant_score_that_moves_has_shifted(moved):
    assert psi(evaluated(np.full(200, 0.02), np.full(200, moved))) > 5


def test_a_heavy_tie_among_continuous_scores_is_not_merged_with_those_below():
    low, high = np.linspace(0.01, 0.09, 50), np.linspace(0.2, 0.9, 500)
    then, now = np.r_[low, [0.1] * 450, high], np.r_[np.repeat(low, 9), [0.1] * 50, high]
    assert psi(evaluated(then, now)) == pytest.approx(by_hand([50, 450, 500], [450, 50, 500]))


def test_the_heading_says_when_it_covers_the_test_rows_alone(tmp_path):
    truth, scores = simulated(0, 60_000, (1.5,))
    parts = {
        "q": np.repeat(["2026-Q1", "2026-Q2", "2026-Q3"], 20_000),
        "part": np.repeat(["train", "test"], [20_000, 40_000]),
    }
    found = evalreport.evaluate(pd.DataFrame({"y": truth, "score": scores["m0"], **parts}), period="q", split="part")
    evalreport.report(found, sections="stability").save(tmp_path / "r.html")
    assert "The periods of the test rows show no large change" in html_text(tmp_path / "r.html")
