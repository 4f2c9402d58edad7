"""Each policy equals the best that trying every threshold or band finds."""

from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
import pytest

import evalreport
from evalreport.errors import InputError

MONEY = {"cost_fn": "amount", "cost_fp": "fee", "cost_tp": 2}
SEEDS = pytest.mark.parametrize("seed", [0, 1, 2, 5])


def payments(seed, n=90):
    """Scores are tied, and in odd draws rows have counts."""
    rng = np.random.default_rng(seed)
    score = rng.beta(1, 2, n).round(2 - seed % 3 // 2)
    columns = {"y": (rng.random(n) < score).astype(int), "score": score, "amount": rng.lognormal(2.5, 1.2, n)}
    days = rng.choice(["2026-03-02", "2026-03-03", "2026-03-09"], n)
    counts = rng.integers(1, 3, n) if seed % 2 else np.ones(n, int)
    return pd.DataFrame(columns | {"fee": rng.uniform(4, 14, n), "date": days, "n": counts})


def model(frame, **options):
    (one,) = evalreport.evaluate(frame, truth="y", score="score", count="n", **options).models.values()
    return one


def cost(frame, flagged, referred=None):
    referred = np.zeros(len(frame), bool) if referred is None else referred
    spent = np.where(frame.y == 1, np.where(flagged | referred, 2, frame.amount), np.where(flagged, frame.fee, 0))
    return np.average(spent + 3 * referred, weights=frame.n)


def busiest(frame, sent):
    return np.bincount(pd.factorize(frame.date)[0], frame.n * sent).max()


def thresholds(frame):
    return [-1, *sorted(set(frame.score))]


@SEEDS
@pytest.mark.parametrize("capacity", [None, 14])
def test_the_cheapest_threshold_that_fits(seed, capacity):
    frame = payments(seed)
    found = model(frame, **MONEY, capacity=capacity, period="date:day")
    fitting = [frame.score > t for t in thresholds(frame) if busiest(frame, frame.score > t) <= (capacity or np.inf)]
    assert found.cost.value == pytest.approx(min(cost(frame, flagged) for flagged in fitting))
    at_stake = frame.amount * frame.y * frame.n
    assert found.loss_avoided.value == pytest.approx(at_stake[frame.score > found.threshold].sum() / at_stake.sum())


@SEEDS
def test_a_capacity_alone_flags_as_many_as_fit_and_more_room_does_the_same(seed):
    frame = payments(seed)
    found = model(frame, capacity=12, period="date:day")
    for capacity, point in [(12, found.operating_point), *((one.capacity, one.point) for one in found.more_room)]:
        fitting = [t for t in thresholds(frame) if busiest(frame, frame.score > t) <= capacity]
        assert point.flagged == frame.n[frame.score > min(fitting)].sum()
    assert found.queue.busiest == busiest(frame, frame.score > found.threshold)


@SEEDS
def test_expected_flags_each_case_that_is_worth_it(seed):
    frame = payments(seed)
    found = model(frame, **MONEY, at="expected", period="date:week")
    flagged = frame.score * (frame.amount - 2) > (1 - frame.score) * frame.fee
    assert found.cost.value == pytest.approx(cost(frame, flagged))
    assert [part.operating_point.flagged for part in found.periods] == [
        frame.n[flagged & rows].sum() for rows in (frame.date < "2026-03-09", frame.date == "2026-03-09")
    ]
    assert (found.auc, found.brier) == (model(frame).auc, model(frame).brier)
    single = model(frame, **MONEY)
    assert found.gain_over_threshold.value == pytest.approx(single.cost.value + single.optimism.cost - found.cost.value)


@SEEDS
def test_expected_within_a_capacity_takes_the_largest_savings(seed):
    frame = payments(seed)
    saving = frame.score * (frame.amount - 2) - (1 - frame.score) * frame.fee
    least = min(t for t in [0, *saving[saving > 0]] if busiest(frame, saving > t) <= 5)
    found = model(frame, **MONEY, at="expected", period="date:day", capacity=5)
    assert found.cost.value == pytest.approx(cost(frame, saving > least))


@SEEDS
@pytest.mark.parametrize("capacity", [None, 9])
def test_the_cheapest_band_that_fits(seed, capacity):
    frame = payments(seed)
    score, costs = frame.score.to_numpy(), []
    for low, high in combinations_with_replacement(thresholds(frame), 2):
        if not capacity or busiest(frame, (score > low) & (score <= high)) <= capacity:
            costs.append(cost(frame, score > high, (score > low) & (score <= high)))
    options = MONEY | {"refer": "cost", "cost_refer": 3, "capacity": capacity, "period": "date:day"}
    assert model(frame, **options).referral.cost.value == pytest.approx(min(costs))
    mirrored = model(frame.assign(score=-score), **options, lower_is_positive=True)
    assert mirrored.referral.cost.value == pytest.approx(min(costs))


@SEEDS
@pytest.mark.parametrize("classes", [2, 4])
def test_the_fewest_referred_for_an_accuracy(seed, classes):
    rng = np.random.default_rng(seed)
    p = rng.multinomial(41, rng.dirichlet([0.4] * classes, 200)) / 41
    truth = np.array([rng.choice(classes, p=row) for row in p])
    sure, right = p.max(axis=1).round(9), p.argmax(axis=1) == truth
    fewest = min((sure < least).sum() for least in sure if right[sure >= least].mean() >= 0.85)
    (found,) = evalreport.evaluate(truth, p[:, 1] if classes == 2 else p, refer="accuracy:0.85").models.values()
    assert found.referral.n == fewest and found.referral.accuracy.value >= 0.85


@pytest.mark.parametrize("options", [{}, {"refer": "cost", "cost_refer": 3}])
def test_validation_rows_choose_and_the_reported_rows_keep_to_the_capacity(options):
    test, validation = payments(0), payments(2, 40)
    both = pd.concat([test.assign(part="test"), validation.assign(part="validation")], ignore_index=True)
    found, alone = model(both, **MONEY, **options, split="part"), model(validation, **MONEY, **options)
    if options:
        assert (found.referral.low, found.referral.high) == (alone.referral.low, alone.referral.high)
    else:
        assert found.threshold == alone.threshold
    limited = model(both, **MONEY, **options, split="part", capacity=6, period="date:day")
    low, high = (limited.referral.low, limited.referral.high) if options else (limited.threshold, 2)
    assert (limited.referral or limited).queue.busiest == busiest(test, test.score.between(low, high, "right")) <= 6


@pytest.mark.parametrize("options", [{}, {"at": "expected"}, {"refer": "cost", "cost_refer": 3}])
def test_the_order_of_the_rows_changes_no_saving(options):
    frame = payments(1, 300)
    one, other = (model(rows, **MONEY, **options) for rows in (frame, frame.sample(frac=1, random_state=0)))
    savings = [m.referral.saving if m.referral else m.costs.savings["nobody"] for m in (one, other)]
    assert vars(savings[0]) == pytest.approx(vars(savings[1]))


def test_a_tuned_saving_is_less_than_the_one_measured():
    frame = payments(0, 400)
    nobody = cost(frame, frame.score > 1)
    single, band = model(frame, **MONEY), model(frame, **MONEY, refer="cost", cost_refer=3).referral
    assert single.costs.savings["nobody"].value < nobody - single.cost.value - 1e-6
    everybody = cost(frame, frame.score > -1)
    assert band.saving.value < min(nobody, everybody) - band.cost.value - 1e-6


def test_weights_weigh_the_amounts_and_two_models_are_paired_on_them():
    frame = payments(1).assign(other=lambda rows: rows.score[::-1].to_numpy())
    found = evalreport.evaluate(frame, truth="y", score=["score", "other"], weight="n", at=0.3, **MONEY)
    gap = cost(frame, frame.score > 0.3) - cost(frame, frame.other > 0.3)
    assert found.to_dict()["comparisons"][0]["cost_difference"]["value"] == pytest.approx(gap)


def test_a_number_for_acting_gives_what_a_column_of_it_gives():
    frame = payments(0, 300).assign(fee=2.0)
    plain, itemised = (model(frame, cost_fp=5, cost_fn=20, cost_tp=one) for one in (2, "fee"))
    assert plain.threshold == itemised.threshold and plain.cost.value == pytest.approx(itemised.cost.value)


def test_a_cost_may_be_an_array_but_not_beside_what_was_loaded():
    frame = payments(0)
    (found,) = evalreport.evaluate(frame.y, frame.score, cost_fn=frame.amount.to_numpy(), cost_fp=5).models.values()
    assert found.cost.value == model(frame, cost_fn="amount", cost_fp=5).cost.value
    with pytest.raises(InputError, match="read with the data"):
        evalreport.evaluate(evalreport.load(frame, truth="y", score="score"), cost_fn="amount", cost_fp=5)
