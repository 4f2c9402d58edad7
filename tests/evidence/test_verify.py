import io
import json
import random
import re
import shutil
from copy import deepcopy

import pandas as pd
import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText, Text
from pypdf.generic import DecodedStreamObject, NameObject, RectangleObject

import evalreport
from evalreport.evidence.figure_differences import compare_figures
from evalreport.version import __version__
from tests.cases import CHURN, LECTURE, simulated

SHORT = {"sections": "summary,ranking", "date": "2026-03-31"}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    for name, options in {"honest": {}, "other": {"lower_is_positive": True}}.items():
        evalreport.report(evalreport.evaluate(LECTURE, **options), **SHORT).save(folder / f"{name}.pdf")
    return folder


@pytest.fixture
def pdf(reports):
    return PdfWriter(clone_from=reports / "honest.pdf")


@pytest.fixture
def verify(cli):
    def run(writer, *files, status):
        writer.write("edited.pdf")
        outcome = cli("verify", "edited.pdf", *(files or [LECTURE]))
        assert outcome.status == status, outcome.err
        return outcome.err

    return run


def attachment(writer, name):
    return next(file for file in writer.attachment_list if file.name == name)


def rewrite(writer, name, content):
    attachment(writer, name).pdf_object["/EF"]["/F"].set_data(content)


def edit_results(writer, change):
    results = json.loads(attachment(writer, "results.json").content)
    change(results)
    rewrite(writer, "results.json", json.dumps(results).encode())


def redraw(page, change):
    stream = DecodedStreamObject()
    stream.set_data(change(page.get_contents().get_data()))
    page.replace_contents(stream)


@pytest.mark.parametrize("lang, words", [("en", "is no signature"), ("es", "no es una firma")])
def test_a_report_matches_its_data_and_is_called_no_signature(cli, reports, lang, words):
    outcome = cli("verify", reports / "honest.pdf", LECTURE, "--lang", lang)
    assert outcome.status == 0 and words in outcome.err


def test_saving_again_and_commenting_change_nothing(pdf, verify):
    for page in pdf.pages:
        page.compress_content_streams()
    pdf.add_annotation(0, Text(rect=(10, 10, 30, 30), text="Seen"))
    assert "matches" in verify(pdf, status=0)


def test_a_changed_score_names_the_file_and_the_figures(cli, reports):
    data = pd.read_csv(LECTURE)
    data.loc[data["score"].idxmax(), "score"] = 0.01
    outcome = cli("verify", reports / "honest.pdf", "p.csv", files={"p.csv": data.to_csv(index=False)})
    before, after = (evalreport.evaluate(source).models["score"].auc.value for source in (LECTURE, data))
    assert outcome.status == 1 and "p.csv is not the file" in outcome.err
    assert f"models[score].auc.value: the report has {before:.8g}, and the data give {after:.8g}." in outcome.err


def test_the_same_rows_in_other_bytes_differ_in_the_file_alone(cli, reports):
    outcome = cli("verify", reports / "honest.pdf", "p.csv", files={"p.csv": LECTURE.read_text().replace("\n", "\r\n")})
    assert outcome.status == 1 and "one difference" in outcome.err and "agree with these data" in outcome.err


def test_data_that_the_settings_cannot_read_are_a_difference(cli, reports):
    outcome = cli("verify", reports / "honest.pdf", "p.csv", files={"p.csv": "y,score\n1,high\n0,0.2\n"})
    assert outcome.status == 1 and "do not fit" in outcome.err and "agree" not in outcome.err


def test_an_edited_figure_in_the_evidence_is_named(pdf, verify):
    edit_results(pdf, lambda results: results["models"][0]["operating_point"].update(fp=0))
    assert "models[score].operating_point.fp: the report has 0, and the data give 5." in verify(pdf, status=1)


def test_a_removed_finding_or_changed_settings_are_noticed(pdf, verify):
    edit_results(pdf, lambda results: results["findings"].clear())
    rewrite(pdf, "settings.toml", b"level = 0.5\n")
    message = verify(pdf, status=1)
    assert "attached results.json is not" in message and "attached settings.toml is not" in message


@pytest.mark.parametrize("reparsed", [False, True])
def test_an_edited_number_on_a_page_is_quoted(pdf, verify, reparsed):
    def swap_first_digits(instructions):
        """Of the second key figure, 53%."""
        big = list(re.finditer(rb"/\w+ 38\.\d+ Tf\s+\[<(\w{4})>\S*?<(\w{4})>", instructions))[1]
        swapped = big[0].replace(big[1], b"FIRST").replace(big[2], big[1]).replace(b"FIRST", big[2])
        return instructions[: big.start()] + swapped + instructions[big.end() :]

    redraw(pdf.pages[0], swap_first_digits)
    if reparsed:
        contents = pdf.pages[0].get_contents()
        contents.operations = contents.operations
        pdf.pages[0].replace_contents(contents)
    message = verify(pdf, status=1)
    assert "Page 1 shows “35%” where the evidence has “53%”." in message and "one difference" in message


