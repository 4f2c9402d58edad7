"""The verdict and the key tables as Markdown, for a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from evalreport.documents.content.overview import overview
from evalreport.documents.tables import Column, printed, table
from evalreport.documents.theme.notes import read_notes
from evalreport.findings.narrative.previous import Since
from evalreport.findings.narrative.risk import few_events, summarise_risks
from evalreport.findings.requirements import shortfall
from evalreport.findings.validation.outcome import Outcome
from evalreport.language.translator import Translator
from evalreport.measures.binary.risk import RiskMeasurements
from evalreport.results.run import Results
from evalreport.version import __version__

# Markup, and what GitHub would turn into mathematics, a link, an emoji or a list.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=[\w/+-])|(?<=www)\.|^[-+=]", re.IGNORECASE)
# Code, which stays as it is; what would embed HTML or load an image; and a heading's marks.
_IN_NOTES = re.compile(
    r"(^```[^`\n]*\n.*?^```$|\\.|(?<!`)`[^`\n<]+`(?!`))|(<(?!https?://)|(?<=!)\[)|^#{1,3}(?= )", re.M | re.S
)
_CHANGE_COLUMNS = {"figure": "text", "then": "fine", "now": "fine", "change": "change", "p": "p"}


def to_markdown(results: Results) -> str:
    return "\n\n".join(_blocks(results, results.translator())) + "\n"


def _blocks(results: Results, translator: Translator) -> Iterator[str]:
    t, settings = translator.translate, results.settings
    yield "## " + _text(settings.title or t("document.title"))
    if since := results.since:
        yield f"**{_text(t(since.heading))}.** {_text(translator.translate_all(since.lead))}"
    if failure := shortfall(results.requirements):
        yield f"**{_text(t(failure))}**"
    if decision := results.decision:
        yield f"**{_text(t(decision.heading))}.** {_text(translator.translate_all(decision.statements))}"
    if isinstance(measured := results.measurements, RiskMeasurements) and not decision:
        first = summarise_risks(measured, results.verdict, None, results.basis, results.checks, settings)
        few = filter(None, [few_events(measured.data) if first.model.calibration else None])
        yield f"**{_text(t(first.headline))}.** {_text(translator.translate_all([*first.lead, *few]))}"
    elif not decision or (len(results.ranked) > 2 and decision.heading != results.verdict.heading):
        yield f"**{_text(t(results.verdict.heading))}.** {_text(translator.translate_all(results.verdict.statements))}"
    if since:
        yield from _changes(since, results, translator)
    if results.requirements:
        yield "### " + _text(t("requirements.topic"))
        yield _requirements(results, translator)
    yield "### " + _text(t("markdown.models"))
    models = printed(overview(results, results.ranked), translator)
    yield _table(
        models.headings, "l".ljust(len(models.headings), "r"), [[c.in_one_line for c in row] for row in models.rows]
    )
    footnotes = [f"({mark}) {sentence}" for mark, sentence in models.footnotes.items()]
    top = [t("markdown.top_tenth", model=results.basis.focus)] * results.basis.is_top_tenth
    restated = [t("requirements.restated", share=settings.prevalence)] if settings.prevalence else []
    yield _text(" ".join([t("markdown.caption", level=settings.level), *restated, *top, *footnotes]))
    if results.cautions:
        yield "### " + _text(t("markdown.cautions"))
        yield "\n".join("- " + _text(t(caution)) for caution in results.cautions)
    yield _text(t("markdown.basis", count=results.measurements.data.n, version=__version__))
    if settings.notes and (notes := read_notes(settings.notes).strip()):
        yield "### " + _text(t("notes.heading"))
        yield _IN_NOTES.sub(lambda mark: mark[1] or ("\\" + mark[2] if mark[2] else "####"), notes)


def _changes(since: Since, results: Results, translator: Translator) -> Iterator[str]:
    t = translator.translate
    yield "### " + _text(t("previous.topic"))
    yield _text(translator.translate_all([*since.basis, *filter(None, [since.advice])]))
    columns = [Column(name, style) for name, style in _CHANGE_COLUMNS.items()]
    for part in since.tables:
        if len(results.ranked) > 1:
            yield "#### " + _text(part.model)
        rows = printed(table("changes", part.rows, columns), translator)
        yield _table(rows.headings, "lrrrr", [[cell.in_one_line for cell in row] for row in rows.rows])
        notes = [*map(t, filter(None, [part.threshold])), *(f"({k}) {text}" for k, text in rows.footnotes.items())]
        yield _text(" ".join([t("markdown.caption", level=results.settings.level), *notes]))
    yield "\n".join("- " + _text(t(line)) for line in since.findings)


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
    t, details = translator.translate, translator.translate_all(outcome.details)
    if outcome.reason:
        return f"{t(f'reason.{outcome.reason}')} {details}"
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
