"""What the HTML report's threshold slider shows.

Every figure is worked out and written here, as for the printed pages. The script only puts them in their places.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from markupsafe import Markup

from evalreport.documents.content.counts import counted
from evalreport.language.translator import Translator
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.tally import priced, tally
from evalreport.measures.binary.thresholds.stops import COST_BASE, Stops, stops
from evalreport.measures.formulas import Cells
from evalreport.results.run import Results

_MOST_STOPS = 500  # for a model: about one for each pixel of the slider
_ALL_STOPS = 5000  # for all models together, which keeps the page small
_SLOT = "\ue000"  # a private-use character, which marks the place of a figure in a sentence
_RULES = {
    (False, False): "explore.above",
    (False, True): "explore.above_or_at",
    (True, False): "explore.below",
    (True, True): "explore.below_or_at",
}


@dataclass(frozen=True)
class Slider:
    name: str
    flagged_when: Markup  # with a place for the threshold
    start: int
    figures: Mapping[str, Sequence[str]]  # by name, the text at each stop
    roc: str  # the stops as SVG points, in a square of side 100
    thresholds: Sequence[float]  # by which another model's slider finds its nearest stop
    kept: Markup  # says which threshold the rest of the report keeps
    listed: Sequence[int]  # the stops of the report's tables
    cheapest: int | None


@dataclass(frozen=True)
class Explorer:
    sliders: tuple[Slider, ...]  # the model in focus first
    sentence: Markup
    cost_base: int = COST_BASE


def explorer(results: Results) -> Explorer | None:
    """None where there is no threshold to move, or only one class to move it over."""
    scored = [
        model
        for model in results.measurements.in_order(results.focus_first)
        if isinstance(model, BinaryModel) and model.threshold is not None
    ]
    if not scored or results.settings.refer or results.measurements.data.true_classes < 2:
        return None
    translator, rows = results.translator(), results.predictions.test_rows()
    outputs = {model.name: model for model in rows.models}
    most = min(_MOST_STOPS, _ALL_STOPS // len(scored))

    def slider(model: BinaryModel) -> Slider:
        tallied = priced(tally(outputs[model.name], rows.truth, rows.design), rows.truth, rows.design)
        listed = [point.threshold for point in model.thresholds if point.threshold is not None]
        listed = listed[:: math.ceil(2 * len(listed) / most) or 1]
        cheapest = [costs.cheapest_threshold] if (costs := model.plot_data.costs) and not model.queue else []
        found = stops(tallied, model.choice.threshold, most, results.settings, [*listed, *cheapest])
        rule = _with_places(translator, _RULES[model.lower_is_positive, results.settings.inclusive], "threshold")
        return Slider(
            model.name,
            rule,
            found.start,
            _written(found, translator),
            _roc(found),
            found.thresholds,
            Markup(translator.translate_html("explore.kept", threshold=model.choice.threshold)),
            [found.thresholds.index(threshold) for threshold in listed],
            found.thresholds.index(cheapest[0]) if cheapest else None,
        )

    sentence = _with_places(translator, "explore.sentence", "threshold", "share_flagged", "recall")
    return Explorer(tuple(map(slider, scored)), sentence)


def _written(found: Stops, translator: Translator) -> dict[str, list[str]]:
    write = cache(translator.write)
    columns = [
        *((name, share, "percent") for name, share in found.shares.items()),
        *([] if found.cost is None else [("cost", found.cost, "money")]),
    ]
    counts = [counted([Cells(*stop)])[0] for stop in np.transpose(found.cells).tolist()]
    cells = {name: [translator.write(getattr(stop, name), "count") for stop in counts] for name in Cells._fields}
    return {"threshold": [write(threshold, "threshold") for threshold in found.thresholds], **cells} | {
        name: [write(None if math.isnan(value) else value, form) for value in values.tolist()]
        for name, values, form in columns
    }


def _roc(found: Stops) -> str:
    points = zip(found.shares["fpr"], found.shares["recall"], strict=True)
    return " ".join(f"{100 * fpr:.1f},{100 * (1 - recall):.1f}" for fpr, recall in points)


def _with_places(translator: Translator, key: str, *names: str) -> Markup:
    """A sentence with an empty element, which the script fills, for each of some placeholders."""
    sentence = translator.translate_html(key, **{name: _SLOT + name + _SLOT for name in names})
    return Markup(re.sub(rf"{_SLOT}(\w+){_SLOT}", r'<b data-figure="\1"></b>', sentence))
