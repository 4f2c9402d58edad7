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
    assert len({text for text in texts if "…" in text}) == 3
