import operator

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import evalreport
from evalreport.errors import InputError
from evalreport.language.catalog import catalog
from evalreport.measures.metrics import METRICS
from evalreport.settings.requirements import requirement
from tests.cases import CHURN, EIGHT, HOSTILE, LECTURE, pdf_text, simulated

SIGNS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}
PETS = "y,predicted\n" + "cat,cat\ndog,dog\nfox,fox\nfox,cat\n" * 5


def outcomes(*data, **options):
    return evalreport.evaluate(*data, **options)._results.requirements


@pytest.mark.parametrize(
    "text, parts",
    [
        ("auc>=0.8", (None, "auc", "value", "≥", 0.8)),
        (" Recall.LOW ≥ 0,7 ", (None, "recall", "low", "≥", 0.7)),
        ("fpr.high<5 %", (None, "fpr", "high", "<", 0.05)),
        ("rf: score:log-loss<=.5", ("rf: score", "log_loss", "value", "≤", 0.5)),
        ("depth>=3:a<b:mcc>-0.1", ("depth>=3:a<b", "mcc", "value", ">", -0.1)),
        ("sensibilidad>70%", (None, "recall", "value", ">", 0.7)),
    ],
)
def test_a_requirement_is_read_as_people_write_it(text, parts):
    read = requirement(text)
    assert (read.model, read.figure, read.end, read.sign, read.bound) == parts


@pytest.mark.parametrize(
    "text, english, spanish",
    [
        ("auc", "in quotes", "entre comillas"),
        ("auc=0.8", "one of >=", "un signo"),
        ("auc=>0.8", "one of >=", "un signo"),
        ("0.7<auc<0.9", "one figure", "una métrica"),
        ("auc>0.7 and recall>0.5", "one figure", "una métrica"),
        (":auc>0.7", "one figure", "una métrica"),
        ("__import__('os').getcwd()>0", "one figure", "una métrica"),
        ("auc>=high", "needs a number", "necesita un número"),
        ("auc>=nan", "needs a number", "necesita un número"),
        ("auc.se<0.1", "auc.low", "auc.low"),
        ("acu>=0.9", "Did you mean “auc”", "¿Será «auc»"),
        ("name>0", "no figure “name”", "la métrica «name»"),
        ("auc>=80", "80%", "80%"),
        ("ks.low>0.2", "no interval", "no tiene intervalo"),
        ("cost<3", "--cost-fp", "--cost-fp"),
        ("cost<1,000", "ambiguous", "ambiguo"),
        ("forest:auc>0.5", "no model", "ninguno de los modelos"),
    ],
)
@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_faulty_requirement_is_refused_with_its_fix(cli, text, english, spanish, lang):
    outcome = cli("build", LECTURE, "--require", text, "--json", "--lang", lang)
    assert outcome.status == 2 and "--require" in outcome.err
    assert (english if lang == "en" else spanish) in outcome.err


@given(st.integers(0, 1000), st.sampled_from(list(SIGNS)), st.integers(2, 9))
def test_the_result_and_the_printed_figure_agree_with_scikit_learn(seed, sign, digits):
    truth, scores = simulated(seed, 97, (1.5,))
    flagged = scores["m0"] > 0.5
    exact = {"auc": metrics.roc_auc_score(truth, scores["m0"]), "recall": metrics.recall_score(truth, flagged)}
    bounds = {name: round(value, digits) for name, value in exact.items()}
    checked = outcomes(truth, scores, require=[f"{name}{sign}{bound}" for name, bound in bounds.items()])
    for outcome, name in zip(checked, exact, strict=True):
        assert outcome.passed == SIGNS[sign](round(exact[name], 13), bounds[name])
        assert outcome.passed == SIGNS[sign](outcome.measured, bounds[name])
        assert outcome.measured == pytest.approx(exact[name], abs=0.00051)


def test_a_figure_equal_to_the_bound_meets_it_whatever_the_arithmetic():
    """F1 is 2·3 / (2·3 + 1 + 1), which comes out a hair under 0.75."""
    data = [1, 1, 1, 1, 0, 0], [0.9, 0.9, 0.9, 0.1, 0.9, 0.1]
    assert [o.passed for o in outcomes(*data, require=["f1>=0.75", "f1>0.75", "f1<0.75"])] == [True, False, False]


