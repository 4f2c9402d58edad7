"""How a score is set against a threshold, in symbols."""

from dataclasses import dataclass

from evalreport.predictions import Model


@dataclass(frozen=True)
class Reading:
    is_probability: bool  # of the positive class
    lower_is_positive: bool
    inclusive: bool

    @property
    def symbol(self) -> str:
        return "p" if self.is_probability else "s"

    @property
    def flagged(self) -> str:
        return ("<≤" if self.lower_is_positive else ">≥")[self.inclusive]

    @property
    def unflagged(self) -> str:
        return ("≥>" if self.lower_is_positive else "≤<")[self.inclusive]


def reading(model: Model, inclusive: bool) -> Reading:
    return Reading(model.is_probability and not model.lower_is_positive, model.lower_is_positive, inclusive)
