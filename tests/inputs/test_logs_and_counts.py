"""Columns that stand beside the predictions, and could be taken for them or lost in silence."""

import numpy as np
import pytest

from tests.inputs.test_messages import COIN, FLAG, IDS, NOISE, SURE, P, Y, csv, following, words

THREE = IDS % 3
GUESS = np.where(NOISE < 0.8, THREE, (THREE + 1) % 3)
PETS = ("cat", "dog", "fox")


def accuracy(results):
    (model,) = results["models"]
    return model.get("operating_point", model)["accuracy"]["value"]


@pytest.mark.parametrize(
    "truth, said, name",
    [
        (Y, FLAG, "output"),
        (Y, FLAG, "prediction"),
        (words(Y, "no", "yes"), words(FLAG, "no", "yes"), "answer"),
        (words(THREE, *PETS), words(GUESS, *PETS), "completion"),
        (THREE, GUESS, "output"),
    ],
)
def test_a_score_that_marks_the_answers_is_no_prediction(cli, truth, said, name):
    text = csv({"target": truth, name: said, "score": (truth == said).astype(float)})
    assert accuracy(cli("build", "p.csv", "--json", files={"p.csv": text}).json) == pytest.approx(
        np.mean(truth == said)
    )


@pytest.mark.parametrize("other", [{"right": (Y == FLAG).astype(int)}, {"output": COIN}])
def test_flags_called_score_are_otherwise_the_prediction(load, other):
    (model,) = load(csv({"target": Y, **other, "score": FLAG})).models
    assert model.scores.tolist() == FLAG.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "actual,predicted,count\n0,0,50\n0,1,10\n1,0,15\n1,1,25\n",
        '"","Prediction","Reference","Freq"\n"1","No","No",50\n"2","Yes","No",10\n"3","No","Yes",15\n"4","Yes","Yes",25\n',
    ],
)
def test_a_table_of_counts_is_not_read_as_four_cases(cli, text):
    first = cli("build", "p.csv", "--json", files={"p.csv": text})
    results = cli("build", "p.csv", "--json", *following(first.err, "--count")).json
    assert (first.status, results["data"]["n"], accuracy(results)) == (2, 100, 0.75)


def test_a_feature_called_count_needs_no_message(load):
    assert len(load(csv({"y": Y, "pred": FLAG, "count": IDS % 7})).truth) == 60


@pytest.mark.parametrize("scores", [{"y_prob": P}, {"p0": (1 - P).round(3), "p1": P}])
def test_the_threshold_of_the_files_own_decisions_is_offered(load, scores):
    def offered(threshold):
        notes = load(csv({"y": Y, "y_pred": (threshold < P).astype(int), **scores})).origin.notes
        return [float(note.values["command"].split()[1]) for note in notes if note.code == "own_threshold"]

    (threshold,) = offered(0.3)
    assert (threshold < P).tolist() == (P > 0.3).tolist()
    assert offered(0.5) == []


def test_probabilities_that_name_no_class_are_known_by_the_models_labels(load):
    shares = {f"prob_{n}": np.where(n == (GUESS + 1) % 3, 0.8, 0.1) for n in range(3)}
    (model,) = load(csv({"y": words(THREE, *PETS), "pred": words(GUESS, *PETS), **shares})).models
    assert model.scores.argmax(axis=1).tolist() == GUESS.tolist()


def test_named_probabilities_stand_in_for_a_vector(load):
    shares = {pet: np.where(n == GUESS, 0.8, 0.1) for n, pet in enumerate(PETS)}
    (model,) = load(csv({"y": words(THREE, *PETS), "scores": "[0.8, 0.1, 0.1]", **shares})).models
    assert model.scores.argmax(axis=1).tolist() == GUESS.tolist()


@pytest.mark.parametrize(
    "columns, advice",
    [
        ({"file": IDS + 7, "gt": Y, "label": FLAG, "sure": SURE}, "--predicted label --confidence sure"),
        ({"y": THREE, "pred_label": words(GUESS, *PETS), "pred_score": SURE}, "--map cat=0 --map dog=1 --map fox=2"),
        ({"y": THREE, "top": GUESS, "top_prob": NOISE, "next_prob": P}, "--predicted top "),
        ({**{f"is_{n}": (n == THREE).astype(int) for n in range(3)}, "pred": GUESS}, "Write it in one column"),
    ],
)
def test_the_message_offers_the_reading_that_is_right(refusal, columns, advice):
    assert advice in refusal(csv(columns))
