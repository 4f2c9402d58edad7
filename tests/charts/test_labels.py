import re
import subprocess
from xml.etree import ElementTree

import pytest

from tests.cases import simulated


@pytest.mark.parametrize(
    "pattern",
    ["gradient boosting with monotone constraints, depth {} (tuned in March)", "xgb_all_features_d{}_final_run"],
)
def test_long_names_stay_distinct_in_a_legend(cli, tmp_path, pattern):
    truth, models = simulated(1, 200, (1, 1.5, 2))
    rows = (",".join(map(str, (int(y), *scores))) for y, *scores in zip(truth, *models.values(), strict=True))
    names = [argument for depth in (3, 4, 5) for argument in ("--name", pattern.format(depth))]
    cli(
        "build",
        "p.csv",
        *names,
        "--json",
        "--export",
        "out",
        files={"p.csv": "y,prob_a,prob_b,prob_c\n" + "\n".join(rows)},
    )
    texts = [element.text for element in ElementTree.parse(tmp_path / "out/roc.svg").iter() if element.text]
    assert len({text for text in texts if "…" in text or text.startswith("depth")}) == 3


@pytest.mark.parametrize("seed, skill, prevalence", [(7, 0, 0.5), (11, 0, 0.5), (22, 0, 0.5), (3, 2, 0.3)])
def test_the_line_of_chance_is_named_clear_of_other_labels(cli, seed, skill, prevalence):
    truth, models = simulated(seed, 300, (skill,), prevalence)
    rows = "\n".join(f"{y},{score}" for y, score in zip(truth, models["m0"], strict=True))
    cli("build", "p.csv", "--sections", "ranking", "-o", "r.pdf", files={"p.csv": "y,score\n" + rows})
    page = subprocess.run(["pdftotext", "-bbox", "r.pdf", "-"], capture_output=True, text=True, check=True).stdout
    found = re.findall(r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">(.*?)<', page)
    marks = [tuple(map(float, box)) for *box, word in found if re.fullmatch(r"0\.\d0", word)]
    names = [tuple(map(float, box)) for *box, word in found if word and word in "chance"]
    assert len(marks) > 5 and len(names) >= 2
    for a in names:
        assert not [b for b in marks if min(a[2], b[2]) - max(a[0], b[0]) > 1 < min(a[3], b[3]) - max(a[1], b[1])]
