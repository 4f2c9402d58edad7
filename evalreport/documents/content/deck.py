"""The slides of a summary or a review: which there are, the weightiest kept, and the claim that is each one's title."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evalreport.documents.content.answer import in_question
from evalreport.documents.content.checklist import Row
from evalreport.documents.content.overview import for_a_page, overview
from evalreport.documents.content.portrait import Exhibit
from evalreport.documents.content.sections import section_context
from evalreport.documents.content.tasks import presenter
from evalreport.documents.content.told import Told
from evalreport.documents.tables import Column
from evalreport.findings.checks.calibration import overall_claim
from evalreport.findings.claim import Brief, Claim, Figure, Words
from evalreport.findings.claims.calibration import Expects
from evalreport.findings.claims.comparison import Beats, CasesNeeded, WorseIn, WorseOnSegment
from evalreport.findings.faults import OF_KIND
from evalreport.findings.statement import statement
from evalreport.measures.slices.slice import KINDS, Slice
from evalreport.results.run import Results

_MOST_SLIDES = {"review": 10, "summary": 4}  # with the cover
_FEWEST_CHECKS = 3  # for a slide of their own
_MOST_ROWS = 6
_ORDER = (
    *("figures", "requirements", "previous", "classes", "ranking", "thresholds", "confusion", "calibration"),
    *("grades", "decisions", "subgroups", "segments", "stability", "folds", "splits"),
)
# After the sections with a finding, the weightiest first.
_WEIGHTS = (
    *("figures", "decisions", "ranking", "previous", "grades", "subgroups", "stability", "segments", "confusion"),
    *("calibration", "classes", "splits", "requirements", "thresholds", "folds"),
)
# The values that hold a section's own claim. A task that has none of them has no such slide.
_OWN_CLAIMS = {
    "classes": ("weakest",),
    "ranking": ("ranking_heading",),
    "thresholds": ("trade",),
    "confusion": ("errors", "commonest"),
}
_TALLIES = {"found": "deck.failed", "untested": "deck.untested", "clear": "deck.passed"}
_IN_A_SECTION = ("roc", "class_bars", "grades")  # charts of the first page that a review shows further on


@dataclass(frozen=True)
class Slices:
    """As many of a column's slices as a room can read, with those that a claim names."""

    models: tuple[str, ...]
    parts: tuple[tuple[Slice, ...], ...]  # each model's
    total: int
    quoted: tuple[str, ...]  # the metrics
    rows: tuple[Mapping[str, object], ...]


@dataclass(frozen=True)
class Slide:
    name: str  # of its layout in the template: a section's, or a part of the first page
    titles: tuple[Words, ...]  # the best first
    remark: tuple[Words, ...] = ()
    is_finding: bool = False
    column: str | None = None
    slices: Slices | None = None
    title: str = ""
    model: str = ""  # that the title speaks of
    spoken: tuple[Words, ...] = ()  # what the review's section says


def deck_context(results: Results) -> dict[str, object]:
    values: dict[str, Any] = section_context(results)
    first, settings = values["summary"], results.settings
    is_review, is_listed = settings.kind == "review", len(first.checklist) >= _FEWEST_CHECKS
    doubts = () if is_listed else [row.line[0] for row in first.checklist if row.status != "clear"]
    lead = (*first.lead, *(words for words in doubts if not _is_said(words, (first.headline, *first.lead))))
    slides = [Slide("answer", (first.headline,), lead)]
    if first.exhibit and not (is_review and any(chart.kind in _IN_A_SECTION for chart in first.exhibit.charts)):
        slides.append(Slide("exhibit", (*_shown_by(first.exhibit, results), first.exhibit.heading)))
    if is_listed:
        slides.append(Slide("checklist", (_tally(first.checklist),)))
    if settings.notes:
        slides.append(Slide("notes", (statement("notes.heading"),)))
    checked = {row.section for row in first.checklist if not is_listed} - {"figures", "grades"}
    sections = [slide for name in _ORDER if is_review or name in checked for slide in _section(name, values, results)]
    if settings.refer:  # these would show a model that decides every case
        sections = [slide for slide in sections if slide.name not in ("thresholds", "confusion")]
    if not (settings.sections and is_review):
        weighed = sorted(sections, key=lambda slide: (not slide.is_finding, _WEIGHTS.index(slide.name)))
        sections = [
            slide for slide in sections if slide in weighed[: max(0, _MOST_SLIDES[settings.kind] - 1 - len(slides))]
        ]
    kept = [slide for slide in (*slides, *sections) if _is_wanted(slide, settings.sections)]
    return values | {
        "slides": list(_titled(kept, values["told"], results)),
        "most_rows": _MOST_ROWS,
        "overview": _overview(results),
    }


