"""The reader's own words: their nouns, the English terms beside the Spanish, and their region's."""

import re
import tomllib

import pytest

from evalreport.findings.faults import CODES
from evalreport.language.catalog import catalog
from evalreport.resources import SAMPLES, TEMPLATES
from tests.cases import CHURN, html_text

SUBSCRIBERS = (SAMPLES / "subscribers.csv", "--feature", "all", "--group", "region", "--cost-fp", 1, "--cost-fn", 3)
LOANS = (SAMPLES / "credit.csv", "--truth", "default", "--score", "pd", "--grade", "grade", "--split", "sample")
NOUNS = {"en": ("loan/loans", "default/defaults"), "es": ("la póliza/las pólizas", "el impago/los impagos")}
OURS = {"en": r"\b(?:cases?|positives?)\b", "es": r"\b(?:casos?|positiv[oa]s?)\b"}
TERMS_OF_ART = (
    r"(?:false|actual|predicted) positive|positive predictive|"
    r"falsos positivos|positivo \((?:obs|pred)\.\)|predictivo positivo|too few cases|pocos casos"
)
FEMININE = r"(?:pólizas?|puntuaci(?:ón|ones))"
DISAGREEMENT = (
    rf"\b(?:el|del|al|los|un|unos|estos|esos|todos|mismos|pocos|tantos|ningún|último|solo) {FEMININE}"
    rf"|{FEMININE} (?:más )?(?!como|cuando|no\b|los?\b|solo|menos|bajo|dentro)(?-i:[a-z]\w+os?)\b"
)


def sentences(tag):
    return [
        text
        for pattern in catalog(tag).values()
        for text in ([pattern] if isinstance(pattern, str) else pattern.values())
    ]


@pytest.mark.parametrize("lang", NOUNS)
@pytest.mark.parametrize("source", [SUBSCRIBERS, (*LOANS, "--period", "quarter", "--at", "none")])
def test_a_review_speaks_in_the_readers_nouns(cli, tmp_path, lang, source):
    nouns = ("--case-name", NOUNS[lang][0], "--positive-name", NOUNS[lang][1])
    assert cli("build", *source, *nouns, "--lang", lang, "--sections", "all", "-o", "r.html").status == 0
    said = re.sub(TERMS_OF_ART, "", html_text(tmp_path / "r.html").partition("SHA-256")[0], flags=re.I)
    assert re.findall(rf".{{30}}{OURS[lang]}", said, re.I) == []
    assert re.findall(DISAGREEMENT, said, re.I) == []


def test_a_spanish_review_gives_each_english_term_once(cli, tmp_path):
    cli("build", CHURN, "--group", "region", "--lang", "es", "-o", "r.html")
    said = html_text(tmp_path / "r.html")
    terms = ("recall", "precision", "specificity", "accuracy", "threshold", "NPV", "FPR", "calibration plot")
    assert {term: len(re.findall(rf"\b{term}\)", said)) for term in terms} == dict.fromkeys(terms, 1)


def test_spain_has_its_own_words_and_they_agree():
    said = " | ".join(sentences("es-ES"))
    assert re.findall(r"puntaje|\bagregar|\bcostos?\b", said, re.I) == re.findall(DISAGREEMENT, said, re.I) == []
    assert catalog("es-ES")["method.strict"] == "Una puntuación igual al umbral cuenta como negativa."
    assert catalog("es-MX")["column.scale"] == "Puntaje" and "puntuaci" not in " ".join(sentences("es"))


def test_each_of_spains_words_replaces_something():
    words = tomllib.loads((TEMPLATES / "locales/es-ES.toml").read_text("utf-8"))["words"]
    said = " ".join(sentences("es")).lower()
    assert [word for word in words if word.lower() not in said] == []


def test_a_users_sentence_goes_over_the_regions_and_their_words_spare_placeholders(tmp_path):
    (tmp_path / "locales").mkdir()
    (tmp_path / "locales/es.toml").write_text('column.scale = "Mi puntaje"', "utf-8")
    (tmp_path / "locales/en.toml").write_text('[words]\nmodel = "{scorecard}"', "utf-8")
    assert catalog("es-ES", str(tmp_path))["column.scale"] == "Mi puntaje"
    english = catalog("en", str(tmp_path))
    assert english["noun.the_model"].format() == "the {scorecard}" and "{model}" in english["brief.beats_chance"]


def test_a_copy_of_all_the_built_in_files_changes_nothing(cli, tmp_path):
    cli("templates", "own")
    assert catalog("es-ES", str(tmp_path / "own")) == catalog("es-ES")


def test_a_forbidden_finding_is_worded_as_what_must_hold(cli, tmp_path):
    cli("build", *LOANS, "--at", "none", "--forbid", "grade_underestimated", "--lang", "es", "-o", "r.html")
    said = html_text(tmp_path / "r.html")
    assert "no cumple el requisito «Ningún grado subestima el riesgo»" in said and "Descartar" not in said
    assert [code for code in CODES if f"absence.{code}" not in catalog("es")] == []
