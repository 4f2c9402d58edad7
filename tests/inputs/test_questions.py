"""One plausible reading, or a question whose answers work."""

import io
import shlex
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import evalreport
from evalreport.errors import InputError, Question
from tests.inputs.test_messages import csv, following, words

N = 300
RNG = np.random.default_rng(22)
IDS, AGE, COIN = np.arange(N), RNG.integers(20, 70, N), RNG.integers(0, 2, N)
P = RNG.beta(1.2, 1.5, N).round(4)
Y, LIKE_Y = ((RNG.random(N) < P).astype(int) for _ in "ab")
FLAG, SURE, Q = (P > 0.5).astype(int), np.maximum(P, 1 - P).round(4), (1 - P).round(4)
SHARES = RNG.dirichlet([0.5] * 3, N).round(4)
THREE, GUESS = np.array([RNG.choice(3, p=row / row.sum()) for row in SHARES]), SHARES.argmax(axis=1)
PETS = ("cat", "dog", "fox")
AUC, ACCURACY = roc_auc_score(Y, P), np.mean(THREE == GUESS)


def build(cli, columns, *flags):
    return cli("build", "p.csv", "--json", *flags, files={"p.csv": csv(columns)})


def accuracy(model):
    return model.get("operating_point", model)["accuracy"]["value"]


@pytest.mark.parametrize(
    "columns, candidates",
    [
        ({"test": LIKE_Y, "disease": Y, "prob": P}, ["test", "disease"]),
        ({"disease": Y, "response": COIN, "risk_score": P}, ["disease", "response"]),
        ({"target": LIKE_Y, "disease": Y, "prob": P}, ["target", "disease"]),
        ({"label": FLAG, "is_spam": Y, "prob": P}, ["label", "is_spam"]),
        ({"left": Y, "smoker": COIN, "prob": P}, ["left", "smoker"]),
        ({"id": IDS, "label": FLAG, "prob": P}, ["label"]),
        ({"label": words(FLAG, "NEGATIVE", "POSITIVE"), "score": SURE}, ["label"]),
        ({"sex": Y, "age": AGE, "prob": P}, ["sex"]),
        ({"label": LIKE_Y, "human_label": Y, "prob": P}, ["label", "human_label"]),
        ({"smoker": COIN, "age": AGE, "prob": P}, ["smoker"]),
    ],
    ids=lambda value: ",".join(value),
)
def test_the_data_raise_a_question_about_the_truth_and_never_answer_it(question, columns, candidates):
    asked = question(csv(columns))
    assert [(one.label, one.options) for one in asked.candidates] == [(c, {"truth": c}) for c in candidates]
    assert asked.option == "truth" and all(len(one.values) == 2 for one in asked.candidates)


def test_a_rival_truth_is_seen_in_a_file_that_is_sorted_by_it(question):
    columns = pd.DataFrame({"target": COIN, "disease": Y, "prob": P}).sample(3000, replace=True, random_state=0)
    assert question(csv(columns.sort_values("disease"))).option == "truth"


def records(labels, shares, key):
    return [str([{"label": label, key: share} for label, share in zip(labels, row, strict=True)]) for row in shares]


TOOLS = {
    "a sure name": {"y_true": Y, "disease": LIKE_Y, "prob": P},
    "a loose name among flags": {"member": COIN, "target": Y, "age": AGE, "prob": P},
    "a copy in words": {"label": Y, "label_name": words(Y, "ham", "spam"), "prob": P},
    "BigQuery ML": {
        "predicted_label": FLAG,
        "predicted_label_probs": records("10", np.column_stack([P, Q]).tolist(), "prob"),
        "label": Y,
    },
    "BigQuery ML, flattened": {"predicted_label_probs.label": 0, "predicted_label_probs.prob": Q, "label": Y},
    "SAS Enterprise Miner": {"BAD": Y, "F_BAD": Y, "I_BAD": FLAG, "U_BAD": FLAG, "P_BAD1": P, "P_BAD0": Q},
    "PROC LOGISTIC": {"Obs": IDS + 1, "status": Y, "_FROM_": Y, "_INTO_": FLAG, "IP_0": Q, "IP_1": P},
    "PROC LOGISTIC, of 0": {"status": Y, "_LEVEL_": 0, "phat": Q},
    "a one-hot truth": {"y_true": [*map(str, np.eye(2)[Y])], "prob": P},
    "broom": {"am": Y, "wt": AGE, ".fitted": P, ".hat": SURE / 20},
    "ML.NET": {"Label": Y, "PredictedLabel": FLAG, "Score": np.log(P / Q), "Probability": P},
    "a mapping in each cell": {
        "y": Y,
        "probs": [str({"0": q, "1": p}) for p, q in zip(P.tolist(), Q.tolist(), strict=True)],
    },
    "a list that nobody asked for": {"y": Y, "prob": P, "scores": [str([0.5] * (n % 4)) for n in IDS]},
    "a list of more numbers than classes": {"y": Y, "prob": P, "logits": "[0.5, 1.5, 2.5]"},
    "a list of something else": {"y": words(Y, "no", "yes"), "prob": P, "logits": "[0.5, 1.5, 2.5]"},
}


