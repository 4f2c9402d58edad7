from pathlib import Path

import numpy as np
import pytest
from jinja2.exceptions import SecurityError

from evalreport.documents.templating.environment import environment
from evalreport.language.catalog import catalog
from evalreport.language.translator import Translator
from evalreport.resources import TEMPLATES
from evalreport.settings import Settings
from tests.cases import LECTURE, html_text


@pytest.fixture
def build(cli, tmp_path):
    """Builds `r.html` with some files in the folder of overrides."""

    def with_overrides(files, *flags):
        for name in files:
            (tmp_path / "own" / name).parent.mkdir(parents=True, exist_ok=True)
        options = ("--kind", "summary", "--date", "2026-03-31", "--templates", "own", "-o", "r.html", *flags)
        return cli("build", LECTURE, *options, files={f"own/{name}": text for name, text in files.items()})

    return with_overrides


def test_an_unchanged_copy_gives_the_same_document(cli, build, tmp_path):
    assert cli("templates", "own").status == 0
    assert (tmp_path / "own/base.html").read_bytes() == (TEMPLATES / "base.html").read_bytes()
    for lang in ("en", "es"):
        assert build({}, "--lang", lang).status == 0
        cli("build", LECTURE, "--kind", "summary", "--date", "2026-03-31", "--lang", lang, "-o", "usual.html")
        assert (tmp_path / "r.html").read_bytes() == (tmp_path / "usual.html").read_bytes()


def test_copying_again_restores_what_is_missing_and_keeps_every_edit(cli, tmp_path):
    cli("templates", "own")
    (tmp_path / "own/base.html").write_text("mine")
    (tmp_path / "own/review.html").unlink()
    assert "Copied 1 file" in cli("templates", "own").err
    assert (tmp_path / "own/base.html").read_text() == "mine" and (tmp_path / "own/review.html").exists()


def test_a_file_is_no_place_for_the_templates(cli):
    outcome = cli("templates", "taken", files={"taken": "text"})
    assert outcome.status == 2 and "taken" in outcome.err


def test_one_section_style_or_sentence_is_overridden_and_the_rest_inherited(build, tmp_path):
    files = {
        "sections/notes.html": '<p>{{ t("mine.line", count=data.n) }}</p>',
        "styles/text.css": '{% include "builtin/styles/text.css" %} h1 { color: tomato }',
        "locales/en.toml": 'document.title = "Model check"\nmine.line = "Seen: {count} {case.other}"',
    }
    assert build(files).status == 0
    text, source = html_text(tmp_path / "r.html"), (tmp_path / "r.html").read_text()
    assert "Model check" in text and "Seen: 30 cases" in text and "of alerts are right" in text
    assert "tomato" in source and "tabular-nums" in source


def test_a_compiled_template_keeps_neither_its_language_nor_its_old_text(build, tmp_path):
    for word, lang, shown in (("Cut", "en", "Cut 0.25"), ("Cut", "es", "Cut 0,25"), ("Corte", "es", "Corte 0,25")):
        build({"sections/notes.html": word + " {{ 0.25 | write }}"}, "--lang", lang)
        assert shown in html_text(tmp_path / "r.html")


def test_a_new_locale_file_adds_a_language_that_falls_back_to_english(build, tmp_path):
    french = '[document]\ntitle = "Évaluation"\n[terminal]\nwrote = "{file} est écrit"'
    assert "r.html est écrit" in build({"locales/fr.toml": french}, "--lang", "fr").err
    text = html_text(tmp_path / "r.html")
    assert "Évaluation 31 mars 2026" in text and "of alerts are right" in text
    assert "fr" in build({}, "--lang", "de").err


def test_a_translation_can_start_from_the_spanish_file(tmp_path):
    (tmp_path / "locales").mkdir()
    (tmp_path / "locales/pt.toml").write_bytes((TEMPLATES / "locales/es.toml").read_bytes())
    assert catalog("pt", str(tmp_path))["noun.articles"] == "el la"


def test_a_language_can_do_without_articles(build, tmp_path):
    russian = '[noun]\narticles = ""\nplural_articles = ""\ncase = "случай/случаи"'
    assert build({"locales/ru.toml": russian}, "--lang", "ru").status == 0
    assert "случаи" in html_text(tmp_path / "r.html")


def test_a_regional_file_goes_over_its_language_and_an_edit_is_seen_at_once(tmp_path):
    (tmp_path / "locales").mkdir()
    for word in ("Reporte", "Informe"):
        (tmp_path / "locales/es-MX.toml").write_text(f'document.title = "{word}"')
        assert catalog("es-MX", str(tmp_path)) == {**catalog("es"), "document.title": word}
    assert catalog("es", str(tmp_path)) == catalog("es")


