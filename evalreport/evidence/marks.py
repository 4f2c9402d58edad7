"""Where drawing instructions put ink, and of what kind."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from pypdf import Transformation
from pypdf.generic import ContentStream

from evalreport.evidence.pages import Objects

Colour = tuple[float, ...]  # red, green and blue, from 0 to 1
_FILLS, _STROKES = (b"f", b"F", b"f*"), (b"S", b"s", b"B", b"B*", b"b", b"b*")
_ASCENT, _DESCENT = 0.85, -0.25  # in ems


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, coordinates: Sequence[float]) -> Self:
        """Given x and y in turn."""
        xs, ys = coordinates[::2], coordinates[1::2]
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def sides(self) -> tuple[float, float]:
        return self.right - self.left, self.top - self.bottom

    def meets(self, other: "Box", within: float = 0) -> bool:
        gaps = (self.left - other.right, other.left - self.right, self.bottom - other.top, other.bottom - self.top)
        return max(gaps) < within


@dataclass(frozen=True)
class Mark:
    box: Box
    is_background: bool = False  # plain rectangles, as behind a table's row. A chart draws its bars line by line
    tint: Colour | None = None  # of a fill that multiplies what is under it, as a highlighter does
    stroke: Colour | None = None  # of a line that is not filled


@dataclass(frozen=True)
class _State:
    matrix: Transformation
    fill: Colour | None = (0, 0, 0)
    stroke: Colour | None = (0, 0, 0)
    line_width: float = 1
    opacity: float = 1
    multiplies: bool = False
    font: Any = None
    size: float = 0


def colour(components: Iterable[float], opacity: float = 1) -> Colour:
    """From grey, RGB or CMYK, as it looks on white. With no components, some viewers paint black."""
    match [min(max(float(part), 0), 1) for part in components]:
        case [cyan, magenta, yellow, black]:
            rgb = [(1 - ink) * (1 - black) for ink in (cyan, magenta, yellow)]
        case [_, _, _] as rgb:
            pass
        case other:
            rgb = (other[:1] or [0]) * 3
    return tuple(1 - opacity * (1 - part) for part in rgb)


def appearance_marks(form: Any, frame: Box, objects: Objects) -> Iterator[Mark]:
    """Those of an annotation's appearance, which a viewer stretches to fill the annotation's frame."""
    matrix = _matrix_of(form, objects)
    bounds = Box.around(objects.entry(form, "BBox") or frame)
    placed = Box.around(_placed(_corners(bounds.left, bounds.bottom, *bounds.sides), matrix))
    scales = [wanted / (side or 1) for wanted, side in zip(frame.sides, placed.sides, strict=True)]
    fitted = matrix.translate(-placed.left, -placed.bottom).scale(*scales).translate(frame.left, frame.bottom)
    return marks(form, objects.entry(form, "Resources"), objects, _State(fitted))


def marks(stream: Any, resources: Any, objects: Objects, state: _State | None = None) -> Iterator[Mark]:
    """Text is placed as our own pages place it, with a matrix for each run. Clipping is not followed."""
    state = state or _State(Transformation())
    saved: list[_State] = []
    path: list[list[float]] = [[]]  # the coordinates of each of its pieces
    line, is_plain = Transformation(), True
    for values, operator in ContentStream(stream, None, "bytes").operations:
        if operator == b"q":
            saved.append(state)
        elif operator == b"Q":
            state = saved.pop() if saved else state
        elif operator in (b"m", b"l", b"c", b"v", b"y"):
            path += [[]] if operator == b"m" else []
            path[-1] += _placed(values, state.matrix)
            is_plain = False
        elif operator == b"re":
            path.append(_placed(_corners(*values), state.matrix))
        elif operator in (*_FILLS, *_STROKES, b"n"):
            yield from (_painted(piece, operator, state, is_plain) for piece in path if piece and operator != b"n")
            path, is_plain = [[]], True
        elif operator == b"Tm":
            line = Transformation(values)
        elif operator in (b"TJ", b"Tj", b"'", b'"'):
            width = _width(values[0], state.font, objects) if operator == b"TJ" else 1
            run = [state.size * part for part in _corners(0, _DESCENT, width, _ASCENT - _DESCENT)]
            yield Mark(Box.around(_placed(run, line.transform(state.matrix))))
        elif operator in (b"Do", b"sh", b"INLINE IMAGE"):
            form = objects.entry(resources, "XObject", values[0][1:]) if operator == b"Do" else None
            if objects.entry(form, "Subtype") == "/Form":
                matrix = _matrix_of(form, objects).transform(state.matrix)
                yield from marks(form, objects.entry(form, "Resources"), objects, replace(state, matrix=matrix))
            else:
                yield Mark(Box.around(_placed(_corners(0, 0, 1, 1), state.matrix)))
        else:
            state = _changed(state, operator, values, resources, objects)


def _painted(piece: Sequence[float], operator: bytes, state: _State, is_plain: bool) -> Mark:
    box = Box.around(piece)
    if operator in _FILLS:
        return Mark(box, is_plain, colour(state.fill, state.opacity) if state.fill and state.multiplies else None)
    reach = abs(state.line_width) * max(map(abs, state.matrix.ctm[:4])) / 2
    box = Box(box.left - reach, box.bottom - reach, box.right + reach, box.top + reach)
    return Mark(box, is_plain, stroke=state.stroke if operator == b"S" else None)


def _matrix_of(form: Any, objects: Objects) -> Transformation:
    return Transformation(objects.entry(form, "Matrix") or Transformation().ctm)


def _changed(state: _State, operator: bytes, values: Any, resources: Any, objects: Objects) -> _State:
    match operator:
        case b"cm":
            return replace(state, matrix=Transformation(values).transform(state.matrix))
        case b"g" | b"rg" | b"k":
            return replace(state, fill=colour(values))
        case b"cs" | b"sc" | b"scn":
            return replace(state, fill=None)
        case b"G" | b"RG" | b"K":
            return replace(state, stroke=colour(values))
        case b"CS" | b"SC" | b"SCN":
            return replace(state, stroke=None)
        case b"w":
            return replace(state, line_width=values[0])
        case b"Tf":
            return replace(state, font=objects.entry(resources, "Font", values[0][1:]), size=values[1])
        case b"gs":
            given = objects.entry(resources, "ExtGState", values[0][1:])
            blend, opacity, width = (objects.entry(given, key) for key in ("BM", "ca", "LW"))
            return replace(
                state,
                multiplies=state.multiplies if blend is None else blend == "/Multiply",
                opacity=state.opacity if opacity is None else opacity,
                line_width=state.line_width if width is None else width,
            )
    return state


def _corners(x: float, y: float, width: float, height: float) -> list[float]:
    return [x, y, x + width, y, x, y + height, x + width, y + height]


def _placed(coordinates: Sequence[float], matrix: Transformation) -> list[float]:
    return [part for point in zip(coordinates[::2], coordinates[1::2], strict=True) for part in matrix.apply_on(point)]


def _width(shown: Sequence[Any], font: Any, objects: Objects) -> float:
    """In ems, of strings of two-byte glyphs and the shifts between them."""
    listed = objects.entry(font, "DescendantFonts", 0, "W") or []
    runs = [run for run in zip(listed[::2], listed[1::2], strict=False) if isinstance(run[1], list)]
    widths = {first + offset: width for first, run in runs for offset, width in enumerate(run)}
    codes = b"".join(part for part in shown if isinstance(part, bytes))
    glyphs = sum(widths.get(int.from_bytes(codes[at : at + 2]), 1000) for at in range(0, len(codes), 2))
    return float(glyphs - sum(part for part in shown if isinstance(part, int | float))) / 1000
