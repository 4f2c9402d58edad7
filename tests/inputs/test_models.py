"""Every model in a file is found, and read as what it is: scores, labels, or a label and its confidence."""

import numpy as np
import pandas as pd
import pytest

RNG = np.random.default_rng(5)
Y, COIN, IDS = RNG.integers(0, 2, 40), RNG.integers(0, 2, 40), np.arange(40)
P, Q = ((0.2 * Y + 0.8 * RNG.random(40)).round(3) for _ in "pq")
A, B = (P > 0.5).astype(int), (Q > 0.5).astype(int)
SURE_A, SURE_B = (np.maximum(p, 1 - p).round(3) for p in (P, Q))
NEARLY_A = np.where(abs(P - 0.5).argsort().argsort() == 3, 1 - A, A)
CASES = [f"c{number}" for number in IDS]


def words(codes, *labels):
    return np.array(labels or ("no", "yes"))[codes]


def csv(*blocks):
    return pd.concat([pd.DataFrame(block) for block in blocks]).to_csv(index=False)


def assert_models(read, *expected):
    assert read.truth.tolist() == Y.astype(bool).tolist()
    found = [(model.is_labels, model.scores.tolist()) for model in read.models]
    assert found == [(values.dtype.kind == "i", pytest.approx(values)) for values in expected]


FILES = {
    "an answer": ({"ground_truth": words(Y), "answer": words(A), "confidence": SURE_A}, [P]),
    "percentages": ({"y": Y, "prediction": A, "confidence": (100 * SURE_A).round(1)}, [P]),
    "two pipelines": (
        {"y": Y, "old_label": A, "old_score": SURE_A, "new_label": words(B, "LABEL_0", "LABEL_1"), "new_score": SURE_B},
        [P, Q],
    ),
    "a confidence named for its labels": ({"y": Y, "gpt": A, "gpt_confidence": SURE_A}, [P]),
    "two kinds of labels": ({"y": Y, "baseline": A, "prediction": B}, [A, B]),
    "labels and a rival's scores": ({"y": Y, "pred_old": A, "pred_new": Q}, [A, Q]),
    "a bare rival": ({"y": Y, "old": A, "new_score": Q}, [A, Q]),
    "a bare rival's scores": ({"y": Y, "old": P, "new_score": Q}, [P, Q]),
    "decisions and a rival": ({"y": Y, "old_pred": A, "old_prob": P, "new_pred": B}, [P, B]),
    "a rival of a confidence": ({"y": Y, "pred_a": A, "score_a": SURE_A, "pred_b": B}, [P, B]),
    "labels in words and a rival": ({"actual": words(Y), "old": words(A), "new": Q}, [A, Q]),
    "labels under plain names": ({"y": Y, "mine": A, "yours": B}, [A, B]),
}


@pytest.mark.parametrize("name", FILES)
def test_every_model_is_found_and_its_reading_can_be_pinned(load, name):
    columns, models = FILES[name]
    read = load(csv(columns))
    assert_models(read, *models)
    again = load(csv(columns), **read.origin.as_read)
    assert_models(again, *models)
    assert [(m.name, m.column) for m in again.models] == [(m.name, m.column) for m in read.models]


