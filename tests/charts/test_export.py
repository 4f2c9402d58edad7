"""The charts as files for a journal."""

import subprocess

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from tests.cases import CHURN, LECTURE


@pytest.fixture
def exported(cli, tmp_path):
    def export(folder, *options):
        assert cli("build", CHURN, *options, "--export", folder, "-o", "r.html").status == 0
        return tmp_path / folder

    return export


def test_each_chart_is_a_vector_pdf_cropped_to_its_content(exported):
    folder = exported("out", "--score", "Bayes", "--at", "none")
    charts = sorted(folder.glob("*.pdf"))
    assert {chart.stem for chart in charts} == {chart.stem for chart in folder.glob("*.svg")} >= {"roc", "reliability"}
    for chart in charts:
        (page,) = PdfReader(chart).pages
        fonts = {font.get_object()["/Subtype"] for font in page["/Resources"]["/Font"].values()}
        assert not page.images and fonts == {"/Type0"} and page.extract_text()
        subprocess.run(["pdftoppm", "-r", "72", "-gray", "-singlefile", chart, folder / "seen"], check=True)
        seen = Image.open(folder / "seen.pgm")
        left, top, right, bottom = ImageOps.invert(seen).getbbox()
        assert all(0 < margin <= 5 for margin in (left, top, seen.width - right, seen.height - bottom)), chart


def test_the_calibration_figure_fills_its_width_and_its_pdf_repeats(exported):
    options = ("--score", "Bayes", "--sections", "calibration")
    first, second = exported("first", *options), exported("second", *options)
    picture = Image.open(first / "reliability.png")
    assert ImageOps.invert(picture).getbbox()[2] > 0.95 * picture.width
    assert (first / "reliability.pdf").read_bytes() == (second / "reliability.pdf").read_bytes()


def test_one_models_calibration_stands_beside_its_risks_and_the_terminal_only_counts_the_charts(cli, tmp_path):
    outcome = cli("build", LECTURE, "--at", "none", "-o", "r.html", "--export", "out")
    assert (tmp_path / "out/risks.pdf").exists() and ".pdf" not in outcome.err


@pytest.mark.parametrize("kind", ["handout", "review"])
def test_a_chart_never_takes_the_place_of_a_document(cli, tmp_path, kind):
    outcome = cli("build", LECTURE, "--kind", kind, "-o", tmp_path / "roc.pdf", "--export", ".")
    assert outcome.status == 2 and "name of a chart" in outcome.err and not list(tmp_path.iterdir())
