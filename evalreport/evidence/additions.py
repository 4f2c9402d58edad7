"""What was added to a PDF outside its pages' own instructions, and whether it could change what a reader sees.

An annotation may bring its own appearance, which can be any picture. So its kind alone never clears it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import prod
from typing import Any

from evalreport.evidence.marks import Box, Colour, Mark, appearance_marks, colour, marks
from evalreport.evidence.pages import Objects

_ICON, _THIN_LINE, _LINE_OF_TEXT, _CLEARANCE = 32, 4, 60, 3  # in points
_DARK, _PALE = 0.25, 0.9  # in luma. Pure red is 0.3, and text under it is still legible
_LINES = ("Underline", "Squiggly", "StrikeOut")
_COMMENTS = ("Text", "Popup", "Highlight", "Sig", *_LINES)

Tint = tuple[Box, Colour]


@dataclass(frozen=True)
class Additions:
    covering: tuple[str, ...]  # the kinds of annotation that could hide or alter something on the page
    has_comments: bool  # others that a reader sees, signatures among them


def additions(page: Any, objects: Objects) -> Additions:
    @cache
    def ink() -> list[Box]:
        drawn = marks(objects.entry(page, "Contents"), objects.entry(page, "Resources"), objects)
        return [mark.box for mark in drawn if not mark.is_background]

    listed = [_Annotation(note, objects) for note in objects.entry(page, "Annots") or []]
    seen = [note for note in listed if note.is_seen]
    tints = [(note.box, tint) for note in seen if (tint := note.tint)]
    covering = {note.kind for note in seen if not _is_harmless(note, tints, _is_crowded(note, seen), ink)}
    return Additions(tuple(sorted(covering)), any(note.kind not in covering for note in seen))


def has_active_content(catalog: Any, objects: Objects) -> bool:
    """Scripts, or something that a viewer shows in place of the pages. No report is written with either."""
    paths = (("Names", "JavaScript"), ("AA",), ("AcroForm", "XFA"), ("Collection",))
    return any(objects.entry(catalog, *path) for path in paths) or _is_script(objects.entry(catalog, "OpenAction"))


def _is_script(action: Any) -> bool:
    return isinstance(action, dict) and ("/JS" in action or "/Next" in action)


class _Annotation:
    def __init__(self, entries: Any, objects: Objects) -> None:
        self._entries, self._objects = entries, objects
        is_field = self.entry("Subtype") == "/Widget"
        field = (self.entry("FT") or self.entry("Parent", "FT")) if is_field else None
        self.kind = str(field or self.entry("Subtype") or "Annot").lstrip("/")
        self.has_appearance = self.entry("AP") is not None
        self.has_script = bool(self.entry("AA")) or _is_script(self.entry("A"))

    def entry(self, *path: str | int) -> Any:
        return self._objects.entry(self._entries, *path)

    def _numbers(self, key: str) -> list[float]:
        return [float(self._objects.entry(number)) for number in self.entry(key) or []]

    @cached_property
    def box(self) -> Box:
        return Box.around(self._numbers("Rect") + self._numbers("QuadPoints") or [0, 0])

    @property
    def border(self) -> float:
        """Viewers differ on which of its two widths wins."""
        widths = [self.entry("BS", "W"), self.entry("Border", 2)]
        return max((abs(float(width)) for width in widths if width is not None), default=1)

    @property
    def is_seen(self) -> bool:
        if self.has_script:
            return True
        if self.kind == "Sig":
            return min(self.box.sides) > 0
        if self.has_appearance:
            return True
        if self.kind == "Popup":
            return bool(self._objects.plain(self.entry("Open")) == "true")
        return bool(self._entries.get_object()) and (self.kind != "Link" or self.border > 0)

    @cached_property
    def drawn(self) -> list[Mark]:
        """By its own appearance. One that changes with its state, or under the pointer, could be anything."""
        form = self.entry("AP", "N")
        if not self._objects.is_stream(form) or self.entry("AP", "R") or self.entry("AP", "D"):
            return [Mark(self.box)]
        return list(appearance_marks(form, Box.around(self._numbers("Rect") or self.box), self._objects))

    @property
    def is_thin_line(self) -> bool:
        """A white one would erase. A viewer that draws it may thicken it with the height of the text that it marks."""
        if self.has_appearance:
            return all(m.stroke and _luma(m.stroke) <= _PALE and m.box.sides[1] <= _THIN_LINE for m in self.drawn)
        corners = self._numbers("QuadPoints") or self._numbers("Rect")
        heights = [Box.around(corners[at : at + 8]).sides[1] for at in range(0, len(corners), 8)]
        is_pale = _luma(colour(self._numbers("C"))) > _PALE
        return self.border <= _THIN_LINE and max(heights, default=0) <= _LINE_OF_TEXT and not is_pale

    @property
    def tint(self) -> Colour | None:
        """The darkest that a highlight makes white paper; None if it does anything but tint."""
        if self.kind != "Highlight" or self.entry("BM") not in (None, "/Multiply"):
            return None
        if not self.has_appearance:
            return colour(self._numbers("C"), float(self.entry("CA") or 1))
        tints = [(mark.box, mark.tint) for mark in self.drawn if mark.tint]
        if len(tints) < len(self.drawn):
            return None
        return min((_stacked(box, tints) for box, _ in tints), key=_luma, default=(1, 1, 1))


def _is_harmless(note: _Annotation, tints: Sequence[Tint], is_crowded: bool, ink: Callable[[], list[Box]]) -> bool:
    is_icon = max(note.box.sides) <= _ICON
    if note.has_script or note.kind not in (*_COMMENTS, "Link"):
        return False
    if note.has_appearance and (note.kind in ("Link", "Popup") or (note.kind == "Text" and not is_icon)):
        return False
    is_note = note.kind == "Text" and is_icon and not note.has_appearance  # the viewer draws it, so it looks like one
    is_slight = is_note or (note.kind in _LINES and note.is_thin_line)
    if (is_slight and not is_crowded) or (note.tint and _luma(_stacked(note.box, tints)) >= _DARK):
        return True
    return not any(note.box.meets(box, _CLEARANCE + note.border) for box in ink())


def _is_crowded(note: _Annotation, seen: Sequence[_Annotation]) -> bool:
    """Enough icons side by side, or thin lines on one another, hide anything."""
    kinds, most = (_LINES, 3) if note.kind in _LINES else (("Text",), 2)
    return note.kind in kinds and sum(o.kind in kinds and o.box.meets(note.box, 2 * _CLEARANCE) for o in seen) > most


def _stacked(box: Box, tints: Sequence[Tint]) -> Colour:
    layers = [tint for other, tint in tints if other == box or other.meets(box)]
    return tuple(map(prod, zip(*layers, strict=True)))


def _luma(rgb: Colour) -> float:
    return 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]
