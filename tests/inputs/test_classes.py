import numpy as np
import pandas as pd
import polars as pl
import pytest

import evalreport
from evalreport.errors import InputError
from evalreport.inputs import read_arrays
from evalreport.settings import Settings

MATRIX = [[0.5, 0.25, 0.25], [0.33, 0.33, 0.33], [0.0, 0.25, 0.75]]
PETS = "y,p_fox,p_cat,p_dog\ncat,0.25,0.5,0.25\ndog,0.33,0.33,0.33\nfox,0.75,0,0.25\n"


def test_columns_go_by_name_and_rounding_is_left_alone(load):
    read = load(PETS)
    assert (read.classes, read.truth.tolist(), read.models[0].scores.tolist()) == (
        ("cat", "dog", "fox"),
        [0, 1, 2],
        MATRIX,
    )


def test_one_class_stands_against_the_rest(load):
    read = load(PETS, positive="fox")
    assert (read.truth.tolist(), read.models[0].scores.tolist()) == ([False, False, True], [0.25, 0.33, 0.75])


def test_a_class_with_only_a_column_is_kept(load):
    assert load(PETS.replace("\nfox", "\ndog")).classes == ("cat", "dog", "fox")


def test_a_class_that_is_only_predicted_is_kept_and_numbers_sort_as_numbers(load):
    read = load("y,y_pred\n10,11\n2,2\n1,2\n")
    assert (read.classes, read.models[0].scores.tolist()) == (("1", "2", "10", "11"), [3, 1, 1])


def test_labels_that_differ_only_in_signs_keep_their_columns(load):
    assert load("y,p_<=50K,p_>50K\n>50K,0.25,0.75\n<=50K,0.5,0.5\n", positive=">50K").models[0].scores.tolist() == [
        0.75,
        0.5,
    ]


def test_a_row_that_does_not_sum_to_one_is_named(refusal):
    assert "line 5" in refusal(PETS + "cat,0.5,0.5,0.5\n")


def test_classes_have_a_limit(refusal):
    assert "1,000" in refusal("y,y_pred\n" + "".join(f"c{n},c{n}\n" for n in range(1001)))


@pytest.mark.parametrize(
    "scores",
    [
        np.array(MATRIX),
        MATRIX,
        pd.DataFrame(MATRIX)[[2, 0, 1]],
        pl.DataFrame(MATRIX, ["p0", "p1", "p2"], orient="row"),
        pd.Series(list(np.array(MATRIX))),
    ],
)
def test_python_gives_probabilities_in_many_shapes(scores):
    assert read_arrays([0, 1, 2], scores, Settings()).models[0].scores.tolist() == MATRIX
    named = read_arrays([0, 1, 2], {"one": scores, "two": scores, "labels": [0, 1, 1]}, Settings()).models
    assert [(m.name, m.scores.tolist()) for m in named] == [("one", MATRIX), ("two", MATRIX), ("labels", [0, 1, 1])]


def test_positions_are_no_classes_for_other_labels():
    with pytest.raises(InputError, match="0 to 2"):
        evalreport.evaluate([1, 2, 3], MATRIX)


@pytest.mark.parametrize("kind", ["Int64", "boolean", "category", "Float32", "string", "object", "int64[pyarrow]"])
def test_pandas_types_keep_their_missing_values(kind):
    truth = pd.Series([1, 0, None, 1], dtype="Int64").astype(kind)
    read = evalreport.load(pd.DataFrame({"y": truth, "score": pd.array([0.3, 0.2, 0.5, None], "Float32")}))
    assert (read.truth.tolist(), read.origin.dropped, read.models[0].scores.dtype) == ([True, False], 2, np.float32)


def test_scores_keep_their_precision():
    scores = np.linspace(0, 1, 10, dtype=np.float32)
    assert read_arrays(np.arange(10) % 2, scores, Settings()).models[0].scores.dtype == np.float32