@pytest.mark.parametrize(
    "line, cause",
    [
        ("{% if %}", "Expected an expression"),
        ("{{ nothing }}", "nothing"),
        ("{{ data.n | nofilter }}", "nofilter"),
        ("{{ 1 / 0 }}", "division"),
        ('{{ t("no.such") }}', "no.such"),
        ('{% include "sections/notes.html" %}', "recursion"),
        ('{% include "../secret.html" %}', "secret.html"),
        ('{% include "secret.txt" %}', "secret.txt"),
        ('{{ page.chart("pie", alt="") }}', "pie"),
        ('{{ page.chart("drawing", alt="") }}', "draw"),
        ('{{ page.chart("svg.io", alt="") }}', "svg.io"),
        ('{{ page.chart("roc", alt="") }}', "models"),
        ("{{ t.__globals__ }}", "only the report’s values"),
        ('<img src="secret.png">', "secret.png"),
        ('<link rel="stylesheet" href="secret.css">', "secret.css"),
        ('<a rel="attachment" href="secret.txt">a</a>', "secret.txt"),
        ('<p style="background: url(secret.png)">', "secret.png"),
        ('<style>@import "secret.css";</style>', "secret.css"),
        ('<meta http-equiv="refresh" content="0; secret.html">', "secret.html"),
    ],
)
def test_a_faulty_template_gets_its_file_and_line(build, tmp_path, line, cause):
    (tmp_path / "secret.html").write_text("private")
    outcome = build({"sections/notes.html": f"<p>fine</p>\n{line}\n", "secret.txt": "private"})
    assert outcome.status == 2 and "own/sections/notes.html:2: " in outcome.err and cause in outcome.err
    assert not (tmp_path / "r.html").exists()


@pytest.mark.parametrize(
    "line, cause",
    [
        ("title = Mine", "not valid TOML"),
        ("title = 3", "a text in quotes"),
        ('titel = "Mine"', "“document.title”"),
        ('title = "Mine {"', "bracket"),
        ('title = "{model}"', "{model}"),
        ('title.one = "Mine"', "document.title.other"),
        ('title.other = "Mine"', "no plural forms"),
    ],
)
def test_a_faulty_locale_gets_its_file_and_line(build, line, cause):
    outcome = build({"locales/en.toml": f'[document]\npage = "Sheet"\n{line}\n'})
    assert outcome.status == 2 and "own/locales/en.toml:3: " in outcome.err and cause in outcome.err


def test_a_placeholder_keeps_its_format(build):
    outcome = build({"locales/es.toml": 'terminal.wrote = "{file:percent}"'}, "--lang", "es")
    assert outcome.status == 2 and "Puede usar {file}." in outcome.err


@pytest.mark.parametrize("name", ["masthead.html", "locales/en.toml"])
def test_a_link_out_of_the_folder_is_refused(build, tmp_path, name):
    (tmp_path / "private").write_text('document.title = "private"')
    (tmp_path / "own/locales").mkdir(parents=True)
    (tmp_path / "own" / name).symlink_to(tmp_path / "private")
    outcome = build({})
    assert outcome.status == 2 and f"own/{name} is a link" in outcome.err


def test_a_missing_folder_is_refused(build):
    outcome = build({})
    assert outcome.status == 2 and "evalreport templates own" in outcome.err


@pytest.mark.parametrize(
    "expression",
    [
        "path.read_text()",
        "path['read_text']()",
        "([path] | map(attribute='parent') | first).name",
        "array.tofile(path)",
        "array[0].tofile(path)",
        "module.load",
        "'{0.parent}'.format(path)",
        "column('read_text').read(path)()",
        "column('x', of='__globals__.__name__').read(t)",
        "column('gi_frame').read([1] | map('int'))",
    ],
)
def test_a_template_reaches_no_file_through_its_values(tmp_path, expression):
    (path := Path(tmp_path, "private.txt")).write_text("private")
    template = environment(Translator(Settings())).from_string("{{ " + expression + " }}")
    with pytest.raises(SecurityError):
        template.render(path=path, array=np.zeros(2), module=np)
    assert path.read_text() == "private"


def test_a_template_exports_nothing_outside_the_folder(build, tmp_path):
    section = '{{ page.table("../loose", models, [column("auc")]).rows | length }}'
    assert build({"sections/notes.html": section}, "--export", "out").status == 0
    assert [path.parent.name for path in tmp_path.rglob("*loose.csv")] == ["out"]
