"""The verdict and the key tables as Markdown, for a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from evalreport.documents.content.overview import overview
from evalreport.documents.tables import printed
from evalreport.findings.requirements import shortfall
from evalreport.language.translator import Translator
from evalreport.results.run import Results
from evalreport.version import __version__

# Markup, and what GitHub would turn into mathematics, a link, an emoji or a list.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=[\w/+-])|(?<=www)\.|^[-+=]", re.IGNORECASE)


def to_markdown(results: Results) -> str:
    return "\n\n".join(_blocks(results, results.translator())) + "\n"


def _blocks(results: Results, translator: Translator) -> Iterator[str]:
    t, settings = translator.translate, results.settings
    yield "## " + _text(settings.title or t("document.title"))
    if failure := shortfall(results.requirements):
        yield f"**{_text(t(failure))}**"
    if decision := results.decision:
        yield f"**{_text(t(decision.heading))}.** {_text(translator.translate_all(decision.statements))}"
    if not decision or (len(results.ranked) > 2 and decision.heading != results.verdict.heading):
        yield f"**{_text(t(results.verdict.heading))}.** {_text(translator.translate_all(results.verdict.statements))}"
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


def _requirements(results: Results, translator: Translator) -> str:
    t = translator.translate
    rows = [
        [
            t(outcome.demand),
            outcome.model,
            t(f"reason.{outcome.reason}") if outcome.reason else translator.write(outcome.measured, "measured"),
            "✅ " + t("requirements.pass") if outcome.passed else "❌ " + t("requirements.fail"),
        ]
        for outcome in results.requirements
    ]
    return _table([t(f"column.{name}") for name in ("requirement", "model", "measured", "passed")], "llrl", rows)


def _table(headings: Sequence[str], alignments: str, rows: Iterable[Iterable[str]]) -> str:
    rule = ["---:" if side == "r" else "---" for side in alignments]
    lines = [map(_text, headings), rule, *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(words: str) -> str:
    """Users' text stays text, on one line. A comment after `@` keeps a model's name from notifying someone."""
    escaped = _SPECIAL.sub(r"\\\g<0>", re.sub(r"[\x00-\x20\x7f\x85\u2028\u2029]+", " ", words).strip())
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped).replace("@", "@<!-- -->")
