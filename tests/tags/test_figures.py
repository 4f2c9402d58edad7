"""The figures of tags, against scikit-learn and the bootstrap."""

import numpy as np
import pytest
from sklearn import metrics as sk

import evalreport
from evalreport.errors import InputError
from tests.schema import check_results
from tests.tags.tagged import TAGS, as_frame, as_lists, simulated


def expected(truth, scores, weights=None):
    given, weighted = scores > 0.5, {"sample_weight": weights}
    return {
        "micro_f1": sk.f1_score(truth, given, average="micro", **weighted),
        "macro_f1": sk.f1_score(truth, given, average="macro", **weighted),
        "micro_precision": sk.precision_score(truth, given, average="micro", **weighted),
        "micro_recall": sk.recall_score(truth, given, average="micro", **weighted),
        "exact_match": sk.accuracy_score(truth, given, **weighted),
        "hamming_loss": sk.hamming_loss(truth, given, **weighted),
        "auc": sk.roc_auc_score(truth, scores, **weighted),
        "average_precision": sk.average_precision_score(truth, scores, **weighted),
    }


def resampled(truth, scores):
    """Some of the same figures, quickly."""
    hits, errors = (truth & (scores > 0.5)).sum(axis=0), (truth != (scores > 0.5)).sum(axis=0)
    above = [(own[:, None] >= own[true == 1], true) for own, true in zip(scores.T, truth.T, strict=True)]
    return {
        "micro_f1": 2 * hits.sum() / (2 * hits + errors).sum(),
        "macro_f1": np.mean(2 * hits / (2 * hits + errors)),
        "hamming_loss": errors.sum() / truth.size,
        "auc": np.mean([1 - pairs[true == 0].mean() for pairs, true in above]),
        "average_precision": np.mean([(true @ pairs / pairs.sum(axis=0)).mean() for pairs, true in above]),
    }


def only(evaluation):
    return next(iter(evaluation.models.values()))


def values(holder, end="value"):
    return {name: getattr(figure, end) for name, figure in holder.metrics.items()}


@pytest.mark.parametrize("design", [None, "weight", "count"])
def test_the_figures_are_those_of_scikit_learn(design):
    truth, _, scores = simulated(1)
    weights = np.random.default_rng(0).integers(1, 5, len(truth)) if design else None
    evaluation = evalreport.evaluate(truth, scores, **({design: weights} if design else {}))
    model = only(evaluation)
    assert values(model) == pytest.approx(expected(truth, scores, weights))
    assert evaluation.data.n == (weights.sum() if design == "count" else len(truth))
    matrices = sk.multilabel_confusion_matrix(truth, scores > 0.5, sample_weight=weights)
    points = [tag.operating_point for tag in model.tags]
    assert [[[p.tn, p.fp], [p.fn, p.tp]] for p in points] == matrices.tolist()
    check_results(evaluation.to_dict())


def test_the_intervals_are_about_as_wide_as_a_bootstrap_of_cases():
    truth, scores, _ = simulated(2, 400)
    truth, scores = np.tile(truth[:, :2], 2), np.tile(scores[:, :2], 2)  # copies of a tag tell nothing new
    model, rng = only(evalreport.evaluate(truth, scores)), np.random.default_rng(0)
    draws = [resampled(truth[rows, :2], scores[rows, :2]) for rows in rng.integers(0, 400, (200, 400))]
    for name in draws[0]:
        figure, spread = model.metrics[name], np.std([one[name] for one in draws])
        assert (figure.high - figure.low) / 3.92 == pytest.approx(spread, rel=0.15)


def test_copies_of_a_case_in_one_cluster_narrow_no_interval():
    truth, scores, _ = simulated(3)
    rows = np.repeat(np.arange(len(truth)), 4)
    once, copied = evalreport.evaluate(truth, scores), evalreport.evaluate(truth[rows], scores[rows], cluster=rows)
    assert values(only(copied), "low") == pytest.approx(values(only(once), "low"), abs=0.008)


def test_a_tag_that_is_only_predicted_is_an_error():
    model = only(evalreport.evaluate([["a"], ["a", "b"], []], [["a", "z"], ["b", "a"], []]))
    assert values(model) == pytest.approx(
        {"micro_f1": 6 / 7, "macro_f1": 1, "micro_precision": 0.75, "micro_recall": 1}
        | {"exact_match": 2 / 3, "hamming_loss": 1 / 6, "auc": None, "average_precision": None}
    )


