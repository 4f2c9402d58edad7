"""Text as WordprocessingML: runs, fields, links and equations."""

from collections.abc import Callable
from dataclasses import dataclass
from xml.sax.saxutils import escape
from zlib import crc32

from evalreport.documents.writers.office.measuring import Ruler
from evalreport.documents.writers.office.outline import Fraction, Run, Text, in_one_line
from evalreport.documents.writers.word.styles import Styles

EQUATION_SIZE = 12.0  # Word shrinks a fraction that stands in a line of text to about 8.5 points
_MATH_FONT = '<w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>'
_SCRIPTS = {"sub": "subscript", "sup": "superscript"}


def field(instruction: str, result: str, properties: str = "") -> str:
    """`result` shows until Word updates the field."""
    shown = f'<w:r>{properties}<w:t xml:space="preserve">{escape(result)}</w:t></w:r>' * bool(result)
    return field_start(instruction, properties) + shown + field_mark("end", properties)


def field_start(instruction: str, properties: str = "") -> str:
    code = f'<w:r>{properties}<w:instrText xml:space="preserve"> {escape(instruction)} </w:instrText></w:r>'
    return field_mark("begin", properties) + code + field_mark("separate", properties)


def field_mark(kind: str, properties: str = "") -> str:
    return f'<w:r>{properties}<w:fldChar w:fldCharType="{kind}"/></w:r>'


@dataclass(frozen=True)
class TextWriter:
    styles: Styles
    link_id: Callable[[str], str]
    counters: dict[str, str]  # the words by which Word's own captions number figures and tables

    @staticmethod
    def bookmark(anchor: str) -> str:
        """In the form of those of Word's own table of contents."""
        return f"_Toc{crc32(anchor.encode()):010}"

    def write(self, text: Text, size: float) -> str:
        """`size` is the paragraph's."""
        ruler = Ruler(size if len(text) == 1 else EQUATION_SIZE)
        return "".join(
            self._run(piece, Ruler(size)) if isinstance(piece, Run) else self._equation(piece, ruler.size)
            for piece in text
        )

    def _run(self, run: Run, ruler: Ruler) -> str:
        properties = "".join(
            (
                '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>' * (run.role == "code"),
                {None: "", True: "<w:b/>", False: '<w:b w:val="0"/>'}[run.bold],
                "<w:i/>" * run.italic + "<w:caps/>" * run.capitals + "<w:strike/>" * run.struck,
                self.styles.colour(run.colour),
                f'<w:sz w:val="{round(2 * ruler.size_of(run))}"/>' * (run.scale != 1),
                '<w:u w:val="single"/>' if run.link and not run.link.startswith("#") else "",
                f'<w:vertAlign w:val="{_SCRIPTS[run.script]}"/>' if run.script else "",
            )
        )
        properties = properties and f"<w:rPr>{properties}</w:rPr>"
        if run.role in self.counters:
            return field(f"SEQ {self.counters[run.role]} \\* ARABIC", run.text, properties)
        lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' * bool(line) for line in run.text.split("\n"))
        written = f"<w:r>{properties}{'<w:br/>'.join(lines)}</w:r>"
        if run.link.startswith("#"):
            return f'<w:hyperlink w:anchor="{self.bookmark(run.link[1:])}">{written}</w:hyperlink>'
        return f'<w:hyperlink r:id="{self.link_id(run.link)}">{written}</w:hyperlink>' if run.link else written

    def _equation(self, fraction: Fraction, size: float) -> str:
        """Upright, since its letters are abbreviations and not variables."""

        def side(text: Text) -> str:
            return "".join(
                f'<m:r><m:rPr><m:sty m:val="p"/></m:rPr><w:rPr>{_MATH_FONT}{self.styles.colour(run.colour)}'
                f'<w:sz w:val="{round(2 * size)}"/></w:rPr><m:t xml:space="preserve">{escape(run.text)}</m:t></m:r>'
                for run in in_one_line(text)
            )

        return (
            f"<m:oMath><m:f><m:num>{side(fraction.above)}</m:num><m:den>{side(fraction.below)}</m:den></m:f></m:oMath>"
        )
