import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

import evalreport
from tests.cases import CHURN, HOSTILE, simulated

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def rows(page):
    found = re.findall(r"<tr>(.*?)</tr>", page.replace("<!-- -->", ""), re.S)
    return [[unescape(cell) for cell in re.findall(r"<t[dh][^>]*>(.*?)</t[dh]>", row)] for row in found]


def test_the_comment_has_the_verdict_the_requirements_and_the_jsons_figures(cli, tmp_path):
    outcome = cli("build", CHURN, "--require", "auc>=0.8", "-o", "r.md", "--json")
    page = GITHUB.render((tmp_path / "r.md").read_text("utf-8"))
    assert outcome.status == 1 and outcome.json["verdict"]["message"] in unescape(re.sub("</?strong>", "", page))
    assert ["AUC\xa0≥\xa00.8", "Bayes", "0.798", "❌ Fail"] in rows(page)
    for model in outcome.json["models"]:
        auc = "{value:.3f} ({low:.3f}–{high:.3f})".format(**model["auc"])
        assert [model["name"], auc] in [row[:2] for row in rows(page)]


@pytest.mark.parametrize(
    "name", [HOSTILE, "a|b\\", "[x](y) ![z](w)", "`a` **b** ~~c~~", "1. one", "- two", "# 3", "@team", "&amp; :smile:"]
)
def test_a_models_name_stays_text(tmp_path, name):
    truth, scores = simulated(1, 60, (0, 2))
    evaluation = evalreport.evaluate(truth, {name: scores["m0"], "b": scores["m1"]}, require="auc>0.99")
    written = evalreport.report(evaluation).save(tmp_path / "r.md").read_text("utf-8")
    page = GITHUB.render(written)
    assert name in [row[0] for row in rows(page)] and name in [row[1] for row in rows(page)]
    assert f"The other models meet the requirements. {name} does not meet" in unescape(page).replace("<!-- -->", "")
    assert not re.search(r"<(a|img|b|em|code|s|ol|h1)\b", page) and not re.search(r"@\w|(?<!\\)\$|(?<!\\):\w", written)


def test_more_than_two_classes_get_their_own_columns(cli, tmp_path):
    data = {"p.csv": "y,predicted\n" + "cat,cat\ndog,dog\nfox,fox\nfox,cat\n" * 5}
    assert cli("build", "p.csv", "-o", "r.md", "--lang", "es", files=data).status == 0
    heading, figures = rows(GITHUB.render((tmp_path / "r.md").read_text("utf-8")))
    assert heading[1] == "Exactitud" and figures[1].startswith("0,75 (")
