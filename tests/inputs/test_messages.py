"""At most one message stands between a file and its right report."""

import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import evalreport.cli

RNG = np.random.default_rng(3)
Y = RNG.integers(0, 2, 60)
P, NOISE = (0.2 * Y + 0.8 * RNG.random(60)).round(3), RNG.random(60).round(3)
COIN, IDS = RNG.integers(0, 2, 60), np.arange(60)
FLAG, SURE = (P > 0.5).astype(int), np.maximum(P, 1 - P).round(3)
AUC = roc_auc_score(Y, P)


def words(codes, *labels):
    return np.array(labels)[codes]


def csv(*blocks):
    return pd.concat([pd.DataFrame(block) for block in blocks]).to_csv(index=False)


def vectors(probabilities):
    return [f"[{1 - p:.3f},{p}]" for p in probabilities]


OURS, LEAKY = {"y": Y, "score": P}, {"y": Y, "score": 0.1 + 0.8 * Y}
SICK = words(Y, "well", "sick")
# Each file, with the flags that its owner would choose among those that the message offers.
ASKED = {
    "stacked systems": (
        csv({"id": IDS, "arm": "x", **OURS}, {"id": IDS[::-1], "arm": "z", "y": Y[::-1], "score": NOISE}),
        "--model-column",
    ),
    "long format": (
        csv({"id": IDS, "model": "a", **OURS}, {"id": IDS[::-1], "model": "b", "y": Y[::-1], "score": NOISE}),
        "--model-column",
    ),
    "a tuning grid": (
        csv({"rowIndex": IDS, "mtry": 2, **OURS}, {"rowIndex": IDS, "mtry": 4, "y": Y, "score": NOISE}),
        "--model-column",
    ),
    "out of time": (csv({"sample": "Development", **LEAKY}, {"sample": "OOT", **OURS}), "--split"),
    "dev and OOT": (csv({"part": "dev", **LEAKY}, {"part": "OOT", **OURS}), "--split"),
    "splits with years": (csv({"part": "train_2023", **LEAKY}, {"part": "test_2024", **OURS}), "--split"),
    "in and out of sample": (csv({"part": "In-sample", **LEAKY}, {"part": "Out-of-sample", **OURS}), "--split"),
    "SAS's partitions": (csv({"_PartInd_": 1, **LEAKY}, {"_PartInd_": 0, **OURS}), "--split"),
    "a stack with no id": (csv({"setup": "x", **OURS}, {"setup": "z", "y": Y, "score": NOISE}), "--model-column"),
    "unlabelled rows beside predicted labels": (
        csv({**OURS, "pred": FLAG}, {"y": -1, "score": NOISE[:9], "pred": (NOISE[:9] > 0.5).astype(int)}),
        "--ignore",
    ),
    "a feature called class": (csv({"class": COIN, "survived": Y, "prob_survived": P}), "--truth survived"),
    "flags beside an unnamed score": (
        csv({"y": Y, "male": COIN, "smoker": COIN[::-1], "risk": P}),
        "--score risk",
    ),
    "a judge and a human": (csv({"judge_label": COIN, "human": Y, "score": P}), "--truth human"),
    "a training flag": (csv({"is_train": True, **LEAKY}, {"is_train": False, **OURS}), "--split"),
    "unlabelled rows": (csv(OURS, {"y": -100, "score": NOISE[:9]}), "--ignore"),
    "a few halves": (csv(OURS, {"y": 0.5, "score": NOISE[:3]}), "--ignore"),
    "an unknown among words": (
        csv({"y": SICK, "score": P}, {"y": ["unknown"], "score": 0.5}),
        "--ignore, --positive sick",
    ),
    "a stray in an unnamed truth": (
        csv({"smoker": COIN, "left": Y, "score": P}, {"smoker": [1], "left": -100, "score": 0.5}),
        "--truth left, --ignore",
    ),
    "several truths": (csv({"smoker": COIN, "Readmitted": Y, "prob": P}), "--truth Readmitted"),
    "everything at once": (
        csv(
            *(
                {"stage": stage, "smoker": COIN, "state": SICK, "age": IDS + 20, "mine": p}
                for stage, p in (("train", NOISE), ("test", P))
            )
        ),
        "--split, --truth state, --score mine, --positive sick",
    ),
    "scores and the positive class": (
        csv({"y": SICK, "age": IDS + 20, "mine": P}),
        "--score mine, --positive sick",
    ),
}


def following(message, choices):
    """For each choice, the first line of the message that starts so. A truth is listed by its name alone."""
    lines = [shlex.split(line, comments=True) for line in message.splitlines() if line.startswith("  ")]
    lines = [line if line[0].startswith("--") else ["--truth", *line] for line in lines]
    chosen = (next(line for line in lines if shlex.join(line).startswith(choice)) for choice in choices.split(", "))
    return [word for line in chosen for word in line]


@pytest.mark.parametrize("name", ASKED)
def test_following_one_message_gives_the_right_report(cli, name):
    text, known = ASKED[name]
    first = cli("build", "p.csv", "--json", files={"p.csv": text})
    assert first.status == 2
    results = cli("build", "p.csv", "--json", *following(first.err, known)).json
    assert (results["data"]["n"], results["models"][0]["auc"]["value"]) == (60, pytest.approx(AUC))


