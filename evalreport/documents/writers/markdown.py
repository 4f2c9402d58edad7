"""The first page and the key tables as Markdown, for a comment on a pull request or a model card."""

import re
from collections.abc import Iterable, Iterator, Sequence

from evalreport.documents.content.first_page import first_page
from evalreport.documents.content.overview import overview
from evalreport.documents.content.since import since
from evalreport.documents.content.slices import slice_tables
from evalreport.documents.tables import Column, Table, printed, table
from evalreport.documents.theme.notes import read_notes
from evalreport.findings.gates.outcome import Outcome
from evalreport.language.translator import Translator
from evalreport.results.run import Results
from evalreport.version import __version__

# Markup, and what GitHub would turn into mathematics, a link, an emoji or a list.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=[\w/+-])|(?<=www)\.|^[-+=]", re.IGNORECASE)
# Code, which stays as it is; what would embed HTML or load an image; and a heading's marks.
_IN_NOTES = re.compile(
    r"(^```[^`\n]*\n.*?^```$|\\.|(?<!`)`[^`\n<]+`(?!`))|(<(?!https?://)|(?<=!)\[)|^#{1,3}(?= )", re.M | re.S
)
_CHANGE_COLUMNS = {"model": "model", "figure": "text", "then": "", "now": "", "change": "", "p": "p"}
_SIGNS = {"found": "❌ ", "untested": "❔ ", "clear": "✅ "}


def to_markdown(results: Results) -> str:
    return "\n\n".join(_blocks(results, results.translator())) + "\n"


def _blocks(results: Results, translator: Translator) -> Iterator[str]:
    t, said, settings, page = translator.translate, translator.translate_all, results.settings, first_page(results)
    yield "## " + _text(settings.title or t("document.title"))
    lead = [*page.lead, *filter(None, [results.decision.difference if results.decision else None])]
    yield f"**{_text(t(page.headline))}** {_text(said(lead))}".strip()
    if page.checklist:
        yield "### " + _text(t("checklist.heading"))
        yield "\n".join(
            f"- {_SIGNS[r.status]}**{_text(t(r.mark))}** · {_text(t(r.topic))}. {_text(said(r.line))}"
            for r in page.checklist
        )
    if results.requirements:
        yield "### " + _text(t("requirements.topic"))
        yield _requirements(results, translator)
    yield "### " + _text(t("markdown.models"))
    yield from _figures(overview(results), translator)
    yield _text(f"{t('markdown.caption', level=settings.level)} {said(page.terms)}")
    if changed := since(results):
        yield "### " + _text(t("previous.topic"))
        yield from _figures(
            table("changes", changed.rows, [Column(*one) for one in _CHANGE_COLUMNS.items()]), translator
        )
        yield from filter(None, [_text(said([*changed.differences, *changed.findings]))])
    for groups in slice_tables(results, "groups"):
        yield "### " + _text(t("markdown.groups", column=groups.column))
        yield from _figures(table("groups", groups.rows, groups.columns), translator)
    yield _text(f"{said(page.basis)} {t('markdown.made', version=__version__)}")
    if settings.notes and (notes := read_notes(settings.notes).strip()):
        yield "### " + _text(t("notes.heading"))
        yield _IN_NOTES.sub(lambda mark: mark[1] or ("\\" + mark[2] if mark[2] else "####"), notes)


def _figures(source: Table, translator: Translator) -> Iterator[str]:
    shown = printed(source, translator)
    sides = "".join("l" if style in ("model", "text") else "r" for style in shown.styles)
    yield _table(shown.headings, sides, [[cell.in_one_line for cell in row] for row in shown.rows])
    if shown.footnotes:
        yield _text(" ".join(f"({mark}) {sentence}" for mark, sentence in shown.footnotes.items()))


def _requirements(results: Results, translator: Translator) -> str:
    t = translator.translate
    rows = [
        [
            t(outcome.demand),
            outcome.model,
            _measured(outcome, translator),
            "✅ " + t("requirements.pass") if outcome.passed else "❌ " + t("requirements.fail"),
        ]
        for outcome in results.requirements
    ]
    return _table([t(f"column.{name}") for name in ("requirement", "model", "measured", "passed")], "llrl", rows)


def _measured(outcome: Outcome, translator: Translator) -> str:
    details = translator.translate_all(outcome.details)
    if outcome.reason:
        return f"{translator.write(outcome.reason, 'reason')} {details}"
    figure = translator.write(outcome.measured, "measured")
    return f"{figure} · {details}" if details else figure


def _table(headings: Sequence[str], alignments: str, rows: Iterable[Iterable[str]]) -> str:
    rule = ["---:" if side == "r" else "---" for side in alignments]
    lines = [map(_text, headings), rule, *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(words: str) -> str:
    """Users' text stays text, on one line. A comment after `@` keeps a model's name from notifying someone."""
    escaped = _SPECIAL.sub(r"\\\g<0>", re.sub(r"[\x00-\x20\x7f\x85\u2028\u2029]+", " ", words).strip())
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped).replace("@", "@<!-- -->")
