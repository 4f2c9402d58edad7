"""What every conclusion rests on, settled once."""

from collections.abc import Mapping
from dataclasses import dataclass

from evalreport.findings.narrative.frequencies import icon_array
from evalreport.findings.verdict import Measured, Verdict, class_lost, place
from evalreport.measures.binary.model import NEED_THRESHOLD, BinaryModel
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.formulas import in_use
from evalreport.settings import Settings

PER = 1000  # cases, where money or a change is counted


@dataclass(frozen=True)
class Basis:
    """The rows are the test rows, and the population that of `--prevalence`. This holds the rest."""

    criterion: str
    focus: str  # the model that the pages are about
    challenger: str | None  # the best rival to the baseline
    points: Mapping[str, Point]  # each model's threshold; none with more than two classes
    is_top_tenth: bool  # they flag that share, in place of a default that finds almost nothing
    unit: int  # the cases in which the first page counts


def settle(measured: Measured, verdict: Verdict, settings: Settings) -> Basis:
    challenger = _challenger(measured, verdict, settings)
    focus = measured.model(settings.focus or challenger or verdict.ranking[0])
    if not isinstance(focus, BinaryModel):
        return Basis(verdict.basis, focus.name, challenger, {}, False, PER)
    models = [model for model in measured.models if isinstance(model, BinaryModel)]
    rests_on_point = verdict.basis != "auc" or any(r.figure in NEED_THRESHOLD for r in settings.require)
    # The model in use has the threshold that it has, so a replacement is never shown at another.
    is_top = bool(verdict.model) and not (rests_on_point or challenger) and focus.finds_too_little
    points = {m.name: m.plot_data.top_tenth if is_top and m.choice.is_default else m.operating_point for m in models}
    least = PER if settings.has_costs or challenger else 0
    unit = icon_array(in_use(points[focus.name].cells, settings), least).total
    return Basis(verdict.basis, focus.name, challenger, points, is_top, unit)


def _challenger(measured: Measured, verdict: Verdict, settings: Settings) -> str | None:
    """A rival that is more accurate only at the price of a class gives way to one that is plainly better."""
    if (baseline := settings.baseline) is None:
        return None

    def is_plainly_better(name: str) -> bool:
        is_ahead = place(measured, name, baseline, "accuracy", settings) in ("behind", "small")
        return is_ahead and not class_lost(measured, name, baseline)

    rivals = [name for name in verdict.ranking if name != baseline]
    by_accuracy = verdict.basis == "accuracy"
    return min(rivals, key=lambda n: (n in verdict.unfit, by_accuracy and not is_plainly_better(n)), default=None)
