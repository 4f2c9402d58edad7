"""Several finished documents as one file, each under its title."""

import io
import re
from collections.abc import Callable, Mapping
from typing import Any

_MAIN = re.compile(rb"<main>.*</main>", re.S)  # users' text cannot forge these tags, since its `<` is escaped


def bind_pdf(documents: Mapping[str, bytes]) -> bytes:
    """The first one gives the metadata and the colour profile. The tags of all are kept, as PDF/A and PDF/UA ask."""
    from pypdf import PdfReader, PdfWriter

    (title, first), *rest = documents.items()
    writer = PdfWriter(clone_from=io.BytesIO(first))
    writer.pdf_header = PdfReader(io.BytesIO(first)).pdf_header
    writer.root_object.pop("/Outlines", None)
    writer.add_outline_item(title=title, page_number=0)
    for title, content in rest:
        start = len(writer.pages)
        _append(writer, PdfReader(io.BytesIO(content)))
        writer.add_outline_item(title=title, page_number=start)
    writer.write(bound := io.BytesIO())
    return bound.getvalue()


def bind_html(documents: Mapping[str, bytes]) -> bytes:
    """The first one gives the styles and the fonts."""
    bodies = b"\n".join(body for content in documents.values() for body in _MAIN.findall(content))
    return _MAIN.sub(lambda _: bodies, next(iter(documents.values())))


def _append(writer: Any, reader: Any) -> None:
    """pypdf copies pages without their tags. Each page finds its tags by a number, which must stay unique."""
    from pypdf.generic import NameObject, NumberObject

    tree, added = writer.root_object["/StructTreeRoot"], reader.root_object["/StructTreeRoot"]
    numbers = tree["/ParentTree"]["/Nums"]
    offset = 1 + max(numbers[::2])
    for source in reader.pages:
        page = writer.add_page(source)
        page[NameObject("/StructParents")] = NumberObject(offset + source["/StructParents"])
        for link in (entry.get_object() for entry in page.get("/Annots", ())):
            if "/StructParent" in link:
                link[NameObject("/StructParent")] = NumberObject(offset + link["/StructParent"])
    for child in added["/K"]:
        del child.get_object()["/P"]
        copy = child.clone(writer)
        copy.get_object()[NameObject("/P")] = tree.indirect_reference
        tree["/K"].append(copy)
    entries = added["/ParentTree"]["/Nums"]
    for number, parents in zip(entries[::2], entries[1::2], strict=True):
        numbers.extend([NumberObject(offset + number), parents.clone(writer)])


BINDERS: Mapping[str, Callable[[Mapping[str, bytes]], bytes]] = {".pdf": bind_pdf, ".html": bind_html}
