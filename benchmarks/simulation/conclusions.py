"""False winners and coverage where they are hardest: tuned thresholds, few clusters, many classes, another rate."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit, ndtr, softmax

from evalreport.measures.measurements import measure
from evalreport.measures.statistics.estimate import Estimate
from evalreport.predictions import Design, Factor, Model, Predictions
from evalreport.results.run import Results, run
from evalreport.settings import Settings
from simulation.sampling import Study, as_model, calibrated, draw, separation
from simulation.truth import true_figures

Outcomes = dict[str, list[bool]]
COST_FN, PREVALENCE, RESTATED = 9, 0.2, 0.05
_CLASSES, _SKILL = 4, 1.5
_BRIEF = Settings(thresholds=(0.5,))


def tuned(cases: int, auc: float, repeats: int, rng: np.random.Generator) -> Outcomes:
    """One model is tuned on the test rows. Its rival has the best threshold of the population."""
    best, outcomes = 1 / (1 + COST_FN), defaultdict(list)
    settings = _BRIEF.updated({"cost_fp": 1, "cost_fn": COST_FN, "at": f"model 1={best}"})
    for _ in range(repeats):
        drawn = draw(Study(cases, PREVALENCE), rng)
        for name, rival in (("Tuned model beats its copy", 0), ("Tuned model beats an equal one", 1)):
            models = drawn.model(0, auc), as_model(1, drawn.log_odds(rival, auc))
            results = run(Predictions(drawn.truth, ("0", "1"), models), settings)
            outcomes[name].append(_has_winner(results) and results.verdict.model == "model 0")
        model = results.measurements.models[0]
        saving = 1 - PREVALENCE - _true_cost(model.choice.threshold, auc)
        outcomes["Saving at a tuned threshold is covered"] += _covers(
            model.plot_data.costs.savings["everybody"], saving
        )
    return outcomes


def few_clusters(count: int, auc: float, repeats: int, rng: np.random.Generator) -> Outcomes:
    """600 cases. Each model is better in some clusters than in others, and they are equal over all."""
    outcomes, clusters, spread = defaultdict(list), np.arange(600) % count, 0.3
    gap = separation(auc)
    true = {"auc": ndtr(gap / np.sqrt(2 + spread**2)), "recall": ndtr(gap / 2 / np.sqrt(1 + spread**2))}
    for _ in range(repeats):
        truth = rng.random(600) < 0.5
        signals = rng.normal(size=(2, 600)) + truth * rng.normal(gap, spread, (2, count))[:, clusters]
        models = tuple(as_model(index, calibrated(signal, auc, 0.5)) for index, signal in enumerate(signals))
        results = run(Predictions(truth, ("0", "1"), models, Design(clusters=clusters)), _BRIEF)
        outcomes["One of two equal models wins"].append(_has_winner(results))
        for name, label in (("auc", "AUC"), ("recall", "Recall")):
            outcomes[f"{label} is covered"] += _covers(results.measurements.models[0].all_metrics[name], true[name])
    return outcomes


def many_classes(cases: int, auc: float, repeats: int, rng: np.random.Generator) -> Outcomes:
    """Two equal, calibrated models of four classes, alike in four groups and four periods."""
    outcomes, true = defaultdict(list), measure(_classes(400_000, rng, _SKILL), Settings()).models[0].metrics
    for _ in range(repeats):
        results = run(_sliced(_classes(cases, rng, _SKILL, _SKILL)), Settings())
        outcomes["One of two equal models wins"].append(_has_winner(results))
        for code in ("miscalibrated", "group_miscalibrated", "group_gap", "performance_drift"):
            outcomes[f"False `{code}`"].append(any(found.code == code for found in results.findings))
        for name in ("accuracy", "balanced_accuracy", "macro_f1", "kappa", "auc"):
            outcomes[f"`{name}` is covered"] += _covers(results.measurements.models[0].metrics[name], true[name].value)
        skill = np.where((np.arange(cases) % 4 == 0) | (np.arange(cases) >= 0.75 * cases), _SKILL / 3, _SKILL)[:, None]
        codes = {found.code for found in run(_sliced(_classes(cases, rng, skill)), Settings()).findings}
        for code in ("group_gap", "performance_drift"):
            outcomes[f"Power of `{code}`"].append(code in codes)
    return outcomes


def restated(cases: int, auc: float, repeats: int, rng: np.random.Generator) -> Outcomes:
    """A sample with even classes, restated for 5% of positives."""
    outcomes, true = defaultdict(list), true_figures(auc, RESTATED)
    for _ in range(repeats):
        drawn = draw(Study(cases, 0.5), rng)
        model = measure(
            Predictions(drawn.truth, ("0", "1"), (drawn.model(0, auc),)), replace(_BRIEF, prevalence=RESTATED)
        ).models[0]
        for name in ("average_precision", "f1", "accuracy"):
            outcomes[f"`{name}` is covered"] += _covers(model.all_metrics[name], true[name])
    return outcomes


def sound_rival(cases: int, auc: float, repeats: int, rng: np.random.Generator) -> Outcomes:
    """A calibrated rival has an AUC 0.05 higher everywhere. Four groups differ in base rate; there are four periods."""
    outcomes = defaultdict(list)
    costs = {"cost_fp": 1, "cost_fn": 4}
    questions = {
        "by AUC": {},
        "by cost, both tuned": costs,
        "by cost, the baseline at 0.5": costs | {"at": "model 0=0.5"},
        "by cost, the baseline near its best": costs | {"at": "model 0=0.2"},
    }
    for _ in range(repeats):
        rates = np.array([0.1, 0.15, 0.25, 0.3])[np.arange(cases) % 4]
        truth, noise = rng.random(cases) < rates, draw(Study(cases, PREVALENCE), rng).noise
        odds = [calibrated(noise[at] + separation(a) * truth, a, rates) for at, a in enumerate((auc - 0.05, auc))]
        rows = _sliced(Predictions(truth, ("0", "1"), tuple(map(as_model, (0, 1), odds))))
        for name, options in questions.items():
            code = run(rows, _BRIEF.updated(options | {"baseline": "model 0"})).decision.code
            outcomes[f"Replaces, {name}"].append(code == "replace")
            outcomes[f"Held back, {name}"].append(code in ("not_yet", "move_threshold"))
    return outcomes


def _has_winner(results: Results) -> bool:
    return results.verdict.code in ("clear_winner", "small_lead")


def _covers(estimate: Estimate, true: float) -> Iterator[bool]:
    if estimate.low is not None:
        yield estimate.low <= true <= estimate.high


def _true_cost(threshold: float, auc: float) -> float:
    gap = separation(auc)
    signal = (logit(np.clip(threshold, expit(-30), expit(30))) - logit(PREVALENCE)) / gap + gap / 2
    return (1 - PREVALENCE) * ndtr(-signal) + PREVALENCE * COST_FN * ndtr(signal - gap)


def _classes(cases: int, rng: np.random.Generator, *skills: object) -> Predictions:
    truth = rng.integers(_CLASSES, size=cases)
    scores = (softmax(s * (s * np.eye(_CLASSES)[truth] + rng.normal(size=(cases, _CLASSES))), axis=1) for s in skills)
    return Predictions(truth, tuple("abcd"), tuple(Model(f"model {at}", one) for at, one in enumerate(scores)))


def _sliced(rows: Predictions) -> Predictions:
    places, labels = np.arange(len(rows.truth)), tuple("1234")
    return replace(
        rows, groups=(Factor("group", labels, places % 4),), period=Factor("period", labels, places * 4 // len(places))
    )


STUDIES = {
    sound_rival: ("Cases", (500, 2000, 10_000)),
    tuned: ("Cases", (200, 1000, 5000)),
    few_clusters: ("Clusters", (2, 3, 5, 10)),
    many_classes: ("Cases", (200, 2000)),
    restated: ("Cases", (400, 4000)),
}
