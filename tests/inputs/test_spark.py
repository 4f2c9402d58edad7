"""All of reading a Spark frame but its two queries, which polars answers here. `benchmarks/spark.py` runs those."""

import numpy as np
import polars as pl
import pytest

import evalreport
from evalreport import InputError, evaluate
from evalreport.inputs.objects import spark, spark_queries
from tests.schema import check_results

N = 600
RNG = np.random.default_rng(18)
RISK = RNG.beta(2, 4, N)
ROWS = pl.DataFrame(
    {
        "customer_id": range(N),
        "y": (RNG.random(N) < RISK).astype(int),
        "forest_score": RISK,
        "rule_score": RISK.round(1),
        "income": RNG.random(N) * 1e5,
        "region": RNG.choice(["north", "south"], N),
        "cases": RNG.integers(1, 4, N),
    }
)
NAMED = {"score": ["forest_score", "rule_score"]}
KINDS = {pl.Float64: "double", pl.Int64: "bigint", pl.String: "string", pl.List(pl.Float64): "vector"}


class DataFrame:
    __module__ = "pyspark.sql.dataframe"

    def __init__(self, rows=ROWS):
        self.rows, self.columns = rows, rows.columns
        self.dtypes = [(name, KINDS[kind]) for name, kind in rows.schema.items()]


@pytest.fixture(autouse=True)
def grouped_by(monkeypatch):
    seen = []

    def survey(frame, scores, texts):
        numbers = [frame.rows[n].list.first() if kind == "vector" else frame.rows[n] for n, kind in scores.items()]
        ranges = [one.quantile(0.75) - one.quantile(0.25) for one in numbers]
        return ranges, {name: [frame.rows[name].min(), frame.rows[name].max()] for name in texts}

    def count(frame, columns, rounded, decimals, most):
        seen.extend(columns)
        keys = [
            pl.col(name).list.eval(pl.element().round(decimals)) if kind == "vector" else pl.col(name).round(decimals)
            for name, kind in rounded.items()
        ]
        return frame.rows.with_columns(keys).group_by([*columns]).len().head(most).rows()

    monkeypatch.setattr(spark_queries, "survey", survey)
    monkeypatch.setattr(spark_queries, "count", count)
    return seen


@pytest.mark.parametrize("options", [{}, {"group": "Region"}, {"count": "cases"}, {"weight": "cases"}])
def test_the_counts_give_the_figures_of_the_rounded_rows(options):
    counted = evaluate(DataFrame(), **NAMED, **options)
    direct = evaluate(ROWS.with_columns(pl.col("forest_score").round(3)), **NAMED, **options)
    assert counted.metrics() == pytest.approx(direct.metrics()) and counted.data.n == direct.data.n
    assert [group.n for group in counted.models["rule_score"].groups] == [
        group.n for group in direct.models["rule_score"].groups
    ]


def test_only_the_columns_in_use_are_grouped_by(grouped_by):
    assert list(evaluate(DataFrame(ROWS.drop("rule_score"))).models) == ["forest_score"]
    assert grouped_by == ["y", "forest_score"]


def test_vectors_follow_the_numbers_that_mllib_gave_the_classes(grouped_by):
    risk = pl.col("forest_score").round(3)
    rows = ROWS.select(
        "y", indexedLabel=1.0 - pl.col("y"), probability=pl.concat_list(risk, 1 - risk), price_index="income"
    )
    (counted,), (direct,) = (evaluate(one).models.values() for one in (DataFrame(rows), ROWS.select("y", score=risk)))
    assert counted.auc.value == pytest.approx(direct.auc.value) and "price_index" not in grouped_by


def test_tiny_scores_keep_more_decimals():
    rare = ROWS.select("y", score=pl.col("forest_score") / 1000)
    counted = evaluate(DataFrame(rare))
    assert counted.data.score_decimals == 6
    assert counted.models["score"].auc.value == pytest.approx(evaluate(rare).models["score"].auc.value, abs=1e-3)


@pytest.mark.parametrize("lang, words", [("en", "to 3 decimals"), ("es", "a 3 decimales")])
def test_the_report_says_how_the_scores_were_rounded(tmp_path, lang, words):
    evaluation = evaluate(evalreport.load(DataFrame(), **NAMED))
    check_results(evaluation.to_dict())
    evalreport.report(evaluation, lang=lang, sections="summary,method").save(tmp_path / "r.html")
    assert evaluation.to_dict()["data"]["score_decimals"] == 3
    assert (tmp_path / "r.html").read_text("utf-8").count(words) == 2


def test_labels_alone_are_not_said_to_be_rounded():
    labels = ROWS.select(label="y", prediction=pl.col("forest_score").round())
    assert "score_decimals" not in evaluate(DataFrame(labels)).to_dict()["data"]


def test_the_report_verifies_against_the_counts(cli):
    evalreport.report(evaluate(DataFrame(), score="forest_score"), kind="summary").save("r.pdf")
    counts = ROWS.group_by("y", pl.col("forest_score").round(3)).len("cases")
    outcome = cli("verify", "r.pdf", "counts.csv", files={"counts.csv": counts.write_csv()})
    assert outcome.status == 0 and "not checked" not in outcome.err


@pytest.mark.parametrize(
    "rows, options, words",
    [
        (ROWS, {"cluster": "customer_id"}, "cluster= needs single rows"),
        (ROWS, {"id": "customer_id", "labels": ROWS}, "id= and labels= need single rows"),
        (ROWS, {"group": ROWS["region"]}, "Pass one Spark frame"),
        (ROWS, {"scores": RISK}, "Pass one Spark frame"),
        (ROWS, {**NAMED, "group": "regoin"}, "“region”"),
        (ROWS.rename({"y": "left"}), NAMED, "truth="),
        (ROWS.rename({"income": "credit_score"}), {}, "score="),
        (ROWS.with_columns(part=RNG.choice(["train", "test"], N)), NAMED, 'split="part"'),
        (ROWS.with_columns(cases=0.5), {"score": "rule_score", "count": "cases"}, "0.5"),
        (ROWS, {**NAMED, "weight": "income"}, "more than 550 combinations"),
    ],
)
def test_what_counts_cannot_give_is_refused_by_name(monkeypatch, rows, options, words):
    monkeypatch.setattr(spark, "MAX_COUNTS", 550 if "weight" in options else N)
    with pytest.raises(InputError, match=words):
        evaluate(DataFrame(rows), **options)
