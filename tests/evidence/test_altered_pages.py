"""Changes that leave a page's own instructions alone, and yet change what a reader sees; and those that do not."""

import hashlib
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    PdfObject,
    TextStringObject,
)

import evalreport
from evalreport.evidence.marks import marks
from evalreport.evidence.opening import _Read, open_report
from evalreport.evidence.page_differences import page_differences, unchecked_on_pages
from tests.cases import CHURN, LECTURE

OLD = Path(__file__).parents[1] / "format_1"
KEY_FIGURES, DIGIT, MARGIN, BLANK = (50, 640, 500, 700), (205, 660, 229, 684), (10, 660, 34, 684), (100, 60, 400, 120)
WHITE, YELLOW, BLACK = (1, 1, 1), (1, 1, 0), (0, 0, 0)


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("altered")
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (20, 40, 4), np.uint8)).save(folder / "logo.png")
    report = evalreport.report(evalreport.evaluate(LECTURE), kind="summary", logo=folder / "logo.png")
    report.save(folder / "honest.pdf")
    return folder / "honest.pdf"


@pytest.fixture
def pdf(honest):
    return PdfWriter(clone_from=honest)


@pytest.fixture
def said(tmp_path):
    """The keys of the differences in the pages, and of the remarks on them."""

    def read(writer):
        writer.write(tmp_path / "edited.pdf")
        report = open_report(tmp_path / "edited.pdf")
        return [one.key.removeprefix("verify.") for one in (*page_differences(report), *unchecked_on_pages(report))]

    return read


def as_pdf(value):
    match value:
        case PdfObject():
            return value
        case dict():
            return DictionaryObject({NameObject(f"/{key}"): as_pdf(inner) for key, inner in value.items()})
        case list() | tuple():
            return ArrayObject(map(as_pdf, value))
        case bool():
            return BooleanObject(value)
    return NameObject(f"/{value}") if isinstance(value, str) else FloatObject(value)


def put(holder, **entries):
    holder.get_object().update(as_pdf(entries))


def stream(pdf, content, **entries):
    made = DecodedStreamObject()
    made.set_data(content)
    put(made, **entries)
    return pdf._add_object(made)


def annotate(pdf, kind, box, drawn=None, blend="Normal", **entries):
    if drawn:
        resources = {"ExtGState": {"G": {"BM": blend}}}
        form = stream(pdf, b"/G gs " + drawn, Subtype="Form", BBox=(0, 0, 9, 9), Resources=resources)
        entries["AP"] = {"N": form}
    if kind in ("Highlight", "Underline", "StrikeOut"):
        left, bottom, right, top = box
        entries["QuadPoints"] = (left, top, right, top, left, bottom, right, bottom)
    kinds = {"Subtype": "Widget", "FT": "Sig"} if kind == "Sig" else {"Subtype": kind}
    note = pdf._add_object(as_pdf({"Type": "Annot", "Rect": box, **kinds, **entries}))
    put(pdf.pages[0], Annots=[*pdf.pages[0].get("/Annots", []), note])


def resources(pdf, kind):
    return [value.get_object() for value in pdf.pages[0]["/Resources"][f"/{kind}"].values()]


def pixels(pdf, folder):
    pdf.write(folder / "drawn.pdf")
    subprocess.run(["pdftoppm", "-r", "30", "-singlefile", folder / "drawn.pdf", folder / "drawn"], check=True)
    return (folder / "drawn.ppm").read_bytes()


