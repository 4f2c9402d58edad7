"""The documents of tags."""

import csv
import re

import numpy as np
import pytest
from pptx import Presentation

import evalreport
from evalreport.documents.content.multilabel import context, portrait
from evalreport.findings.claim import Brief
from evalreport.language.catalog import catalog
from tests.tags import claims
from tests.tags.claims import against_the_old
from tests.tags.tagged import TAGS, as_frame, simulated

TRUTH, OLD, NEW = simulated(0, 240)
OLD[::2, :2] = NEW[::2, 1::-1]  # it often takes one of two tags for the other
FRAME = as_frame(TRUTH, old=OLD, new=NEW).assign(region=["n", "s"] * 120, month=["2026-01"] * 120 + ["2026-02"] * 120)
FILES, BUILD = {"a.csv": FRAME.to_csv(index=False)}, ("build", "a.csv", "--tags", ",".join(TAGS))


@pytest.mark.parametrize("key", [key for key in catalog("en") if key.startswith("claim.tags.")])
def test_every_claim_about_tags_is_made_and_is_true_of_the_rows(key):
    pattern, is_true = claims.READINGS[key]
    found = [*re.finditer(pattern, claims.review()[1])]
    assert found and all(is_true(*match.groups()) for match in found)


def test_the_claims_hold():
    results = claims.review()[0]
    values, first = context(results), portrait(results)
    made = [*first.how_good, *first.caveats, values["ranking_heading"], values["weakest"], values["commonest"]]
    assert all((one.claim if isinstance(one, Brief) else one).holds(results) for one in made)


def test_of_many_tags_the_weakest_and_the_commonest_are_shown_and_all_are_exported():
    truth, _, scores = simulated(1, 400, np.linspace(0.6, 0.12, 26))
    scores[:, 22] = scores[::-1, 22]
    evaluation = evalreport.evaluate(truth, scores, thresholds=[0.5])
    shown = [row["label"] for row in context(evaluation._results)["tag_rows"]]
    assert (len(shown), shown[0], "0" in shown, len(evaluation.to_polars("tags"))) == (20, "22", True, 26)
    assert context(evaluation._results)["commonest"] is None  # among so many pairs, some errors coincide by chance


def test_the_slides_of_a_review_speak_of_tags(cli, tmp_path):
    assert cli(*BUILD, "--score", "old", "--period", "month", "-o", "r.pptx", files=FILES).status == 0
    shapes = (shape for slide in Presentation(tmp_path / "r.pptx").slides for shape in slide.shapes)
    text = " ".join(shape.text for shape in shapes if shape.has_text_frame).lower()
    assert "on average by tag" in text and "tags taken for others" in text and "class" not in text


def test_a_summary_is_written_in_each_format_and_verified(cli, tmp_path):
    outputs = [part for suffix in ("pdf", "docx", "pptx", "md") for part in ("-o", f"r.{suffix}")]
    options = ["--baseline", "old", "--group", "region", "--lang", "es", "--kind", "summary"]
    outcome = cli(*BUILD, *options, *outputs, files=FILES)
    assert outcome.status == 0 and "4 etiquetas" in outcome.out + outcome.err
    assert "Pérdida de Hamming" in (tmp_path / "r.md").read_text("utf-8")
    assert cli("verify", "r.pdf", "a.csv").status == 0


def test_the_export_names_each_cases_wrong_tags(cli, tmp_path):
    assert cli(*BUILD, "--score", "new", "--kind", "summary", "-o", "r.md", "--export", "out", files=FILES).status == 0
    rows = [*csv.DictReader((tmp_path / "out/errors.csv").read_text("utf-8-sig").splitlines())]
    assert len(rows) == min(100, ((NEW > 0.5) != TRUTH).any(axis=1).sum())
    for row in rows:
        case = int(row["line"]) - 2
        assert row["missed"] == " | ".join(np.array(TAGS)[TRUTH[case] > (NEW[case] > 0.5)])


@pytest.mark.parametrize("kind", ["handout", "exam"])
def test_a_lesson_is_refused_with_the_advice_to_choose_one_tag(kind, cli):
    outcome = cli(*BUILD, "--kind", kind, "-o", "r.pdf", files=FILES)
    assert outcome.status == 2 and "Choose one tag" in outcome.err


def test_a_rival_that_wins_overall_and_loses_a_tag_is_held_back():
    decision = against_the_old().decision
    assert (decision.code, [reason.code for reason in decision.reasons]) == ("not_yet", ["worse_on_tag"])
