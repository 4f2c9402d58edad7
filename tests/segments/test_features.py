import numpy as np
import pandas as pd
import pytest

import evalreport
from evalreport import InputError
from evalreport.inputs.dataset.leaks import gives_the_truth
from evalreport.predictions import Feature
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
        height=["1,234", *map(str, rows[1:] % 90)],
    ).to_csv(tmp_path / "f.csv", index=False)
    told = cli("build", "f.csv", "--score", "score", "--weight", "w", "--feature", "all", "-o", "f.json").err
    for line in (
        "Searching 5 columns",
        "ids: “customer_id” and “number”",
        "free text: “comment”",
        "design: “w”",
        "truth: “correct” and “forest”",
        "truth away: “left”",
        "faulty: “height”",
    ):
        assert line in " ".join(told.split())
    refusal = cli("build", "f.csv", "--score", "score", "--feature", "height", "-o", "f.json")
    assert refusal.status == 2 and "1,234" in refusal.err


@pytest.mark.parametrize(
    "column",
    [
        FRAME["y"] * (1 + FRAME["age"] / 7),
        np.where(FRAME["y"], "2024-03-" + (10 + FRAME["age"] % 19).astype(str), None),
        np.where(FRAME["y"] ^ (FRAME.index % 200 == 0), "closed", "open"),
        np.where(FRAME["y"], np.where(FRAME["age"] > 40, np.nan, FRAME["age"] + 100), FRAME["age"]),
        np.where(FRAME["y"], 2, 1 + 2 * (FRAME.index % 2)),
    ],
    ids=["amount", "date", "noisy copy", "large or missing", "code"],
)
def test_a_column_that_all_but_gives_the_truth_hides_no_fault(column):
    frame = FRAME.assign(later=column)
    model = searched(frame)
    assert model["search"]["columns"] == COLUMNS and model["segments"] == searched(FRAME)["segments"]
    assert "later" in searched(frame, feature=["all", "later"])["search"]["columns"]


@pytest.mark.parametrize("intercept", [-1.2, -5.5])
def test_a_strong_input_or_a_persons_own_number_is_no_leak(intercept):
    frame, rng = customers(intercept=intercept), np.random.default_rng(1)
    frame = frame.assign(marker=3 * frame["y"] + rng.normal(size=2000), branch=rng.integers(0, 150, 2000).astype(str))
    visits = frame.loc[frame.index[:400].repeat(12)]
    for rows in (frame.assign(branch="b" + frame["branch"]), visits):
        assert set(searched(rows)["search"]["columns"]) == {*COLUMNS, "marker", "branch"}


@pytest.mark.parametrize("rate", [0, 0.001, 0.3])
def test_a_leak_is_told_from_an_input_in_a_large_file(rate):
    rng = np.random.default_rng(0)
    truth, noise = rng.random(50_000) < rate, rng.normal(size=50_000)
    found = [gives_the_truth(Feature("x", noise + gap * truth), truth, None) for gap in (0, 3, 12)]
    assert found == [False, False, rate > 0]


@pytest.mark.parametrize("feature", ["all", "age"])
def test_words_among_numbers_are_missing_values_and_the_terminal_says_so(feature, cli, tmp_path):
    is_known = FRAME.index >= 21
    FRAME.assign(age=FRAME["age"].astype(str).where(is_known, "unknown")).to_csv(tmp_path / "f.csv", index=False)
    blank = searched(FRAME.assign(age=FRAME["age"].where(is_known)), feature=feature)["segments"]
    assert blank and searched(tmp_path / "f.csv", feature=feature)["segments"] == blank
    told = " ".join(cli("build", "f.csv", "--feature", feature, "-o", "f.json").err.split())
    assert "21 cells of “age” are not numbers, such as “unknown”" in told and "drop the case" not in told


def test_another_version_of_the_model_is_not_searched_but_a_share_or_a_flag_is():
    share = FRAME["score"] / 2
    frame = FRAME.assign(old=share, v2=share, model_b=share, old_debt_share=share, new=FRAME.index % 2)
    assert set(searched(frame, score="score")["search"]["columns"]) == {*COLUMNS, "old_debt_share", "new"}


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
