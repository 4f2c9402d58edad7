"""LibreOffice opens the Word and PowerPoint files, and what it draws stays where it belongs."""

import html
import re
import shutil
import subprocess
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from evalreport.resources import SAMPLES
from tests.cases import CHURN, LECTURE, simulated
from tests.office.reading import deck, slide_text, squeezed

WORD = re.compile(r'<word xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.*?)</word>')
EDGE = 14  # points
DOCUMENTS = {
    "summary": f"{CHURN} --kind summary --baseline Bayes --cost-fp 20 --cost-fn 60",
    "twelve": "twelve.csv --lang es --cost-fp 1 --cost-fn 3",
    "risks": f"{SAMPLES / 'credit.csv'} --truth default --score pd --split sample --period quarter --grade grade"
    " --at none --lang es",
    "classes": f"{SAMPLES / 'digits.csv'}",
    "handout": f"{LECTURE} --kind handout --answers --lang es",
}


def converted(path):
    """Each page's width, height and words."""
    assert shutil.which("soffice"), "LibreOffice is missing. Run scripts/system-packages conformance."
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    pdf = path.parent / path.suffix[1:] / f"{path.stem}.pdf"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", pdf.parent, path], check=True)
    boxes = subprocess.run(["pdftotext", "-bbox", pdf, "-"], check=True, capture_output=True).stdout
    for page in boxes.decode().split("<page ")[1:]:
        words = [(*map(float, found[:4]), html.unescape(found[4])) for found in WORD.findall(page)]
        yield *map(float, re.match(r'width="(\S+)" height="(\S+)"', page).groups()), words


def overlap(a, b):
    across, down = (min(a[at + 2], b[at + 2]) - max(a[at], b[at]) for at in (0, 1))
    return across > 2 and down > 0.5 * min(a[3] - a[1], b[3] - b[1]) and min(len(a[4]), len(b[4])) > 1


@pytest.mark.parametrize("name", DOCUMENTS)
def test_nothing_overflows_or_overlaps(cli, tmp_path, name):
    truth, scores = simulated(1, 900, np.linspace(0.6, 2, 12))
    named = {f"gradient_boosting_with_tuned_depth_and_calibration_{model}": p for model, p in scores.items()}
    pd.DataFrame({"y": truth, **named}).to_csv("twelve.csv", index=False)
    assert cli("build", *DOCUMENTS[name].split(), "-o", "r.docx", "-o", "r.pptx").status == 0
    for path in sorted(tmp_path.glob("r*.*x")):
        pages = list(converted(path))
        for width, height, words in pages:
            assert [w[4] for w in words if min(w[0], w[1], width - w[2], height - w[3]) < EDGE] == []
            assert [(a[4], b[4]) for a, b in combinations(words, 2) if overlap(a, b)] == []
            assert "¿" not in [w[4] for w in words]  # how LibreOffice marks an equation that it cannot read
        if path.suffix == ".docx":
            assert len(pages) == 1 if name == "summary" else len(pages) > 3
            assert any(word[4] == "§" for word in pages[0][2]) == (name in ("twelve", "risks", "classes"))
            continue
        for slide, (_, height, words) in zip(deck(path).slides, pages, strict=True):
            drawn = "".join(word[4] for word in words)
            assert len(squeezed(drawn)) >= len(squeezed(slide_text(slide))) - len("‹#›")
            assert [w[4] for w in words if w[1] < 0.93 * height < w[3]] == []  # the footer lies below this line
