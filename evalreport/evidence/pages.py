"""What a page shows, read from its drawing instructions in the same way when it is written and when it is checked.

This reading is part of format 1. It knows nothing of wording or layout, and saving the PDF again does not change it.
Its digest is all that version 0.1.0 recorded; `appearance` has the rest.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

# The drawing of a named object, the choice of a font, the showing of strings, or the end of a run of text.
_INSTRUCTION = re.compile(rb"/([^\s/]+) (?:(Do)|\S+ Tf)|(\[[^\[\]]*\]|<[0-9a-fA-F]*>|\([^()]*\)) ?T[Jj]| ET\b")
_STRING = re.compile(rb"<([0-9a-fA-F]*)>|\(([^()]*)\)")
_CHARACTER = re.compile(rb"<([0-9a-fA-F]{4})>\s*<((?:[0-9a-fA-F]{4})*)>")


class Objects(Protocol):
    """The objects of a PDF, as the library that writes it or the one that reads it holds them."""

    def entry(self, holder: Any, *path: str | int) -> Any:
        """None where the path leads nowhere."""

    def plain(self, value: Any) -> Any:
        """A dictionary's or a stream's entries, a list, a number as a float, or the text of anything else."""

    def is_stream(self, value: Any) -> bool: ...

    def data(self, stream: Any) -> bytes: ...

    def stored(self, stream: Any) -> bytes:
        """Its data, with its filters still applied."""


@dataclass(frozen=True)
class PageRecord:
    sha256: str  # of its size, instructions, charts and fonts
    text: tuple[str, ...]  # each run of text, in the order drawn


def record(page: Any, objects: Objects) -> PageRecord:
    digest = hashlib.sha256()
    box = objects.entry(page, "CropBox") or objects.entry(page, "MediaBox")
    digest.update(str([round(edge) for edge in box]).encode())
    seen: set[int] = set()
    fonts: dict[int, dict[bytes, str]] = {}

    def characters(font: Any) -> dict[bytes, str]:
        if id(font) not in fonts:
            meanings = objects.data(objects.entry(font, "ToUnicode"))
            face = objects.entry(font, "DescendantFonts", 0, "FontDescriptor")
            shapes = [objects.data(objects.entry(face, kind)) for kind in ("FontFile2", "FontFile3")]
            digest.update(b"".join([meanings, *shapes]))
            pairs = _CHARACTER.findall(meanings.partition(b"endcodespacerange")[2])
            fonts[id(font)] = {_unhex(glyph): _unhex(text).decode("utf-16-be", "replace") for glyph, text in pairs}
        return fonts[id(font)]

    def runs(stream: Any, resources: Any) -> Iterator[str]:
        instructions = b" ".join(objects.data(stream).split())
        digest.update(instructions)
        font: dict[bytes, str] = {}
        run = ""
        for name, draws, strings in _INSTRUCTION.findall(instructions):
            if strings:
                run += _decoded(strings, font)
            elif not name:
                yield run
                run = ""
            elif not draws:
                font = characters(objects.entry(resources, "Font", name.decode("latin-1")))
            else:
                form = objects.entry(resources, "XObject", name.decode("latin-1"))
                if objects.entry(form, "Subtype") == "/Form" and id(form) not in seen:
                    seen.add(id(form))
                    yield from runs(form, objects.entry(form, "Resources"))

    drawn = runs(objects.entry(page, "Contents"), objects.entry(page, "Resources"))
    text = tuple(run.strip() for run in drawn if run.strip())
    return PageRecord(digest.hexdigest(), text)


def _decoded(strings: bytes, font: dict[bytes, str]) -> str:
    """Our fonts take two bytes for each glyph. Text that an editor added in a standard font takes one."""
    codes = b"".join(_unhex(digits) + _unescaped(literal) for digits, literal in _STRING.findall(strings))
    if not font:
        return codes.decode("latin-1")
    return "".join(font.get(codes[at : at + 2], "\N{REPLACEMENT CHARACTER}") for at in range(0, len(codes), 2))


def _unhex(digits: bytes) -> bytes:
    return bytes.fromhex(digits.decode() + "0" * (len(digits) % 2))


def _unescaped(literal: bytes) -> bytes:
    return literal and re.sub(rb"\\([0-3][0-7]{2})", lambda octal: bytes([int(octal[1], 8)]), literal)
