import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score

import evalreport
from evalreport.outputs import rendition
from tests.cases import EIGHT, SAMPLES, codes, html_text, pdf_pages, simulated

OF_THRESHOLDS = {
    "en": r"alert|flag|threshold|alarm|operating point|caught|catch",
    "es": r"alerta|\bmarca|umbral|alarma|punto de operación",
}
EVERYTHING = "--at none --group region --period month --split part --fold fold --grade rating --baseline m1"


@pytest.fixture(scope="module")
def table():
    (truth, scores), rng = simulated(0, 1500, prevalence=0.08, decimals=3), np.random.default_rng(0)
    levels = {
        "region": ["north", "south"],
        "month": ["2026-01", "2026-02"],
        "part": ["train", "test"],
        "fold": ["one", "two"],
    }
    columns = {name: rng.choice(labels, 1500) for name, labels in levels.items()}
    return pd.DataFrame({"y": truth, **scores, **columns, "rating": np.where(scores["m0"] > 0.1, "B", "A")})


def graded(*grades, **options):
    """Each grade is its probability, its cases and its events."""
    rows = [
        (label, p, y, events if y else n - events)
        for label, (p, n, events) in zip("ABCDE", grades, strict=False)
        for y in (0, 1)
    ]
    frame = pd.DataFrame(rows, columns=["rating", "p", "y", "n"])
    return evalreport.evaluate(frame, score="p", count="n", grade="rating", at="none", **options)


def words(evaluation, *sections):
    markup = rendition(evalreport.report(evaluation, sections=sections)._results).composition.markup
    return " ".join(re.sub(r"<[^>]*>", " ", markup.partition("<main>")[2]).split())


@pytest.mark.parametrize("lang", OF_THRESHOLDS)
def test_nothing_speaks_of_a_threshold(cli, tmp_path, table, lang):
    options = [*EVERYTHING.split(), "--lang", lang, "-o", "r.html", "-o", "r.md", "--json"]
    outcome = cli("build", "p.csv", *options, files={"p.csv": table.to_csv(index=False)})
    said = " ".join([outcome.err, html_text(tmp_path / "r.html"), (tmp_path / "r.md").read_text()])
    assert re.findall(rf".{{20}}(?:{OF_THRESHOLDS[lang]})", said, re.I) == []
    assert [(model["operating_point"], model["groups"][0]["operating_point"]) for model in outcome.json["models"]] == [
        (None, None)
    ] * 2


def test_the_figures_are_those_of_the_same_model_with_a_threshold(table):
    risks, usual = (evalreport.evaluate(table, score=["m0", "m1"], split="part", at=at) for at in ("none", 0.5))
    assert risks.metrics().items() <= usual.metrics().items() and "m0.ici" in risks.metrics()
    assert risks.models["m0"].recall.reason == "no_threshold" and "accuracy_misleads" not in codes(risks)


@pytest.mark.parametrize(
    "options",
    [
        "--beta 3",
        "--inclusive",
        "--cost-fp 1",
        "--require recall>=0.5",
        "--forbid accuracy_misleads",
        "--kind handout",
        "--at 0.5",
    ],
)
def test_what_needs_a_threshold_is_refused(cli, options):
    outcome = cli("build", "p.csv", "--at", "none", *options.split(), "-o", "r.html", files={"p.csv": EIGHT})
    assert outcome.status == 2 and options.split()[0] in outcome.err


def test_the_first_page_is_one_page_and_verifies(cli, tmp_path, table):
    options = [
        "--at",
        "none",
        "--split",
        "part",
        "--require",
        "auc>=0.99",
        "--require",
        "slope>=0.1",
        "--kind",
        "summary",
    ]
    assert (
        cli(
            "build", "p.csv", *options, "--lang", "es", files={"p.csv": table[["y", "m0", "part"]].to_csv(index=False)}
        ).status
        == 1
    )
    (page,) = pdf_pages(tmp_path / "report.pdf")
    assert "no cumple el requisito «AUC ≥ 0,99»" in page and cli("verify", "report.pdf", "p.csv").status == 0


