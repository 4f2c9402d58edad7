"""The numbers behind the charts that no published list holds."""

from collections.abc import Iterator
from dataclasses import asdict

from evalreport.measures.binary.model import ScoredModel
from evalreport.measures.model import ModelEvaluation
from evalreport.predictions import Floats

Rows = list[dict[str, object]]


def chart_rows(model: ModelEvaluation) -> Iterator[tuple[str, Rows]]:
    """By the name of their table."""
    if calibration := model.calibration:
        yield "reliability", [{"predicted": part.predicted, "observed": part.observed} for part in calibration.bins]
        if curve := calibration.curve:
            bounds = {"observed_low": curve.low, "observed_high": curve.high}
            yield "calibration_curve", _rows(predicted=curve.predicted, observed=curve.observed, **bounds)
    histogram = model.plot_data.histogram if isinstance(model, ScoredModel) else getattr(model, "confidences", None)
    if histogram and not model.is_labels:
        shares = {"positives": histogram.positives, "negatives": histogram.negatives, "cases": histogram.cases}
        yield "distributions", _rows(start=histogram.edges[:-1], end=histogram.edges[1:], **shares)
    if not isinstance(model, ScoredModel) or model.is_labels:
        return
    drawn = model.plot_data
    columns = {name: getattr(drawn.curve, name) for name in ("threshold", "share_flagged", "recall", "precision", "f1")}
    yield "sweep", _rows(**columns, fpr=drawn.curve.fpr, **({"cost": drawn.costs.curve} if drawn.costs else {}))
    yield "gains", list(map(asdict, drawn.deciles))
    if benefit := drawn.net_benefit:
        yield "net_benefit", _rows(risk=benefit.risks, net_benefit=benefit.model, everybody=benefit.everybody)


def _rows(**columns: Floats) -> Rows:
    return [dict(zip(columns, row, strict=True)) for row in zip(*(c.tolist() for c in columns.values()), strict=True)]
