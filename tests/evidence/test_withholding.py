"""A PDF's attachments hold no slice that its pages do not show."""

import json

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader, PdfWriter

from tests.cases import pdf_pages
from tests.evidence.test_altered_pages import rewrite_evidence
from tests.schema import check_results

COLUMNS = {"ward": "groups", "month": "periods", "fold": "folds", "part": "splits", "grade": "grades"}
SLICED = "--score score --group ward --period month --fold fold --grade grade --feature town"
GATES = "--require auc@groups>=0.99 --require auc@folds>=0.99"
NAMES = ["ZXward0", "ZXward1", "ZXward2", "ZXfold0", "ZXfold1", "2031-01", "2031-02", "ZXgrade0", "ZXgrade1", "ZXtown0"]


@pytest.fixture
def build(cli):
    rng, n = np.random.default_rng(2), 3000
    score, town = rng.random(n).round(3), rng.integers(3, size=n)
    table = pd.DataFrame(
        {
            "y": (rng.random(n) < np.where(town == 0, 0.5, score)).astype(int),
            "score": score,
            "ward": [f"ZXward{one}" for one in rng.integers(3, size=n)],
            "fold": [f"ZXfold{one}" for one in rng.integers(2, size=n)],
            "month": rng.choice(["2031-01", "2031-02"], n),
            "part": rng.choice(["train", "test"], n, p=[0.2, 0.8]),
            "grade": np.where(score < 0.5, "ZXgrade0", "ZXgrade1"),
            "town": [f"ZXtown{one}" for one in town],
        }
    )
    table.to_csv("p.csv", index=False)
    return lambda options: cli("build", "p.csv", "--split", "part", *options.split())


def evidence(path):
    results = json.loads(PdfReader(path).attachments["results.json"][0])
    check_results(results)
    return results


@pytest.mark.parametrize(
    "document, shown",
    [
        ("--kind summary", []),
        ("--sections ranking", []),
        ("--sections subgroups,folds", ["groups", "folds"]),
        ("--sections stability,splits,grades,segments", ["periods", "splits", "grades", "segments"]),
    ],
)
def test_the_attachments_keep_the_slices_on_the_pages_and_name_no_other(cli, build, document, shown):
    whole = build(f"{SLICED} {GATES} {document} -o r.pdf --json").json
    (model,), (attached,) = whole["models"], evidence("r.pdf")["models"]
    for kind in (*COLUMNS.values(), "segments"):
        assert model[kind] and attached[kind] == (model[kind] if kind in shown else [])
    assert bool(attached["disparities"]) == ("groups" in shown)
    pages, files = "".join(pdf_pages("r.pdf")), b"".join(one[0] for one in PdfReader("r.pdf").attachments.values())
    assert [name for name in NAMES if name.encode() in files and name not in pages] == []
    assert (outcome := cli("verify", "r.pdf", "p.csv")).status == 0, outcome.err


def test_a_template_that_lists_one_group_keeps_that_one(cli, build, tmp_path):
    (tmp_path / "own/sections").mkdir(parents=True)
    (tmp_path / "own/sections/subgroups.html").write_text(
        '{% import "parts.html" as parts %}{{ parts.table("one", leader.groups[1:2], '
        '[column("auc"), column("n"), column("group", "label", of="label", label="Ward")], "One ward") }}'
    )
    assert build("--score score --group ward --sections subgroups --templates own -o r.pdf").status == 0
    assert [group["label"] for group in evidence("r.pdf")["models"][0]["groups"]] == ["ZXward1"]
    assert cli("verify", "r.pdf", "p.csv").status == 0


def test_a_fold_does_not_stand_for_a_group_of_its_name_and_size(cli):
    rng = np.random.default_rng(0)
    table = {"y": rng.integers(2, size=80), "score": rng.random(80), "g": np.arange(80) % 2, "f": np.arange(80) // 40}
    pd.DataFrame(table).to_csv("p.csv", index=False)
    assert cli("build", "p.csv", "--group", "g", "--fold", "f", "--sections", "folds").status == 0
    (model,) = evidence("report.pdf")["models"]
    assert (len(model["folds"]), len(model["groups"])) == (2, 0)


@pytest.mark.parametrize(
    "edit, words",
    [
        (lambda results: results["models"][0]["groups"][0].update(n=1), "groups[ward, ZXward0].n"),
        (lambda results: results["models"][0]["groups"].pop(0), "groups: the report has 2 entries"),
    ],
)
def test_the_slices_that_are_kept_are_still_compared(cli, build, edit, words):
    build("--score score --group ward --fold fold --sections subgroups -o r.pdf")
    rewrite_evidence(PdfWriter(clone_from="r.pdf"), edit)
    outcome = cli("verify", "edited.pdf", "p.csv")
    assert outcome.status == 1 and words in outcome.err


def test_a_summary_serves_as_the_previous_report_but_for_a_requirement_on_its_groups(build):
    grouped, gate = "--score score --group ward", "--require auc.change@groups>=0"
    build(f"{grouped} --kind summary -o summary.pdf")
    build(f"{grouped} --sections subgroups -o review.pdf")
    assert build(f"{grouped} --previous summary.pdf --json").json["previous"]["changes"][0]["change"]["value"] == 0
    refused = build(f"{grouped} --previous summary.pdf {gate} --json")
    assert refused.status == 2 and "its pages do not show them" in refused.err
    assert build(f"{grouped} --previous review.pdf {gate} --json").json["requirements"][0]["measured"] == 0


@pytest.mark.parametrize("section, is_checked", [("ranking", False), ("subgroups", True)])
def test_the_earlier_slices_go_with_the_present_ones(cli, build, section, is_checked):
    build("--score score --group ward -o old.json")
    build(
        f"--score score --group ward --previous old.json --require auc.change@groups>=0 --sections {section} -o r.pdf"
    )
    assert ("ZXward" in json.dumps(evidence("r.pdf"))) == is_checked
    outcome = cli("verify", "r.pdf", "p.csv")
    assert (outcome.status == 0) == ("was not checked again" not in outcome.err) == is_checked
