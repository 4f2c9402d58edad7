"""What a model's evaluation holds of its answers, beside its metrics."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Overhead:
    column: str
    mean: float  # of the answers that have one

    @property
    def rounded(self) -> float:
        """To three digits, since a price may be a thousandth and a time a thousand."""
        return float(f"{self.mean:.3g}")


@dataclass(frozen=True)
class Example:
    """A mistake worth reading."""

    text: str  # shortened, on one line
    truth: str
    predicted: str | None  # None for no valid answer
    kind: str  # why it was chosen: `unanimous`, `confident`, `baseline_right` or `common`
