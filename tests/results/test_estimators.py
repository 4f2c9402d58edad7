"""Fitted estimators, `X`, and arrays in place of columns."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import csr_matrix
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import accuracy_score, log_loss, recall_score, roc_auc_score
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from evalreport import InputError, evaluate, load

N = 240
RNG = np.random.default_rng(15)
X = pd.DataFrame(RNG.normal(size=(N, 3)), columns=["age", "spend", "calls"], index=RNG.permutation(N) + 1000)
LATENT = X["age"] + X["spend"] / 2 + RNG.normal(size=N)
Y = (LATENT > 0.4).astype(int)
WORDS = Y.map({1: "leaves", 0: "stays"})  # the positive class comes first in classes_
THREE = pd.cut(LATENT, [-99, -0.6, 0.6, 99], labels=["low", "middle", "high"]).astype(str)
SCORES = 1 / (1 + np.exp(-X["age"].to_numpy()))
COLUMNS = {
    "group": RNG.choice(["north", "south"], N),
    "period": RNG.choice(["2026-01", "2026-02"], N),
    "fold": RNG.integers(0, 3, N),
    "split": RNG.choice(["train", "test"], N),
    "weight": RNG.uniform(1, 3, N),
    "count": RNG.integers(1, 4, N),
    "cluster": RNG.integers(0, 60, N),
}


def figures(evaluation):
    results = evaluation.to_dict()
    return results["data"], results["models"], results["findings"]


def asked(output, classes, method="predict_proba"):
    return SimpleNamespace(**{method: lambda features: output, "classes_": classes})


@pytest.mark.parametrize("name", ["logit", "prob", "my model: v2"])
@pytest.mark.parametrize("positive", ["leaves", "stays"])
def test_probabilities_are_those_of_the_positive_class_whatever_the_models_name(name, positive):
    fitted = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, WORDS)
    own = fitted.predict_proba(X)[:, list(fitted.classes_).index(positive)]
    model = evaluate(WORDS, {name: fitted}, X=X, positive=positive).models[name]
    assert model.auc.value == pytest.approx(roc_auc_score(positive == WORDS, own)) and model.auc.value > 0.7
    assert model.log_loss.value == pytest.approx(log_loss(positive == WORDS, own))


@pytest.mark.parametrize("classes", [[1, 0], [True, False], ["1", "0"], [1.0, 0.0]])
def test_classes_go_by_their_labels_and_never_by_position(classes):
    backwards = asked(np.column_stack([SCORES, 1 - SCORES]), np.array(classes))
    assert figures(evaluate(Y, backwards, X=X)) == figures(evaluate(Y, SCORES))


@pytest.mark.parametrize("positive, sign", [("stays", 1), ("leaves", -1)])
def test_a_margin_is_for_the_second_class_and_is_no_probability(positive, sign):
    fitted = SVC().fit(X, WORDS)
    model = evaluate(WORDS, {"svm": fitted}, X=X, positive=positive, at=0).models["svm"]
    assert model.auc.value == pytest.approx(roc_auc_score(positive == WORDS, sign * fitted.decision_function(X)))
    assert model.recall.value == pytest.approx(recall_score(WORDS, fitted.predict(X), pos_label=positive))
    assert model.calibration is None


@pytest.mark.parametrize("positive", ["leaves", "stays"])
@pytest.mark.parametrize(
    "estimator",
    [
        FixedThresholdClassifier(LogisticRegression(), threshold=0.2),
        FixedThresholdClassifier(LogisticRegression(), threshold=0.2, pos_label="leaves"),
        FixedThresholdClassifier(KNeighborsClassifier(), threshold=0.2),
        FixedThresholdClassifier(SVC(), threshold=0.7),
        make_pipeline(StandardScaler(), TunedThresholdClassifierCV(LogisticRegression(), cv=2)),
    ],
)
def test_an_estimator_is_judged_at_its_own_threshold(estimator, positive):
    fitted = estimator.fit(X, WORDS)
    point = evaluate(WORDS, fitted, X=X, positive=positive).models["score"].operating_point
    is_flagged = fitted.predict(X) == positive
    assert (point.tp, point.fp) == ((is_flagged & (positive == WORDS)).sum(), (is_flagged & (positive != WORDS)).sum())


def test_a_stated_threshold_is_shown_as_it_is_and_gives_way_to_at():
    fitted = FixedThresholdClassifier(LogisticRegression(), threshold=0.2345).fit(X, Y)
    points = (evaluate(Y, fitted, X=X, at=at).models["score"].operating_point for at in (None, 0.6))
    assert [point.threshold for point in points] == [0.2345, 0.6]


def test_estimators_scores_and_labels_stand_side_by_side_in_order():
    labels = RidgeClassifier().fit(X, Y).predict(X)
    models = {"rule": asked(labels, None, "predict"), "near": KNeighborsClassifier().fit(X, Y), "age": SCORES}
    evaluation = evaluate(Y, models, X=X)
    assert list(evaluation.models) == list(models)
    assert evaluation.models["rule"].accuracy.value == pytest.approx(accuracy_score(Y, labels))


def test_of_many_classes_probabilities_are_taken_and_margins_give_way_to_labels():
    models = {"linear": LogisticRegression().fit(X, THREE), "svm": SVC().fit(X, THREE)}
    linear, svm = evaluate(THREE, models, X=X).models.values()
    assert linear.log_loss.value == pytest.approx(log_loss(THREE, models["linear"].predict_proba(X)))
    assert svm.accuracy.value == pytest.approx(models["svm"].score(X, THREE)) and svm.log_loss.value is None


@pytest.mark.parametrize("form", [np.asarray, csr_matrix, pl.DataFrame, lambda frame: frame.to_numpy().tolist()])
def test_the_features_may_be_anything_that_the_estimator_takes(form):
    fitted = LogisticRegression().fit(form(X), Y)
    model = evaluate(Y, fitted, X=form(X), group=COLUMNS["group"]).models["score"]
    assert model.auc.value == pytest.approx(roc_auc_score(Y, fitted.predict_proba(form(X))[:, 1]))


@pytest.mark.parametrize("form", [np.asarray, list, pl.Series, lambda cells: pd.Series(cells, X.index)])
@pytest.mark.parametrize("role", COLUMNS)
def test_an_array_gives_what_its_column_gives(role, form):
    frame = pd.DataFrame({"y": Y, "score": SCORES})
    expected = figures(evaluate(frame.assign(**{role: COLUMNS[role]}), **{role: role}))
    assert figures(evaluate(Y, SCORES, **{role: form(COLUMNS[role])})) == expected
    assert figures(evaluate(load(frame, **{role: form(COLUMNS[role])}))) == expected


def test_groups_take_their_names_from_a_mapping_a_series_or_the_features():
    plan = pd.Series(COLUMNS["fold"], X.index, name="plan")
    features = X.assign(site=COLUMNS["period"], region=COLUMNS["group"])
    evaluation = evaluate(Y, SCORES, X=features, group=[{"region": COLUMNS["group"]}, plan, "site"])
    assert evaluation.to_dict()["settings"]["group"] == ["region", "plan", "site"]
    assert len(evaluation.models["score"].groups) == 7
    matrix = np.column_stack([X["age"], COLUMNS["fold"]])
    assert len(evaluate(Y, SCORES, X=matrix, group="x1").models["score"].groups) == 3


def test_the_features_are_never_models_the_truth_or_a_reason_to_refuse():
    features = X.assign(
        y_true=1 - Y,
        label=Y,
        probability=SCORES[::-1],
        model=RNG.choice(["forest", "svm"], N),
        part=COLUMNS["split"],
        customer_id=np.arange(N) // 2,
        basket=[[1, "a"]] * N,
        score=COLUMNS["group"],
    )
    plain = evaluate(Y, SCORES, fold=COLUMNS["fold"])
    assert figures(evaluate(Y, SCORES, X=features, fold=COLUMNS["fold"])) == figures(plain)
    groups = evaluate(Y, SCORES, X=features, group="score").models["score"].groups
    assert [(group.column, group.label) for group in groups] == [("score (X)", "north"), ("score (X)", "south")]


def test_an_array_never_replaces_a_column_of_its_name():
    frame = pd.DataFrame({"y": Y, "score": SCORES})
    model = evaluate(frame, group=frame["score"] > 0.5).models["score"]
    assert model.auc.value == pytest.approx(roc_auc_score(Y, SCORES)) and len(model.groups) == 2


TWO = np.column_stack([SCORES, 1 - SCORES])
REFUSED = {
    "[:, 1]": lambda: evaluate(WORDS, TWO, positive="leaves"),
    "predict_proba(X)[:, 1]": lambda: evaluate(WORDS, {"forest": TWO}, lang="es"),
    "columns=model.classes_": lambda: evaluate(THREE, np.full((N, 3), 1 / 3)),
    "Pass them as X=": lambda: evaluate(Y, LogisticRegression().fit(X, Y)),
    "Fit it first": lambda: evaluate(Y, LogisticRegression(), X=X),
    "(IsolationForest) has no classes_": lambda: evaluate(Y, IsolationForest(n_estimators=2).fit(X), X=X),
    "fitted on the classes “0” and “1”": lambda: evaluate(WORDS, asked(TWO, [0, 1]), X=X, positive="leaves"),
    "for one outcome": lambda: evaluate(Y, KNeighborsClassifier().fit(X, np.column_stack([Y, Y])), X=X),
    "two or more classes_": lambda: evaluate(Y, asked(TWO, [0, 1, 2]), X=X),
    "not a list": lambda: evaluate(Y, [LogisticRegression()], X=X),
    "X= goes with": lambda: evaluate(pd.DataFrame({"y": Y, "score": SCORES}), X=X),
    "“X” and “y_true” have different pandas indexes": lambda: evaluate(Y, SCORES, X=X.sort_index()),
    "“g” and “y_true” have different": lambda: evaluate(Y, SCORES, group={"g": pd.Series(COLUMNS["group"])}),
    "“weight” and “data” have different": lambda: evaluate(Y.to_frame("y"), weight=pd.Series(COLUMNS["weight"])),
    "in a different order": lambda: evaluate(Y.to_numpy(), pd.Series(SCORES, X.index).sort_index(), X=X),
    "differ in length: 239 and 240": lambda: evaluate(Y, SCORES, X=X.to_numpy()[1:]),
    "differ in length: 100 and 240": lambda: evaluate({"y": Y, "p": SCORES}, group=list(COLUMNS["group"][:100])),
    "give the name of a column": lambda: evaluate("p.csv", group=COLUMNS["group"]),
    "fold= takes one column": lambda: evaluate(Y, SCORES, fold=X),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_is_ambiguous_is_refused_with_its_fix(words):
    with pytest.raises(InputError) as raised:
        REFUSED[words]()
    assert words in str(raised.value)
