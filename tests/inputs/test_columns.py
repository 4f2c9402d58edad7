"""Which columns are the truth and the models. Every table here holds the same four cases."""

import pytest

TRUTH, SCORES = [True, False, True, False], [0.9, 0.8, 0.3, 0.4]
COLUMNS = {
    "y": "1 0 1 0",
    "word": "yes no yes no",
    "pet": "cat dog cat dog",
    "weka": "2:yes 1:no 2:yes 1:no",
    "p": "0.9 0.8 0.3 0.4",
    "q": "0.1 0.2 0.7 0.6",
    "guess": "1 1 0 0",
    "unguess": "0 0 1 1",
    "weka_guess": "2:yes 2:yes 1:no 1:no",
    "sure": "0.9 0.8 0.7 0.6",
    "mixed": "0.9 0.8 0.9 0.6",
    "vector": '"[0.1,0.9]" "[0.2,0.8]" "[0.7,0.3]" "[0.6,0.4]"',
    "margins": '"[-2,2]" "[-1,1]" "[1,-1]" "[0.5,-0.5]"',
    "age": "31 45 27 60",
    "share": "0.5 0.25 0.125 0.75",
    "zero": "0 0 0 0",
    "rank": "1 2 1 2",
    "pets": "cat dog fox dog",
    "part": "train train test test",
    "kind": "xgboost xgboost forest forest",
}


def table(layout):
    """From `header:content` pairs."""
    headers, kinds = zip(*(pair.rsplit(":", 1) for pair in layout.split(", ")), strict=True)
    return "\n".join(map(",".join, [headers, *zip(*(COLUMNS[kind].split() for kind in kinds), strict=True)]))


@pytest.mark.parametrize(
    "layout, options",
    [
        ("y:y, proba_1:p, proba_0:q", {}),
        ("y:y, 0:q, 1:p", {}),
        ("y:word, p0:q, p1:p, predict:guess", {}),
        ("y:y, p0_first:q, p1_first:p", {}),
        ("churn:word, smoker:guess, .pred_no:q, .pred_yes:p", {}),
        ("churn:word, P (churn=no):q, P (churn=yes):p", {}),
        ("animal:pet, dog:q, cat:p", {"positive": "CAT"}),
        ("y:pet, prob_cat:p", {}),
        ("y:pet, prob_dog:q", {"positive": "cat"}),
        ("y:word, prob_no:q", {}),
        ("y:y, proba_0:q", {}),
        ("y:y, a:guess, b:sure", {"predicted": "a", "confidence": "b"}),
        ("y:y, y_pred:guess, confidence:sure, p0:q, p1:p", {}),
        ("label:y, rawPrediction:margins, probability:vector, prediction:guess", {}),
        ("y:y, credit_score:age, prob:p", {}),
        ("y:y, age:age, satisfaction_score:share, y_pred_proba:p", {}),
        ("y:y, prednisone:share, problems:age, score_rank:rank, prediction_id:age, score:p", {}),
        ("y:y, sex_0:guess, sex_1:unguess, score:p", {}),
        ("y:y, age:age, risk_score:p", {}),
        ("id:age, y:y, mine:p", {}),
        ("y:y, mine:p, version:zero", {}),
    ],
)
def test_one_model_is_found_with_its_scores_as_decimals(load, layout, options):
    read = load(table(layout), **options)
    assert (read.truth.tolist(), [model.scores.tolist() for model in read.models]) == (TRUTH, [SCORES])


@pytest.mark.parametrize(
    "layout, names",
    [
        ("y:y, score_0:p, score_1:share", ["score_0", "score_1"]),
        ("y:y, rf_0:q, rf_1:p, score:share", ["rf", "score"]),
        ("y:y, age:age, score_champion:p, score_june:share", ["score_champion", "score_june"]),
        ("y:y, prob_tree:guess, prob_lr:p", ["prob_tree", "prob_lr"]),
        ("y:y, pred_a:guess, pred_b:y", ["pred_a", "pred_b"]),
        ("left:y, Boosting:p, Tree:guess, age:age", ["Boosting", "Tree"]),
    ],
)
def test_models_keep_their_names_and_order(load, layout, names):
    assert [model.name for model in load(table(layout)).models] == names


