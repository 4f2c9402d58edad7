"""How often a report raises each finding: on healthy data, and on data with the fault that it looks for."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from evalreport.predictions import Factor, Floats, Predictions, Split
from evalreport.results.run import run
from evalreport.settings import Rule, Settings
from simulation.sampling import CLUSTER_SIZE, Draw, Study, as_model, calibrated, draw, separation

_PERIODS = 4


def simulate_false_alarms(study: Study, auc: float, repeats: int, rng: np.random.Generator) -> dict[str, list[bool]]:
    """Equal, calibrated models, which behave alike in every group, period and split."""
    outcomes = defaultdict(list)
    for _ in range(repeats):
        drawn = draw(study, rng, parts=2)
        healthy = _predictions(drawn, *(drawn.log_odds(index, auc) for index in range(study.models)))
        groups, period = (_groups(drawn, study.groups),), _periods(drawn, parts=2)
        codes = _codes(replace(healthy, groups=groups, period=period, split=_split(drawn)), study)
        for code in FAULTS:
            outcomes[code].append(code in codes)
    return outcomes


def simulate_power(study: Study, auc: float, repeats: int, rng: np.random.Generator) -> dict[str, list[bool]]:
    return {
        code: [code in _codes(fault(study, auc, rng), study) for _ in range(repeats)] for code, fault in FAULTS.items()
    }


def _miscalibrated(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """The log odds are doubled: a slope of 0.5."""
    drawn = draw(study, rng)
    return _predictions(drawn, 2 * drawn.log_odds(0, auc))


def _overfit(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """The AUC falls by 0.15 from the training rows to the test rows."""
    drawn = draw(study, rng, parts=2)
    split = _split(drawn)
    log_odds = np.where(split.codes == split.train, drawn.log_odds(0, auc), drawn.log_odds(0, auc - 0.15))
    return replace(_predictions(drawn, log_odds), split=split)


def _drift(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """The last period's signal is one standard deviation higher."""
    drawn = draw(study, rng)
    period = _periods(drawn)
    log_odds = drawn.log_odds(0, auc) + separation(auc) * (period.codes == _PERIODS - 1)
    return replace(_predictions(drawn, log_odds), period=period)


def _group_gap(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """One group's AUC is 0.2 lower."""
    drawn = draw(study, rng)
    groups = _groups(drawn, study.groups)
    log_odds = np.where(groups.codes == 0, drawn.log_odds(0, auc - 0.2), drawn.log_odds(0, auc))
    return replace(_predictions(drawn, log_odds), groups=(groups,))


def _group_miscalibrated(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """One group's log odds are 1 too high."""
    drawn = draw(study, rng)
    groups = _groups(drawn, study.groups)
    return replace(_predictions(drawn, drawn.log_odds(0, auc) + (groups.codes == 0)), groups=(groups,))


def _performance_drift(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """The AUC is 0.2 lower in the last two of four periods."""
    drawn = draw(study, rng)
    period = _periods(drawn)
    log_odds = np.where(period.codes >= _PERIODS / 2, drawn.log_odds(0, auc - 0.2), drawn.log_odds(0, auc))
    return replace(_predictions(drawn, log_odds), period=period)


def _curves_cross(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """Two models have the same AUC, but one spreads its positives twice as widely."""
    drawn = draw(study, rng)
    signal = np.where(drawn.truth, 2 * drawn.noise[1] + separation(auc) * 2.5**0.5, drawn.noise[1])
    return _predictions(drawn, drawn.log_odds(0, auc), calibrated(signal, auc, study.prevalence))


def _clear_winner(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """One model's AUC is 0.05 lower."""
    drawn = draw(study, rng)
    return _predictions(drawn, drawn.log_odds(0, auc), drawn.log_odds(1, auc - 0.05))


def _worse_than_chance(study: Study, auc: float, rng: np.random.Generator) -> Predictions:
    """The score points the wrong way."""
    drawn = draw(study, rng)
    return _predictions(drawn, -drawn.log_odds(0, auc))


FAULTS: dict[str, Callable[[Study, float, np.random.Generator], Predictions]] = {
    "miscalibrated": _miscalibrated,
    "overfit": _overfit,
    "drift": _drift,
    "group_gap": _group_gap,
    "group_miscalibrated": _group_miscalibrated,
    "performance_drift": _performance_drift,
    "curves_cross": _curves_cross,
    "worse_than_chance": _worse_than_chance,
    "clear_winner": _clear_winner,
}


def _codes(predictions: Predictions, study: Study) -> set[str]:
    """Of a report's findings and its verdict."""
    settings = Settings(thresholds=(study.prevalence,), at=(Rule("number", study.prevalence),))
    results = run(predictions, settings)
    return {results.verdict.code, *(found.code for found in results.findings)}


def _predictions(drawn: Draw, *log_odds: Floats) -> Predictions:
    return Predictions(drawn.truth, ("0", "1"), tuple(map(as_model, range(len(log_odds)), log_odds)), drawn.design)


def _groups(drawn: Draw, count: int) -> Factor:
    """Whole clusters belong to a group, as a customer's rows do."""
    rows = np.arange(len(drawn.truth))
    units = rows if drawn.design.clusters is None else rows // CLUSTER_SIZE
    return Factor("group", tuple(map(str, range(count))), units % count)


def _periods(drawn: Draw, parts: int = 1) -> Factor:
    rows = len(drawn.truth)
    return Factor("period", tuple(map(str, range(_PERIODS))), np.arange(rows) * _PERIODS * parts // rows % _PERIODS)


def _split(drawn: Draw) -> Split:
    rows = len(drawn.truth)
    return Split("split", ("train", "test"), np.arange(rows) * 2 // rows, test=1, train=0)