@pytest.mark.parametrize("name", TOOLS)
def test_a_tools_file_needs_no_flag_and_its_reading_can_be_pinned(load, name):
    read = load(csv(TOOLS[name]))
    for one in (read, load(csv(TOOLS[name]), **read.origin.as_read)):
        assert one.truth.tolist() == (Y == 1).tolist()
        assert [(m.name, m.scores.tolist()) for m in one.models] == [(read.models[0].name, pytest.approx(P))]


def test_the_pinned_reading_names_everything_that_was_inferred(load):
    assert load(csv({"left": Y, "pred": FLAG, "prob": P})).origin.as_read == {
        "truth": "left",
        "score": ["prob"],
        "positive": "1",
        "lower_is_positive": False,
        "letter_case": "merge",
        "missing": "drop",
        "cluster": "none",
    }


def test_a_score_that_is_named_for_another_outcome_is_left_out_and_named(load):
    read = load(csv({"toxic": Y, "spam": COIN, "toxic_prob": P, "spam_prob": P[::-1]}), truth="toxic")
    assert [model.name for model in read.models] == ["toxic_prob"]
    assert "spam_prob" in read.origin.notes[0].values["columns"]


def test_the_other_outcome_may_be_named_over_several_columns(load):
    columns = {"y_toxic": Y, "mail_kind": words(COIN, "a", "b"), "both_spam": words(COIN[::-1], "c", "d")}
    read = load(csv(columns | {"p_toxic": P, "p_mail_spam": P[::-1]}), truth="y_toxic")
    assert [model.name for model in read.models] == ["p_toxic"]


def test_a_regression_with_a_flag_among_its_features_is_refused(refusal):
    price = 1000 * AGE + IDS
    assert "“price” holds a quantity" in refusal(csv({"sex": COIN, "price": price, "predicted": price + 900 * P}))


def test_names_of_images_are_never_offered_as_the_truth(refusal):
    columns = {"image": [f"{n // 3}.jpg" for n in IDS], "prediction": words(GUESS, *PETS), "probability": SURE}
    assert "no column seems to have the true class" in refusal(csv(columns))


def test_a_pipelines_frame_or_records_are_one_model():
    said = pd.DataFrame({"label": words(FLAG, "LABEL_0", "LABEL_1"), "score": SURE})
    for given in (said, said.to_dict("records"), [[record] for record in said.to_dict("records")], {"bert": said}):
        (model,) = evalreport.evaluate(Y, given).models.values()
        assert model.auc.value == pytest.approx(AUC)


def test_in_python_a_question_names_arguments(cli):
    with pytest.raises(Question) as caught:
        evalreport.evaluate(pd.DataFrame({"state": words(Y, "well", "sick"), "smoker": COIN, "prob": P}))
    assert isinstance(caught.value, InputError) and "--" not in str(caught.value)
    assert "truth=" in str(caught.value) and 'positive="sick"' in str(caught.value)


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def typing(cli, monkeypatch):
    def run(keys, columns, *flags):
        monkeypatch.setattr(sys, "stdin", Keyboard(keys))
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        return cli("build", "p.csv", "-o", "r.json", *flags, files={"p.csv": csv(columns)})

    return run


DOUBTFUL = {"smoker": COIN, "state": words(Y, "well", "sick"), "age": AGE, "mine": P, "yours": SURE}


