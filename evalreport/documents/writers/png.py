"""A chart as a bitmap, for Word, PowerPoint and `--export`."""

from typing import TYPE_CHECKING

from evalreport.documents.theme.fonts import warn_of_missing_characters
from evalreport.language.translator import Translator

if TYPE_CHECKING:
    from evalreport.charts.drawing.svg import Plot

PRINT_DPI = 300


def png(plot: "Plot", translator: Translator, dpi: float = PRINT_DPI) -> bytes:
    content, missing = plot.png(dpi)
    warn_of_missing_characters(missing, translator)
    return content
