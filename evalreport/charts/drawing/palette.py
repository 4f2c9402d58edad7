"""Colours and dashes. A model keeps its pen through a document, in charts and in tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

INK = "#1b2430"
MUTED = "#5d6875"
AXIS = "#9aa3ad"
GRID = "#e6e9ed"
POSITIVE = "#7a2f86"
NEGATIVE = "#87929e"
LOSS = "#b3261e"
FAINT = "#b4bcc5"

LEADERS = 3  # how many models stand out when there are too many for a pen each


@dataclass(frozen=True)
class LineStyle:
    colour: str
    dashes: tuple[float, ...] = ()  # in line widths; none for a solid line
    width: float = 1.5

    @property
    def border_style(self) -> str:
        """The nearest that CSS has to the dashes."""
        return "solid" if not self.dashes else "dotted" if self.dashes[0] <= 1 else "dashed"

    @property
    def stands_out(self) -> bool:
        return self.colour != FAINT


_LINE_STYLES = (
    LineStyle("#0b62a4"),
    LineStyle("#c8590a", (3.6, 1.6)),
    LineStyle("#00806a", (1, 1.3)),
    LineStyle("#b0245e", (5, 1.3, 1, 1.3)),
    LineStyle("#6b5b00", (7, 2)),
)


def line_styles(names: Sequence[str], ranking: Sequence[str]) -> Mapping[str, LineStyle]:
    """By input order, or, with many models, for the leaders alone."""
    chosen = names if len(names) <= len(_LINE_STYLES) else ranking[:LEADERS]
    return dict.fromkeys(names, LineStyle(FAINT, (), 0.7)) | dict(zip(chosen, _LINE_STYLES, strict=False))