def _is_said(claim: Words, said: Sequence[Words]) -> bool:
    return any(claim == (words.claim if isinstance(words, Brief) else words) for words in said)


def _is_wanted(slide: Slide, sections: Sequence[str]) -> bool:
    own = {"summary"} if slide.name in ("answer", "exhibit", "checklist") else {slide.name}
    if slide.name == "figures":
        own.add("comparison")
    return not sections or bool({"all", *own}.intersection(sections))


def _titled(slides: Sequence[Slide], told: Mapping[str, Told], results: Results) -> Iterator[Slide]:
    """No two share a title, and no remark repeats one."""
    translator, used = results.translator(), set()
    for slide in slides:
        titles = [translator.heading(words) for words in slide.titles]
        if slide.name in _ORDER:
            topic = slide.column or statement(f"{slide.name}.topic")
            titles.append(translator.translate("deck.again", title=titles[0], topic=topic))
        if title := next((title for title in titles if title not in used), None):
            used.add(title)
            remark = tuple(words for words in slide.remark if translator.heading(words) != title)
            lines = told[slide.name].whole if slide.name in told else ()
            spoken = (*(words for words in slide.spoken if words not in lines), *lines)
            model = str(slide.titles[0].values.get("model", results.focus))
            yield replace(slide, title=title, remark=remark, model=model, spoken=spoken)


def _tally(rows: Sequence[Row]) -> Words:
    """The worst that the checks came to."""
    return statement(_TALLIES[rows[0].status], count=sum(row.status == rows[0].status for row in rows))


def _shown_by(exhibit: Exhibit, results: Results) -> Sequence[Words]:
    """What the first page's chart is evidence of."""
    kinds: dict[str, Any] = {chart.kind: chart.arguments for chart in exhibit.charts}
    decision = results.decision
    if "automation" in kinds or "queue" in kinds:
        return []
    if "arrows" in kinds and decision:
        return [reason.claim for reason in decision.reasons if isinstance(reason.claim, WorseIn | WorseOnSegment)][:1]
    if "grades" in kinds:
        return [one.claims[0] for one in results.findings if (one.section, one.model) == ("grades", results.focus)]
    if isinstance(exhibit.heading, Claim):
        return []
    if "difference" in kinds:
        if decision:
            return [decision.difference] if decision.difference else []
        first, *others = results.verdict.claims
        return [first, *(claim for claim in others if isinstance(claim, Beats | CasesNeeded))]
    if "class_bars" in kinds:
        hardest = kinds["class_bars"]["classes"][0]
        share = Figure("recall", hardest.recall)
        return [statement("deck.hardest", model=results.focus, label=hardest.label, share=share)]
    if counts := exhibit.counts:
        return [statement("deck.crowd", model=results.focus, total=counts.total, flagged=counts.flagged, tp=counts.tp)]
    return _how_good(results)


def _how_good(results: Results) -> Sequence[Words]:
    """The last is the plainest: the others rest on costs or on calibration."""
    return [words for words in presenter(results).portrait(results).how_good if isinstance(words, Claim)][-1:]