def test_on_a_terminal_each_question_is_asked_and_then_the_flags_are_given(typing, cli, tmp_path):
    outcome = typing("7\n2\n3 4\n1\n", DOUBTFUL)
    assert outcome.status == 0 and "--truth state   (" in outcome.err
    flags = next(line for line in outcome.err.splitlines() if "next time" in line).partition("add: ")[2]
    assert flags == "--truth state --score mine --score yours --positive sick"
    assert cli("build", "p.csv", "--json", *shlex.split(flags)).out == (tmp_path / "r.json").read_text("utf-8")


@pytest.mark.parametrize(
    "keys, flags", [("", []), ("\n", []), ("2\n2\n1\n", ["--no-input"]), ("2\n2\n1\n", ["--json"])]
)
def test_no_answer_is_taken_by_default(typing, tmp_path, keys, flags):
    assert typing(keys, DOUBTFUL, *flags).status == 2 and not (tmp_path / "r.json").exists()


LETTERS = {"y_true": words(IDS % 4, *"cCox"), "y_pred": words(IDS % 4, *"CCox")}
REGIONS = {"y": words(THREE, "EU", "NA", "SA"), "pred": words(GUESS, "EU", "NA", "SA")}
GAPS = np.where(IDS < 60, None, words(FLAG, "no", "yes"))
ANSWERED = {
    "c and C": (LETTERS, "--letter-case keep", 0.75),
    "c or C": (LETTERS, "--letter-case merge", 1),
    "NA is a class": (REGIONS, "--map", ACCURACY),
    "NA is none": (
        REGIONS,
        "--ignore, --positive EU, --missing drop",
        np.mean((THREE == GUESS)[(THREE != 1) & (GUESS != 1)]),
    ),
    "outliers": ({"y": Y, "prediction": 1 - 2 * FLAG}, "--map=-1=1", np.mean(Y == FLAG)),
    "numbers from 1": ({"y": THREE + 1, "pred": GUESS}, "--map 0=1 --map 1=2", ACCURACY),
    "one other word": (
        {"y": words(THREE, *PETS), "pred": words(GUESS, "cat", "dog", "vixen")},
        "--map vixen",
        ACCURACY,
    ),
    "numbers for words": ({"y": words(Y, "B", "M"), "pred": FLAG}, "--map 0=B, --positive M", np.mean(Y == FLAG)),
    "positions": (
        {"y": words(THREE, *PETS), "probs": [*map(str, SHARES.tolist())]},
        "--map 0=cat --map 1=dog",
        ACCURACY,
    ),
    "columns": (
        {"y": words(THREE, *PETS), **{f"p{n}": SHARES[:, n] for n in range(3)}},
        "--map 0=cat --map 1=dog",
        ACCURACY,
    ),
    "a feature called score": (
        {"y": Y, "age": AGE, "score": IDS % 50, "pred": FLAG},
        "--predicted pred",
        np.mean(Y == FLAG),
    ),
    "gaps left out": ({"y": Y, "pred": GAPS}, "--missing drop", np.mean((Y == FLAG)[60:])),
    "gaps as errors": ({"y": Y, "pred": GAPS}, "--missing wrong", np.sum((Y == FLAG)[60:]) / N),
}


@pytest.mark.parametrize("name", ANSWERED)
def test_an_answer_pasted_from_the_message_gives_the_right_accuracy(cli, name):
    columns, choices, expected = ANSWERED[name]
    first = build(cli, columns)
    (model,) = build(cli, columns, *following(first.err, choices)).json["models"]
    assert (first.status, accuracy(model)) == (2, pytest.approx(expected))


def test_a_probability_for_each_spelling_settles_case_and_na(load):
    for labels in ("cCo", ("EU", "NA", "SA")):
        read = load(csv({"y": words(THREE, *labels), **{f"p_{label}": SHARES[:, n] for n, label in enumerate(labels)}}))
        assert (sorted(read.classes), len(read.truth)) == (sorted(labels), N)
        assert np.mean(read.models[0].scores.argmax(axis=1) == read.truth) == pytest.approx(ACCURACY)


def test_spellings_that_were_merged_are_named(cli):
    said = build(cli, {"y": words(Y, "no", "yes"), "pred": words(FLAG, "no", "YES")}).err
    assert "“YES” and “yes”" in said


def test_a_renaming_leaves_a_model_alone_that_gives_the_classes(load):
    read = load(csv({"y": Y, "pred_a": FLAG, "pred_b": 1 - 2 * FLAG}), map={-1: 1, 1: 0})
    assert [model.scores.tolist() for model in read.models] == [FLAG.tolist()] * 2


