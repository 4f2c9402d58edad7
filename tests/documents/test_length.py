import subprocess

import numpy as np
import pytest
from PIL import Image

from tests.cases import CHURN

DECISION = ("--baseline", "Bayes", "--cost-fp", 20, "--cost-fn", 60, "--group", "region")
BODY = slice(6, 93)  # in hundredths of the page's height: between the running head and the foot


def filled(page):
    """How far down its body the page has ink."""
    image = Image.open(page)
    has_ink = np.array(image.resize((image.width, 100), Image.Resampling.BOX)).min(axis=1)[BODY] < 245
    return (np.flatnonzero(has_ink)[-1] + 1) / len(has_ink)


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("flags, most", [((), 6), (DECISION, 7)], ids=["plain", "decision"])
def test_a_review_of_three_models_is_short_and_its_pages_are_filled(cli, tmp_path, lang, flags, most):
    cli("build", CHURN, *flags, "--lang", lang, "-o", "r.pdf")
    subprocess.run(["pdftoppm", "-r", "30", "-gray", "r.pdf", "page"], check=True)
    shares = [filled(page) for page in sorted(tmp_path.glob("page-*.pgm"))]
    assert 3 < len(shares) <= most and min(shares[:-1]) >= 0.6, shares
