"""Tables to `Predictions`: the same cases for every model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.indexed import find_index
from evalreport.inputs.columns.outputs import Answers
from evalreport.inputs.columns.truth import ranked_candidates, search_truth, truth_questions
from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.design import read_design
from evalreport.inputs.dataset.entries import Entry, find_entries, parts_of
from evalreport.inputs.dataset.factors import factor, lost_slices, read_levels
from evalreport.inputs.dataset.features import FeatureReader
from evalreport.inputs.dataset.groups import GroupReader, terms
from evalreport.inputs.dataset.matching import Part, match_by_id, match_by_order
from evalreport.inputs.dataset.periods import chronological, read_periods
from evalreport.inputs.dataset.places import places
from evalreport.inputs.dataset.pooling import count_questions, pooling_questions, refuse_repeated_truths, repeated_ids
from evalreport.inputs.dataset.scoring import is_unscored
from evalreport.inputs.dataset.splits import find_roles, split
from evalreport.inputs.dataset.submission import as_submission
from evalreport.inputs.dataset.task import ask_for_positive, build_task
from evalreport.inputs.dataset.totals import refuse_totals
from evalreport.inputs.dataset.truth import read_truth
from evalreport.inputs.levels import Levels
from evalreport.inputs.options import named_columns
from evalreport.inputs.questions import Questions, asking
from evalreport.inputs.table import Table
from evalreport.predictions import Array, Design, Factor, Flags, Gap, Note, Origin, Predictions
from evalreport.settings import DATA, Settings

_SINGLE = ("periods", "folds", "grades")  # the kinds of slice that have one column at most


def assemble(tables: Sequence[Table], labels: Table | None, settings: Settings) -> Predictions:
    try:
        with asking() as questions:
            inferred = as_submission(tables, labels, settings) if labels else settings
            predictions = _assemble(tables, labels, inferred, questions)
    except InputError:
        for table in [*tables, labels] if labels else tables:
            refuse_totals(table, None, is_thorough=True)
        raise
    return replace(predictions, origin=replace(predictions.origin, options=settings.stored(DATA)))


def _assemble(tables: Sequence[Table], labels: Table | None, settings: Settings, questions: Questions) -> Predictions:
    everything = [*tables, labels] if labels else tables
    taken = {table: _named_columns(table, settings) for table in everything}
    truth_columns = _truth_columns([labels] if labels else tables, taken, settings, questions)
    for table in everything:
        taken[table] |= _described_columns(table, settings)
        refuse_totals(table, truth_columns.get(table), is_thorough=False)
        pooled = list(pooling_questions(table, taken[table] | table.passive, settings))
        questions.open += pooled
        taken[table] |= {str(question.values["column"]) for question in pooled}
        questions.open += count_questions(table, taken[table] | table.passive, settings)
    if not truth_columns:
        questions.ask()
    truth_of = cache(partial(read_truth, ignored=settings.ignore))
    true_classes = {key: text for pair in truth_columns.items() for key, text in truth_of(*pair).shown.items()}
    if not true_classes:
        raise InputError("input.no_complete_rows", file=next(iter(truth_columns)).name)
    parts = parts_of(tables, settings.model_column)
    entries: list[Entry] = []
    with questions.deferred():
        truths = {table: truth_of(table, column) for table, column in truth_columns.items()}
        indexes = {table: find_index(table, column, truths[table]) for table, column in truth_columns.items()}
        entries = find_entries(parts, taken, true_classes, truths, indexes, settings)
    cases, ids = _matched([*parts, Part(labels)] if labels else parts, settings)
    truth, truth_column = cases.levels(truth_columns, truth_of), next(iter(truth_columns.values()))
    design = read_design(cases, settings)
    lacking = [_lacking(entry, cases.parts[entry.part], settings) for entry in entries]
    is_kept, is_dropped = _sorted_out(truth, lacking, design)
    kept = slice(None) if is_kept.all() else is_kept  # a slice copies nothing

    def levels(name: str, flag: str) -> tuple[str, Levels]:
        holders = cases.holders(name, flag)
        return next(iter(holders.values())), cases.levels(holders, read_periods if flag == "--period" else read_levels)

    splits, is_reported = None, is_kept
    if settings.split:
        with questions.deferred():
            column, played = levels(settings.split, "--split")
            is_reported = np.zeros_like(is_kept)  # until it is known which are the test rows
            roles = find_roles(tables[0], column, played, settings)
            is_test = played.recoded([roles["test"]]) == 0
            is_reported, is_dropped = is_kept & is_test, is_dropped & (is_test | (played.codes < 0))
            splits = split(column, played, roles, kept, ids) if is_reported.any() else None
    elif role := next((role for role in ("test", "train", "validation") if getattr(settings, role)), None):
        raise InputError("input.role_without_split", flag=f"--{role}")
    for entry in entries:
        taken[cases.parts[entry.part].table].update(entry.output.columns)
    repeated = None
    with questions.deferred():
        firsts = {part.table: part for part in reversed(cases.parts)}
        found = (repeated_ids(firsts[t], is_reported, truth.codes, design.clusters, taken[t]) for t in everything)
        repeated = None if questions.has("input.pooled_models") else next(filter(None, found), None)
        if not (questions.open or repeated or settings.id or settings.model_column or settings.cluster):
            refuse_repeated_truths(tables[0], truth.codes, taken[tables[0]] | tables[0].passive)
    with questions.deferred():
        if entries:
            task = build_task(truth, truth_column, entries, cases.parts, settings)
        else:
            ask_for_positive(truth, tables[0].name, settings)
    questions.ask()
    if not is_reported.any():
        raise InputError(
            "input.no_complete_rows" if len(cases.parts) == 1 else "input.no_common_cases", file=tables[0].name
        )
    design_kept = design.take(is_kept)

    def slices(rows: Flags | slice) -> dict[str, tuple[Factor, ...]]:
        counts = None if design.counts is None else design.counts[rows]
        return {
            "groups": GroupReader(cases, rows, is_reported[rows], counts).read(settings.group),
            "periods": (factor(*levels(settings.period, "--period"), rows, chronological),) if settings.period else (),
            "folds": (factor(*levels(settings.fold, "--fold"), rows),) if settings.fold else (),
            "grades": (factor(*levels(settings.grade, "--grade"), rows),) if settings.grade else (),
        }

    sliced, seen = slices(kept), is_kept | is_dropped
    groups, (period, fold, grade) = sliced["groups"], (next(iter(sliced[kind]), None) for kind in _SINGLE)
    lost = lost_slices(slices(seen), is_reported[seen], is_dropped[seen]) if is_dropped.any() else ()
    outcomes = {*truth_columns.values(), *(column for entry in entries for column in entry.output.columns)}
    features, notes = FeatureReader(cases, outcomes, task.truth[kept], kept, design_kept.counts, settings).read()
    if labels and (count := design.count(is_dropped & (truth.codes < 0))) and not settings.ignore:
        labels.note("no_truth", is_correction=False, file=labels.name, count=count)
    known = is_dropped & (truth.codes >= 0)
    known_counts = None if design.counts is None else np.nan_to_num(design.counts[known])
    origin = Origin(
        tuple(file for table in everything for file in table.files),
        truth_column,
        design.count(is_dropped),
        settings.stored(DATA),
        tuple(path for table in everything for path in table.paths),
        _gaps(entries, [rows & known for rows in lacking], cases.parts, design),
        task.unknown_answers(is_reported, design),
        repeated,
        _notes(taken) + notes,
        places=tuple(places(cases.parts[entry.part], kept, settings) for entry in entries),
        lost_slices=tuple(lost),
        dropped_by_class=tuple(np.bincount(task.truth[known], known_counts, len(task.classes)).astype(int).tolist()),
    )
    models = tuple(model.of_cases(kept) for model in task.models)
    return Predictions(
        task.truth[kept], task.classes, models, design_kept, origin, groups, period, fold, splits, features, grade
    )


def _named_columns(table: Table, settings: Settings) -> set[str]:
    """The columns to which an option has given a role."""
    return {column for name in named_columns(settings) if (column := table.find(name)) is not None}


def _described_columns(table: Table, settings: Settings) -> set[str]:
    """Features, and what is banded or crossed, are no models. A score can still be banded."""
    asked = [*settings.feature, *(name for written in settings.group for name, _ in terms(written, table.find))]
    found = filter(None, map(table.find, asked))
    return {column for column in found if not names.is_output(column) or names.may_be_feature(column)}


def _truth_columns(
    tables: Sequence[Table], taken: Mapping[Table, set[str]], settings: Settings, questions: Questions
) -> dict[Table, str]:
    """Only an id can tie a table without the truth to one that has it."""
    searches = {table: search_truth(table, settings, taken[table]) for table in tables}
    found = {table: search.column for table, search in searches.items() if search.column}
    if not found or (len(found) < len(tables) and not settings.id):
        lacking = next(table for table in tables if table not in found)
        if settings.truth:
            lacking.column(settings.truth, "--truth")
        candidates = ranked_candidates(searches[lacking], taken[lacking])
        questions.open += truth_questions(searches[lacking], candidates)
        # The likeliest stands in, to find what else must be asked.
        questions.is_truth_known = False
        found = {table: column for table in tables for name in candidates[:1] if (column := table.find(name))}
    for table, column in found.items():
        taken[table].add(column)
    return found


def _matched(parts: Sequence[Part], settings: Settings) -> tuple[Cases, Array | None]:
    if not settings.id:
        match_by_order(parts)
        return Cases(parts), None
    holders = Cases(parts).holders(settings.split, "--split") if settings.split else {}
    played = {table: read_levels(table, column) for table, column in holders.items()}
    keys = sorted({key for levels in played.values() for key in levels.shown})
    splits = [part.take(played[part.table].recoded(keys)) if part.table in played else None for part in parts]
    matched, ids = match_by_id(parts, settings.id, splits)
    return Cases(matched, settings.id), ids


def _lacking(entry: Entry, part: Part, settings: Settings) -> Flags:
    """The cases for which a model gave nothing, unless that counts as its error."""
    output = entry.output
    if settings.missing == "wrong" and isinstance(output, Answers):
        return part.take(is_unscored(output) & (output.labels.codes >= 0), False)
    return part.take(is_unscored(output), True)


def _sorted_out(truth: Levels, lacking: Sequence[Flags], design: Design) -> tuple[Flags, Flags]:
    """The cases to keep, and those dropped. A row with a count or a weight of zero is neither: it is not there."""
    is_incomplete = truth.codes < 0
    for rows in lacking:
        is_incomplete |= rows
    is_there = np.ones(len(is_incomplete), bool)
    for amounts in (design.counts, design.weights):
        if amounts is not None:
            is_incomplete |= np.isnan(amounts)
            is_there &= amounts != 0
    return is_there & ~is_incomplete, is_there & is_incomplete


def _gaps(entries: Sequence[Entry], lacking: Sequence[Flags], parts: Sequence[Part], design: Design) -> tuple[Gap, ...]:
    """None where every model lacks the same scores: that is no model's doing."""
    has_files = len({parts[entry.part].table for entry in entries}) > 1
    gaps = [
        Gap(
            entry.name,
            design.count(rows),
            next((file.name for file in parts[entry.part].table.files if has_files), None),
            isinstance(entry.output, Answers),
        )
        for entry, rows in zip(entries, lacking, strict=True)
        if rows.any()
    ]
    if len(gaps) == len(entries) > 1 and not gaps[0].is_labels and all((rows == lacking[0]).all() for rows in lacking):
        return ()
    return tuple(sorted(gaps, key=lambda gap: -gap.cases))


def _notes(used: Mapping[Table, set[str]]) -> tuple[Note, ...]:
    """Columns that were only looked at leave none."""
    anywhere = {None}.union(*used.values())
    notes = [note for table in used for note in table.notes if note.values.get("column") in anywhere]
    return tuple(note for place, note in enumerate(notes) if note not in notes[:place])
