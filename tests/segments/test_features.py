import numpy as np
import pandas as pd
import pytest

import evalreport
from evalreport import InputError
from tests.segments.customers import customers, filtered, searched

FRAME = customers(missed=2)
COLUMNS = ["age", "calls", "income", "plan", "region"]


def test_all_leaves_out_what_describes_no_case_and_says_so(cli, tmp_path):
    rows = np.arange(2000)
    FRAME.assign(
        customer_id=rows % 40,
        number=rows + 500,
        comment=[f"note {row}" for row in rows],
        w=1 + rows % 3,
        left=np.where(FRAME["y"], "left", "stayed"),
        correct=(FRAME["score"] > 0.5) == FRAME["y"],
        forest=FRAME["score"] / 2,
        height=["tall", *map(str, rows[1:] % 90)],
    ).to_csv(tmp_path / "f.csv", index=False)
    told = cli("build", "f.csv", "--score", "score", "--weight", "w", "--feature", "all", "-o", "f.json").err
    for line in (
        "Searching 5 columns",
        "ids: “customer_id” and “number”",
        "free text: “comment”",
        "design: “w”",
        "truth: “left”, “correct”, and “forest”",
        "faulty: “height”",
    ):
        assert line in " ".join(told.split())
    refusal = cli("build", "f.csv", "--score", "score", "--feature", "height", "-o", "f.json")
    assert refusal.status == 2 and "tall" in refusal.err


def test_nothing_is_searched_unasked_but_the_terminal_says_what_could_be(cli, tmp_path):
    FRAME.to_csv(tmp_path / "f.csv", index=False)
    FRAME[["y", "score"]].to_csv(tmp_path / "bare.csv", index=False)
    assert "--feature" in cli("build", "f.csv", "-o", "f.json").err
    assert "--feature" not in cli("build", "bare.csv", "-o", "f.json").err
    assert "weak_segment" not in {check.code for check in evalreport.evaluate(FRAME).checks}


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (FRAME, {"feature": "y"}, "holds the truth"),
        (FRAME, {"feature": "score"}, "holds the truth"),
        (FRAME.reset_index(), {"feature": "index", "id": "index"}, "or the id"),
        (FRAME, {"feature": "agee"}, "“age”"),
        (FRAME.assign(text=[f"t{row}" for row in range(2000)]), {"feature": "text"}, "too many different values"),
        (FRAME[["y", "score"]], {"feature": "all"}, "no column to search"),
        (FRAME[["y", "score"]][:9].join(pd.DataFrame(np.eye(9, 501) + 5).add_prefix("x")), {"feature": "all"}, "501"),
    ],
)
def test_a_refusal_names_its_cause(frame, options, cause):
    with pytest.raises(InputError, match=cause):
        evalreport.evaluate(frame, **options)


def test_files_as_people_save_them_give_the_same_segments(tmp_path):
    FRAME.to_csv(tmp_path / "excel.csv", sep=";", decimal=",", na_rep="NA", index=False)
    FRAME.astype({"income": "float32", "plan": "category"}).to_parquet(tmp_path / "typed.parquet")
    FRAME.assign(id=FRAME.index).drop(columns="score").sample(frac=1).to_csv(tmp_path / "labels.csv", index=False)
    scores = FRAME[["score"]].assign(id=FRAME.index)
    for model in (
        searched(tmp_path / "excel.csv"),
        searched(tmp_path / "typed.parquet"),
        searched(scores, labels=tmp_path / "labels.csv", id="id"),
    ):
        assert model["search"]["columns"] == COLUMNS
        assert model["segments"][0]["conditions"] == searched(FRAME)["segments"][0]["conditions"]


@pytest.mark.parametrize("as_text", [True, False])
def test_dates_are_cut_like_numbers(as_text):
    joined = pd.Timestamp("2020-01-01 09:30") + pd.to_timedelta(FRAME["age"] * 9, "D")
    frame = FRAME.drop(columns="age").assign(joined=joined.astype(str) if as_text else joined)
    (segment,) = searched(frame)["segments"]
    assert segment["n"] == len(filtered(frame.assign(joined=joined.dt.strftime("%Y-%m-%d")), segment["conditions"]))
    assert segment["conditions"][1]["value"].startswith("2020-1")


def test_odd_columns_do_no_harm():
    odd = FRAME.assign(empty=np.nan, same=3, endless=np.where(FRAME["age"] > 60, -np.inf, FRAME["calls"]), blank="")
    assert len(searched(odd)["segments"]) == 1


def test_the_columns_of_x_are_searched():
    evaluation = evalreport.evaluate(FRAME["y"], FRAME["score"], X=FRAME[COLUMNS], feature="all", group="age:q2")
    assert evaluation.to_dict()["models"][0]["segments"] == searched(FRAME)["segments"]
