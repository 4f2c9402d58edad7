"""A chart at its printed size. Lengths are millimetres; axes are placed by hand, which is fastest."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any, Literal

import numpy as np
from fontTools.ttLib import TTFont
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from evalreport.charts.drawing.palette import AXIS, GRID, MUTED, LineStyle
from evalreport.findings.names import own_parts
from evalreport.language.numbers import decimals
from evalreport.language.translator import Translator

FONT = "Source Sans Pro"
POINT = 25.4 / 72
TEXT = 8.5
SMALL = 8.0
SEMIBOLD = "semibold"
NARROW = 100.0  # up to this width, as on a phone, labels leave the whole of it to the plot
STEPS_SEEN = 200  # with more, a plain line looks the same as a staircase and is half as long


class Canvas:
    def __init__(self, translator: Translator, line_styles: Mapping[str, LineStyle], width: float) -> None:
        self.t, self.write, self.numbers = translator.translate, translator.write, translator.numbers
        self.line_styles, self.short_names = line_styles, translator.short_names
        self.figure = Figure()
        self.width, self.height = width, 0.0

    def begin(self, height: float) -> None:
        self.height = height
        self.figure.set_size_inches(self.width / 25.4, height / 25.4)

    def model_label(self, name: str, room: float, size: float = SMALL) -> str:
        """A model's name, shortened to fit in semibold and still tell it from the other models."""
        among = [self.short_names.get(one, one) for one in self.line_styles]
        return shorten(self.short_names.get(name, name), room, size, SEMIBOLD, among=among)

    def name_panel(self, axes: Axes, model: str, room: float) -> None:
        """A sole model needs no name."""
        if len(self.line_styles) > 1:
            title, colour = self.model_label(model, room, TEXT), self.line_styles[model].colour
            self.label(axes, title, 0, 1, on=axes.transAxes, dy=3.6, color=colour, weight=SEMIBOLD, size=TEXT)

    def axes(self, left: float, bottom: float, width: float, height: float) -> Axes:
        """Bare axes; `scale` gives them ticks. matplotlib's own tick objects would take most of a chart's time."""
        axes = self.figure.add_axes((left / self.width, bottom / self.height, width / self.width, height / self.height))
        axes.set_axis_off()
        axes.set_autoscale_on(False)
        return axes

    def sheet(self) -> Axes:
        """Axes over the whole chart, in millimetres from its bottom left corner."""
        axes = self.axes(0, 0, self.width, self.height)
        axes.set(xlim=(0, self.width), ylim=(0, self.height))
        return axes

    def scale(
        self,
        axes: Axes,
        side: Literal["x", "y"],
        limits: tuple[float, float],
        title: str = "",
        *,
        ticks: Sequence[float] | None = None,
        labels: Sequence[str] | None = None,
        percent: bool = False,
        grid: bool = True,
    ) -> None:
        """One axis: its limits, line, grid, labels in the locale's numbers, and title."""
        ticks = round_ticks(*limits) if ticks is None else ticks
        labels = self.tick_labels(ticks, percent=percent) if labels is None else labels
        across = side == "x"
        axes.set(**{f"{side}lim": limits})
        blended = axes.get_xaxis_transform() if across else axes.get_yaxis_transform()
        order = slice(None, None, 1 if across else -1)
        if grid:
            rules = np.repeat(ticks, 3), np.tile([0, 1, np.nan], len(ticks))
            axes.add_line(
                Line2D(*rules[order], transform=blended, color=GRID, linewidth=0.5, zorder=0.5, clip_on=False)
            )
        axes.add_line(Line2D(*(limits, (0, 0))[order], transform=blended, color=AXIS, linewidth=0.6, clip_on=False))
        for tick, label in zip(ticks, labels, strict=True):
            if across:
                self.label(axes, label, tick, 0, on=blended, dy=-1.4, ha="center", va="top")
            else:
                self.label(axes, label, 0, tick, on=blended, dx=-1.4, ha="right")
        if title and across:
            centre = axes.get_position().intervalx.mean() * self.width
            if text_width(title, TEXT) > 2 * min(centre, self.width - centre):
                title = shorten(title.partition(" (")[0], 2 * min(centre, self.width - centre), TEXT)
            self.label(axes, title, 0.5, 0, on=axes.transAxes, dy=-8.6, ha="center", va="baseline", size=TEXT)
        elif title:
            offset = -3.4 - max((text_width(label) for label in labels), default=0)
            middle = axes.get_position().intervaly.mean() * self.height
            title = shorten(title, 2 * min(middle, self.height - middle), TEXT)  # it may hold the user's noun
            upright = {"ha": "center", "va": "baseline", "rotation": 90, "rotation_mode": "anchor"}
            self.label(axes, title, 0, 0.5, on=axes.transAxes, dx=offset, size=TEXT, **upright)

    def tick_labels(self, ticks: Sequence[float], *, percent: bool = False) -> list[str]:
        digits = max((decimals(float(f"{tick:.10g}")) for tick in ticks), default=0)
        if percent:
            return [self.numbers.percent(float(f"{tick:.10g}"), max(0, digits - 2)) for tick in ticks]
        if digits > 5 or max(map(abs, ticks), default=0) >= 1e9:
            return [f"{tick:.3g}".replace(".", self.numbers.decimal_mark) for tick in ticks]
        return [self.numbers.fixed(tick, digits) for tick in ticks]

    def label(self, axes: Axes, text: str, x: float, y: float, *, on: Any = None, **style: Any) -> None:
        """Text at a place, moved by `dx` and `dy` millimetres. Other keywords are matplotlib's."""
        across, up = (on or axes.transData).transform((x, y)) / self.figure.dpi * 25.4
        across, up = across + style.pop("dx", 0), up + style.pop("dy", 0)
        style = {"color": MUTED, "size": SMALL, "va": "center_baseline", **style}
        self.figure.text(across / self.width, up / self.height, text, **style)

    def millimetres(self, axes: Axes, x: Any, y: Any) -> Any:
        """Where data lie on the chart, as rows of (across, up)."""
        return axes.transData.transform(np.column_stack([x, y])) / self.figure.dpi * 25.4

    def line(self, axes: Axes, x: Any, y: Any, line_style: LineStyle, **style: Any) -> None:
        style = {
            "color": line_style.colour,
            "linewidth": line_style.width,
            "linestyle": (0, line_style.dashes) if line_style.dashes else "-",
            "zorder": 3 if line_style.stands_out else 2,
            "clip_on": False,
            "solid_capstyle": "butt",
            **style,
        }
        axes.add_line(Line2D(x, y, **style))

    def dots(
        self, axes: Axes, x: Any, y: Any, colour: str, *, filled: bool = True, size: float = 4.6, marker: str = "o"
    ) -> None:
        face = colour if filled else "white"
        marks = {"marker": marker, "markersize": size, "markerfacecolor": face, "markeredgewidth": 1.0}
        self.line(axes, x, y, LineStyle(colour), linestyle="none", zorder=5, **marks)