PAINT, TINT = b"1 1 1 rg 0 0 9 9 re f", b"1 1 0 rg 0 0 m 9 0 l 9 9 l 0 9 l f"
COVERS = {
    "a link's appearance": ("Link", KEY_FIGURES, {"drawn": PAINT, "Border": (0, 0, 0)}),
    "a link's appearance on blank paper": ("Link", BLANK, {"drawn": PAINT}),
    "a link's thick border": ("Link", KEY_FIGURES, {"Border": (0, 0, 60), "C": WHITE}),
    "a border that reaches in from the margin": ("Link", MARGIN, {"BS": {"W": 200}, "C": WHITE}),
    "a link's script": ("Link", BLANK, {"Border": (0, 0, 0), "AA": {"PO": {"S": "JavaScript"}}}),
    "a note's appearance": ("Text", KEY_FIGURES, {"drawn": PAINT}),
    "a note the size of a digit": ("Text", DIGIT, {"drawn": PAINT}),
    "a note that is a text box": ("Text", BLANK, {"drawn": PAINT}),
    "a huge note": ("Text", KEY_FIGURES, {}),
    "an open pop-up": ("Popup", KEY_FIGURES, {"Open": True}),
    "a signature's appearance": ("Sig", KEY_FIGURES, {"drawn": PAINT}),
    "a signature's background": ("Sig", KEY_FIGURES, {"MK": {"BG": WHITE}}),
    "a stamp that claims to be a signature": ("Stamp", BLANK, {"drawn": PAINT, "FT": "Sig"}),
    "a black highlight": ("Highlight", KEY_FIGURES, {"C": BLACK}),
    "an opaque highlight": ("Highlight", KEY_FIGURES, {"drawn": TINT, "C": YELLOW}),
    "a highlight that paints black": ("Highlight", DIGIT, {"drawn": b"0 0 9 9 re f", "blend": "Multiply", "C": YELLOW}),
    "a highlight that writes": ("Highlight", DIGIT, {"drawn": b"1 0 0 rg BT (9) Tj ET", "blend": "Multiply"}),
    "a white line": ("StrikeOut", DIGIT, {"C": WHITE}),
    "a line stretched until it is thick": ("StrikeOut", KEY_FIGURES, {"drawn": b"0 4 m 9 4 l S"}),
    "an underline's appearance": ("Underline", KEY_FIGURES, {"drawn": PAINT}),
}
COMMENTS = {
    "a note": ("Text", DIGIT, {}),
    "a note's own icon in the margin": ("Text", MARGIN, {"drawn": PAINT}),
    "a signature on blank paper": ("Sig", BLANK, {"drawn": PAINT}),
    "a highlight": ("Highlight", KEY_FIGURES, {"C": YELLOW}),
    "a red highlight": ("Highlight", KEY_FIGURES, {"C": (1, 0, 0)}),
    "a highlight as viewers save it": ("Highlight", KEY_FIGURES, {"drawn": TINT, "blend": "Multiply"}),
    "an underline as viewers save it": ("Underline", DIGIT, {"drawn": b"1 0 0 RG .4 w 0 1 m 9 1 l 0 8 m 9 8 l S"}),
    "an underline": ("Underline", DIGIT, {"C": (1, 0, 0)}),
}


@pytest.mark.parametrize("case", [*COVERS, *COMMENTS])
def test_an_annotation_is_judged_by_what_it_could_hide(pdf, said, case):
    kind, box, entries = (COVERS | COMMENTS)[case]
    annotate(pdf, kind, box, **entries)
    assert said(pdf) == ["page_covered" if case in COVERS else "comments"]


def test_annotations_that_draw_nothing_go_unmentioned(pdf, said):
    annotate(pdf, "Link", KEY_FIGURES, Border=(0, 0, 0))
    annotate(pdf, "Popup", KEY_FIGURES, Open=False)
    annotate(pdf, "Sig", (0, 0, 0, 0), drawn=PAINT)
    assert said(pdf) == []


def test_pale_highlights_that_add_up_to_black_cover(pdf, said):
    for tint in ((1, 1, 0), (1, 0, 1), (0, 1, 1)):
        annotate(pdf, "Highlight", KEY_FIGURES, C=tint)
    assert said(pdf) == ["page_covered"]


@pytest.mark.parametrize("kind, step", [("Text", (24, 0)), ("StrikeOut", (0, 2))])
def test_small_marks_that_add_up_cover(pdf, said, kind, step):
    for at in range(-3, 3):
        annotate(pdf, kind, tuple(edge + at * by for edge, by in zip(DIGIT, 2 * step, strict=True)), C=BLACK)
    assert said(pdf)[0] == "page_covered"