def test_a_rule_is_tuned_for_each_tag_on_the_validation_rows():
    truth, _, scores = simulated(4)
    part = np.tile(["validation", "test"], 150)
    model = only(evalreport.evaluate(truth, scores, at="f1", split=part))
    for at, tag in enumerate(model.tags):
        true, own = truth[::2, at], scores[::2, at]
        precision, recall, _ = sk.precision_recall_curve(true, own)
        best = np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))
        assert sk.f1_score(true, own > tag.operating_point.threshold) == pytest.approx(best)
        assert tag.f1.value == pytest.approx(sk.f1_score(truth[1::2, at], scores[1::2, at] > tag.choice.threshold))


def test_the_better_model_replaces_the_baseline_and_a_copy_does_not():
    truth, old, new = simulated(5)
    evaluation = evalreport.evaluate(truth, {"old": old, "new": new}, baseline="old")
    gap = expected(truth, old)["micro_f1"] - expected(truth, new)["micro_f1"]
    assert (evaluation.decision.code, evaluation.comparisons[0].micro_f1_difference.value) == (
        "replace",
        pytest.approx(gap),
    )
    assert evalreport.evaluate(truth, {"old": old, "new": old}, baseline="old").decision.code == "keep"


def test_a_few_disagreements_make_no_winner():
    truth, _, _ = simulated(6, 100)
    worse = truth.copy()
    worse[:4] = 1 - worse[:4]
    assert evalreport.evaluate(truth, {"a": truth, "b": worse}).comparisons[0].p > 0.05


@pytest.mark.parametrize("options", [{}, {"at": "f1"}])
def test_noise_does_not_beat_chance(options):
    truth, _, _ = simulated(7)
    noise = np.random.default_rng(1).random(truth.shape)
    assert evalreport.evaluate(truth, noise, **options).verdict.code == "no_better_than_chance"


def test_giving_every_tag_does_not_beat_chance():
    truth, _, _ = simulated(7)
    assert evalreport.evaluate(truth, np.ones_like(truth)).verdict.code == "no_better_than_chance"


def test_a_rival_that_fails_in_one_group_is_held_back():
    truth, old, new = simulated(8, 900)
    region = np.where(np.arange(900) < 150, "east", "west")
    new[:150] = new[:150][::-1]
    evaluation = evalreport.evaluate(truth, {"old": old, "new": new}, baseline="old", group=region)
    east = evaluation.models["new"].groups[0]
    assert (east.n, east.micro_f1.value) == (150, pytest.approx(expected(truth[:150], new[:150])["micro_f1"]))
    assert [reason.code for reason in evaluation.decision.reasons] == ["worse_in_group"]
    assert "group_gap" in {finding.code for finding in evaluation.findings}
    check_results(evaluation.to_dict())


def test_a_fall_since_the_previous_report_is_found():
    truth, old, new = simulated(9)
    before = evalreport.evaluate(truth, new).to_dict()
    assert not evalreport.evaluate(truth, old, previous=before, forbid="worse_than_previous").passed
    assert "worse_than_previous" not in {one.code for one in evalreport.evaluate(truth, new, previous=before).findings}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"cost_fp": 1, "cost_fn": 2}, "does not apply"),
        ({"prevalence": 0.1}, "does not apply"),
        ({"at": "none"}, "does not apply"),
        ({"positive": "bug"}, "does not apply"),
        ({"feature": "all"}, "does not apply"),
        ({"missing": "wrong"}, "does not apply"),
        ({"forbid": "curves_cross"}, "does not apply"),
        ({"at": "f1"}, "flatters"),
    ],
)
def test_an_option_that_tags_would_ignore_is_refused(options, said):
    truth, old, new = simulated()
    with pytest.raises(InputError, match=said):
        evalreport.evaluate(as_frame(truth, old=old, new=new), tags=TAGS, **options)


def test_raw_scores_need_a_threshold():
    truth, _, scores = simulated()
    with pytest.raises(InputError, match="not probabilities"):
        evalreport.evaluate(truth, 4 * scores - 2)
    figure = only(evalreport.evaluate(truth, 4 * scores - 2, at=0)).micro_f1
    assert figure == only(evalreport.evaluate(as_lists(truth), as_lists(scores > 0.5))).micro_f1
