"""The text of each kind of document, so that a change of wording shows in a diff. `make snapshots` writes it anew."""

import html
import os
import re
from pathlib import Path

import pytest

from evalreport import __version__
from evalreport.outputs import rendition
from evalreport.teaching.course import course
from evalreport.teaching.pages import class_key, handout
from tests.pages.documents import composed, results

FOLDER = Path(__file__).parent / "snapshots"


def as_text(composition):
    """A line for each paragraph, heading, row or chart. A chart is its description and its words."""

    def words(request, drawing):
        labels = [label for label in re.findall(r">([^<>]+)</text>", drawing.svg) if re.search(r"[^\W\d]", label)]
        return f"<p>[{html.escape(request.alt)} {' | '.join(labels)}]</p>"

    body = " ".join(composition.filled(words).partition("<main>")[2].split())
    body = re.sub(r"</(p|h\d|li|tr|div|dd|a|figcaption)>", "\n", re.sub(r"</t[dh]>", " | ", body))
    lines = (" ".join(html.unescape(re.sub(r"<[^>]*>", "", line)).split()) for line in body.split("\n"))
    return "".join(f"{line}\n" for line in lines if line.strip(" |"))


KINDS = {
    **{
        name: lambda lang, name=name: as_text(composed(name, lang))
        for name in ("summary", "review", "multiclass-summary", "multiclass-review", "handout")
    },
    "answer-key": lambda lang: as_text(handout(course(results("handout", lang)), None, False, key=True)),
    "marking": lambda lang: as_text(class_key(course(results("handout", lang, variants=2)), False)),
    "markdown": lambda lang: rendition(results("review", lang)).md().decode(),
}


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("kind", KINDS)
def test_the_text_is_that_of_the_snapshot(kind, lang):
    text, snapshot = KINDS[kind](lang).replace(__version__, "VERSION"), FOLDER / f"{kind}-{lang}.txt"
    if os.environ.get("WRITE_SNAPSHOTS"):
        snapshot.write_text(text, "utf-8")
    assert text == snapshot.read_text("utf-8")
