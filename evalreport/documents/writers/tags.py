"""The tags that a screen reader follows, where PDF/UA asks for more than WeasyPrint gives."""

import re
from typing import Any


def mend_tags(pdf: Any) -> None:
    """`pdf` is pydyf's, whose elements are in reading order."""
    dictionaries = [entry for entry in pdf.objects if isinstance(entry, dict)]
    elements = [entry for entry in dictionaries if entry.get("Type") == "/StructElem"]
    _close_gaps_between_headings(elements)
    _tag_links(elements, [entry for entry in dictionaries if entry.get("Type") == "/OBJR"])


def _close_gaps_between_headings(elements: list[Any]) -> None:
    """No level may be skipped, whichever sections are kept and whatever the author's notes hold."""
    above: list[int] = []
    for element in elements:
        if heading := re.fullmatch(r"/H(\d)", element["S"]):
            level = int(heading[1])
            above = [*(outer for outer in above if outer < level), level]
            element["S"] = f"/H{len(above)}"


def _tag_links(elements: list[Any], annotations: list[Any]) -> None:
    """Each piece inside a link is clickable in its own right, and so must be tagged as a link."""
    references = {annotation.reference for annotation in annotations}
    for element in elements:
        if element["S"] in ("/Span", "/NonStruct") and not references.isdisjoint(element["K"]):
            element["S"] = "/Link"