def test_a_figure_painted_over_is_noticed(pdf, verify):
    redraw(pdf.pages[0], lambda drawn: drawn + b"\n1 1 1 rg 50 50 200 200 re f")
    redraw(pdf.pages[1], lambda drawn: drawn + b"\nBT /Helv 9 Tf (AUC 0.999) Tj ET")
    message = verify(pdf, status=1)
    assert "Page 1 has the same text" in message and "Page 2 shows “AUC 0.999”, which" in message


def test_a_label_laid_over_a_page_and_a_cropped_page_are_noticed(pdf, verify):
    pdf.add_annotation(0, FreeText(text="0.99", rect=(50, 600, 150, 650)))
    pdf.pages[1][NameObject("/CropBox")] = RectangleObject((0, 400, 595, 842))
    message = verify(pdf, status=1)
    assert "Page 1 has something laid over it (FreeText)" in message and "Page 2 has the same text" in message


def test_a_font_that_draws_other_digits_is_noticed(pdf, verify):
    font = next(iter(pdf.pages[0]["/Resources"]["/Font"].values())).get_object()
    program = font["/DescendantFonts"][0]["/FontDescriptor"]["/FontFile2"]
    program.set_data(program.get_data() + b"\0")
    assert "drawn differently" in verify(pdf, status=1)


def test_moved_and_missing_pages_are_noticed(pdf, verify):
    pdf.remove_page(0)
    message = verify(pdf, status=1)
    assert "page count is 1; it was written with 2" in message and "Page 1 was written as page 2" in message


@pytest.mark.parametrize("names", [["results.json"], ["results.json", "settings.toml", "pages.json"]])
def test_one_reports_evidence_does_not_fit_anothers_pages(reports, pdf, verify, names):
    other = PdfWriter(clone_from=reports / "other.pdf")
    for name in names:
        rewrite(other, name, attachment(pdf, name).content)
    message = verify(other, status=1)
    assert "agree with these data" in message and ("Page 1" if len(names) > 1 else "attached results.json") in message


def test_renamed_files_in_any_order_are_told_by_their_digests(cli):
    data = pd.read_csv(CHURN).head(200).rename_axis("case")
    files = {f"{name}.csv": data[name].rename("score").to_csv() for name in ("Forest", "Bayes")}
    files["truth.csv"] = data["churned"].to_csv()
    options = "--labels truth.csv --id case --truth churned --require Bayes:auc>0.5 --at Forest=0.3 --sections data"
    assert cli("build", "Forest.csv", "Bayes.csv", *options.split(), files=files).status == 0
    for old, new in zip(files, "cba", strict=True):
        shutil.move(old, f"{new}.csv")
    assert cli("verify", "report.pdf", "a.csv", "b.csv", "c.csv").status == 0
    refused = cli("verify", "report.pdf", "b.csv", "c.csv")
    assert refused.status == 2 and "“truth.csv”" in refused.err


def test_a_renamed_folder_of_parts_beside_a_labels_file_verifies(cli, tmp_path):
    data = pd.read_csv(LECTURE)
    (tmp_path / "scored").mkdir()
    for index, rows in enumerate((data[:12], data[12:])):
        rows[["score"]].to_parquet(f"scored/part-{index}.parquet", index=False)
    files = {"truth.csv": data["y"].to_csv(index=False)}
    assert cli("build", "scored", "--labels", "truth.csv", "--sections", "data", files=files).status == 0
    shutil.move("scored", "archive")
    outcome = cli("verify", "report.pdf", "truth.csv", "archive")
    assert outcome.status == 0, outcome.err


def test_a_report_made_from_arrays_is_verified_against_a_file_of_them(cli):
    truth, scores = simulated(3, 80)
    evalreport.report(evalreport.evaluate(truth, scores, at=0.3), kind="summary", lang="es").save("r.pdf")
    table = pd.DataFrame({"age": range(80), "y": truth, "m1": scores["m1"], "m0": scores["m0"]})
    outcome = cli("verify", "r.pdf", "p.csv", files={"p.csv": table.to_csv(index=False)})
    assert outcome.status == 0 and "data in memory" in outcome.err
    assert cli("verify", "r.pdf", "p.csv", files={"p.csv": table[1:].to_csv(index=False)}).status == 1


def test_notes_and_templates_raise_no_alarm_and_their_own_figures_are_quoted(cli, tmp_path):
    (tmp_path / "own").mkdir()
    files = {"notes.md": "Last year’s AUC was 0.71 (0.69–0.73).", "own/masthead.html": "<p>AUC: 0.99</p>"}
    options = "--notes notes.md --templates own --lang es --pdf-variant ua-1"
    assert cli("build", LECTURE, *options.split(), files=files).status == 0
    shutil.rmtree("own")
    outcome = cli("verify", "report.pdf", LECTURE)
    assert outcome.status == 0 and "own notes or templates" in outcome.err
    assert re.findall("“(.*?)”", outcome.err) == ["AUC: 0.99", files["notes.md"]]


