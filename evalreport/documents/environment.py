"""Jinja2, set up so that users' text stays text."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from evalreport.documents.tables import Column
from evalreport.findings.statement import Statement
from evalreport.language.speaker import Speaker
from evalreport.resources import TEMPLATES


def environment(speaker: Speaker) -> Environment:
    def say(what: str | Statement, /, **values: object) -> Markup:
        return Markup(speaker.say_html(what, **values))

    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals.update(t=say, column=Column, lang=speaker.tag)
    jinja.filters.update(write=speaker.write, say=say)
    return jinja
