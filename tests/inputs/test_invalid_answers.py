"""Answers outside the classes are counted and never kept; classes in another order are found."""

from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, confusion_matrix, f1_score, matthews_corrcoef

import evalreport
from evalreport.measures.renumbering import best_order
from tests.inputs.test_messages import csv, words

RNG = np.random.default_rng(8)
PETS = ["cat", "dog", "fox"]


def answers(classes, size):
    truth = RNG.choice(classes, size)
    said = np.where(RNG.random(size) < 0.8, truth, RNG.choice(classes, size))
    is_invalid = RNG.random(size) < 0.4
    return truth, np.where(is_invalid, [f"Ask ZX{n} about it" for n in range(size)], said), is_invalid


@pytest.mark.parametrize("size", [200, 4000])
def test_no_valid_answer_is_one_column_and_macro_figures_are_over_the_true_classes(size):
    truth, said, is_invalid = answers(PETS, size)
    evaluation = evalreport.evaluate({"label": truth, "prediction": said})
    (model,), pooled = evaluation.models.values(), np.where(is_invalid, "none", said)
    assert list(evaluation.data.classes) == PETS
    assert model.confusion.tolist() == confusion_matrix(truth, pooled, labels=[*PETS, "none"])[:3].tolist()
    assert model.macro_f1.value == pytest.approx(f1_score(truth, said, labels=PETS, average="macro"))
    assert model.kappa.value == pytest.approx(cohen_kappa_score(truth, pooled))
    assert model.mcc.value == pytest.approx(matthews_corrcoef(truth, pooled))


@pytest.mark.parametrize(
    "classes, flags",
    [(PETS, []), (PETS, ["--positive", "cat"]), (["no", "yes"], []), (["yes"], []), ([f"c{n}" for n in range(15)], [])],
)
def test_only_the_terminal_quotes_a_models_free_text(cli, tmp_path, classes, flags):
    truth, said, is_invalid = answers(classes, 300)
    outputs = ["-o", "r.html", "-o", "r.md", "--export", "out", "--json"]
    outcome = cli("build", "p.csv", *outputs, *flags, files={"p.csv": csv({"label": truth, "prediction": said})})
    written = [path for path in tmp_path.rglob("*.*") if path.suffix in (".html", ".md", ".csv", ".svg")]
    assert [path.name for path in written if "Ask ZX" in path.read_text("utf-8")] == ["p.csv"]
    assert "Ask ZX" in outcome.err and "Ask ZX" not in outcome.out
    (found,) = (found for found in outcome.json["findings"] if found["code"] == "unknown_answers")
    assert f"{is_invalid.sum()} invalid answers" in found["message"]


def test_an_invalid_answer_is_no_right_no_when_one_class_stands_against_the_rest():
    truth, said = words(np.arange(30) % 3, *PETS), words(np.arange(30) % 3, "cat", "I cannot say", "dog")
    (model,) = evalreport.evaluate({"y": truth, "pred": said}, positive="cat").models.values()
    assert model.accuracy.value == pytest.approx(2 / 3)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_the_best_order_is_that_of_brute_force(size):
    for _ in range(10):
        confusion = RNG.integers(0, 30, (size, size)) + 90 * np.roll(np.eye(size), 1, axis=1)
        best = max(confusion[list(order)].trace() for order in permutations(range(size)))
        assert confusion[best_order(confusion, confusion.sum())].trace() == best


@pytest.mark.parametrize("cases", [12, 60, 1000])
@pytest.mark.parametrize("shares", [[0.5, 0.5], [0.9, 0.1], [0.8, 0.1, 0.1], [0.1] * 10])
def test_a_model_that_guesses_is_not_called_renumbered(cases, shares):
    cells = np.outer(shares, shares[::-1])
    drawn = (RNG.multinomial(cases, cells.ravel()).reshape(cells.shape) for _ in range(300))
    assert sum(best_order(confusion, cases) is not None for confusion in drawn) <= 3
