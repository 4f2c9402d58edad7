import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalreport import InputError, evaluate
from tests.cases import simulated

COSTS = {"cost_fp": 1, "cost_fn": 4}


def every_cut(truth, scores, prevalence):
    """By brute force, from flagging nothing to flagging everything."""
    rate = prevalence or truth.mean()
    weight = np.where(truth, rate / truth.sum(), (1 - rate) / (1 - truth).sum())
    for edge in [np.inf, *np.unique(scores)[::-1]]:
        said = scores >= edge
        tp, fp = weight[said & (truth == 1)].sum(), weight[said & (truth == 0)].sum()
        fn = rate - tp
        yield {
            "flagged": said.sum(),
            "top": tp + fp,
            "recall": tp / rate,
            "specificity": 1 - fp / (1 - rate),
            "precision": tp / (tp + fp) if said.any() else -1,
            "youden": tp / rate - fp / (1 - rate),
            "f1": 2 * tp / (2 * tp + fp + fn),
            "fbeta": 5 * tp / (5 * tp + fp + 4 * fn),
            "cost": -(fp + 4 * fn),
        }


def by_brute_force(rule, cuts):
    name, _, target = rule.partition(":")
    if name == "top":
        return [cut for cut in cuts if cut["top"] <= float(target) + 1e-12][-1]
    allowed = [cut for cut in cuts if not target or cut[name] >= float(target) - 1e-12]
    if name == "recall" or not allowed:
        return allowed[0] if allowed else None
    return max(allowed, key=lambda cut: round(cut["recall" if target else name], 11))


@pytest.mark.parametrize(
    "rule", ["youden", "f1", "fbeta", "cost", "recall:0.9", "precision:0.7", "specificity:0.8", "top:0.25"]
)
@given(st.integers(0, 10**6), st.sampled_from([1, 3]), st.sampled_from([None, 0.1]), st.booleans(), st.booleans())
def test_each_rule_agrees_with_brute_force_and_its_threshold_gives_its_counts(
    rule, seed, decimals, prevalence, lower, inclusive
):
    truth, scores = simulated(seed, n=40, skills=[1.3], decimals=decimals)
    given_scores = (1 - scores["m0"]).round(decimals) if lower else scores["m0"]
    options = {"prevalence": prevalence, "lower_is_positive": lower, "inclusive": inclusive, "thresholds": 0.5, **COSTS}
    expected = by_brute_force(rule, list(every_cut(truth, scores["m0"], prevalence)))
    if expected is None:
        with pytest.raises(InputError, match="The best that it reaches"):
            evaluate(truth, {"m": given_scores}, at=rule, **options)
        return
    point = evaluate(truth, {"m": given_scores}, at=rule, **options).models["m"].operating_point
    assert point.flagged == expected["flagged"]
    assert point.cost.value == pytest.approx(-expected["cost"])
    assert evaluate(truth, {"m": given_scores}, at=str(point.threshold), **options).models["m"].operating_point == point


def test_precision_in_production_follows_bayes_rule():
    model = evaluate(*simulated(1, 2000), prevalence=0.02).models["m0"]
    recall, fpr = model.operating_point.recall.value, model.operating_point.fpr.value
    assert model.at_prevalence["precision"].value == pytest.approx(0.02 * recall / (0.02 * recall + 0.98 * fpr))
    assert model.at_prevalence["npv"].value == pytest.approx(
        0.98 * (1 - fpr) / (0.98 * (1 - fpr) + 0.02 * (1 - recall))
    )


def test_deciles_share_a_tie_fairly():
    plot_data = evaluate([1, 1, 1, 0, 0, 0, 1, 0, 0, 0], {"m": [0.9] * 4 + [0.2] * 6}).models["m"].plot_data
    assert [d.positive_rate for d in plot_data.deciles] == pytest.approx([3 / 4] * 4 + [1 / 6] * 6)
    assert [d.last_score for d in plot_data.deciles] == [0.9] * 4 + [0.2] * 6


def test_net_benefit_is_true_positives_less_weighted_false_ones():
    truth, scores = simulated(2)
    curve = evaluate(truth, scores).models["m0"].plot_data.net_benefit
    expected = [((scores["m0"] > t) * np.where(truth, 1, -t / (1 - t))).mean() for t in curve.risks]
    assert curve.model == pytest.approx(expected)


def test_the_nearly_cheapest_stretch_is_unbroken_and_within_five_percent():
    truth, scores = simulated(4, 1000, decimals=2)
    costs = evaluate(truth, scores, **COSTS).models["m0"].plot_data.costs

    def cost(threshold):
        return np.where(truth, 4 * (scores["m0"] <= threshold), scores["m0"] > threshold).mean()

    low, high = costs.nearly_as_cheap
    assert max(map(cost, np.linspace(low, high, 200))) <= 1.05 * costs.lowest < min(cost(low - 0.01), cost(high + 0.01))


def test_with_costs_the_cheaper_model_wins_whatever_the_auc():
    truth, scores = simulated(1, 3000, (2, 1.5))
    evaluation = evaluate(truth, scores, at={"m0": 0.9, "m1": 0.2}, **COSTS)
    costs = [model.operating_point.cost.value for model in evaluation.models.values()]
    assert evaluation.comparisons[0].cost_difference.value == pytest.approx(costs[0] - costs[1])
    assert (evaluation.verdict.code, evaluation.verdict.model) == ("clear_winner", "m1")


@pytest.mark.parametrize(
    "options, words",
    [
        ({"at": "cost"}, "--cost-fp"),
        ({"cost_fp": 1}, "--cost-fn"),
        ({"cost_fp": "1,000", "cost_fn": 2}, "ambiguous"),
        ({"at": "recall:90"}, "recall:0.9"),
        ({"at": [0.3, 0.4]}, "two operating points"),
        ({"at": 50}, "probabilities"),
        ({"baseline": "svm"}, "m0"),
    ],
)
def test_settings_that_do_not_fit_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        evaluate(*simulated(1), **options)
