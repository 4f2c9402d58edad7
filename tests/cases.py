"""Data for tests, and ways to read documents back."""

import html
import re
import subprocess

import numpy as np

from evalreport.resources import SAMPLES

LECTURE = SAMPLES / "lecture.csv"
CHURN = SAMPLES / "churn.csv"
HOSTILE = "<b>$a_1$ & {{x}}</style>"
EIGHT = "y,score\n1,0.9\n0,0.8\n1,0.7\n1,0.6\n0,0.4\n0,0.3\n1,0.2\n0,0.1\n"


def simulated(seed, n=300, skills=(1.5, 1.0), prevalence=0.3, decimals=None):
    """Truth, and calibrated probabilities for models `m0`, `m1`…; few decimals give heavy ties."""
    rng = np.random.default_rng(seed)
    truth = rng.random(n) < prevalence
    truth[:4] = True, True, False, False
    shared = rng.normal(size=n)
    scores = {}
    for index, skill in enumerate(skills):
        signal = skill * truth + 0.6 * shared + 0.8 * rng.normal(size=n)
        odds = np.log(prevalence / (1 - prevalence)) + skill * (signal - skill / 2)
        probability = 1 / (1 + np.exp(-odds)) if skill else rng.random(n)
        scores[f"m{index}"] = probability if decimals is None else probability.round(decimals)
    return truth.astype(int), scores


def codes(evaluation):
    return {finding.code for finding in evaluation.findings}


def pdf_pages(path):
    """Each page's text, with white space folded."""
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, text=True, check=True).stdout
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def pdf_text(path):
    return " ".join(pdf_pages(path))


def html_text(path):
    """What a reader of an HTML file sees."""
    body = re.sub(r"<(style|script)\b.*?</\1>", "", path.read_text("utf-8"), flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())
