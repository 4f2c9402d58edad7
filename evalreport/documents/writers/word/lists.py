"""Word's own bullets and numbers."""

from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.parts.numbering import NumberingPart

from evalreport.documents.writers.office.outline import Paragraph

_INDENT = 284  # twips for each level


class Lists:
    def __init__(self, part: Any) -> None:
        if not any(related.reltype == RELATIONSHIP_TYPE.NUMBERING for related in part.rels.values()):
            empty = parse_xml(f"<w:numbering {nsdecls('w')}/>")  # python-docx cannot make this part itself
            made = NumberingPart(PackURI("/word/numbering.xml"), CONTENT_TYPE.WML_NUMBERING, empty, part.package)
            part.relate_to(made, RELATIONSHIP_TYPE.NUMBERING)
        self._numbering = part.numbering_part.element
        self._lists: dict[tuple[int, int | None], int] = {}  # by depth, and the number that would come next

    def properties(self, item: Paragraph) -> str:
        known = self._lists.pop((item.depth, item.number), None) or self._define(item)
        self._lists[item.depth, None if item.number is None else item.number + 1] = known
        return f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{known}"/></w:numPr>'

    def _define(self, item: Paragraph) -> int:
        earlier = self._numbering.findall(qn("w:abstractNum"))
        key = 1 + max((int(entry.get(qn("w:abstractNumId"))) for entry in earlier), default=0)
        form, sign = ("bullet", "•") if item.number is None else ("decimal", "%1.")
        definition = parse_xml(
            f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{key}"><w:lvl w:ilvl="0">'
            f'<w:start w:val="{1 if item.number is None else item.number}"/><w:numFmt w:val="{form}"/>'
            f'<w:lvlText w:val="{sign}"/><w:lvlJc w:val="left"/>'
            f'<w:pPr><w:ind w:left="{_INDENT * (item.depth + 1)}" w:hanging="{_INDENT}"/></w:pPr>'
            "</w:lvl></w:abstractNum>"
        )
        self._numbering.insert_element_before(definition, "w:num", "w:numIdMacAtCleanup")
        return int(self._numbering.add_num(key).numId)
