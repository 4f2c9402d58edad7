"""Simulates the coverage of the intervals that validation adds, and its findings' false alarms. Prints Markdown."""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import NormalDist, fmean

import numpy as np
from markdown_table import print_table

from evalreport.measures.binary.calibration.summary import calibrate
from evalreport.measures.binary.tally import tally
from evalreport.measures.earlier import Earlier
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Design, Factor, Floats, Model, Predictions
from evalreport.results.run import run
from evalreport.results.serialise import to_dict
from evalreport.settings import Settings

STUDIES = [(300, "simple"), (3000, "simple"), (3000, "weighted"), (3000, "clustered")]
CENTRE, SPREAD, THRESHOLD = -2.0, 1.2, 0.2  # of the true logit, which gives 17% of positives
BOUNDS = (-3.0, -2.2, -1.4, -0.6)  # between the grades
SETTINGS = Settings().updated({"at": THRESHOLD, "thresholds": THRESHOLD})


def expit(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits)))


def off(logits: Floats) -> Floats:
    """A second model's probabilities: too high, and too extreme."""
    return expit(1.3 * logits + 1)


def draw(cases: int, design: str, rng: np.random.Generator) -> Predictions:
    """Weighted samples keep a third of the low risks. A cluster of ten shares part of its risk, and of its luck."""
    logits, luck, how = rng.normal(CENTRE, SPREAD, cases), rng.random(cases), Design()
    if design == "clustered":
        clusters = np.arange(cases) // 10
        logits = CENTRE + SPREAD * (0.6 * rng.normal(size=cases)[clusters] + 0.8 * rng.normal(size=cases))
        luck, how = np.where(rng.random(cases) < 0.4, rng.random(cases)[clusters], luck), Design(clusters=clusters)
    if design == "weighted":
        pool = rng.normal(CENTRE, SPREAD, 4 * cases)
        logits = pool[(pool > CENTRE) | (rng.random(len(pool)) < 1 / 3)][:cases]
        how = Design(weights=np.where(logits > CENTRE, 1.0, 3.0))
    grade = Factor("grade", tuple("ABCDE"), np.searchsorted(BOUNDS, logits))
    models = Model("sound", expit(logits)), Model("off", off(logits))
    return Predictions(luck < expit(logits), ("0", "1"), models, how, grade=grade)


def truths() -> dict[str, float]:
    logits = np.array([NormalDist(CENTRE, SPREAD).inv_cdf((step + 0.5) / 20_000) for step in range(20_000)])
    p, q = expit(logits), off(logits)
    return {
        "ici": float(np.abs(p - q).mean()),
        "benefit": float(((p - (1 - p) * THRESHOLD / (1 - THRESHOLD)) * (p > THRESHOLD)).mean()),
        "brier": -float(((p - q) ** 2).mean()),
        "grade": float(p[np.searchsorted(BOUNDS, logits) == 1].mean()),
    }


def holds(figure: Estimate, truth: float) -> bool | None:
    return None if figure.low is None or figure.high is None else figure.low <= truth <= figure.high


def outcomes(cases: int, design: str, repeats: int, rng: np.random.Generator) -> Iterator[tuple[str, bool | None]]:
    """Samples come in pairs, of which the second is held against the first."""
    true, earlier = truths(), None
    for _ in range(2 * repeats):
        results = run(draw(cases, design, rng), SETTINGS, earlier=earlier)
        earlier = None if earlier else Earlier.read(to_dict(results), ())
        sound, wrong = (results.measurements.model(name) for name in ("sound", "off"))
        yield "ICI, calibrated model", holds(sound.ici, 0)
        yield "ICI, miscalibrated model", holds(wrong.ici, true["ici"])
        if sound.calibration and (curve := sound.calibration.curve):
            at = int(rng.integers(len(curve.predicted)))
            yield "Smooth curve, at a random point", bool(curve.low[at] <= curve.predicted[at] <= curve.high[at])
        yield "Net benefit", holds(sound.net_benefit, true["benefit"])
        yield (
            "Difference in Brier score",
            holds(results.measurements.comparisons[0].lead("sound", "brier"), true["brier"]),
        )
        yield "A grade's rate", holds(vars(sound)["back_test"].grades[1].observed, true["grade"])
        codes = {found.code for found in results.findings if found.model == "sound"}
        yield "False alarms: `grade_underestimated`", "grade_underestimated" in codes
        if results.previous:
            changes = {one.figure: one.change for one in results.previous.changes if one.model == "sound"}
            for name in ("auc", "recall", "brier", "observed_expected", "slope"):
                yield f"Change in `{name}`", holds(changes[name], 0) if name in changes else None
            yield "False alarms: `worse_than_previous`", any(f.code == "worse_than_previous" for f in results.findings)


def cost(rows: int) -> None:
    """Of the smooth curve, the ICI and the reliability bins, beside the sort and the calibration's other figures."""
    data = draw(rows, "simple", np.random.default_rng(0))
    start = time.process_time()
    tallied, sample = tally(data.models[0], data.truth, data.design), Sample(data.truth, data.design)
    times = [time.process_time() - start]
    for with_bins in (False, True):
        start = time.process_time()
        calibrate(tallied, sample, SETTINGS, with_bins=with_bins)
        times.append(time.process_time() - start)
    print(f"At {rows:,} rows, curves add {(times[2] - times[1]) / (times[0] + times[1]):.0%} to the CPU time.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=200, help="pairs of samples for each column")
    parser.add_argument("--rows", type=int, default=10_000_000, help="for the timing")
    options = parser.parse_args()
    seen: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for column, study in enumerate(STUDIES):
        for name, outcome in outcomes(*study, options.repeats, np.random.default_rng(column)):
            seen[name][column] += [] if outcome is None else [outcome]
    names = sorted(seen, key=lambda name: name.startswith("False"))
    print_table(
        ["", *(f"{cases:,} {design}" for cases, design in STUDIES)],
        ([name, *(f"{fmean(held):.1%}" if held else "—" for held in seen[name].values())] for name in names),
    )
    cost(options.rows)


if __name__ == "__main__":
    main()