def test_no_path_that_the_pdf_names_is_read(cli, pdf, verify, tmp_path):
    (tmp_path / "private.csv").write_text("y\n" + "1\n0\n" * 15)
    paths = dict.fromkeys(("labels", "templates", "notes", "logo"), "private.csv")
    edit_results(pdf, lambda results: results["settings"].update(paths))
    message = verify(pdf, status=1)
    assert "agree with these data" in message and "private" not in message


def test_wording_and_rounding_noise_are_no_difference():
    found, stored = (evalreport.evaluate(LECTURE, lang=lang).to_dict() for lang in ("en", "es"))
    stored["models"][0]["auc"]["low"] *= 1 + 1e-9
    assert compare_figures(stored, found).differences == []
    stored["models"][0]["auc"]["low"] *= 1 + 1e-5
    assert [one.values["path"] for one in compare_figures(stored, found).differences] == ["models[score].auc.low"]


@pytest.mark.parametrize("version", [__version__, "0.1.0", "0.2.0", "9.0.0"])
@pytest.mark.parametrize(
    "edit, is_of_any_release",
    [
        (lambda results: results["verdict"].update(code="other"), False),
        (lambda results: results.update(decision={"code": "gone"}), False),
        (lambda results: results["requirements"][0].update(passed=None), False),
        (lambda results: results["findings"].append({"code": "gone"}), False),
        (lambda results: results["models"][0]["auc"].update(low=0), False),
        (lambda results: results["comparisons"][0].update(p_holm=2), False),
        (lambda results: results["models"][0].pop("gini"), False),
        (lambda results: results["models"][0]["auc"].update(value=1), True),
        (lambda results: results["models"][0]["operating_point"].update(fp=-1), True),
        (lambda results: results["comparisons"][0]["auc_difference"].update(value=1), True),
        (lambda results: results["data"].update(n=1), True),
        (lambda results: results["models"][0].update(never_computed=1), True),
    ],
)
def test_counts_and_point_figures_are_compared_for_any_release_and_the_rest_for_this_one(
    version, edit, is_of_any_release
):
    found = evalreport.evaluate(*simulated(3, 80), require="auc>0.5").to_dict()
    edit(stored := deepcopy(found) | {"version": version})
    assert len(compare_figures(stored, found).differences) == (is_of_any_release or version == __version__)


def test_counts_are_compared_exactly_at_any_size():
    stored, found = ({"version": "1", "n": n, "findings": []} for n in (10**10, 10**10 + 1))
    assert len(compare_figures(stored, found).differences) == 1


def test_the_columns_are_stored_as_they_were_read_and_are_read_so_again(pdf, verify):
    pages = json.loads(attachment(pdf, "pages.json").content)
    assert pages["as_read"]["truth"] == "y"
    pages["as_read"]["truth"] = "absent"
    rewrite(pdf, "pages.json", json.dumps(pages).encode())
    assert "“absent”" in verify(pdf, status=1)


@pytest.mark.parametrize(
    "name, content, words",
    [
        ("results.json", b"{", "results.json is missing or damaged"),
        ("results.json", b"[]", "results.json is missing or damaged"),
        ("pages.json", b'{"format": 1}', "pages.json is missing or damaged"),
        ("results.json", b'{"format": 2}', "later version"),
    ],
)
def test_damaged_evidence_is_refused(pdf, verify, name, content, words):
    rewrite(pdf, name, content)
    assert words in verify(pdf, status=2)


@pytest.mark.parametrize("settings, words", [({"level": "high"}, "damaged"), ({"novelty": 1}, "later version")])
def test_settings_that_cannot_be_followed_are_refused(pdf, verify, settings, words):
    edit_results(pdf, lambda results: results["settings"].update(settings))
    assert words in verify(pdf, status=2)


def test_what_is_no_report_is_refused(cli, reports, verify):
    printed = PdfWriter()
    printed.add_page(PdfReader(reports / "honest.pdf").pages[0])
    assert "carries no evidence" in verify(printed, status=2)
    for arguments, words in {
        (): "Give the report",
        (LECTURE, reports / "honest.pdf"): "comes first",
        ("absent.pdf", LECTURE): "cannot be opened",
        (reports / "honest.pdf", "absent.csv"): "absent.csv",
        (reports / "honest.pdf", "-"): "pipe",
        (reports / "honest.pdf",): "“lecture.csv”",
    }.items():
        outcome = cli("verify", *arguments)
        assert outcome.status == 2 and words in outcome.err


@pytest.mark.parametrize("seed", range(12))
def test_a_file_damaged_at_random_never_matches(cli, reports, seed):
    content, rng = io.BytesIO((reports / "honest.pdf").read_bytes()), random.Random(seed)
    size = len(content.getvalue())
    if seed % 2:
        content.truncate(rng.randrange(size - 1000))
    for _ in range(30):
        content.seek(rng.randrange(len(content.getvalue())))
        content.write(rng.randbytes(40))
    assert cli("verify", "r.pdf", LECTURE, files={"r.pdf": content.getvalue()}).status in (1, 2)
