"""Reports that make every claim about tags, and a reading of each sentence with scikit-learn alone."""

import re
from functools import cache

import numpy as np
from sklearn import metrics as sk

import evalreport
from evalreport.documents.templating.compose import compose
from tests.claims.reader import shows
from tests.tags.tagged import simulated

NAMES = ["billing", "bug", "login", "rare"]
TRUTH, _, SCORES = simulated(0, 400, (0.4, 0.3, 0.2, 0.03))
SCORES[:, 3] = SCORES[::-1, 3]  # the worst tag by far, on too few cases to say so
SCORES[:120, :2] = SCORES[:120, 1::-1].copy()  # two tags are often taken for each other
GIVEN = SCORES > 0.5
OLD = np.where([True, False, False, False], TRUTH, SCORES[::-1])  # perfect on one tag, and of no use on the rest


@cache
def review():
    """Its results, and the text of its pages."""
    results = evalreport.evaluate(TRUTH, SCORES, tags=NAMES)._results
    markup = compose(results).markup + compose(against_the_old()._results).markup
    return results, re.sub(r"\s+", " ", re.sub(r"<[^>]+>", "", markup))


@cache
def against_the_old():
    return evalreport.evaluate(TRUTH, {"new": SCORES, "old": OLD}, tags=NAMES, baseline="old")


def _is_worse(tag, own, other):
    new, old = (sk.f1_score(TRUTH, scores > 0.5, average=None)[NAMES.index(tag)] for scores in (SCORES, OLD))
    return shows(own, new) and shows(other, old) and new < old


def _is_weakest(limit, tag, printed):
    f1 = np.where(TRUTH.sum(axis=0) >= int(limit), sk.f1_score(TRUTH, GIVEN, average=None), np.inf)
    return NAMES[f1.argmin()] == tag and shows(printed, f1.min())


def _swaps(missed, given, printed):
    a, b = NAMES.index(missed), NAMES.index(given)
    return shows(printed, (GIVEN[:, b] > TRUTH[:, b])[GIVEN[:, a] < TRUTH[:, a]].mean())


READINGS = {
    "claim.tags.few": (
        r"The tag “(\w+)” applies to only (\d+) cases",
        lambda t, n: TRUTH[:, NAMES.index(t)].sum() == int(n),
    ),
    "claim.tags.finds": (
        r"finds ([\d.]+%) of the tags that apply",
        lambda share: shows(share, sk.recall_score(TRUTH, GIVEN, average="micro")),
    ),
    "claim.tags.gives": (
        r"Of the tags that the model gives, ([\d.]+%) are right",
        lambda share: shows(share, sk.precision_score(TRUTH, GIVEN, average="micro")),
    ),
    "claim.tags.auc": (
        r"an AUC of ([\d.]+), on average by tag",
        lambda auc: shows(auc, sk.roc_auc_score(TRUTH, SCORES)),
    ),
    "claim.tags.weakest": (r"at least (\d+) cases here, the model is weakest on “(\w+)” \(F1: ([\d.]+)\)", _is_weakest),
    "claim.tags.worse": (r"new does worse than old on the tag “(\w+)” \(F1: ([\d.]+) against ([\d.]+)\)", _is_worse),
    "claim.tags.swaps": (r"misses “(\w+)”, it gives “(\w+)” in error ([\d.]+%) of the time", _swaps),
}
