"""Claims about a model's probabilities."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from evalreport.findings.claim import Claim, Figure

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class Expects(Claim):
    key = "claim.expects"
    model: str
    stated: float
    observed: float

    def holds(self, results: Conclusions) -> bool:
        fit = results.model(self.model).calibration
        return fit is not None and self.stated == fit.mean_probability


class _Shifted(Expects):
    @property
    def values(self) -> Mapping[str, object]:
        return {**vars(self), "gap": abs(self.observed / self.stated - 1) if self.stated else None}


class TooHigh(_Shifted):
    key, brief_key = "claim.too_high", "brief.too_high"

    def holds(self, results: Conclusions) -> bool:
        return super().holds(results) and self.stated > self.observed


class TooLow(_Shifted):
    key, brief_key = "claim.too_low", "brief.too_low"

    def holds(self, results: Conclusions) -> bool:
        return super().holds(results) and self.stated < self.observed


class TooSure(TooHigh):
    key, brief_key = "claim.too_sure", ""


class TooUnsure(TooLow):
    key, brief_key = "claim.too_unsure", ""


class Calibrated(Expects):
    key, brief_key = "claim.calibrated", "brief.calibrated"

    def holds(self, results: Conclusions) -> bool:
        return super().holds(results) and results.status("calibration", [self.model]) == "clear"


class TooExtreme(Claim):
    key = "claim.too_extreme"
    model: str

    def holds(self, results: Conclusions) -> bool:
        fit = results.model(self.model).calibration
        return fit is not None and 0 < (fit.slope.low or 0) < (fit.slope.high or 1) < 1


class TooTimid(Claim):
    key = "claim.too_timid"
    model: str

    def holds(self, results: Conclusions) -> bool:
        fit = results.model(self.model).calibration
        return fit is not None and ((fit.slope.low or 0) > 1 or fit.slope.reason == "separation")


class Unrelated(Claim):
    key = "claim.unrelated"
    model: str

    def holds(self, results: Conclusions) -> bool:
        fit = results.model(self.model).calibration
        return fit is not None and (fit.slope.low or 0) <= 0


class OffInBand(Expects):
    key, brief_key = "claim.off_in_band", "brief.off_in_band"

    def holds(self, results: Conclusions) -> bool:
        fit = results.model(self.model).calibration
        bands = {band.predicted: band.observed for band in fit.bins} if fit else {}
        return not (bands[self.stated].low or 0) <= self.stated <= (bands[self.stated].high or 1)


class _InGroup(Claim):
    model: str
    column: str
    label: str

    def measured(self, results: Conclusions, metric: str) -> float:
        return results.in_slices(self.model, self.column, (self.label,), metric)


class TooHighIn(_InGroup):
    key = "claim.too_high_in"

    def holds(self, results: Conclusions) -> bool:
        return self.measured(results, "intercept") < 0


class TooLowIn(_InGroup):
    key = "claim.too_low_in"

    def holds(self, results: Conclusions) -> bool:
        return self.measured(results, "intercept") > 0


class OffIn(_InGroup):
    key, brief_key = "claim.off_in", "brief.off_in"
    slope: Figure

    def holds(self, results: Conclusions) -> bool:
        return abs(self.measured(results, "slope") - 1) > 0.2


class GradesTooLow(Claim):
    key = "claim.grades_too_low"
    model: str
    labels: tuple[str, ...]
    count: int

    def holds(self, results: Conclusions) -> bool:
        grades = {grade.label: grade for grade in getattr(results.model(self.model), "grades", ())}
        return all((grades[label].observed.value or 0) > grades[label].expected for label in self.labels)


class GradesMayBeLow(GradesTooLow):
    key = "claim.grades_may_be_low"