@pytest.mark.parametrize(
    "layout, words",
    [
        ("label:y, target:guess, score:p", "--truth"),
        ("y:rank, p0:q, p1:p", "--map 0=1 --map 1=2"),
        ("y:pet, p0:q, p1:p", "--map 0=dog --map 1=cat"),
        ("y:word, probability:vector", "0 to 1"),
        ("y:pet, prob_not_cat:q", "--positive"),
        (
            "y:y, prediction_label:zero, prediction_score:sure",
            "--predicted prediction_label --confidence prediction_score",
        ),
        ("y:pets, score:p", "--positive"),
        ("y:pets, p_cat:p, p_dog:q", "“fox” has no column"),
        ("y:share, y_pred:p", "regression"),
        ("y:y, score:p, stage:part", "--split stage"),
        ("y:y, score:p, is_train:guess", "--split is_train"),
        ("y:y, score:p, method:kind", "--model-column method"),
    ],
)
def test_what_is_not_certain_is_refused_with_its_fix(refusal, layout, words):
    assert words in refusal(table(layout))


@pytest.mark.parametrize(
    "layout, option, labels",
    [
        ("y:y, age:age, income:share, mine:p", "score", ["age", "income", "mine"]),
        ("y:y, age:age, credit_score:age, y_pred:guess", "score", ["age", "credit_score", "y_pred"]),
        ("y:y, svm:age, forest:p, pet:pets", "score", ["svm", "forest"]),
        ("smoker:guess, left:y, score:p", "truth", ["smoker", "left"]),
        ("bought:y, Label:guess, Score:sure", "truth", ["bought", "Label"]),
    ],
)
def test_candidates_come_in_the_files_order(question, layout, option, labels):
    asked = question(table(layout))
    assert (asked.option, [candidate.label for candidate in asked.candidates]) == (option, labels)


def test_predicted_labels_alone_are_a_model_in_any_spelling_of_yes(load):
    (model,) = load(table("y:word, y_pred:guess")).models
    assert (model.is_labels, model.scores.tolist()) == (True, [1, 1, 0, 0])


@pytest.mark.parametrize(
    "layout, options",
    [
        ("y:y, prediction_label:guess, prediction_score:mixed", {}),
        ("actual:weka, predicted:weka_guess, prediction:mixed", {"positive": "2:yes"}),
        ("bought:y, Label:guess, Score:mixed", {"truth": "bought"}),
    ],
)
def test_a_score_that_is_high_for_both_labels_is_the_confidence_in_them(load, layout, options):
    assert load(table(layout), **options).models[0].scores.tolist() == [0.9, 0.8, 0.1, 0.4]


def test_a_score_cut_above_a_half_is_no_confidence(load):
    text = "y,y_pred,score\n1,1,0.9\n0,1,0.8\n1,0,0.6\n0,0,0.45\n"
    assert load(text).models[0].scores.tolist() == [0.9, 0.8, 0.6, 0.45]


def test_a_cut_score_that_never_falls_below_a_half_is_read_only_when_named(load, refusal):
    text = table("y:y, y_pred:guess, score:sure")
    assert "--confidence score" in refusal(text)
    assert load(text, score="score").models[0].scores.tolist() == [0.9, 0.8, 0.7, 0.6]


def test_a_direction_is_set_for_one_model(load, refusal):
    text = table("y:y, score_a:p, score_b:age")
    assert [m.lower_is_positive for m in load(text, lower_is_positive_for="score_b").models] == [False, True]
    assert "“score_a” and “score_b”" in refusal(text, lower_is_positive_for="other")
