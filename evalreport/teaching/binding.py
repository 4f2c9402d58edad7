"""Several finished documents as one file. The first gives what they share: metadata, colour profile, styles."""

import hashlib
import io
import re
from array import array
from collections.abc import Sequence
from typing import Any

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

_MAIN = re.compile(rb"<main>.*</main>", re.S)  # users' text cannot forge these tags, since its `<` is escaped
_SHARED = ("/Metadata", "/OutputIntents", "/MarkInfo", "/Lang", "/ViewerPreferences")


class HtmlBinder:
    def __init__(self) -> None:
        self._first = b""
        self._bodies: list[bytes] = []

    def add(self, title: str, content: bytes) -> None:
        self._first = self._first or content
        self._bodies += _MAIN.findall(content)

    def bound(self) -> bytes:
        return _MAIN.sub(lambda _: b"\n".join(self._bodies), self._first)


class PdfBinder:
    """Each document's objects are renumbered and written out at once, with the tags that PDF/A and PDF/UA need.

    pypdf's writer would drop the tags, and hold every object until the end, at many times its size in the file.
    """

    def __init__(self, *, two_sided: bool = False) -> None:
        """`two_sided` starts each document on a front page."""
        self._two_sided = two_sided
        self._file = io.BytesIO()
        self._offsets = array("Q")
        self._digest = hashlib.sha256()
        self._page_tree, self._tag_tree = self._reserve(), self._reserve()
        self._pages, self._tags, self._parents = ArrayObject(), ArrayObject(), ArrayObject()
        self._bookmarks: list[tuple[str, IndirectObject]] = []
        self._shared: dict[str, Any] = {}
        self._trailer: dict[str, Any] = {}

    def add(self, title: str, content: bytes) -> None:
        """`title` is its bookmark."""
        reader: Any = PdfReader(io.BytesIO(content))
        root, start = reader.root_object, len(self._pages)
        self._digest.update(content)
        numbers = {
            root.raw_get("/Pages").idnum: self._page_tree,
            root.raw_get("/StructTreeRoot").idnum: self._tag_tree,
        }
        if not start:
            self._file.write(reader.pdf_header.encode() + b"\n%\xe2\xe3\xcf\xd3\n")
        # A page or a link finds its tags by a number, which must stay unique.
        offset = 1 + max(self._parents[::2], default=-1)
        pages, tags = root["/Pages"]["/Kids"], root["/StructTreeRoot"]
        for page in (entry.get_object() for entry in pages):
            page[NameObject("/StructParents")] = NumberObject(offset + page["/StructParents"])
            for link in (entry.get_object() for entry in page.get("/Annots", ())):
                if "/StructParent" in link:
                    link[NameObject("/StructParent")] = NumberObject(offset + link["/StructParent"])
        size, entries = pages[-1].get_object()["/MediaBox"], tags["/ParentTree"]["/Nums"]
        self._pages += self._copy(pages, numbers)
        self._tags += self._copy(tags["/K"], numbers)
        for number, parents in zip(entries[::2], entries[1::2], strict=True):
            self._parents += [NumberObject(offset + number), self._copy(parents, numbers)]
        if not start:
            self._shared = {key[1:]: self._copy(root.raw_get(key), numbers) for key in _SHARED if key in root}
            if "/Info" in reader.trailer:
                self._trailer = {"Info": self._copy(reader.trailer.raw_get("/Info"), numbers)}
        self._bookmarks.append((title, self._pages[start]))
        if self._two_sided and len(self._pages) % 2:
            blank = _entries(Type=NameObject("/Page"), Parent=self._page_tree, MediaBox=size, Resources=_entries())
            self._pages.append(self._write(self._reserve(), blank))

    def bound(self) -> bytes:
        pages = _entries(Type=NameObject("/Pages"), Kids=self._pages, Count=NumberObject(len(self._pages)))
        parents = self._write(self._reserve(), _entries(Nums=self._parents))
        tags = _entries(Type=NameObject("/StructTreeRoot"), K=self._tags, ParentTree=parents)
        catalog = _entries(
            Type=NameObject("/Catalog"),
            Pages=self._write(self._page_tree, pages),
            StructTreeRoot=self._write(self._tag_tree, tags),
            Outlines=self._outline(self._bookmarks),
            **self._shared,
        )
        root, file = self._write(self._reserve(), catalog), self._file
        table, size = file.tell(), len(self._offsets) + 1
        file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets)
        file.write(b"trailer\n")
        identifier = ArrayObject([ByteStringObject(self._digest.digest()[:16])] * 2)
        _entries(Size=NumberObject(size), Root=root, ID=identifier, **self._trailer).write_to_stream(file)
        file.write(b"\nstartxref\n%d\n%%%%EOF\n" % table)
        return file.getvalue()

    def _copy(self, start: Any, numbers: dict[int, IndirectObject]) -> Any:
        """Writes all that `start` leads to, and returns it under the new numbers, which `numbers` keeps."""
        waiting: list[IndirectObject] = []

        def renumbered(value: Any) -> Any:
            if isinstance(value, IndirectObject) and value.pdf is not None:
                if value.idnum not in numbers:
                    numbers[value.idnum] = self._reserve()
                    waiting.append(value)
                return numbers[value.idnum]
            if isinstance(value, dict):
                value.update({key: renumbered(entry) for key, entry in dict.items(value)})
            return ArrayObject(map(renumbered, value)) if isinstance(value, list) else value

        copy = renumbered(start)
        while waiting:
            source = waiting.pop()
            self._write(numbers[source.idnum], renumbered(source.get_object()))
        return copy

    def _outline(self, bookmarks: Sequence[tuple[str, IndirectObject]]) -> IndirectObject:
        outline, items = self._reserve(), [self._reserve() for _ in bookmarks]
        for at, (title, page) in enumerate(bookmarks):
            beside = {key: items[to] for key, to in (("Prev", at - 1), ("Next", at + 1)) if 0 <= to < len(items)}
            place = ArrayObject([page, NameObject("/Fit")])
            self._write(items[at], _entries(Title=TextStringObject(title), Parent=outline, Dest=place, **beside))
        return self._write(outline, _entries(First=items[0], Last=items[-1], Count=NumberObject(len(items))))

    def _reserve(self) -> IndirectObject:
        self._offsets.append(0)
        return IndirectObject(len(self._offsets), 0, None)

    def _write(self, number: IndirectObject, value: Any) -> IndirectObject:
        self._offsets[number.idnum - 1] = self._file.tell()
        self._file.write(b"%d 0 obj\n" % number.idnum)
        value.write_to_stream(self._file)
        self._file.write(b"\nendobj\n")
        return number


def _entries(**values: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})
