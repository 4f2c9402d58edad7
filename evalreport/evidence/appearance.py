"""Digests of everything that a viewer draws a page from. Reports have them from version 0.2.0 on.

Whatever a page's instructions name is followed to its end, with every key that it has, so nothing depends on a list
of known tricks. How the file numbers, orders, shares and compresses its objects is left out: saving again changes that.
Like `pages`, this reading may never change.
"""

import hashlib
import re
from dataclasses import dataclass
from typing import Any

from evalreport.evidence.pages import Objects

_NAME = re.compile(rb"/([^\s/\[\]<>()]+)")
_UNNAMED = {"DefaultGray", "DefaultRGB", "DefaultCMYK"}  # resources that apply though no instruction names them
_OF_PAGE = ("Group", "OutputIntents", "AA", "PresSteps")


@dataclass(frozen=True)
class Appearance:
    frame: str  # of the page's boxes, rotation and scale
    drawing: str  # of its instructions, fonts, graphics states, colours and pictures


def appearances(catalog: Any, pages: list[Any], objects: Objects) -> tuple[Appearance, ...]:
    digests = _Digests(objects)
    intents = objects.entry(catalog, "OutputIntents") or []
    profiles = [digests.of(objects.entry(intent, "DestOutputProfile")) for intent in intents]
    return tuple(Appearance(digests.of_frame(page), _digest(profiles, digests.of_page(page))) for page in pages)


class _Digests:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._known: dict[int, str] = {}

    def of_frame(self, page: Any) -> str:
        entry = self._objects.entry
        visible = entry(page, "CropBox") or entry(page, "MediaBox")
        boxes = [entry(page, f"{kind}Box") or visible for kind in ("Media", "Crop", "Bleed", "Trim", "Art")]
        return _digest(*map(self.of, [*boxes, entry(page, "Rotate") or 0, entry(page, "UserUnit") or 1]))

    def of_page(self, page: Any) -> str:
        entry = self._objects.entry
        drawn = self._of_instructions(entry(page, "Contents"), entry(page, "Resources"))
        return _digest(drawn, *(self.of(entry(page, key)) for key in _OF_PAGE))

    def of(self, value: Any) -> str:
        value = self._objects.entry(value)
        match plain := self._objects.plain(value):
            case dict():
                if id(value) not in self._known:
                    self._known[id(value)] = self._of_entries(value, plain)
                return self._known[id(value)]
            case list():
                return _digest(*map(self.of, plain))
            case float():  # programs write different numbers of decimals
                return str(int(plain)) if plain.is_integer() else f"{plain:.4g}"
        return ascii(plain)

    def _of_entries(self, holder: Any, entries: dict[str, Any]) -> str:
        objects, left_out = self._objects, {"Length", "DL", "Type", "Filter"}
        if not objects.is_stream(holder):
            content, left_out = "", set()
        elif "DecodeParms" in entries or objects.entry(holder, "Filter") == "/DCTDecode":
            # A bitmap is taken as it is stored, since decoding it would take seconds.
            content, left_out = hashlib.sha256(objects.stored(holder)).hexdigest(), left_out - {"Filter"}
        elif "Resources" in entries:
            content, left_out = self._of_instructions(holder, entries["Resources"]), left_out | {"Resources"}
        else:
            content = hashlib.sha256(objects.data(holder)).hexdigest()
        return _digest(content, *(f"{key} {self.of(entries[key])}" for key in sorted(entries.keys() - left_out)))

    def _of_instructions(self, stream: Any, resources: Any) -> str:
        """With the resources that they use: a program that saves the file may drop the others."""
        objects = self._objects
        instructions = b" ".join(objects.data(stream).replace(b"\v", b"?").split())  # to a viewer, \v is no space
        names = {name.decode("latin-1") for name in set(_NAME.findall(instructions))} | _UNNAMED
        used = [
            f"{kind} {name} {self.of(named[name])}"
            for kind, entries in (objects.plain(objects.entry(resources)) or {}).items()
            if isinstance(named := objects.plain(objects.entry(entries)), dict)
            for name in names & named.keys()
        ]
        return _digest(hashlib.sha256(instructions).hexdigest(), *sorted(used))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
