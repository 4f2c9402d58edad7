"""The verdict and the key tables as Markdown, for a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from evalreport.documents.tables import Cell, Column, printed, table
from evalreport.findings.requirements import shortfall
from evalreport.findings.statement import condensed
from evalreport.language.speaker import Speaker
from evalreport.results.run import Results
from evalreport.version import __version__

# Markup, and what GitHub would turn into mathematics, a link, an emoji or a list.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$#]|:(?=[\w/+-])|(?<=www)\.|^[-+=]", re.IGNORECASE)
_BINARY = (
    Column("auc", "fine"),
    Column("threshold", "threshold", of="operating_point.threshold"),
    *(Column(name, of=f"operating_point.in_use.{name}") for name in ("recall", "precision", "share_flagged")),
)
_COST = (Column("cost", of="operating_point.cost"),)
_MULTICLASS = tuple(map(Column, ("accuracy", "balanced_accuracy", "macro_f1", "mcc")))


def to_markdown(results: Results) -> str:
    return "\n\n".join(_blocks(results, results.speaker())) + "\n"


def _blocks(results: Results, speaker: Speaker) -> Iterator[str]:
    say, settings = speaker.say, results.settings
    yield "## " + _text(settings.title or say("document.title"))
    if failure := shortfall(results.requirements):
        yield f"**{_text(say(failure))}**"
    yield f"**{_text(say(results.verdict.heading))}.** {_text(speaker.say_all(results.verdict.statements))}"
    if results.requirements:
        yield "### " + _text(say("requirements.topic"))
        yield _requirements(results, speaker)
    yield "### " + _text(say("markdown.models"))
    columns = _MULTICLASS if results.predictions.is_multiclass else _BINARY + _COST * settings.has_costs
    models = printed(table("models", results.ranked, [Column("model", "model", of="name"), *columns]), speaker)
    yield _table(models.headings, "l" + "r" * len(columns), [map(_figure, row) for row in models.rows])
    footnotes = [f"({mark}) {sentence}" for mark, sentence in models.footnotes.items()]
    restated = [say("requirements.restated", share=settings.prevalence)] if settings.prevalence else []
    yield _text(" ".join([say("markdown.caption", level=settings.level), *restated, *footnotes]))
    if results.findings:
        yield "### " + _text(say("markdown.cautions"))
        yield "\n".join("- " + _text(say(caution)) for caution in condensed(results.findings))
    yield _text(say("markdown.basis", count=results.figures.data.n, version=__version__))


def _requirements(results: Results, speaker: Speaker) -> str:
    say = speaker.say
    rows = [
        [
            say(outcome.demand),
            outcome.model,
            say(f"reason.{outcome.reason}") if outcome.reason else speaker.write(outcome.measured, "measured"),
            "✅ " + say("requirements.pass") if outcome.passed else "❌ " + say("requirements.fail"),
        ]
        for outcome in results.requirements
    ]
    return _table([say(f"column.{name}") for name in ("requirement", "model", "measured", "passed")], "llrl", rows)


def _figure(cell: Cell) -> str:
    return cell.text + "".join(f" ({aside})" for aside in (cell.interval, cell.mark) if aside)


def _table(headings: Sequence[str], alignments: str, rows: Iterable[Iterable[str]]) -> str:
    rule = ["---:" if side == "r" else "---" for side in alignments]
    lines = [map(_text, headings), rule, *(map(_text, row) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(words: str) -> str:
    """Users' text stays text, on one line. A comment after `@` keeps a model's name from notifying someone."""
    escaped = _SPECIAL.sub(r"\\\g<0>", re.sub(r"[\x00-\x20\x7f\x85\u2028\u2029]+", " ", words).strip())
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped).replace("@", "@<!-- -->")
