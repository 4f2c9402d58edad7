import numpy as np
import pytest

from evalreport import evaluate
from tests.cases import codes, simulated

TRUTH, SCORES = simulated(3, n=1000, prevalence=0.4)
GOOD = SCORES["m0"]


@pytest.mark.parametrize(
    "code, truth, scores, options",
    [
        ("worse_than_chance", TRUTH, 1 - GOOD, {}),
        ("no_better_than_chance", TRUTH, np.roll(GOOD, 7), {}),
        ("no_better_than_chance", TRUTH, np.full(1000, 0.6), {}),
        ("near_perfect", TRUTH, GOOD / 10 + 0.8 * TRUTH, {}),
        ("few_cases", TRUTH[:40], GOOD[:40], {}),
        ("rows_dropped", TRUTH, np.append(GOOD[:-1], np.nan), {}),
        ("one_class", TRUTH * 0, GOOD, {}),
        ("not_probabilities", TRUTH, GOOD * 10, {}),
        ("no_positive_predictions", TRUTH, GOOD / 3, {}),
        ("threshold_tuned_on_test", TRUTH, GOOD, {"at": "youden"}),
        ("accuracy_misleads", *simulated(1, n=3000, skills=[1], prevalence=0.03), {}),
    ],
)
def test_each_fault_is_found_and_healthy_data_has_none(code, truth, scores, options):
    assert code in codes(evaluate(truth, scores, **options))
    assert code not in codes(evaluate(TRUTH, GOOD))


def test_curves_that_cross_are_found_with_the_model_that_leads_early():
    rng = np.random.default_rng(0)
    truth = rng.random(3000) < 0.4
    wide, narrow = (rng.normal(truth * mean, np.where(truth, sd, 1)) for mean, sd in ((1.8, 2.2), (0.85, 0.5)))
    evaluation = evaluate(truth, {"narrow": narrow, "wide": wide})
    assert "wide catches more at a low" in next(f.message for f in evaluation.findings if f.code == "curves_cross")


def test_equally_good_models_seldom_seem_to_cross():
    alarms = sum(
        "curves_cross" in codes(evaluate(*simulated(seed, 300, (1.2, 1.2)), thresholds=0.5)) for seed in range(100)
    )
    assert alarms <= 5


@pytest.mark.parametrize(
    "code, model, data, options",
    [
        ("clear_winner", "m1", simulated(1, 2000, (0.5, 2)), {}),
        ("practically_tied", "m1", simulated(1, 2000, (1.5, 2)), {"margin": 0.2}),
        ("practically_tied", "m0", (TRUTH, {"m0": GOOD, "m1": GOOD}), {}),
        ("no_detectable_difference", "m0", simulated(1, 300, (1.6, 1.5)), {}),
        ("single_model", "m0", simulated(1, 500, (2,)), {}),
        ("no_better_than_chance", None, (TRUTH, np.roll(GOOD, 7)), {}),
        ("worse_than_chance", None, (TRUTH, 1 - GOOD), {}),
        ("one_class", None, (TRUTH * 0, GOOD), {}),
        ("too_few_cases", None, ([1, 0, 0, 0], [0.9, 0.5, 0.2, 0.1]), {}),
    ],
)
def test_the_verdict_claims_only_what_the_data_show(code, model, data, options):
    verdict = evaluate(*data, **options).verdict
    assert (verdict.code, verdict.model) == (code, model)
