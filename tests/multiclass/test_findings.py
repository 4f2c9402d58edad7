from dataclasses import replace

import numpy as np
import pytest

import evalreport
from evalreport.predictions import Factor, Split
from tests.cases import codes
from tests.multiclass.classes import labelled, simulated


def sharpened(data, power):
    scores = data.models[0].scores ** power
    return replace(data, models=(replace(data.models[0], scores=scores / scores.sum(axis=1, keepdims=True)),))


def test_healthy_data_seldom_raise_a_warning():
    rows = np.arange(600)
    columns = {
        "groups": (Factor("g", tuple("abcde"), rows // 2 % 5),),
        "split": Split("s", ("train", "test"), rows % 2, test=1, train=0),
    }
    warned = [codes(evalreport.evaluate(simulated(seed, 600, **columns))) for seed in range(60)]
    assert sum(map(bool, warned)) <= 3


@pytest.mark.parametrize("power, words", [(3, "overconfident"), (0.4, "underconfident")])
def test_a_miscalibrated_model_is_told_which_way(power, words):
    (found,) = evalreport.evaluate(sharpened(simulated(1, 2000), power)).findings
    assert found.code == "miscalibrated" and words in found.message


def test_gaps_between_groups_and_splits_are_found():
    truth, half = np.arange(600) % 3, np.arange(600) // 300
    answers = np.where((half == 1) & (np.arange(600) % 4 == 0), (truth + 1) % 3, truth)
    assert "group_gap" in codes(evalreport.evaluate(labelled(truth, answers, groups=(Factor("g", ("a", ""), half),))))
    split = Split("s", ("train", "test"), half, test=1, train=0, shared_ids=2)
    assert {"overfit", "ids_in_two_splits"} <= codes(evalreport.evaluate(labelled(truth, answers, split=split)))


@pytest.mark.parametrize(
    "data, verdict, found",
    [
        (simulated(1, 300, skills=(0,)), "no_better_than_chance", {"no_better_than_chance"}),
        (labelled([0, 1, 2] * 40, [1, 2, 0] * 40), "worse_than_chance", {"worse_than_chance"}),
        (labelled([0, 1, 2] * 40, [0, 1, 2] * 40), "single_model", {"near_perfect", "hard_labels"}),
        (labelled([0] * 9, [0, 1, 2] * 3), "one_class", {"one_class", "class_never_true"}),
        (
            labelled([0] * 90 + [1, 2] * 5, [0] * 100),
            "no_better_than_chance",
            {"accuracy_misleads", "few_cases", "class_never_predicted"},
        ),
        (simulated(1, 1000, skills=(2, 1)), "clear_winner", set()),
        (simulated(1, 200, skills=(2, 2)), "no_detectable_difference", set()),
    ],
)
def test_the_verdict_and_the_findings_fit_the_data(data, verdict, found):
    evaluation = evalreport.evaluate(data)
    assert evaluation.verdict.code == verdict and found <= codes(evaluation)


@pytest.mark.parametrize("baseline, words", [("m1", "Replace m1 with m0"), ("m0", "Keep m0")])
def test_the_decision_speaks_of_the_baseline(baseline, words):
    assert words in evalreport.evaluate(simulated(1, 1000, skills=(2, 1)), baseline=baseline).decision.message


def test_an_unknown_baseline_is_refused():
    with pytest.raises(evalreport.InputError, match="m1"):
        evalreport.evaluate(simulated(1), baseline="old")


@pytest.mark.parametrize(
    "options", [{"thresholds": [0.5]}, {"at": "f1"}, {"cost_fp": 1, "cost_fn": 2}, {"prevalence": 0.1}, {"beta": 1}]
)
def test_an_option_for_two_classes_is_refused_with_the_way_out(options):
    with pytest.raises(evalreport.InputError, match="--positive"):
        evalreport.evaluate(simulated(1), **options)
