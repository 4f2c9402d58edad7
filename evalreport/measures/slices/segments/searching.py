"""What the feature columns add to each model's figures."""

import math
from dataclasses import replace

from evalreport.measures.model import ModelEvaluation
from evalreport.measures.rivalry import SegmentComparison
from evalreport.measures.slices.segments.conditions import binned
from evalreport.measures.slices.segments.regressions import regressions
from evalreport.measures.slices.segments.scan import Space
from evalreport.measures.slices.segments.segment import Search, Segment
from evalreport.measures.slices.segments.weakness import Weakness
from evalreport.measures.statistics.variance import freedom
from evalreport.measures.task import Measurements
from evalreport.predictions import Flags, Model, Predictions
from evalreport.settings import Settings

LEAST_CASES, LEAST_SHARE = 50, 0.02  # of a segment


def with_segments(
    whole: Measurements[ModelEvaluation], test: Predictions, settings: Settings
) -> Measurements[ModelEvaluation]:
    if not test.features:
        return whole
    features = sorted(test.features, key=lambda feature: feature.column)  # so that their order breaks no tie
    least = max(LEAST_CASES, math.ceil(LEAST_SHARE * whole.data.n))
    columns = (binned(feature, test.design.counts, least) for feature in features)
    space = Space([column for column in columns if column.conditions], least)
    baseline = next((model for model in test.models if model.name == settings.baseline), None)
    answers = whole.task.answers
    old = None if baseline is None else answers(baseline, whole.model(baseline.name), settings)

    compared: list[SegmentComparison] = []

    def against_baseline(name: str, segment: Segment, members: Flags, tests: int) -> SegmentComparison:
        """Errors at a threshold that flags few can hide a ranking that has collapsed."""
        rows = test.take(members)
        own, other = (next(one for one in rows.models if one.name == wanted) for wanted in (name, settings.baseline))
        gain = whole.task.compare_in_slice(rows, own, other, whole, settings)["auc"].difference
        return SegmentComparison(name, segment, gain, freedom(rows.design), tests)

    def searched(model: Model, measured: ModelEvaluation) -> ModelEvaluation:
        given = answers(model, measured, settings)
        weakness = Weakness(test, model, given, space, settings)
        search = Search(
            columns=tuple(feature.column for feature in features),
            least_cases=least,
            paired_columns=len(features) if space.anchors == len(space.columns) else space.anchors,
            counts_errors=weakness.counts_errors,
            has_scores=weakness.has_scores,
            reach=weakness.reach() if weakness.is_testable else None,
        )
        weak = weakness.segments() if search.reach else []
        measured = replace(measured, search=search, segments=tuple(segment for segment, *_ in weak))
        if baseline and model is not baseline and whole.criterion in ("auc", "brier"):
            compared.extend(against_baseline(model.name, *found) for found in weak)
        if given is None or old is None or model is baseline or not space.columns:
            return measured
        return replace(measured, regressions=regressions(test, given != test.truth, old != test.truth, space, settings))

    models = tuple(map(searched, test.models, whole.models))
    return replace(whole, models=models, segment_comparisons=tuple(compared))
