"""Whether a rival's lead over the model in use is only a matter of thresholds."""

from collections.abc import Mapping
from dataclasses import replace

from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.paired import Decisions, decision_tests
from evalreport.measures.binary.tally import flagged, tally
from evalreport.measures.binary.thresholds.operating import choose
from evalreport.measures.binary.thresholds.point import confusion_at, point_at
from evalreport.measures.binary.thresholds.rules import share_flagged, top_cut
from evalreport.measures.binary.thresholds.tuning import optimism
from evalreport.measures.metrics import METRICS
from evalreport.measures.rivalry import Matched, Retuned
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings

_AS_MANY = 0.99


def matched(
    rivals: list[Model], baseline: BinaryModel, decided: Decisions, sample: Sample, settings: Settings
) -> dict[str, Matched]:
    share, found = baseline.share_flagged.value or 0, {}
    if settings.has_costs or not (0 < share < 1 and sample.has_both_classes):
        return {}
    for model in (model for model in rivals if not model.is_labels):
        tallied = tally(model, sample.truth, sample.design)
        cut = top_cut(tallied, share, settings)
        if share_flagged(tallied, cut, settings) < _AS_MANY * share:
            cut += 1
        threshold = tallied.threshold(cut, settings.inclusive)
        tests = decision_tests(Decisions(flagged(model, threshold, settings.inclusive)), decided, sample, settings)
        found[model.name] = Matched(point_at(threshold, tallied, sample, settings), tests["recall"].difference)
    return found


def retuned(
    model: Model,
    decided: Mapping[str, Decisions],
    criterion: str,
    sample: Sample,
    validation: Predictions | None,
    settings: Settings,
) -> Retuned | None:
    """None where the best that it can do is to give every case one answer."""
    priced = replace(settings, at=()) if settings.has_costs else replace(settings, at=(), cost_fp=1, cost_fn=1)
    tallied = tally(model, sample.truth, sample.design)
    if validation and 0 < validation.truth.sum() < len(validation.truth):
        own = next(one for one in validation.models if one.name == model.name)
        choice = choose(tally(own, validation.truth, validation.design), priced, "validation")
    else:
        choice = choose(tallied, priced)
    point = point_at(choice.threshold, tallied, sample, settings)
    if not (point.flagged and point.unflagged):
        return None
    unit = confusion_at(choice.threshold, tallied, sample, priced).unit(METRICS["cost"], priced)
    moved = Decisions(flagged(model, choice.threshold, settings.inclusive), optimism(tallied, choice, unit, priced))
    tests = {name: decision_tests(other, moved, sample, settings)[criterion] for name, other in decided.items()}
    return Retuned(point, tests.pop(model.name), tests)
