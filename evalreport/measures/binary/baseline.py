"""Whether a rival's lead over the model in use is only a matter of thresholds."""

from collections.abc import Mapping
from dataclasses import replace

from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.paired import Decisions, cost_test, decision_tests
from evalreport.measures.binary.policy import Chooser
from evalreport.measures.binary.tally import flagged, tally
from evalreport.measures.binary.thresholds.point import Point, point_at
from evalreport.measures.binary.thresholds.rules import share_flagged, top_cut
from evalreport.measures.binary.thresholds.tuning import allowing_for_tuning
from evalreport.measures.rivalry import Matched, Retuned
from evalreport.measures.statistics.estimate import Estimate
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
    test: Predictions,
    validation: Predictions | None,
    settings: Settings,
) -> Retuned | None:
    """None where the best that it can do is to give every case one answer."""
    sample = Sample(test.truth, test.design)
    point, moved = _cheapest(model, test, validation, settings)
    if not (point.flagged and point.unflagged):
        return None
    tests = {name: decision_tests(other, moved, sample, settings)[criterion] for name, other in decided.items()}
    return Retuned(point, tests.pop(model.name), tests)


def gain_over_threshold(
    model: Model, decided: Decisions, test: Predictions, validation: Predictions | None, settings: Settings
) -> Estimate:
    """What its decisions save, per case, beside its cheapest single threshold."""
    _, single = _cheapest(model, test, validation, settings)
    return cost_test(single, decided, Sample(test.truth, test.design), settings).difference


def _cheapest(
    model: Model, test: Predictions, validation: Predictions | None, settings: Settings
) -> tuple[Point, Decisions]:
    """Without costs, it is the threshold with the fewest errors."""
    priced = replace(settings, at=()) if settings.has_costs else replace(settings, at=(), cost_fp=1, cost_fn=1)
    if validation and not 0 < validation.truth.sum() < len(validation.truth):
        validation = None
    chooser = Chooser(tally(model, test.truth, test.design), test, validation, priced)
    choice, tallied, sample = chooser.choose(priced), chooser.within(priced), Sample(test.truth, test.design)
    flattery = allowing_for_tuning(tallied, choice, sample, priced)
    point = point_at(choice.threshold, tallied, sample, settings)
    return point, Decisions(flagged(model, choice.threshold, settings.inclusive), flattery)
