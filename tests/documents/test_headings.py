from jinja2 import Template

from evalreport.documents.writers.pdf import lay_out
from evalreport.resources import TEMPLATES

HEADING = "El modelo subestima el riesgo de las pólizas con plan prepago y 30 años o menos"


def test_at_no_width_does_a_heading_break_after_its_first_word_or_before_its_last():
    source = (TEMPLATES / "parts.html").read_text("utf-8")
    macro = source[source.index("{% macro heading_text") :].partition("{% macro headline")[0]
    heading = Template(macro).module.heading_text(HEADING)
    style = "<style>.unbroken { white-space: nowrap } h2 { font: 10px monospace } @page { size: 900px 9000px }</style>"
    (page,) = lay_out(style + "".join(f'<h2 style="width: {px}px">{heading}</h2>' for px in range(380, 500, 2))).pages
    for block in page._page_box.children[0].children[0].children:
        lines = ["".join(getattr(box, "text", "") for box in line.descendants()) for line in block.children]
        assert len(lines[0].split()) > 5 and len(lines[-1].split()) > 1, lines
