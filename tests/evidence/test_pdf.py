import hashlib
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.cases import CHURN, LECTURE, simulated

INSTALLED = Path(__file__).parents[2] / ".venv/verapdf/bin"
NOTES = (
    "#### Scope\n\nSee [the **policy**](https://example.org).\n\n- one\n  1. two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"
)
KINDS = {
    "review": "full.csv --group region --period month --split part --fold fold --cost-fp 1 --cost-fn 5"
    " --require auc>0.5 --logo logo.png --notes notes.md --author Ana",
    "summary": f"{CHURN} --kind summary --lang es --logo logo.svg",
    "excerpt": f"{LECTURE} --sections confusion",
    "handout": f"{LECTURE} --kind handout --answers --lang es",
    "variants": f"{CHURN} --kind handout --answers --variants 2",
    "classes": "classes.csv --require accuracy>0.2",
}


def attachments(path):
    return {name: contents[0] for name, contents in PdfReader(path).attachments.items()}


def verapdf(flavour, paths):
    """The rules that each file breaks."""
    search = os.pathsep.join([str(INSTALLED), os.environ["PATH"]])  # its Java stands beside it
    program = shutil.which("verapdf", path=search)
    assert program, "veraPDF is missing. Run scripts/system-packages test, or put verapdf on the PATH."
    run = subprocess.run([program, "-f", flavour, *paths], capture_output=True, env={**os.environ, "PATH": search})
    jobs = ElementTree.fromstring(run.stdout).iter("job")
    return {
        Path(job.findtext("item/name")).name: [rule.findtext("description") for rule in job.iter("rule")]
        for job in jobs
        if job.find("validationReport") is not None
    }


def write_inputs():
    truth, scores = simulated(1, 900)
    rng = np.random.default_rng(1)
    columns = {"region": "ns", "month": ["2026-01", "2026-02", "2026-03"], "part": ["train", "test"], "fold": "123"}
    factors = {name: rng.choice(list(labels), 900) for name, labels in columns.items()}
    pd.DataFrame({"y": truth, "score_a": scores["m0"], "score_b": scores["m1"], **factors}).to_csv(
        "full.csv", index=False
    )
    pets = pd.DataFrame(rng.dirichlet([1, 1, 1], 90), columns=["p_cat", "p_dog", "p_fox"])
    pets.assign(y=["cat", "dog", "fox"] * 30).to_csv("classes.csv", index=False)
    Image.new("RGBA", (120, 40), (200, 30, 30, 128)).save("logo.png")
    Path("logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><circle r="3"/></svg>')
    Path("notes.md").write_text(NOTES)


@pytest.mark.parametrize("variant, flavour", [("a-3a", "3a"), ("ua-1", "ua1")])
def test_verapdf_passes_every_kind_of_document(cli, tmp_path, variant, flavour):
    write_inputs()
    for kind, arguments in KINDS.items():
        outcome = cli("build", *arguments.split(), "--pdf-variant", variant, "-o", f"{kind}.pdf")
        assert outcome.status == 0, outcome.err
    paths = sorted(tmp_path.glob("*.pdf"))
    assert len(paths) > len(KINDS) and verapdf(flavour, paths) == {path.name: [] for path in paths}
    for path in paths:
        assert bool(attachments(path)) != path.name.startswith(("handout", "variants"))
        assert path.stat().st_size < 500_000 or path.name == "variants.pdf"  # that one binds several documents
    for kind in ("review", "summary", "excerpt", "classes"):
        outcome = cli("verify", f"{kind}.pdf", KINDS[kind].split()[0])
        assert outcome.status == 0, outcome.err


def test_the_evidence_has_the_results_and_digests_and_no_rows_ids_or_paths(cli, tmp_path):
    (tmp_path / "private/own").mkdir(parents=True)
    table = pd.read_csv(LECTURE)[["y", "score"]].assign(id=[f"patient-{n}" for n in range(30)])
    table["score"] += 0.000123
    files = {
        "private/p.csv": table[["id", "score"]].to_csv(index=False),
        "private/y.csv": table[["id", "y"]].to_csv(index=False),
        "private/notes.md": "A note.",
    }
    options = "--labels private/y.csv --id id --notes private/notes.md --templates private/own --sections data,method"
    printed = cli("build", tmp_path / "private/p.csv", *options.split(), "-o", "r.pdf", "--json", files=files)
    evidence = attachments("r.pdf")
    assert evidence["results.json"].decode() == printed.out
    assert {file["sha256"] for file in printed.json["data"]["files"]} == {
        hashlib.sha256(files[name].encode()).hexdigest() for name in ("private/p.csv", "private/y.csv")
    }
    secrets = ["private", "patient-", tmp_path.name, *(f"{score:.6f}" for score in table["score"])]
    assert [secret for secret in secrets if secret.encode() in b"".join(evidence.values())] == []


def test_the_attached_settings_give_the_same_bytes_in_another_process(cli, tmp_path):
    title = 'A "quoted" \\ título'
    options = "--kind summary --lang es --at recall:0.9 --thresholds 0.2,0.4 --inclusive --require auc>=0,5"
    assert cli("build", LECTURE, *options.split(), "--title", title, "--date", "2026-03-31").status == 0
    settings = attachments("report.pdf")["settings.toml"]
    assert tomllib.loads(settings.decode())["title"] == title
    (tmp_path / "settings.toml").write_bytes(settings)
    again = [sys.executable, "-m", "evalreport", "build", LECTURE, "--config", "settings.toml", "-o", "again.pdf"]
    subprocess.run(again, check=True, capture_output=True, env={**os.environ, "TZ": "Asia/Tokyo"})
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "report.pdf").read_bytes()


def test_the_record_of_the_pages_holds_what_a_reader_sees(cli):
    auc = cli("build", CHURN, "--kind", "summary", "-o", "r.pdf", "--json").json["models"][0]["auc"]["value"]
    (page,) = json.loads(attachments("r.pdf")["pages.json"])["pages"]
    seen = subprocess.run(["pdftotext", "r.pdf", "-"], capture_output=True, text=True, check=True).stdout
    assert f"{auc:.3f}" in page["text"] and sorted("".join("".join(page["text"]).split())) == sorted(
        "".join(seen.split())
    )


@pytest.mark.parametrize(
    "markup",
    [
        '<img alt="x" src="secret.png">',
        '<img alt="x" src="FOLDER/secret.png">',
        "<style>h1 { background: url(FOLDER/secret.png) }</style>",
        '<link rel="attachment" href="FOLDER/secret.png">',
        '<svg width="9" height="9"><title>x</title><image width="9" height="9" href="FOLDER/secret.png"/></svg>',
    ],
)
def test_a_template_that_names_a_file_is_refused(cli, tmp_path, markup):
    (tmp_path / "own").mkdir()
    Image.new("RGB", (9, 9)).save("secret.png")
    files = {"own/masthead.html": markup.replace("FOLDER", tmp_path.as_uri())}
    outcome = cli("build", LECTURE, "--kind", "summary", "--templates", "own", files=files)
    assert outcome.status == 2 and "secret.png" in outcome.err and not (tmp_path / "report.pdf").exists()


def test_a_template_that_cannot_be_tagged_is_refused(cli, tmp_path):
    (tmp_path / "own").mkdir()
    files = {"own/masthead.html": '<p style="transform: scale(0)">Unseen</p>'}
    assert cli("build", LECTURE, "--kind", "summary", "--templates", "own", files=files).status == 2
