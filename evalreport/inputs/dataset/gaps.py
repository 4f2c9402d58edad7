"""Cases that lack a truth or a prediction."""

from collections.abc import Sequence

import numpy as np

from evalreport.errors import Candidate, Question
from evalreport.inputs.columns.outputs import Answers
from evalreport.inputs.dataset.entries import Entry
from evalreport.inputs.dataset.matching import Part
from evalreport.inputs.dataset.scoring import is_unscored
from evalreport.inputs.levels import Levels
from evalreport.predictions import Array, Design, Flags, Gap
from evalreport.settings import Settings

_MOST_UNASKED, _FEWEST = 0.05, 10  # of a class's cases


def lacking_cases(entry: Entry, part: Part, settings: Settings) -> Flags:
    """Those for which a model gave nothing, unless that counts as its error."""
    output = entry.output
    if settings.missing == "wrong" and isinstance(output, Answers):
        return part.take(is_unscored(output) & (output.labels.codes >= 0), False)
    return part.take(is_unscored(output), True)


def sorted_out(truth: Levels, lacking: Sequence[Flags], design: Design) -> tuple[Flags, Flags]:
    """The cases to keep, and those dropped. A row with a count or a weight of zero is neither: it is not there."""
    is_incomplete = np.logical_or.reduce([truth.codes < 0, *lacking])
    is_there = np.ones(len(is_incomplete), bool)
    for amounts in (design.counts, design.weights):
        if amounts is not None:
            is_incomplete |= np.isnan(amounts)
            is_there &= amounts != 0
    return is_there & ~is_incomplete, is_there & is_incomplete


def by_class(truth: Array, rows: Flags, design: Design, classes: int) -> Array:
    if truth.ndim > 1:  # cases with tags are of no one class, so they are counted together
        return np.array([design.count(rows)])
    counts = None if design.counts is None else np.nan_to_num(design.counts[rows])
    return np.bincount(truth[rows], counts, classes).astype(int)


def ask_about_gaps(entries: Sequence[Entry], lacking: Sequence[Array], cases: Array, parts: Sequence[Part]) -> None:
    """`lacking` and `cases` count each class. Dropped unasked, many gaps would leave a test that the model chose."""
    for entry, counts in zip(entries, lacking, strict=True):
        if np.any((counts >= _FEWEST) & (counts > _MOST_UNASKED * cases)):
            rules = ("drop", "wrong") if isinstance(entry.output, Answers) else ("drop",)
            key = "input.unanswered" if len(rules) > 1 else "input.unscored"
            about = {"file": parts[entry.part].table.name, "name": entry.name, "count": int(counts.sum())}
            candidates = (Candidate(rule, (), {"missing": rule}) for rule in rules)
            raise Question(key, "missing", candidates, **about, total=int(cases.sum()))


def gaps(entries: Sequence[Entry], lacking: Sequence[Flags], design: Design) -> tuple[Gap, ...]:
    """None where every model lacks the same scores: that is no model's doing."""
    found = [
        Gap(entry.name, design.count(rows), isinstance(entry.output, Answers))
        for entry, rows in zip(entries, lacking, strict=True)
        if rows.any()
    ]
    if (
        len(found) == len(entries) > 1
        and not found[0].is_labels
        and all((rows == lacking[0]).all() for rows in lacking)
    ):
        return ()
    return tuple(sorted(found, key=lambda gap: -gap.cases))