def test_every_dark_pixel_of_text_or_chart_lies_in_a_mark(honest, tmp_path):
    page = PdfWriter(clone_from=honest).pages[0]
    subprocess.run(["pdftoppm", "-r", "72", "-gray", "-singlefile", honest, tmp_path / "page"], check=True)
    is_dark = np.array(Image.open(tmp_path / "page.pgm"))[::-1] < 128
    is_marked = np.zeros_like(is_dark)
    for mark in marks(page["/Contents"], page["/Resources"], _Read()):
        left, bottom, right, top = (max(round(edge), 2) for edge in mark.box)
        is_marked[bottom - 2 : top + 2, left - 2 : right + 2] |= not mark.is_background
    is_rule = is_dark.mean(axis=1) > 0.7
    assert is_dark.sum() > 2000 and not (is_dark & ~is_marked)[~is_rule].any() and is_marked.mean() < 0.4


def map_glyphs(pdf):
    shifted = b"".join((glyph + (glyph > 1000)).to_bytes(2) for glyph in range(2000))
    for font in resources(pdf, "Font"):
        put(font["/DescendantFonts"][0], CIDToGIDMap=stream(pdf, shifted))


def spread_glyphs(pdf):
    for font in resources(pdf, "Font"):
        put(font["/DescendantFonts"][0], W=[], DW=9000)


def change_states(**entries):
    return lambda pdf: [put(state, **entries) for state in resources(pdf, "ExtGState")]


def change_objects(kind, **entries):
    return lambda pdf: [put(one, **entries) for one in resources(pdf, "XObject") if one["/Subtype"] == f"/{kind}"]


def whiten_colours(pdf):
    white = {"FunctionType": 4, "Domain": (0, 1) * 3, "Range": (0, 1) * 3}
    space = ["DeviceN", ["A", "B", "C"], "DeviceRGB", stream(pdf, b"{pop pop pop 1 1 1}", **white)]
    put(pdf.pages[0]["/Resources"]["/ColorSpace"], DefaultRGB=space)


REDRAWN = {
    "the glyph map": map_glyphs,
    "the glyphs' widths": spread_glyphs,
    "transparency": change_states(ca=0),
    "the blend mode": change_states(BM="Lighten"),
    "the default colours": whiten_colours,
    "a chart's place": change_objects("Form", Matrix=(1, 0, 0, 1, 40, 0)),
    "a chart's bounds": change_objects("Form", BBox=(0, 0, 0, 0)),
    "a bitmap's colours": change_objects("Image", Decode=(1, 0) * 3),
}


@pytest.mark.parametrize("case", REDRAWN)
def test_a_change_to_what_the_instructions_name_is_noticed(pdf, said, tmp_path, case):
    if "chart" in case:  # the lecture's page has only dots
        evalreport.report(evalreport.evaluate(CHURN), kind="summary").save(tmp_path / "chart.pdf")
        pdf = PdfWriter(clone_from=tmp_path / "chart.pdf")
    before = pixels(pdf, tmp_path)
    REDRAWN[case](pdf)
    assert pixels(pdf, tmp_path) != before and said(pdf) == ["page_drawing"]


@pytest.mark.parametrize(
    "entries",
    [
        {"MediaBox": (0, 0, 595, 700)},
        {"TrimBox": (0, 0, 595, 700)},
        {"ArtBox": BLANK},
        {"Rotate": 180},
        {"UserUnit": 9},
    ],
    ids=lambda entries: next(iter(entries)),
)
def test_each_of_a_pages_boxes_counts(pdf, said, entries):
    put(pdf.pages[0], CropBox=pdf.pages[0].mediabox, **entries)
    assert said(pdf) == ["page_frame"]


@pytest.mark.parametrize(
    "entries", [{"OpenAction": {"S": "JavaScript", "JS": TextStringObject("1")}}, {"AcroForm": {"XFA": [1]}}]
)
def test_a_script_or_a_form_in_place_of_the_pages_is_noticed(pdf, said, entries):
    put(pdf.root_object, **entries)
    assert said(pdf) == ["active_content"]