@pytest.mark.parametrize(
    "columns",
    [
        {"y": Y, "pred_old": (P > 0.7).astype(int), "pred_new": P},
        {"y": Y, "y_pred": NEARLY_A, "y_prob": P},
        {"y": Y, "pred": A, "pred_class": A, "score": SURE_A},
        {"truth": words(Y), "response": words(A), "prob.no": (1 - P).round(3), "prob.yes": P},
        {"is_active": words(COIN, "f", "t"), "is_fraud": words(Y, "f", "t"), "fraud_score": P},
        {"y": words(Y, "f", "t"), "pred": A, "confidence": SURE_A},
        {"y": Y, "pred": words(A, "f", "t"), "confidence": SURE_A},
        {"y": Y, "score_f": P},
        {"y": Y, "age": IDS // 2 + 20, "sex": COIN, "score": P},
    ],
    ids=",".join,
)
def test_one_model_stays_one(load, columns):
    assert_models(load(csv(columns)), P)


def test_flags_are_labels_also_where_the_truth_is_in_words(load):
    assert_models(load(csv({"y": words(Y, "well", "sick"), "old": A, "new": Q}), positive="sick"), A, Q)


@pytest.mark.parametrize("others", [{"smoker": COIN}, {"mine": Q}, {"age": IDS + 20, "baseline": B}], ids=",".join)
def test_what_may_be_a_feature_is_left_out_and_named(load, others):
    read = load(csv({"y": Y, **others, "score": P}))
    assert_models(read, P)
    assert [note.values for note in read.origin.notes] == [{"columns": [*others][-1:]}]


def test_a_stated_confidence_may_be_a_percentage_but_not_a_slip(load, refusal):
    named = {"predicted": "a", "confidence": "b"}
    assert_models(load(csv({"y": Y, "a": A, "b": (100 * SURE_A).round(1)}), **named), P)
    assert "line 2" in refusal(csv({"y": Y, "a": A, "b": [85, *SURE_A[1:]]}), **named)


def test_each_of_many_classes_models_keeps_its_own_confidence(load):
    said = {name: words((IDS + shift) % 3, "cat", "dog", "fox") for name, shift in (("y", 0), ("old", 0), ("new", A))}
    columns = {"old_label": said["old"], "old_score": SURE_A, "new_label": said["new"], "new_score": SURE_B}
    models = load(csv({"y": said["y"], **columns})).models
    assert [model.confidence.tolist() for model in models] == [SURE_A.tolist(), SURE_B.tolist()]


@pytest.mark.parametrize(
    "columns, advice",
    [
        ({"y": Y, "mine": A, "confidence": SURE_A}, "--predicted mine --confidence confidence"),
        ({"y": Y, "answer": A, "confidence": Q}, "--predicted answer --confidence confidence"),
        ({"y": Y, "answer": A, "confidence": IDS % 5 + 1}, "--predicted answer  #"),
        ({"case": CASES, "expected": words(Y), "mine": words(A), "other": words(B)}, "--predicted mine  #"),
        ({"y": Y, "smoker": COIN, "mine": Q}, "--score mine  #"),
        ({"y": Y, "old": 100 * P, "new": Q}, "--score old  #"),
        ({"y": Y, "case": CASES}, "no column seems to have scores"),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_a_doubt_is_asked_once_with_its_flags(refusal, columns, advice):
    assert refusal(csv(columns)).count(advice) == 1


@pytest.mark.parametrize("cases, copies", [(CASES, 1), (IDS + 100, 1), (None, 30)], ids=["words", "numbers", "long"])
@pytest.mark.parametrize("column", ["version", "model"])
def test_an_id_is_known_by_its_values(refusal, cases, copies, column):
    cases = [f"c{number}" for number in range(40 * copies)] if cases is None else cases
    blocks = (
        {"case": cases, column: name, "y": np.tile(Y, copies), "score": np.tile(scores, copies)}
        for name, scores in (("old", P), ("new", Q))
    )
    assert f"--model-column {column} --id case  #" in refusal(csv(*blocks)).splitlines()[1]


@pytest.mark.parametrize("options", [{}, {"score": "distribution"}])
def test_wekas_distribution_follows_the_numbers_in_its_labels(load, options):
    rows = (
        f"{n + 1},{words(y, '2:no', '1:yes')},{words(a, '2:no', '1:yes')},,{'*' * a}{p},{'*' * (1 - a)}{1 - p:.3f}\n"
        for n, y, a, p in zip(IDS, Y, A, P, strict=True)
    )
    read = load("inst#,actual,predicted,error,distribution,\n" + "".join(rows), **options)
    assert_models(read, P)
    assert read.origin.repeated_ids is None


def test_a_row_of_means_is_named_but_a_case_called_average_is_not(load, refusal):
    text = csv({"name": CASES, "actual": Y, "score": P})
    assert "line 42: this row holds totals" in refusal(f"{text}Average,{Y.mean():.2f},{P.mean():.2f}\n")
    assert len(load(f"{text}Average,1,0.9\n").truth) == 41


@pytest.mark.parametrize("said, expected", [(P, P), (A, A), (words(A), A)], ids=["scores", "flags", "words"])
@pytest.mark.parametrize("key, column", [("PassengerId", "Survived"), ("image", "target")])
def test_a_submission_needs_only_its_solution(load, key, column, said, expected):
    solution = csv({key: CASES[::-1], column: Y[::-1], "Usage": words(COIN, "Public", "Private")})
    assert_models(load(csv({key: CASES, column: said}), labels=solution), expected)


def test_a_feature_that_both_files_hold_is_not_the_truth(load):
    shared = {"id": IDS, "smoker": COIN}
    assert_models(load(csv({**shared, "score": P}), labels=csv({**shared, "y": Y})), P)
