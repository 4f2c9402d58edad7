"""veraPDF judges the PDFs."""

import os
import shutil
import subprocess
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


def verapdf(flavour, paths):
    """The rules that each file breaks."""
    search = os.pathsep.join([str(INSTALLED), os.environ["PATH"]])  # its Java stands beside it
    program = shutil.which("verapdf", path=search)
    assert program, "veraPDF is missing. Run scripts/system-packages conformance, or put verapdf on the PATH."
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
        assert bool(PdfReader(path).attachments) != path.name.startswith(("handout", "variants"))
        assert path.stat().st_size < 500_000 or path.name == "variants.pdf"  # that one binds several documents
    for kind in ("review", "summary", "excerpt", "classes"):
        outcome = cli("verify", f"{kind}.pdf", KINDS[kind].split()[0])
        assert outcome.status == 0, outcome.err
