import pytest

from evalreport.findings.statement import statement
from evalreport.language.translator import Translator
from evalreport.settings import Settings


@pytest.mark.parametrize(
    "lang, value, form, written",
    [
        ("en", 0.83, "figure", "0.83"),
        ("es", 0.83, "figure", "0,83"),
        ("es-MX", 0.83, "figure", "0.83"),
        ("es", 0.83, "percent", "83\N{NO-BREAK SPACE}%"),
        ("en", 0.9996, "figure", "0.9996"),
        ("en", 0.9996, "percent", "99.96%"),
        ("en", 0.125, "figure", "0.13"),
        ("en", -1e-17, "figure", "0.00"),
        ("en", 0.0004, "p", "<\N{NO-BREAK SPACE}0.001"),
        ("es", 0.12345, "threshold", "0,12345"),
        ("en", 1234567, "", "1,234,567"),
        ("es", 1500, "", "1500"),
        ("en", float("nan"), "figure", "—"),
        ("es", ["Bosque", "Ingenuo"], "list", "Bosque e Ingenuo"),
        ("en", list("abcde"), "some", "a, b, and 3 more"),
    ],
)
def test_values_are_written_as_the_locale_does(lang, value, form, written):
    assert Translator(Settings(lang=lang)).write(value, form) == written


def test_values_stay_text_in_html():
    assert "&lt;b&gt;**x**" in Translator(Settings()).translate_html("terminal.wrote", file="<b>**x**")


def test_a_sole_model_is_the_model_with_a_capital_where_it_opens_a_sentence():
    translator = Translator(Settings(lang="es"), sole_model="score")
    assert translator.translate("brief.beats_chance", model="score") == "El modelo supera al azar."
    assert ", el modelo " in translator.translate("claim.flags_nothing", model="score")


def test_a_phrase_within_a_sentence_gets_no_capital():
    found, alarms = statement("count.further_positives", count=75), statement("count.false_alarms", count=2)
    said = Translator(Settings(lang="es")).translate(
        "claim.trades", model="m", start=0.3, end=0.2, found=found, alarms=alarms
    )
    assert "detecta otros 75 casos positivos" in said