def _section(name: str, values: Mapping[str, Any], results: Results) -> Iterator[Slide]:
    """A finding comes before the section's own claim. With nothing to claim, there is no slide."""
    rows: list[Row] = [row for row in values["summary"].checklist if row.section == name]
    kind = next((kind for kind in KINDS if OF_KIND[kind][0] == name), None)
    if kind:
        columns = [table.column for table in values["slices"][kind]]
        for row in rows if columns else ():
            column = str(row.topic.values.get("column") or columns[0])
            slices = _slices(row.line[0], column, results)
            yield replace(_of_row(row, is_shown=bool(slices.quoted)), column=column, slices=slices)
    elif name == "segments":
        drawn = values["segments"] and values["segments"].exhibit
        for row in rows if drawn else ():
            checks = tuple(one for one in row.checks if (one.code, one.model) == ("weak_segment", drawn.model))
            yield from (_of_row(replace(row, line=one.claims, checks=checks), is_shown=True) for one in checks[:1])
    elif name == "figures":
        own = [words for words in _how_good(results) if words != values.get("ranking_heading")]
        if len(results.ranked) > 1:
            yield Slide(name, (Brief(results.verdict.claims[0]), *own, statement("deck.side_by_side")))
        elif results.settings.sections:
            yield Slide(name, (*own, statement("figures.topic")))
    elif claims := _own_claims(name, values, rows, results):
        if rows and rows[0].status == "found" and name != "requirements":
            yield _of_row(rows[0], is_shown=name in ("previous", "grades"))
        else:
            remark = values["cheapest"][1:] if name == "decisions" else ()
            yield Slide(name, claims, remark, any(row.status == "found" for row in rows), spoken=claims[:1])


def _own_claims(name: str, values: Mapping[str, Any], rows: Sequence[Row], results: Results) -> tuple[Words, ...]:
    """None, where the section has nothing to show."""
    if name == "requirements":
        return (values["requirements_heading"],) if len(results.requirements) > 1 else ()
    if name == "previous":
        return (values["since"].heading,) if values["since"] else ()
    if name == "calibration":
        model = results.model(in_question(results)[0])
        checks = [one for one in results.checks if (one.code, one.model) == ("miscalibrated", model.name)]
        is_drawn = any(other.name == model.name for other in values.get("calibrated", ()))
        claims = (overall_claim(model, checks[0]),) if checks and is_drawn else ()
        is_asked = results.settings.sections or not results.settings.has_threshold
        return tuple(claim for claim in claims if is_asked or type(claim) is not Expects)
    if name == "decisions":
        return tuple(values.get("cheapest", ())[:1])
    if name == "thresholds" and not results.settings.sections:  # a threshold that a rule chose is not up for debate
        is_free = values.get("trade") and values["thresholded"][0].choice.rule.name == "number"
        return (values["trade"],) if is_free and not values["cheapest"] else ()
    if name == "grades":
        return rows[0].line[:1] if rows and values.get("graded") else ()
    return tuple(values[key] for key in _OWN_CLAIMS[name] if values.get(key))


def _of_row(row: Row, *, is_shown: bool) -> Slide:
    """The title has the claim's figures, unless the exhibit does. The remark is what to do."""
    remedies = tuple(statement(check.remedy, model=check.model) for check in row.checks[:1] if check.remedy)
    titles = _headings(row.line[0]) if is_shown else row.line[:1]
    return Slide(row.section, titles, remedies, row.status == "found", spoken=row.line)


def _headings(words: Words) -> tuple[Words, ...]:
    return (Brief(words), words) if isinstance(words, Claim) else (words,)


def _slices(claim: Words, column: str, results: Results) -> Slices:
    said: Mapping[str, Any] = claim.values
    models = tuple(said[role] for role in ("model", "rival") if role in said) or (results.focus,)
    named = {said.get("label"), *said.get("worse_in", ())[-1:], *said.get("better_in", ())[:1]}
    each = [results.parts(model, column) for model in models]
    chosen = sorted(each[0], key=lambda label: (label not in named, -each[0][label].n))[:_MOST_ROWS]
    parts = tuple(tuple(own[label].in_use for label in own if label in chosen) for own in each)
    rows: tuple[dict[str, object], ...] = tuple(
        {"slice": part.label, "model": model, "n": part.n, "psi": whole[part.label].psi, **part.all_metrics}
        | {"is_named": part.label in named}
        for together in zip(*parts, strict=True)
        for model, part, whole in zip(models, together, each, strict=True)
    )
    metrics = [value.metric for value in said.values() if isinstance(value, Figure) and value.label is None]
    if "psi" in said:
        metrics = ["psi"]
    elif claim.key in ("claim.too_high_in", "claim.too_low_in"):
        metrics = ["observed_expected"]
    return Slices(models, parts, len(each[0]), tuple(name for name in metrics[:1] if name in rows[0]), rows)


def _overview(results: Results) -> tuple[Sequence[object], Sequence[Column]]:
    """The best models, with the subjects wherever they rank."""
    table, shown = overview(results), results.focus_first[:_MOST_ROWS]
    return [row for row in table.values if row[0] in shown], for_a_page(table, results)
