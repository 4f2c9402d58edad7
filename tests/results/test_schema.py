import json

import numpy as np
import pandas as pd
import pytest
from jsonschema import Draft202012Validator, ValidationError

import evalreport
from tests.cases import CHURN, LECTURE, simulated
from tests.schema import PUBLISHED, check_results

SLICES = {"group": "region", "period": "month", "split": "part", "fold": "fold"}


def with_factors(columns):
    rng = np.random.default_rng(0)
    levels = {"region": ["n", "s", ""], "month": ["2026-01", "2026-02"], "part": ["train", "test"], "fold": ["1", "2"]}
    factors = {name: rng.choice(labels, 300) for name, labels in levels.items()}
    return pd.DataFrame(columns | factors | {"w": rng.integers(1, 5, 300), "family": rng.integers(0, 40, 300)})


def binary():
    truth, scores = simulated(1)
    return with_factors({"y": truth, "score_a": scores["m0"], "score_b": scores["m1"]})


def multiclass():
    probabilities = np.random.default_rng(1).dirichlet([1] * 4, (2, 300))
    pets = ["cat", "dog", "fox", "owl"]
    columns = {f"{model}_{pet}": probabilities[m, :, p] for m, model in enumerate("ab") for p, pet in enumerate(pets)}
    return with_factors({"y": pets * 75, **columns})


EVALUATIONS = {
    "a file": lambda: evalreport.evaluate(CHURN, require="auc>0.8", baseline="Bayes"),
    "everything": lambda: evalreport.evaluate(binary(), cost_fp=1, cost_fn=4, prevalence=0.05, **SLICES),
    "weights and clusters": lambda: evalreport.evaluate(binary(), weight="w", cluster="family", **SLICES),
    "one class": lambda: evalreport.evaluate([1, 1], {"a": [0.2, 0.7], "b": [3, 4]}),
    "separation": lambda: evalreport.evaluate([0, 0, 1, 1], [0, 0.2, 0.7, 1]),
    "labels": lambda: evalreport.evaluate(pd.DataFrame({"y": [0, 1, 1], "guess": [0, 1, 0]}), predicted="guess"),
    "classes": lambda: evalreport.evaluate(multiclass(), require="kappa>0", **SLICES),
    "weighted classes": lambda: evalreport.evaluate(multiclass(), weight="w", cluster="family", **SLICES),
    "labels of classes": lambda: evalreport.evaluate(pd.DataFrame({"y": list("abccc"), "predicted": list("abadc")})),
}


def test_the_schema_is_one():
    Draft202012Validator.check_schema(json.loads(PUBLISHED))


@pytest.mark.parametrize("name", EVALUATIONS)
def test_results_follow_the_schema(name):
    check_results(json.loads(json.dumps(EVALUATIONS[name]().to_dict(), allow_nan=False)))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda model: model.pop("gini"),
        lambda model: model.update(undocumented=1),
        lambda model: model["auc"].update(value=None),
        lambda model: model["operating_point"].update(tp="11"),
    ],
)
def test_the_schema_refuses_faulty_results(spoil):
    results = evalreport.evaluate(LECTURE).to_dict()
    spoil(results["models"][0])
    with pytest.raises(ValidationError):
        check_results(results)