@pytest.mark.parametrize("unscored, is_asked", [(9, False), (10, True)])
def test_gaps_are_asked_about_from_ten_cases_and_a_twentieth_of_a_class(cli, unscored, is_asked):
    scores = P.copy()
    scores[np.flatnonzero(Y)[:unscored]] = np.nan
    assert build(cli, {"y": Y, "score": scores}).status == (2 if is_asked else 0)
    assert build(cli, pd.concat([pd.DataFrame({"y": Y, "score": s}) for s in (scores, P[::-1])])).status == 0


def test_ids_that_only_the_labels_have_are_gaps(question):
    asked = question(csv({"id": IDS[:200], "score": P[:200]}), labels=csv({"id": IDS, "y": Y}), id="id")
    assert asked.option == "missing" and "a.csv" in str(asked) and "100 of the 300" in str(asked)


def test_an_id_that_repeats_is_the_cluster_unless_one_is_given(load):
    text = csv({"patient_id": IDS // 5, "ward": IDS // 10, "y": Y, "score": P})
    reads = [load(text, cluster=cluster) for cluster in (None, "patient_id", "ward", "none")]
    assert [read.design.cluster_count for read in reads] == [60, 60, 30, None]
    assert [bool(read.origin.repeated_ids) for read in reads] == [True, False, False, False]
    assert load(text, **reads[0].origin.as_read).origin.repeated_ids == reads[0].origin.repeated_ids


@pytest.mark.parametrize("rows, labels", [(N, ("north", "n < 5")), (99, ("Ana", "Luis", "north"))])
def test_small_groups_are_pooled_without_their_names_from_100_cases(load, rows, labels):
    names = ["Ana"] * 4 + ["Luis"] + ["north"] * (rows - 5)
    (group,) = load(csv({"y": Y[:rows], "score": P[:rows], "who": names}), group="who").groups
    assert group.labels == labels and np.count_nonzero(group.codes != labels.index("north")) == 5


# Advice under a report: the file, and the accuracies once it is pasted.
ADVISED = {
    "a reversed score": ({"y": Y, "score": Q}, [np.mean(Y == FLAG)]),
    "one of two": ({"y": Y, "score_a": P, "score_b": (1 - P**3)}, [np.mean(Y == FLAG), np.mean((P**3 > 0.5) == Y)]),
    "reversed labels": ({"y": Y, "pred": 1 - FLAG}, [np.mean(Y == FLAG)]),
    "renumbered labels": ({"y": THREE, "pred": (GUESS + 1) % 3}, [ACCURACY]),
    "renumbered columns": ({"y": THREE, **{f"p{(n + 1) % 3}": SHARES[:, n] for n in range(3)}}, [ACCURACY]),
    "thresholds of their own": (
        {"y": Y, "pred_a": P > 0.3, "prob_a": P, "pred_b": P**2 > 0.6, "prob_b": P**2},
        [np.mean((P > 0.3) == Y), np.mean((P**2 > 0.6) == Y)],
    ),
}


@pytest.mark.parametrize("name", ADVISED)
def test_advice_under_a_report_helps_when_it_is_pasted(cli, name):
    columns, expected = ADVISED[name]
    lines = [line for line in build(cli, columns).err.splitlines() if "add: --" in line or " is --at " in line]
    after = build(cli, columns, *(word for line in lines for word in shlex.split(line[line.index("--") :].rstrip("."))))
    assert [*map(accuracy, after.json["models"])] == pytest.approx(expected)
    assert "add: --" not in after.err and "--at" not in after.err


def test_a_wrong_renaming_is_corrected_as_a_whole(cli):
    columns, wrong = {"y": words(THREE, *PETS), "pred": GUESS}, ["--map", "0=dog", "--map", "1=cat", "--map", "2=fox"]
    line = next(line for line in build(cli, columns, *wrong).err.splitlines() if "change your --map" in line)
    (model,) = build(cli, columns, *shlex.split(line.partition("to: ")[2])).json["models"]
    assert accuracy(model) == pytest.approx(ACCURACY)


def test_no_advice_is_given_that_would_change_nothing_or_harm_another_model(cli):
    assert "--lower" not in build(cli, {"y": Y, "p0": P, "p1": Q}).err
    said = build(cli, {"y": THREE, "pred_a": GUESS, "pred_b": (GUESS + 1) % 3})
    assert "--map" not in said.err and "labels_permuted" in [found["code"] for found in said.json["findings"]]
