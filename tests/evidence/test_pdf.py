import hashlib
import json
import os
import subprocess
import sys
import tomllib

import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.cases import CHURN, LECTURE


def attachments(path):
    return {name: contents[0] for name, contents in PdfReader(path).attachments.items()}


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
    model = cli("build", CHURN, "--kind", "summary", "-o", "r.pdf", "--json").json["models"][0]
    recall = model["operating_point"]["recall"]["value"]
    (page,) = json.loads(attachments("r.pdf")["pages.json"])["pages"]
    seen = subprocess.run(["pdftotext", "r.pdf", "-"], capture_output=True, text=True, check=True).stdout
    assert f"{recall:.0%}" in page["text"] and sorted("".join("".join(page["text"]).split())) == sorted(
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
