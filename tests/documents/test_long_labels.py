import html
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evalreport
from evalreport.documents.templating.long_labels import LONGEST, shortened

PADDING = "it's <b> & " * 100
ONE, OTHER = (f"{PADDING}{word} {PADDING}end" for word in ("north", "south"))
RNG = np.random.default_rng(0)
Y, SCORES, SIDES = RNG.integers(0, 2, 200), RNG.random((2, 200)), RNG.choice([ONE, OTHER], 200).tolist()
EVALUATIONS = {
    "group": lambda: evalreport.evaluate(Y, SCORES[0], group=SIDES),
    "model": lambda: evalreport.evaluate(Y, {ONE: SCORES[0], OTHER: SCORES[1]}),
    "class": lambda: evalreport.evaluate({"y": [*SIDES, "c"], "pred": ["c", *SIDES]}),
}


@given(st.sets(st.text("ab _", max_size=4), max_size=8), st.sampled_from(["x", "x ", "x_"]))
def test_short_forms_are_short_and_distinct(middles, unit):
    labels = {unit * 200 + middle + unit * 200 for middle in middles}
    short = shortened([*labels, "plain"])
    assert short.keys() == labels
    assert len({form for form in short.values() if len(form) <= 40}) == len(labels)


@pytest.mark.parametrize("role", EVALUATIONS)
def test_a_long_label_is_short_on_the_page_and_whole_in_the_json(tmp_path, role):
    report = evalreport.report(EVALUATIONS[role]())
    for name in ("r.html", "r.json"):
        report.save(tmp_path / name)
    page = re.sub(r"(?s)<(script|style|svg)\b.*?</\1>", "", (tmp_path / "r.html").read_text("utf-8"))
    text = html.unescape(re.sub("<[^>]*>", "", page))
    assert PADDING[:LONGEST] not in text
    assert "…& north…" in text and "…& south…" in text
    assert all(label in (tmp_path / "r.json").read_text("utf-8") for label in (ONE, OTHER))


def test_the_short_form_stays_text(tmp_path):
    evalreport.report(evalreport.evaluate(Y, {"<i>" + "x" * 500: SCORES[0], "b": SCORES[1]})).save(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert f"&lt;i&gt;{'x' * 17}…" in page and "<i>x" not in page