def test_saving_with_other_numbers_compression_and_defaults_changes_nothing(pdf, said):
    page = pdf.pages[0]
    page.compress_content_streams(level=1)
    put(page, MediaBox=(0, 0, 595.276, 841.89), CropBox=(0, 0, 595.276, 841.89), Rotate=0)
    put(page["/Resources"], ProcSet=["PDF"], Shading={"Unused": {}})
    del page["/Resources"]["/Pattern"]
    pdf.compress_identical_objects()
    assert said(pdf) == []


@pytest.mark.parametrize("logo", ["logo.jpg", "logo.svg"])
def test_photographs_gradients_and_masks_are_read_alike_when_written_and_when_checked(said, tmp_path, logo):
    Image.new("RGB", (40, 20), "teal").save(tmp_path / "logo.jpg")
    (tmp_path / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><linearGradient id="g"><stop stop-color="red"/>'
        '<stop offset="1" stop-color="blue" stop-opacity=".3"/></linearGradient><pattern id="p" width=".2" height=".2">'
        '<circle r="2"/></pattern><rect width="40" height="20" fill="url(#g)"/><rect width="9" height="9" '
        'fill="url(#p)" opacity=".5"/></svg>'
    )
    evalreport.report(evalreport.evaluate(LECTURE), kind="summary", logo=tmp_path / logo).save(tmp_path / "r.pdf")
    assert said(PdfWriter(clone_from=tmp_path / "r.pdf")) == []


def rewrite_evidence(pdf, edit_results=lambda results: None, edit_pages=lambda pages: None):
    """And the digest that ties the two together."""
    files = {file.name: file for file in pdf.attachment_list}
    results, pages = (json.loads(files[name].content) for name in ("results.json", "pages.json"))
    edit_results(results)
    edit_pages(pages)
    pages["attachments"]["results.json"] = hashlib.sha256(json.dumps(results).encode()).hexdigest()
    for name, content in (("results.json", results), ("pages.json", pages)):
        files[name].pdf_object["/EF"]["/F"].set_data(json.dumps(content).encode())
    pdf.write("edited.pdf")


def keep_only_names(results):
    results["models"] = [{"name": model["name"]} for model in results["models"]]


@pytest.mark.parametrize(
    "edit, words",
    [
        (keep_only_names, "models[score].auc"),
        (lambda results: results["models"][0]["auc"].clear(), "models[score].auc.value"),
        (lambda results: results.pop("verdict"), "lack an entry that the data give: verdict"),
        (lambda results: results["findings"].clear(), "The data give the finding"),
        (lambda results: (keep_only_names(results), results.update(version="0.1.0")), "models[score].auc"),
        (lambda results: (keep_only_names(results), results.update(version="9")), "models[score].auc"),
    ],
)
def test_results_emptied_of_their_figures_do_not_verify(cli, pdf, edit, words):
    rewrite_evidence(pdf, edit)
    outcome = cli("verify", "edited.pdf", LECTURE)
    assert outcome.status == 1 and words in outcome.err and "agree" not in outcome.err


def test_a_new_report_cannot_drop_its_stronger_record(cli, pdf):
    rewrite_evidence(pdf, edit_pages=lambda pages: pages.pop("appearances"))
    outcome = cli("verify", "edited.pdf", LECTURE)
    assert outcome.status == 2 and "pages.json is missing or damaged" in outcome.err


def test_only_a_new_reports_pages_are_said_to_be_as_written(cli, honest):
    new, old = cli("verify", honest, LECTURE), cli("verify", OLD / "report.pdf", OLD / "predictions.csv")
    assert new.status == 0 and "as they were written" in new.err and "not checked" not in new.err
    assert old.status == 0 and "as they were written" not in old.err and "not checked: which glyph" in old.err


def test_an_old_report_is_still_checked_for_covers_and_emptied_results(cli):
    pdf = PdfWriter(clone_from=shutil.copy(OLD / "report.pdf", "old.pdf"))
    annotate(pdf, "Link", KEY_FIGURES, drawn=PAINT)
    rewrite_evidence(pdf, keep_only_names)
    outcome = cli("verify", "edited.pdf", OLD / "predictions.csv")
    assert outcome.status == 1 and "laid over it (Link)" in outcome.err and "results lack" in outcome.err
