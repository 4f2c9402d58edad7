import re

import numpy as np
import pandas as pd
import pytest

from tests.cases import simulated
from tests.handout.sitting import parse, text


def places(ranges):
    spans = re.findall(r"(\d+)(?:–(\d+))?", ranges)
    return [place for first, last in spans for place in range(int(first), int(last or first) + 1)]


@pytest.mark.parametrize("layout", ["{}.csv", "{}/predictions.csv"])
def test_a_class_of_files_is_ranked_with_those_that_cannot_be_told_apart(cli, tmp_path, layout):
    truth, scores = simulated(2, 400, skills=[0.4 + 0.07 * (7 * n % 25) for n in range(25)])
    pd.DataFrame({"id": range(400), "y": truth}).to_csv("labels.csv", index=False)
    for name, own in scores.items():
        (tmp_path / layout.format(name)).parent.mkdir(exist_ok=True)
        pd.DataFrame({"id": range(400), "score": own}).to_csv(layout.format(name), index=False)
    flags = ("--labels", "labels.csv", "--id", "id", "--sections", "comparison", "--json", "-o", "r.html")
    outcome = cli("build", *map(layout.format, scores), *flags)
    results = outcome.json
    order = [model["name"] for model in sorted(results["models"], key=lambda model: -model["auc"]["value"])]
    close = [{pair["a"], pair["b"]} for pair in results["comparisons"] if pair["p_holm"] >= 0.05]
    expected = [
        (place, name, [at for at, other in enumerate(order, 1) if {name, other} in close])
        for place, name in enumerate(order, 1)
    ]
    assert 25 < len(close) < 250
    in_terminal = re.findall(r"^(\d+)\. (\w+) .*  (\S.*)$", outcome.err, re.M)
    table = parse((tmp_path / "r.html").read_text("utf-8")).find(".//table")
    in_review = [(text(row[0]), text(row[1]), text(row[3])) for row in table.iterfind("tbody/tr")]
    for rows in (in_terminal, in_review):
        assert [(int(place), name, places(peers)) for place, name, peers in rows] == expected


@pytest.mark.parametrize("lang", ["en", "es"])
def test_moodles_folders_are_ranked_a_line_each_on_a_screen_of_80(cli, tmp_path, monkeypatch, lang):
    rng = np.random.default_rng(1)
    chances = rng.uniform(0.02, 0.98, 150)
    pd.DataFrame({"id": range(150), "y": rng.binomial(1, chances)}).to_csv("truth.csv", index=False)
    names = [f"Student {n}_{4400 + n}_assignsubmission_file" for n in range(1, 13)]
    for n, name in enumerate(names):
        (tmp_path / name).mkdir()
        scores = (chances + rng.normal(0, 0.02 * n, 150)).clip(0.02, 0.98) ** (4 if n % 4 == 3 else 1)
        pd.DataFrame({"id": range(150), "score": scores}).to_csv(f"{name}/pred.csv", index=False)
    monkeypatch.setenv("COLUMNS", "80")
    flags = ("--labels", "truth.csv", "--id", "id", "--lang", lang, "--sections", "data", "--json", "-o", "r.html")
    outcome = cli("build", *(f"{name}/pred.csv" for name in names), *flags)
    ranked = sorted(outcome.json["models"], key=lambda model: -model["auc"]["value"])
    assert re.findall(r"^\d+\. (.*?)  ", outcome.err, re.M) == [model["name"] for model in ranked]
    assert max(len(line) for line in outcome.err.splitlines() if "  " in line) <= 80
    assert re.findall(r"^(\d+)   +0[.,]50 ", outcome.err, re.M) == [str(place) for place in range(1, 13)]
    page = parse((tmp_path / "r.html").read_text("utf-8"))
    doubted = {one["model"] for one in outcome.json["findings"] if one["code"] == "miscalibrated"}
    assert doubted >= {names[3], names[7], names[11]}
    assert text(page.find(".//*[@class='running-source']")) == "pred.csv · truth.csv"
