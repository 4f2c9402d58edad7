import numpy as np
import pandas as pd
import pytest

import evalreport
from evalreport.resources import SAMPLES
from tests.cases import CHURN, LECTURE, html_text, pdf_pages, pdf_text, simulated

TRUTH, SCORES = simulated(1, 3000, (2, 1.5))
LABELS = {name: (scores > 0.5).astype(int) for name, scores in SCORES.items()}
NOUNS = {"case_name": "la paciente/las pacientes", "positive_name": "la paciente enferma/las pacientes enfermas"}


def page(tmp_path, evaluation, **options):
    return html_text(
        evalreport.report(evaluation, kind="summary", sections="summary", **options).save(tmp_path / "s.html")
    )


@pytest.mark.parametrize(
    "data, options, words",
    [
        ((TRUTH, SCORES), {}, ["m0 catches", "m0 beats m1 at ranking", "only the usual default"]),
        ((TRUTH, SCORES), {"margin": 0.2}, ["m0 is practically tied with m1"]),
        ((TRUTH, {"a": SCORES["m0"], "b": SCORES["m0"]}), {}, ["a and b give identical predictions"]),
        (simulated(1, 300, (1.6, 1.5)), {}, ["m0 is not clearly better or worse than m1", "would take about"]),
        (
            simulated(1, 20_000, [1.5], 0.01),
            {},
            ["By flagging 10", "1,000 cases", "takes the top tenth"],
        ),
        ((TRUTH, SCORES["m0"]), {}, ["the model catches 69%"]),
        ((TRUTH, np.roll(SCORES["m0"], 5)), {}, ["do not show that the model beats chance"]),
        ((TRUTH * 0, SCORES["m0"]), {}, ["only one class"]),
        ((pd.DataFrame({"y": TRUTH, **LABELS}),), {"predicted": ["m0", "m1"]}, ["m0 beats m1 on accuracy"]),
        ((TRUTH, SCORES), {"at": {"m0": 0.95, "m1": 0.4}}, ["m0 catches 16%", "m0 flags scores above 0.95"]),
    ],
)
def test_the_headline_fits_the_case(tmp_path, data, options, words):
    text = page(tmp_path, evalreport.evaluate(*data, **options))
    assert [word for word in words if word not in text] == []


def test_spanish_agrees_with_the_users_nouns(tmp_path):
    text = page(tmp_path, evalreport.evaluate(LECTURE), lang="es", **NOUNS)
    for words in ("de las pacientes enfermas", "entre ellas 11", "nuevas pacientes se parezcan a estas", "detectadas"):
        assert words in text


@pytest.mark.parametrize("order", [("m0", "m1"), ("m1", "m0")])
def test_changes_from_the_baseline_are_the_real_counts(tmp_path, order):
    evaluation = evalreport.evaluate(TRUTH, {name: SCORES[name] for name in order}, baseline="m1")
    new, old = (LABELS[name] @ TRUTH for name in ("m0", "m1"))
    assert f"+{new - old} caught {new} of the {TRUTH.sum()} positive cases, against {old}." in page(
        tmp_path, evaluation
    )


def test_costs_are_printed_per_thousand_cases(tmp_path):
    evaluation = evalreport.evaluate(TRUTH, SCORES, at=0.5, cost_fp=10, cost_fn=60)
    cost = np.where(TRUTH, 60 * (1 - LABELS["m0"]), 10 * LABELS["m0"]).mean() * 1000
    path = evalreport.report(evaluation, currency="USD", sections="summary,decisions").save(tmp_path / "r.pdf")
    saving = min(60 * TRUTH.mean(), 10 * (1 - TRUTH.mean())) * 1000 - cost
    assert f"m0 ${cost:,.0f} $" in pdf_text(path)
    assert f"${saving:,.0f} saved per 1,000 cases Compared with flagging all" in page(
        tmp_path, evaluation, currency="USD"
    )


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize(
    "arguments",
    [
        [LECTURE],
        [CHURN, "--baseline", "Bayes", "--cost-fp", 10, "--cost-fn", 80, "--paper", "letter"],
        [SAMPLES / "breast_cancer.csv", "--positive", "malignant"],
    ],
)
def test_the_samples_fit_one_page(cli, arguments, lang):
    assert cli("build", *arguments, "--kind", "summary", "--lang", lang).status == 0
    assert len(pdf_pages("report.pdf")) == 1


@pytest.mark.parametrize("lang", ["en", "es"])
def test_twelve_long_names_fit_two_pages(tmp_path, lang):
    truth, scores = simulated(1, 500, np.linspace(0.5, 2, 12))
    named = {f"Gradient boosted trees, deep, slow learning rate, every feature ({n})": s for n, s in scores.items()}
    evaluation = evalreport.evaluate(truth, named, baseline=next(iter(named)), cost_fp=1, cost_fn=5)
    assert len(pdf_pages(evalreport.report(evaluation, kind="summary", lang=lang).save(tmp_path / "s.pdf"))) <= 2


def test_twelve_models_are_set_closer_to_fit_one_page(tmp_path):
    truth, scores = simulated(1, 3000, np.linspace(1.8, 0.6, 12))
    named = {f"gradient_boosting_with_tuned_parameters_run_{name}": values for name, values in scores.items()}
    report = evalreport.report(evalreport.evaluate(truth, named), kind="summary", lang="es")
    assert len(pdf_pages(report.save(tmp_path / "s.pdf"))) == 1
