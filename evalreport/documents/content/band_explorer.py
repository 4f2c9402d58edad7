"""What the HTML report's slider shows where cases are referred: a band with two handles."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from evalreport.measures.bands import bands
from evalreport.measures.binary.thresholds.stops import COST_BASE
from evalreport.results.run import Results


@dataclass(frozen=True)
class BandSlider:
    model: str
    ends: Sequence[str]
    start: tuple[int, int]
    figures: Mapping[str, Sequence[Sequence[str]]]  # by name, then by the lower end, then by how far the upper is
    cost_base: int = COST_BASE


def band_explorer(results: Results) -> BandSlider | None:
    """Of the model in focus, where it has two classes."""
    found = results.model(results.focus).referral
    if found is None or results.predictions.is_multiclass:
        return None
    rows, translator = results.predictions.test_rows(), results.translator()
    each = bands(next(model for model in rows.models if model.name == results.focus), found, rows, results.settings)
    write = cache(translator.write)
    columns = [("share", each.share, "percent"), ("accuracy", each.accuracy, "percent1")]
    columns += [("fp", each.fp, "count"), ("fn", each.fn, "count")]
    if each.cost is not None:
        columns.append(("cost", each.cost, "money"))
    figures = {
        name: [[write(None if math.isnan(x) else x, form) for x in row[at:]] for at, row in enumerate(values.tolist())]
        for name, values, form in columns
    }
    if each.fits is not None:
        words = {
            True: translator.translate("policy.slider.fits"),
            False: translator.translate("policy.slider.overruns"),
        }
        figures["fits"] = [[words[fits] for fits in row[at:]] for at, row in enumerate(each.fits.tolist())]
    start = each.ends.index(found.low), each.ends.index(found.high)
    return BandSlider(results.focus, [write(end, "threshold") for end in each.ends], start, figures)
