import pandas as pd
import pytest

import evalreport

FIRST = "id,y,score\n7,1,0.9\n07,0,0.8\n9007199254740992001,1,0.7\n9007199254740992000,0,0.6\n"
SECOND = "id,y,score\n9007199254740992001,1,0.3\n07,0,0.2\n7,1,0.1\n8,0,0.5\n"


def scores(read):
    return {model.name: model.scores.tolist() for model in read.models}


def test_ids_match_cases_and_the_unmatched_are_counted(load):
    read = load(FIRST, SECOND, id="id")
    assert (scores(read), read.origin.dropped) == ({"a": [0.9, 0.8, 0.7], "b": [0.1, 0.2, 0.3]}, 2)


def test_equal_truths_do_not_hide_that_the_ids_differ(refusal):
    assert "--id id" in refusal(FIRST, SECOND)
    assert "--id id" in refusal("id,score\n1,0.9\n2,0.1\n", labels="id,y\n2,1\n1,0\n")


def test_repeats_and_disagreements_are_refused(refusal):
    assert "line 6, column “id”: the id “07”" in refusal(FIRST + "07,0,0.5\n", id="id")
    assert "b.csv, line 4, column “y”: the case “7”" in refusal(FIRST, SECOND.replace("\n7,1", "\n7,0"), id="id")


def test_the_labels_are_the_only_source_of_the_truth(load):
    read = load("y,score\n1,0.9\n0,0.8\n1,0.7\n", labels="y\n0\n\n1\n")
    assert (read.truth.tolist(), scores(read)) == ([False, True], {"score": [0.9, 0.7]})
    assert [path.name for path in read.origin.paths] == ["a.csv", "labels.csv"]


def test_labels_may_be_a_frame_that_also_has_the_groups():
    labels = pd.DataFrame({"id": [2.0, 1.0], "y": [0, 1], "region": ["south", "north"]}).set_index("id")
    read = evalreport.load(pd.DataFrame({"id": [1, 2], "target": [0.9, 0.2]}), labels=labels, id="id", group="region")
    assert (read.truth.tolist(), read.groups[0].codes.tolist()) == ([True, False], [0, 1])


@pytest.mark.parametrize("options", [{}, {"id": "id"}])
def test_long_format_gives_a_model_for_each_name(load, options):
    read = load("id,m,y,score\n1,rf,1,0.9\n1,gbm,1,0.7\n2,rf,0,0.2\n2,gbm,0,0.4\n", model_column="m", **options)
    assert list(scores(read).items()) == [("rf", [0.9, 0.2]), ("gbm", [0.7, 0.4])]


def test_splits_have_roles_and_only_test_rows_count_as_dropped(load):
    rows = [
        "1,1,0.9,oot",
        "2,1,0.9,Prueba",
        "3,0,,prueba",
        "2,1,0.8,entrenamiento",
        "4,1,,entrenamiento",
        "5,0,0.1,validación",
    ]
    read = load("\n".join(["id,y,score,parte", *rows]), split="parte", id="id")
    split = read.split
    assert [label.lower() for label in split.labels] == ["entrenamiento", "validación", "prueba", "oot"]
    assert (split.train, split.validation, split.test, split.shared_ids, read.origin.dropped) == (0, 1, 2, 1, 1)


def test_the_test_rows_are_named_when_no_usual_name_does(load, refusal):
    text = "y,score,s\n1,0.9,train\n0,0.2,valid\n"
    assert "--test" in refusal(text, split="s")
    assert load(text, split="s", test="valid").split.validation is None


def column(values):
    return "y,score,x\n" + "".join(f"{n % 2},0.5,{value}\n" for n, value in enumerate(values.split("|")))


@pytest.mark.parametrize(
    "values, labels",
    [("f10||f2|F2", ("F2", "f10", "")), ("10|2.0|2|NA", ("2", "10", "")), ("EU|NA|APAC", ("APAC", "EU", "NA"))],
)
def test_groups_are_in_natural_order_with_the_missing_last(load, values, labels):
    assert load(column(values), group="x").groups[0].labels == labels


@pytest.mark.parametrize(
    "values, labels",
    [
        ("2026-01-05|2025-11-30 10:00:00|2025/11/2", ("2025-11", "2026-01")),
        ("05/01/2026|30/11/2025", ("2025-11", "2026-01")),
        ("1/5/26|11/30/25", ("2025-11", "2026-01")),
        ("20260105|20251130", ("2025-11", "2026-01")),
        ("Jan 2026|Dec 2025|Apr 2026", ("Dec 2025", "Jan 2026", "Apr 2026")),
        ("abril|enero|febrero", ("enero", "febrero", "abril")),
        ("Q1 2026|Q4 2025", ("Q4 2025", "Q1 2026")),
        ("2025.10|2025.9", ("2025.9", "2025.10")),
    ],
)
def test_periods_are_in_the_order_of_time(load, values, labels):
    assert load(column(values), period="x").period.labels == labels


def test_a_date_that_can_be_read_in_two_ways_is_refused(refusal):
    assert "“03/02/2026”" in refusal(column("03/02/2026|04/05/2026"), period="x")


def test_levels_have_a_limit(refusal):
    assert "200" in refusal(column("|".join(map(str, range(201)))), group="x")


def test_a_zero_count_is_absent_and_a_dropped_row_counts_its_cases(load):
    read = load("y,score,n\n1,0.9,3000000000\n0,0.8,0\n0,,5\n0,,0\n0,0.1,2\n", count="n")
    assert (read.design.counts.tolist(), read.origin.dropped) == ([3e9, 2], 5)


@pytest.mark.parametrize("value, option, words", [("1.5", "count", "--weight"), ("-2", "weight", "“-2” is negative")])
def test_impossible_amounts_are_refused(refusal, value, option, words):
    assert words in refusal(column(f"1|{value}"), **{option: "x"})


def test_rows_without_a_cluster_stand_alone(load):
    assert load(column("b|a|b||"), cluster="x").design.clusters.tolist() == [1, 0, 1, 2, 3]