UNASKED = {
    "a decision beside its probability": ({"Label": SICK, "prediction": FLAG, "probability": P}, {"positive": "sick"}),
    "numbered labels": ({"left": Y, "label": words(FLAG, "LABEL_0", "LABEL_1"), "score": SURE}, {}),
    "a sentiment pipeline": ({"gold": Y, "label": words(FLAG, "NEGATIVE", "POSITIVE"), "score": SURE}, {}),
    "target beside Label": ({"smoker": COIN, "target": Y, "Label": FLAG, "Score": SURE}, {}),
    "the other class": ({"churn": Y, ".pred_0": (1 - P).round(3)}, {}),
    "Spark's index": (
        {"label": Y, "indexedLabel": 1 - Y, "probability": vectors((1 - P).round(3)), "prediction": 1 - FLAG},
        {},
    ),
    "Spark's index of words": ({"label": SICK, "labelIndex": Y, "probability": vectors(P)}, {"positive": "sick"}),
    "a name like a truth": ({"smoker": COIN, "target_dropout": Y, "score": P}, {}),
    "a name in one word": ({"smoker": COIN, "actualvalues": Y, "score": P}, {}),
    "scores named for the truth": ({"smoker": COIN, "churn": Y, "prob_churn": P}, {}),
    "the one with the positive class": ({"smoker": COIN, "state": SICK, "score": P}, {"positive": "sick"}),
    "a header among the labels": ({"fraud": words(Y, "ok", "fraud"), "RF": P}, {}),
    "a header that is a number": ({"1400": IDS + 9, "left": Y, "RF": P}, {}),
    "three spellings": ({"y": np.where(COIN, words(Y, "0.0", "True"), Y), "score": P}, {}),
    "Weka's quotes": (
        {"actual": words(Y, "1:'a b'", "2:c"), "predicted": words(FLAG, "1:a b", "2:c"), "prediction": SURE},
        {"positive": "c"},
    ),
    "a department": ({"team": words(IDS % 3, "Development", "Sales", "Legal"), **OURS}, {}),
}


@pytest.mark.parametrize("name", UNASKED)
def test_what_is_certain_needs_no_message(load, name):
    columns, options = UNASKED[name]
    read = load(csv(columns), **{"positive": "fraud"} if "fraud" in columns else options)
    assert read.truth.tolist() == Y.astype(bool).tolist()
    assert [model.scores.tolist() for model in read.models] == [pytest.approx(P)]


@pytest.mark.parametrize(
    "text, cause",
    [
        (csv({"case": IDS, **OURS}) + f"Total,{Y.sum()},{P.sum()}\n", "line 62: this row holds totals"),
        (csv({"left": Y, "RF": P}) + f"{Y.sum()},{P.sum():.2f}\n", "line 62: this row holds totals"),
        (csv({"y": Y, "RF": P, "age": IDS}) + "1,inf,3\n", "line 62, column “RF”: “inf”"),
        (csv({"smoker": COIN, "medv": 9 * P + 3, "predicted": 9 * P + NOISE + 2.5}), "“medv” holds a quantity"),
        (csv({"gold": SICK, "label": words(FLAG, "LABEL_0", "LABEL_1"), "score": SURE}), "are not the classes"),
        (csv(*({"id": IDS, "a": a, "b": b, **OURS} for a in "uv" for b in "uv")), "told apart by “a” and “b”"),
        ('y,score,note\n1,0.9,ok\n0,0.8,"\n1,0.7,"\n0,0.1,ok\n', "line 3: a quote opens here and closes on line 4"),
    ],
    ids=lambda value: value[-25:],
)
def test_the_cause_is_named(refusal, text, cause):
    assert cause in refusal(text)


def test_no_column_is_suggested_by_guess_and_none_is_hidden(refusal):
    message = refusal(csv({**{f"flag{n}": COIN for n in range(30)}, "left": Y, "score": P}))
    assert [line.split()[0] for line in message.splitlines()[1:32]] == [*(f"flag{n}" for n in range(30)), "left"]


@pytest.mark.parametrize("fault", [KeyError("x"), BaseException("panic"), SystemExit(1)])
def test_an_unexpected_exception_is_no_failed_requirement(cli, monkeypatch, fault):
    def fail(terminal):
        raise fault

    monkeypatch.setattr(evalreport.cli, "application", fail)
    assert cli("build", "p.csv").status == 4


def test_a_low_confidence_does_not_turn_its_label_round():
    stated = pd.DataFrame({"y": Y, "answer": FLAG, "sure": np.resize([0.9, 0.5, 0.3], 60)})
    (model,) = evalreport.evaluate(stated, predicted="answer", confidence="sure").models.values()
    assert model.accuracy.value == pytest.approx(np.mean(Y == FLAG))
    own_threshold = pd.DataFrame({"y": Y, "answer": (P > 0.2).astype(int), "sure": np.where(P > 0.2, P, 1 - P)})
    (model,) = evalreport.evaluate(own_threshold, predicted="answer", confidence="sure").models.values()
    assert model.auc.value == pytest.approx(AUC)


def test_spss_modelers_confidence_is_no_score():
    (model,) = evalreport.evaluate(pd.DataFrame({"churn": Y, "$R-churn": FLAG, "$RC-churn": SURE})).models.values()
    assert model.auc.value == pytest.approx(AUC, abs=1e-3)


def test_indexes_that_mostly_overlap_are_not_paired_by_position():
    with pytest.raises(evalreport.InputError, match="index"):
        evalreport.evaluate(pd.Series(Y, IDS + 1), pd.Series(P, IDS + 2))
