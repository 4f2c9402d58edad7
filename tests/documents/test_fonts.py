import os
import re
import subprocess
import sys
from xml.etree import ElementTree

from tests.cases import LECTURE, pdf_text


def test_greek_and_cyrillic_print_in_text_and_in_charts(cli):
    cli("build", LECTURE, "--sections", "summary,ranking", "--name", "Δέντρο Лес", "-o", "r.pdf")
    assert re.search(r"Δέντρο Лес catches.*Δέντρο Лес 0\.\d", pdf_text("r.pdf"))


def test_arabic_in_a_chart_is_drawn_as_a_joined_word(cli, tmp_path):
    cli("build", LECTURE, "--sections", "ranking", "--name", "ببب", "--export", "out", "--json")
    chart = ElementTree.parse(tmp_path / "out/roc.svg").getroot()
    shapes = {path.get("d") for path in chart.iter("{http://www.w3.org/2000/svg}path")}
    outline = max(shapes, key=len)
    assert "ب" not in "".join(chart.itertext()) and outline.count("Q") > 10


def test_a_missing_font_is_named(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")  # a machine with no font of its own
    arguments = ["build", LECTURE, "--kind", "summary", "--name", "森林", "--title", "غابة", "--lang", "es"]
    done = subprocess.run(
        [sys.executable, "-m", "evalreport", *arguments, "-o", tmp_path / "r.pdf"],
        env={**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0
    assert re.search("Ninguna fuente .*林 森.*Noto Sans CJK.*fonts-noto-cjk", done.stderr)
    assert "Noto Sans Arabic" in done.stderr