def test_an_undefined_figure_or_interval_fails_and_says_why():
    data = [1, 1, 0, 0], [0.4, 0.3, 0.2, 0.1]
    checked = outcomes(*data, require=["precision>=0", "precision<=1", "auc.low>0"])
    assert [(o.passed, o.reason) for o in checked] == [(False, "nothing_flagged")] * 2 + [(False, "no_variation")]
    assert outcomes([1, 0, 1], [7, 2, 1], require="brier<1")[0].reason == "not_probabilities"
    assert not outcomes([1, 1], [0.7, 0.2], require="ks>=0")[0].passed


def test_a_requirement_applies_to_each_model_unless_it_names_one():
    checked = outcomes(CHURN, require=["auc>=0.8", "Forest:auc>=0.9"])
    assert [(o.model, o.passed) for o in checked] == [
        *(("Boosting", True), ("Forest", True), ("Bayes", False)),
        ("Forest", False),
    ]


def test_the_first_page_names_the_other_models_that_fail(cli, tmp_path):
    for required, said in (("Forest:auc>=0.9", "Forest and Bayes do not meet"), ("auc>=0.5", "Bayes does not meet")):
        assert cli("build", CHURN, "--require", "auc>=0.8", "--require", required, "-o", "r.md").status == 1
        assert said in (tmp_path / "r.md").read_text("utf-8")


TUNED = {
    "youden": "balanced_accuracy>0.5",
    "recall:0.9": "recall.low>=0.7",
    "precision:0.8": "precision>=0.8",
    "specificity:0.9": "fpr<=0.1",
    "top:20%": "share_flagged<=20%",
    "f1": "f1>0.5",
    "cost": "cost<1",
}


@pytest.mark.parametrize("at, text", TUNED.items())
def test_a_figure_that_the_threshold_was_tuned_for_is_refused(at, text):
    costs = {"cost_fp": 1, "cost_fn": 3}
    with pytest.raises(InputError, match="--at"):
        outcomes(LECTURE, at=at, require=text, **costs)
    assert (
        len(outcomes(LECTURE, at=at, require="npv>0.5", **costs) + outcomes(LECTURE, at=0.5, require=text, **costs))
        == 2
    )


def test_a_threshold_tuned_on_validation_rows_leaves_the_requirement_a_test():
    truth, scores = simulated(2, 400, (1.5,))
    table = pd.DataFrame({"y": truth, "score": scores["m0"], "part": ["validation", "test"] * 200})
    evaluation = evalreport.evaluate(table, split="part", at="recall:0.8", require="recall>=0.8")
    test = table[1::2]
    recall = metrics.recall_score(test["y"], test["score"] > evaluation.models["score"].operating_point.threshold)
    assert evaluation.to_dict()["requirements"][0]["passed"] == (recall >= 0.8)


def test_precision_is_required_at_the_prevalence_in_production():
    """Recall is 1 and FPR 5/19, so at 1% of positives precision is 0.01 / (0.01 + 0.99 · 5/19)."""
    (outcome,) = outcomes(LECTURE, prevalence=0.01, require="precision>0.5")
    assert (outcome.passed, outcome.measured) == (False, 0.037)


def test_multiclass_models_have_their_own_figures(cli):
    result = cli("build", "p.csv", "--json", "--require", "accuracy>=75%", "--require", "auc>0", files={"p.csv": PETS})
    assert [entry["passed"] for entry in result.json["requirements"]] == [True, False]
    assert "macro_f1" in cli("build", "p.csv", "--json", "--require", "recall>0.5").err


def test_every_figure_that_can_be_required_has_a_name():
    assert len(METRICS) > 20 and [name for name in METRICS if f"column.{name}" not in catalog("en")] == []
    assert [name for name in METRICS if f"meaning.{name}" not in catalog("en")] == []


@pytest.mark.parametrize("lang, row", [("en", "AUC ≥ 0.68751 0.6875 Fail"), ("es", "AUC ≥ 0,68751 0,6875 No cumple")])
def test_a_failure_exits_with_1_and_the_documents_show_it_unrounded(cli, lang, row):
    data = {"p.csv": EIGHT}
    outcome = cli(
        "build", "p.csv", "--name", HOSTILE, "--require", f"{HOSTILE}:auc>=0.68751", "--lang", lang, files=data
    )
    assert outcome.status == 1 and row in pdf_text("report.pdf") and HOSTILE in pdf_text("report.pdf")
    assert cli("build", "p.csv", "--require", "auc>=0.6875", "--json").status == 0
