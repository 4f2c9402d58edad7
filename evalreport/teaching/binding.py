"""Several finished documents as one file. The first gives what they share: metadata, colour profile, styles."""

import hashlib
import io
import re
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, NumberObject

from evalreport.library_internals import set_file_identifier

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
    """pypdf copies pages without their tags, which PDF/A and PDF/UA need, so those are carried over here."""

    def __init__(self) -> None:
        self._writer: Any = PdfWriter()
        self._digest = hashlib.sha256()

    def add(self, title: str, content: bytes) -> None:
        """`title` is its bookmark."""
        writer = self._writer
        reader: Any = PdfReader(io.BytesIO(content))
        start = len(writer.pages)
        self._digest.update(content)
        # A page or a link finds its tags by a number, which must stay unique.
        offset = 1 + max(self._tags["/ParentTree"]["/Nums"][::2]) if start else 0
        for source in reader.pages:
            page = writer.add_page(source)
            page[NameObject("/StructParents")] = NumberObject(offset + source["/StructParents"])
            for link in (entry.get_object() for entry in page.get("/Annots", ())):
                if "/StructParent" in link:
                    link[NameObject("/StructParent")] = NumberObject(offset + link["/StructParent"])
        if start:
            self._add_tags(reader.root_object["/StructTreeRoot"], offset)
        else:
            self._adopt(reader)
        writer.add_outline_item(title=title, page_number=start)

    def bound(self) -> bytes:
        set_file_identifier(self._writer, self._digest.digest()[:16])
        self._writer.write(content := io.BytesIO())
        return content.getvalue()

    @property
    def _tags(self) -> Any:
        return self._writer.root_object["/StructTreeRoot"]

    def _adopt(self, reader: Any) -> None:
        writer, root = self._writer, reader.root_object
        for key in (*_SHARED, "/StructTreeRoot"):
            if key in root:
                writer.root_object[NameObject(key)] = root.raw_get(key).clone(writer)
        writer.pdf_header, writer.metadata = reader.pdf_header, reader.metadata

    def _add_tags(self, added: Any, offset: int) -> None:
        for child in added["/K"]:
            del child.get_object()["/P"]
            copy = child.clone(self._writer)
            copy.get_object()[NameObject("/P")] = self._tags.indirect_reference
            self._tags["/K"].append(copy)
        entries = added["/ParentTree"]["/Nums"]
        for number, parents in zip(entries[::2], entries[1::2], strict=True):
            self._tags["/ParentTree"]["/Nums"].extend([NumberObject(offset + number), parents.clone(self._writer)])
