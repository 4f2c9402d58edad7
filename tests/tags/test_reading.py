"""However tags are written, they give the same figures; and they are never taken for classes."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import evalreport
from evalreport.errors import InputError
from tests.tags.tagged import TAGS, as_frame, as_lists, simulated

TRUTH, OLD, NEW = simulated(0, 120)
TRUE, GIVEN = as_lists(TRUTH), [tags[::-1] for tags in as_lists(NEW > 0.5)]
F1 = pytest.approx(f1_score(TRUTH, NEW > 0.5, average="micro"))
NAMES = ["--tags", ",".join(TAGS)]


def written(write, **others):
    return pd.DataFrame({"label": map(write, TRUE), "prediction": map(write, GIVEN), **others}).to_csv(index=False)


def figures(outcome):
    results = outcome.json
    return results["task"], results["data"]["n"], results["models"][-1]["micro_f1"]["value"]


WRITERS = {
    "Python": str,
    "JSON": json.dumps,
    "tuples": lambda tags: str(tuple(tags)),
    "sets": lambda tags: str(set(tags)),
    "NumPy": lambda tags: str(np.array(tags)),
    "Spark": lambda tags: f"[{', '.join(tags)}]",
    "numbers": lambda tags: str([TAGS.index(tag) for tag in tags]),
    "flags": lambda tags: str([int(tag in tags) for tag in TAGS]),
}


@pytest.mark.parametrize("name", WRITERS)
def test_lists_are_read_however_they_are_written(name, cli):
    assert figures(cli("build", "a.csv", "--json", files={"a.csv": written(WRITERS[name])})) == ("multilabel", 120, F1)


@pytest.mark.parametrize("separator", ["|", ";", ", ", "+", "/", " "])
def test_joined_tags_are_asked_about_and_never_scored_as_classes(separator, cli):
    asked = cli("build", "a.csv", "--json", files={"a.csv": written(separator.join)})
    assert asked.status == 2 and "--tag-separator" in asked.out + asked.err
    assert figures(cli("build", "a.csv", "--json", "--tag-separator", separator)) == ("multilabel", 120, F1)


def test_a_blank_row_is_no_case_where_the_others_have_an_id(cli):
    files = {"a.csv": written("|".join, id=range(120)) + ",,\n,,\n"}
    assert figures(cli("build", "a.csv", "--json", "--tag-separator", "|", files=files)) == ("multilabel", 120, F1)


def test_the_names_of_a_matrix_tie_it_to_lists_of_tags():
    assert (
        evalreport.evaluate({"labels": TRUE, "score": NEW[:, ::-1]}, tags=TAGS[::-1]).models["model"].micro_f1.value
        == F1
    )


def test_whole_scores_beside_a_matrix_are_not_taken_for_numbered_tags():
    points = np.rint(1000 * NEW) * 10 + np.arange(4)
    assert evalreport.evaluate(TRUTH, points, at=5005).models["model"].micro_f1.value == F1


def test_the_user_can_say_that_they_are_classes(cli):
    files = {"a.csv": written(lambda tags: "|".join(sorted(tags)[:2]) or "other")}
    assert cli("build", "a.csv", "--json", "--tag-separator", "none", files=files).json["task"] == "multiclass"


@pytest.mark.parametrize(
    "classes",
    [["Home, garden", "Toys", "Books"], ["[0, 10]", "[10, 20]", "[20, 30]"], ["good", "very good", "very bad"]],
)
def test_classes_with_commas_brackets_or_spaces_are_classes(classes):
    assert evalreport.evaluate({"y_true": classes * 9, "y_pred": classes * 9}).task == "multiclass"


def test_tags_that_only_describe_the_cases_leave_the_task_alone():
    assert evalreport.evaluate({"churn": TRUTH[:, 0], "churn_score": NEW[:, 0], "tags": TRUE[::-1]}).task == "binary"


def test_a_one_hot_truth_is_classes():
    rng = np.random.default_rng(0)
    truth, scores = np.eye(4)[rng.integers(0, 4, 50)], rng.dirichlet([1] * 4, 50)
    assert evalreport.evaluate(truth, scores).task == "multiclass"
    with pytest.raises(InputError, match="they are classes"):
        evalreport.evaluate(as_frame(truth, prob=scores), tags=TAGS)


def test_files_are_matched_by_id(cli):
    truth, scores = (as_frame(matrix).rename_axis("id") for matrix in (TRUTH, NEW))
    files = {"true.csv": truth.to_csv(), "new.csv": scores[::-1].to_csv()}
    outcome = cli("build", "new.csv", "--labels", "true.csv", "--id", "id", *NAMES, "--json", files=files)
    assert figures(outcome) == ("multilabel", 120, F1)


def test_models_in_long_format_are_compared(cli):
    each = [as_frame(TRUTH, prob=scores).assign(model=name) for name, scores in (("old", OLD), ("new", NEW))]
    files = {"a.csv": pd.concat(each).rename_axis("id").to_csv()}
    assert cli("build", "a.csv", *NAMES, "--json", files=files).status == 2
    assert figures(cli("build", "a.csv", *NAMES, "--model-column", "model", "--id", "id", "--json"))[1:] == (120, F1)


def test_a_missing_list_is_dropped_and_an_empty_one_is_not():
    frame = pl.DataFrame({"labels": [*TRUE, None, ["bug"]], "prediction": [*GIVEN, ["bug"], None]})
    evaluation = evalreport.evaluate(frame)
    assert (evaluation.data.n, evaluation.data.dropped, evaluation.models["model"].micro_f1.value) == (120, 2, F1)


def test_many_missing_answers_are_asked_about():
    frame = pl.DataFrame({"labels": TRUE, "prediction": [None] * 30 + GIVEN[30:]})
    with pytest.raises(InputError, match="missing"):
        evalreport.evaluate(frame)
    assert evalreport.evaluate(frame, missing="drop").data.n == 90


def test_scores_for_a_tag_that_no_case_has_are_counted():
    frame = as_frame(TRUTH, prob=NEW).drop(columns=TAGS).assign(y_true=TRUE, prob_spam=0.9)
    spam = evalreport.evaluate(frame).models["model"].tags[-1]
    assert (spam.label, spam.positives, spam.operating_point.fp) == ("spam", 0, 120)


def test_spellings_that_differ_in_case_are_one_tag():
    evaluation = evalreport.evaluate(TRUE, [[tag.upper() for tag in tags] for tags in GIVEN])
    assert (evaluation.data.tags, evaluation.models["model"].micro_f1.value) == (tuple(TAGS), F1)


@pytest.mark.parametrize(
    ("truth", "model", "said"),
    [
        (TRUE, NEW, "which is which"),
        (TRUTH, NEW[:, :3], "3 numbers a case"),
        (TRUE, [[tag[:2] for tag in tags] for tags in GIVEN], "same names"),
        (TRUE, [["I am sorry, but I cannot help with that"], *GIVEN[1:]], "free text"),
        (as_frame(TRUTH), as_frame(NEW)[TAGS[:3]], "no scores for “refund”"),
    ],
)
def test_what_does_not_fit_the_tags_is_refused(truth, model, said):
    with pytest.raises(InputError, match=said):
        evalreport.evaluate(truth, model)


@pytest.mark.parametrize(
    ("truth", "model"),
    [
        (TRUTH.astype(bool), NEW > 0.5),
        (TRUTH.tolist(), NEW.tolist()),
        (sparse.csr_matrix(TRUTH), sparse.csr_matrix(NEW > 0.5)),
        (as_frame(TRUTH), NEW),
        (as_frame(TRUTH), as_frame(NEW)[TAGS[::-1]]),
        ([*map(set, TRUE)], [*map(tuple, GIVEN)]),
        (pd.Series(TRUE), pd.Series([*map(np.array, GIVEN)])),
    ],
)
def test_python_gives_matrices_frames_or_lists(truth, model):
    assert evalreport.evaluate(truth, {"new": model}).models["new"].micro_f1.value == F1


@pytest.mark.parametrize("tags", [2, 4])
@pytest.mark.parametrize(
    "estimator",
    [
        MultiOutputClassifier(LogisticRegression()),
        OneVsRestClassifier(LogisticRegression()),
        make_pipeline(OneVsRestClassifier(LogisticRegression())),
        OneVsRestClassifier(LinearSVC()),
        RandomForestClassifier(5, max_depth=2, random_state=0),
    ],
)
def test_a_fitted_estimator_is_measured_as_it_decides(estimator, tags):
    truth = TRUTH[:, :tags]
    model = evalreport.evaluate(truth, {"m": estimator.fit(NEW, truth)}, X=NEW).models["m"]
    assert model.micro_f1.value == pytest.approx(f1_score(truth, estimator.predict(NEW), average="micro"))
    if hasattr(estimator, "predict_proba"):
        stated = estimator.predict_proba(NEW)
        scores = np.array(stated)[:, :, 1].T if isinstance(stated, list) else stated
        assert model.auc.value == pytest.approx(roc_auc_score(truth, scores))
