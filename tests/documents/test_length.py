import subprocess

import numpy as np
import pytest
from PIL import Image

from evalreport.resources import SAMPLES
from tests.cases import CHURN

DECISION = ("--baseline", "Bayes", "--cost-fp", 20, "--cost-fn", 60, "--group", "region")
NOUNS = (
    "--title",
    "Churn",
    "--case-name",
    "customer/customers",
    "--positive-name",
    "customer who leaves/customers who leave",
    "--currency",
    "EUR",
)
GRADES = (
    "--truth",
    "default",
    "--score",
    "pd",
    "--split",
    "sample",
    "--period",
    "quarter",
    "--grade",
    "grade",
    "--at",
    "none",
)
BODY = slice(6, 93)  # in hundredths of the page's height: between the running head and the foot


def filled(page):
    """How far down its body the page has ink."""
    image = Image.open(page)
    has_ink = np.array(image.resize((image.width, 100), Image.Resampling.BOX)).min(axis=1)[BODY] < 245
    return (np.flatnonzero(has_ink)[-1] + 1) / len(has_ink)


REVIEWS = {  # with the most pages that each may take
    "plain": ((CHURN,), 6),
    "decision": ((CHURN, *DECISION, *NOUNS), 7),
    "classes": ((SAMPLES / "digits.csv",), 6),
    "grades": ((SAMPLES / "credit.csv", *GRADES), 6),
}


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("name", REVIEWS)
def test_a_review_is_short_and_its_pages_are_filled(cli, tmp_path, lang, name):
    flags, most = REVIEWS[name]
    cli("build", *flags, "--lang", lang, "-o", "r.pdf")
    subprocess.run(["pdftoppm", "-r", "30", "-gray", "r.pdf", "page"], check=True)
    shares = [filled(page) for page in sorted(tmp_path.glob("page-*.pgm"))]
    assert 3 < len(shares) <= most and min(shares[:-1]) >= 0.6, shares