def test_a_failing_grade_keeps_every_heading_from_reassuring():
    evaluation = graded((0.01, 20_000, 300), (0.1, 20_000, 1950), (0.4, 20_000, 7950))
    text = words(evaluation, "summary", "calibration", "grades")
    assert codes(evaluation) == {"grade_underestimated"} and "close to what happened" not in text
    assert "No Holds in every grade" in text and text.count("underestimates the risk in grade “A”") == 3


@pytest.mark.parametrize(
    ("events", "status", "heading"),
    [
        (40, "clear", "No grade underestimates"),
        (52, "clear", "is borderline"),
        (70, "found", "in grade “B”"),
    ],
)
def test_a_grade_that_barely_fails_is_shown_without_a_warning(events, status, heading):
    evaluation = graded((0.01, 1000, 10), (0.04, 1000, events), (0.2, 1000, 200))
    assert [check.status for check in evaluation.checks if check.code == "grade_underestimated"] == [status]
    assert heading in words(evaluation, "grades")


def test_the_finding_names_only_the_grades_that_fail_beyond_chance():
    text = words(graded((0.01, 1000, 10), (0.04, 1000, 52), (0.2, 1000, 300)), "grades")
    assert "underestimates the risk in grade “C”" in text and "“B” and “C”" not in text and "is borderline" in text


def test_a_safe_grade_passes_with_no_event_and_raises_no_warning_with_one():
    assert "No grade underestimates" in words(graded((0.0, 50, 0), (0.0001, 10, 0), (0.2, 1000, 200)), "grades")
    assert "grade_underestimated" not in codes(graded((0.0005, 50, 1), (0.2, 1000, 200)))


def test_rates_out_of_order_are_noted():
    assert "“A” has a clearly higher rate than “B”" in words(
        graded((0.05, 2000, 100), (0.1, 2000, 20), (0.3, 500, 150)), "grades"
    )
    assert "Out of order" not in words(graded((0.05, 2000, 100), (0.1, 2000, 200)), "grades")


def test_a_portfolio_without_events_is_still_back_tested():
    assert "cannot rule out an underestimated grade" in words(
        graded((0.001, 300, 0), (0.01, 100, 0)), "summary", "grades", "decisions"
    )


@pytest.mark.parametrize(("events", "is_said"), [(49, True), (50, False)])
def test_under_a_hundred_events_the_calibration_says_that_it_cannot_show_much(events, is_said):
    assert ("cannot be judged closely" in words(graded((0.05, 1000, 50), (0.1, 500, events)), "calibration")) == is_said


def test_grades_need_probabilities_at_their_own_prevalence(table):
    with pytest.raises(evalreport.InputError, match="--weight"):
        graded((0.05, 100, 5), (0.1, 100, 10), prevalence=0.01)
    with pytest.raises(evalreport.InputError, match="probabilities"):
        evalreport.evaluate(table.assign(m0=table["m0"] * 900), score="m0", split="part", grade="rating")


def test_the_charts_numbers_are_exported(table):
    evaluation = evalreport.evaluate(table, score="m0", split="part", grade="rating", at="none")
    model = evaluation.models["m0"]
    assert evaluation.to_pandas("calibration_curve")["observed_high"].tolist() == model.calibration.curve.high.tolist()
    assert evaluation.to_pandas("reliability")["predicted"].tolist() == [
        part.predicted for part in model.calibration.bins
    ]
    assert evaluation.to_pandas("net_benefit")["net_benefit"].tolist() == model.plot_data.net_benefit.model.tolist()
    assert evaluation.to_pandas("grades")["jeffreys_p"].tolist() == [grade.jeffreys_p for grade in model.grades]
    assert evaluation.to_pandas("distributions")["positives"].sum() == pytest.approx(1)


