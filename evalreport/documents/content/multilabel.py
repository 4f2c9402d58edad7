"""The first page and the sections of several tags for each case."""

from collections.abc import Sequence
from typing import cast

from evalreport.documents.content.portrait import Chart, Exhibit, Portrait, key_figure
from evalreport.findings.claim import Brief, Figure
from evalreport.findings.claims.tags import FindsTags, GivesRightTags, MeanAuc, SwapsTags, WeakestTag
from evalreport.findings.statement import Statement, statement
from evalreport.measures.multilabel.model import FEWEST_TO_RANK, TagEvaluation, TagModel
from evalreport.results.run import Results

_FEATURED = 3  # models with a curve of their own
_TAG_ROWS, _TAGS_DRAWN, _PANELS = 20, 8, 10


def cases(results: Results) -> Statement:
    data = results.data
    return statement("tags.basis", count=data.n, tags=data.true_classes, column=data.truth_column)


def portrait(results: Results) -> Portrait:
    model = cast(TagModel, results.model(results.focus))
    figures = (
        key_figure(results, "micro_f1", "tags.figure.micro_f1", statement("tags.note.micro_f1")),
        key_figure(results, "micro_recall", "tags.figure.micro_recall"),
        key_figure(results, "exact_match", "tags.figure.exact_match"),
    )
    how_good = [
        claim(model.name, figure)
        for claim, metric in ((FindsTags, "micro_recall"), (GivesRightTags, "micro_precision"))
        if (figure := results.figure(model.name, metric)).estimate.value is not None
    ]
    drawn = _selection(model, _TAGS_DRAWN)
    arguments = {"name": "tags", "names": [model.name], "groups": [drawn], "figures": ("recall", "precision")}
    caption = (statement("tags.chart_caption", model=model.name, level=results.settings.level),)
    exhibit = Exhibit(
        statement("tags.chart"),
        (Chart("subgroups", statement("tags.chart_alt"), arguments),),
        40 + 4.5 * len(drawn),
        (*caption, *_how_chosen(model, drawn)),
    )
    subjects = cast(tuple[TagModel, ...], results.measurements.in_order(results.subjects))
    terms = tuple(_given_when(one, results) for one in subjects if not one.is_labels)
    return Portrait(tuple(how_good), figures, exhibit, terms, tuple(_weakest(model)) if results.verdict.model else ())


def context(results: Results) -> dict[str, object]:
    ranked = cast(tuple[TagModel, ...], results.measurements.in_order(results.focus_first))
    leader, featured = ranked[0], ranked[:_FEATURED]
    scored = [model for model in featured if model.auc.value is not None]
    rival, shown = ranked[1] if len(ranked) > 1 else None, _selection(leader, _TAG_ROWS)
    theirs = {tag.label: tag.f1 for tag in rival.tags} if rival else {}
    common = (one for one in leader.swaps if one.is_clear)
    return {
        "featured": featured,
        "scored": scored,
        "calibrated": [],
        "rival": rival,
        "ranking_heading": MeanAuc(scored[0].name, results.figure(scored[0].name, "auc")) if scored else None,
        "tag_panels": _lowest_curves(scored[0]) if scored else [],
        "weakest": next(map(Brief, _weakest(leader)), None),
        "commonest": next((SwapsTags(leader.name, one.missed, one.given, one.of_misses) for one in common), None),
        "tag_rows": [
            {"label": tag.label, "n": tag.positives, "threshold": tag.operating_point.threshold}
            | {**tag.all_metrics, "rival_f1": theirs.get(tag.label)}
            for tag in shown
        ],
        "tag_order": _how_chosen(leader, shown),
        "only_given": results.data.never_true,
    }


def _weakest(model: TagModel) -> list[WeakestTag]:
    """None, unless there is another that does better."""
    judged = model.weakest_first
    if len(judged) < 2 or judged[0].f1.value == judged[1].f1.value:
        return []
    return [WeakestTag(model.name, judged[0].label, Figure("f1", judged[0].f1), FEWEST_TO_RANK)]


def _selection(model: TagModel, most: int) -> list[TagEvaluation]:
    """The weakest and the commonest, weakest first; and then those with too few cases to rank."""
    judged, commonest = model.weakest_first, sorted(model.tags, key=lambda tag: -tag.positives)
    chosen = [*dict.fromkeys(tag.label for tag in (*judged[: most // 2], *commonest))][:most]
    rare = (tag for tag in commonest if tag.positives < FEWEST_TO_RANK)
    return [tag for tag in (*judged, *rare) if tag.label in chosen]


def _how_chosen(model: TagModel, shown: Sequence[TagEvaluation]) -> list[Statement]:
    said = []
    if len(shown) < len(model.tags):
        said.append(statement("tags.selection", count=len(shown), total=len(model.tags)))
    if any(tag.positives < FEWEST_TO_RANK for tag in shown):
        said.append(statement("tags.rare", limit=FEWEST_TO_RANK))
    return said


def _given_when(model: TagModel, results: Results) -> Statement:
    first, *others = dict.fromkeys(tag.choice.threshold for tag in model.tags)
    if model.is_tuned:
        return statement("tags.given.tuned", model=model.name)
    if others:
        return statement("tags.given.each", model=model.name)
    key = "tags.given.from" if results.settings.inclusive else "tags.given.above"
    return statement(key, model=model.name, threshold=first)


def _lowest_curves(model: TagModel) -> list[int]:
    def place(index: int) -> tuple[bool, float]:
        tag = model.tags[index]
        return (False, tag.auc.value or 0) if tag.positives >= FEWEST_TO_RANK else (True, -tag.positives)

    return sorted((index for index, tag in enumerate(model.tags) if tag.roc), key=place)[:_PANELS]
