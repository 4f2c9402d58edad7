import re
from string import Formatter

import pytest

from evalreport.language.catalog import catalog
from evalreport.resources import TEMPLATES
from evalreport.settings import OPTIONS
from tests.language.spelling import speller

NOUNS = {"case", "positive"}  # always at hand, and used as each language's grammar needs


def placeholders(pattern):
    forms = [pattern] if isinstance(pattern, str) else pattern.values()
    names = {field.partition(".")[0] for form in forms for _, field, _, _ in Formatter().parse(form) if field}
    return names - NOUNS


def test_both_locales_have_the_same_keys_and_placeholders():
    english, spanish = catalog("en"), catalog("es")
    assert english.keys() == spanish.keys()
    assert [key for key in english if placeholders(english[key]) != placeholders(spanish[key])] == []


def test_every_error_that_the_source_raises_has_a_sentence():
    source = "".join(path.read_text("utf-8") for path in (TEMPLATES.parent / "evalreport").rglob("*.py"))
    keys = re.findall(r'(?:Input|Machine)Error\(\s*"([\w.]+)"', source)
    assert len(keys) > 20
    assert [key for key in keys if f"error.{key}" not in catalog("en")] == []


def test_every_key_is_used():
    source = TEMPLATES.parent / "evalreport"
    is_spelt = speller([*source.rglob("*.py"), *source.rglob("*.html"), *TEMPLATES.rglob("*.html")])
    assert [key for key in catalog("en") if not is_spelt(key)] == []


def test_a_key_is_used_only_where_every_piece_of_it_is_written(tmp_path):
    (source := tmp_path / "a.py").write_text(
        'key = "claim.leads"\nsay(f"error.{key}")\nInputError("no_rows")\n# "claim.lags"'
    )
    (template := tmp_path / "a.html").write_text('{{ t("rule." ~ ("top" if few else "cost")) }} claim.tied')
    used = ["claim.leads", "error.no_rows", "rule.top", "rule.cost"]
    dead = ["claim.lags", "claim.tied", "claim.leads_far", "error.no_columns", "rule.youden"]
    assert list(filter(speller([source, template]), used + dead)) == used


@pytest.mark.parametrize("name", OPTIONS)
def test_every_option_has_help(name):
    assert f"help.option.{name}" in catalog("en")


def test_spanish_questions_open_as_they_close():
    texts = [text for p in catalog("es").values() for text in ([p] if isinstance(p, str) else p.values())]
    assert [text for text in texts if re.search(r"[\w»}]\?(\s|$)", text) and "¿" not in text] == []