def round_ticks(low: float, high: float, most: int = 6) -> list[float]:
    slack = (high - low) * 1e-9
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
    return [0.0 if abs(tick) < slack else float(tick) for tick in ticks if low - slack <= tick <= high + slack]


def text_width(text: str, size: float = SMALL, weight: str = "normal") -> float:
    return sum(_advance(character, weight) for character in text) * size * POINT


def shorten(text: str, room: float, size: float = SMALL, weight: str = "normal", *, among: Collection[str] = ()) -> str:
    """A name that does not fit loses what it shares with those that it stands `among`, and then its end.

    Where only its end tells it from them, it loses its start instead; and where neither does alone, its middle.
    """
    text, others = " ".join(text.split()), list[str]()
    if len(among) > 1 and text in among and text_width(text, size, weight) > room:
        own = own_parts(frozenset(among))
        text, others = own[text], [part for name, part in own.items() if name != text]
    if len(text) <= 4 or (len(text) <= 200 and text_width(text, size, weight) <= room):
        return text
    for share in (1, 0, 0.5):  # of what is kept, at the start
        for kept in range(min(len(text) - 1, 200), 0, -1):
            start, end = text[: round(share * kept)], text[len(text) - kept + round(share * kept) :]
            if kept <= 4 or text_width(f"{start}…{end}", size, weight) <= room:
                break
        if not any(other.startswith(start) and other.endswith(end) for other in others):
            break
    return f"{start.rstrip(' _')}…{end.lstrip(' _')}".replace("……", "…")


def spread(places: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Move labels along one axis as little as keeps them a gap apart and within bounds."""
    order = sorted(range(len(places)), key=lambda index: places[index])
    moved = list(places)
    for index in order:
        moved[index] = max(moved[index], low)
        low = moved[index] + gap
    for index in reversed(order):
        moved[index] = min(moved[index], high)
        high = moved[index] - gap
    return moved


def _advance(character: str, weight: str) -> float:
    """In ems. A character that the font lacks is drawn in another, and counted as wide."""
    return _advances(weight).get(ord(character), 1.0)


@cache
def _advances(weight: str) -> dict[int, float]:
    with TTFont(str(findfont(FontProperties(family=[FONT], weight=weight)))) as font:
        widths, em = font["hmtx"], font["head"].unitsPerEm
        return {code: widths[glyph][0] / em for code, glyph in font.getBestCmap().items()}