def test_the_search_and_the_worst_cases_need_no_threshold():
    rng = np.random.default_rng(0)
    risk, plan = rng.uniform(0.05, 0.4, 3000), rng.choice(["a", "b", "c", "d", "e"], 3000)
    truth = (rng.random(3000) < np.where(plan == "c", risk + 0.3, risk)).astype(int)
    frame = pd.DataFrame({"y": truth, "new": risk, "old": risk / 2, "plan": plan})
    evaluation = evalreport.evaluate(
        frame, score=["new", "old"], at="none", feature="plan", group="plan", baseline="old"
    )
    model = evaluation.to_dict()["models"][0]
    assert model["segments"][0]["conditions"] == [{"column": "plan", "op": "=", "value": "c"}]
    assert model["disparities"] == [] and "regressions" not in model
    worst = evaluation.to_pandas("errors").query("model == 'new'")
    assert worst["score"].iloc[[0, 50]].tolist() == pytest.approx([risk[truth == 1].min(), risk[truth == 0].max()])
    assert worst["predicted"].isna().all()


@pytest.mark.parametrize("inclusive", [False, True])
def test_listed_thresholds_get_sensitivity_and_specificity_and_no_operating_point(cli, tmp_path, table, inclusive):
    options = ["--at", "none", "--thresholds", "0.05,0.1,0.3", *(["--inclusive"] if inclusive else [])]
    files = {"p.csv": table[["y", "m0", "m1"]].round(2).to_csv(index=False)}
    model = cli("build", "p.csv", *options, "--json", "-o", "r.html", files=files).json["models"][0]
    said, scores = html_text(tmp_path / "r.html"), table["m0"].round(2)
    assert model["operating_point"] is None and [one["threshold"] for one in model["thresholds"]] == [0.05, 0.1, 0.3]
    for point in model["thresholds"]:
        flagged = scores >= point["threshold"] if inclusive else scores > point["threshold"]
        assert point["recall"]["value"] == pytest.approx(recall_score(table["y"], flagged))
        assert point["specificity"]["value"] == pytest.approx(recall_score(table["y"], flagged, pos_label=0))
        assert f"{point['tp']} {point['fn']} {point['fp']:,} {point['tn']:,}" in said
    assert "Sensitivity Specificity" in said and "operating point" not in said and "above the axis" in said


@pytest.mark.parametrize("listed", [(0.05, 0.125, 0.3), (0.001, 0.004), (0, 1)])
def test_listed_thresholds_set_the_range_of_the_decision_curve(table, listed):
    evaluation = evalreport.evaluate(table[["y", "m0"]], at="none", thresholds=listed)
    risks = evaluation.to_pandas("net_benefit")["risk"].tolist()
    assert (risks[0], risks[-1]) == (listed[0], min(listed[-1], 0.99)) and 20 <= len(risks) <= 203
    assert set(listed) - {1} <= set(risks)


@pytest.mark.parametrize("is_reversed", [False, True])
def test_the_decision_curve_acts_on_a_risk_equal_to_the_threshold(is_reversed):
    rng = np.random.default_rng(0)
    risk = rng.choice([0.1, 0.2, 0.35, 0.7], 400)
    truth = rng.random(400) < risk
    frame = pd.DataFrame({"y": truth.astype(int), "score": (1 - risk).round(2) if is_reversed else risk})
    curve = evalreport.evaluate(frame, lower_is_positive=is_reversed).to_pandas("net_benefit").set_index("risk")
    by_hand = [np.mean((risk >= at) * np.where(truth, 1, -at / (1 - at))) for at in curve.index]
    assert curve["net_benefit"].tolist() == pytest.approx(by_hand)
    assert curve.loc[0.1, "net_benefit"] == pytest.approx(curve.loc[0.1, "everybody"])


def test_a_fall_from_training_of_doubtful_size_is_given_in_figures(cli, tmp_path):
    flags = ("--truth", "default", "--score", "pd", "--split", "sample", "--at", "none")
    cli("build", SAMPLES / "credit.csv", *flags, "-o", "r.md")
    assert "The model falls from 0.802 in training to 0.755 in the test (AUC)." in (tmp_path / "r.md").read_text()


@pytest.mark.parametrize("events, is_told", [(1000, False), (1150, True)])
def test_a_shift_too_small_for_a_finding_has_its_remedy(events, is_told):
    evaluation = graded((0.05, 20_000, events), (0.2, 5000, events))
    assert "miscalibrated" not in codes(evaluation)
    assert ("What to do. Recalibrate" in words(evaluation, "calibration")) == is_told
