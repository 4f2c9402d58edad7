"""Labels that differ only in their middle, where a chart or a heading would cut them."""

import re

import numpy as np
import pytest

from evalreport.findings.names import short_names
from tests.cases import html_text

WORDS = ("oak", "elm", "ash")
LABELS = np.array([f"orders that were shipped from the {word} street depot and came back unopened" for word in WORDS])


def shortened_in_charts(path):
    charts = re.findall(r"<svg.*?</svg>", path.read_text(), flags=re.DOTALL)
    return [label for chart in charts for label in re.findall(r">([^<>]*…[^<>]*)</text>", chart)]


@pytest.mark.parametrize("role", ["class", "group", "period"])
def test_a_shortened_label_keeps_what_tells_it_from_the_others(cli, tmp_path, role):
    rng = np.random.default_rng(0)
    which = rng.integers(3, size=300)
    if role == "class":
        odds = np.exp(rng.normal(size=(300, 3)) + np.eye(3)[which])
        header, options = ["y", *(f"p_{label}" for label in LABELS)], ()
        rows = zip(LABELS[which], *(odds / odds.sum(axis=1, keepdims=True)).T, strict=True)
    else:
        header, options = ["y", "score", "depot"], (f"--{role}", "depot")
        rows = zip(rng.integers(2, size=300), rng.random(300), LABELS[which], strict=True)
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    outcome = cli("build", "p.csv", *options, "-o", "r.html", files={"p.csv": text})
    assert outcome.status == 0, outcome.err
    labels = shortened_in_charts(tmp_path / "r.html")
    assert len(labels) >= 3
    assert [label for label in labels if not any(word in label for word in WORDS)] == []
    assert "…" not in re.sub(rf"…the ({'|'.join(WORDS)})…", "", html_text(tmp_path / "r.html"))


def test_no_two_names_are_shortened_alike():
    rng = np.random.default_rng(0)
    for _ in range(200):
        words = rng.choice(["north", "south"], p=[0.9, 0.1], size=(8, rng.integers(3, 40)))
        names = frozenset(map(rng.choice([" ", "_", ""]).join, words))
        assert len(set(short_names(names).values())) == len(names)
    long = "a" * 30 + "b" * 30
    assert short_names(frozenset([long, "other"])) == {long: "a" * 20 + "…" + "b" * 19, "other": "other"}
