"""Settled readings to `Predictions`: the same cases for every model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from evalreport.errors import InputError
from evalreport.inputs.columns.outputs import Answers
from evalreport.inputs.columns.rows import ask_about_repeated_truths, repeated_ids
from evalreport.inputs.columns.settle import Reading
from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.design import read_clusters, read_design
from evalreport.inputs.dataset.entries import find_entries, parts_of
from evalreport.inputs.dataset.factors import factor, lost_slices, read_levels
from evalreport.inputs.dataset.features import FeatureReader
from evalreport.inputs.dataset.gaps import ask_about_gaps, by_class, gaps, lacking_cases, sorted_out
from evalreport.inputs.dataset.groups import GroupReader
from evalreport.inputs.dataset.matching import Part, match_by_id, match_by_order
from evalreport.inputs.dataset.overheads import read_overheads
from evalreport.inputs.dataset.periods import period_factor
from evalreport.inputs.dataset.places import places
from evalreport.inputs.dataset.prices import read_prices
from evalreport.inputs.dataset.samples import by_case, case_codes, refuse_unusable_samples
from evalreport.inputs.dataset.splits import find_roles, split
from evalreport.inputs.dataset.task import TaskData, build_task
from evalreport.inputs.dataset.texts import read_texts
from evalreport.inputs.dataset.totals import refuse_totals
from evalreport.inputs.levels import Levels
from evalreport.inputs.names import Role
from evalreport.predictions import Array, Design, Factor, Flags, Note, Origin, Predictions, RepeatedIds, UnknownAnswers
from evalreport.settings import DATA, Settings
from evalreport.settings.options import NO_CLUSTER


def assemble(
    readings: Sequence[Reading], settings: Settings, build: Callable[..., TaskData] = build_task
) -> Predictions:
    """A reading without outputs is that of `--labels`."""
    refuse_unusable_samples(settings)
    of_table, first = {reading.table: reading for reading in readings}, readings[0].table
    for reading in readings:
        refuse_totals(reading.table, reading.truth_column, is_thorough=False)
    parts = parts_of([reading.table for reading in readings if reading.outputs], settings.model_column)
    entries = find_entries(parts, {reading.table: reading.outputs for reading in readings}, settings)
    cases, ids = _matched([*parts, *(Part(r.table) for r in readings if not r.outputs)], readings[0], settings)
    truths = {reading.table: reading.truth for reading in readings if reading.truth}
    truth_columns = {reading.table: reading.truth_column for reading in readings if reading.truth_column}
    truth = cases.levels(truth_columns, lambda table, _: truths[table])
    truth_column = next(iter(truth_columns.values()))
    design = read_design(cases, settings)
    case = case_codes(cases, settings) if settings.sample else None
    lacking = [lacking_cases(entry, cases.parts[entry.part], settings) for entry in entries]
    is_kept, is_dropped = sorted_out(truth, lacking, design)
    design = replace(design, prices=read_prices(cases, is_kept, settings))
    kept = slice(None) if is_kept.all() else is_kept  # a slice copies nothing
    splits, is_reported = None, is_kept
    if settings.split:
        column, played = _levels(cases, settings.split, "--split")
        roles = find_roles(first, column, played, settings)
        is_test = played.recoded([roles["test"]]) == 0
        is_reported, is_dropped = is_kept & is_test, is_dropped & (is_test | (played.codes < 0))
        splits = split(column, played, roles, kept, ids if case is None else case) if is_reported.any() else None
    elif role := next((role for role in ("test", "train", "validation") if getattr(settings, role)), None):
        raise InputError("input.role_without_split", flag=f"--{role}")
    if not is_reported.any():
        raise InputError(
            "input.no_complete_rows" if len(cases.parts) == 1 else "input.no_common_cases", file=first.name
        )
    if repeated := _repeats(readings, cases, is_reported, truth, design, settings):
        design = replace(design, clusters=read_clusters(cases, repeated.column))
    if case is not None:
        design = by_case(design, case, truth.codes, is_kept, settings)
    task = build(truth, truth_column, entries, cases.parts, settings)
    known, size = is_dropped & (truth.codes >= 0), len(task.classes)
    if not settings.missing and known.any():
        unscored = [by_class(task.truth, rows & known, design, size) for rows in lacking]
        ask_about_gaps(entries, unscored, by_class(task.truth, is_reported | known, design, size), cases.parts)
    design_kept, seen = design.take(is_kept), is_kept | is_dropped
    sliced = _slices(cases, kept, is_reported, design, settings)
    period, fold, grade = (next(iter(sliced[kind]), None) for kind in ("periods", "folds", "grades"))
    before = _slices(cases, seen, is_reported | is_dropped, design, settings) if is_dropped.any() else {}
    outcomes = {*truth_columns.values(), *(column for entry in entries for column in entry.output.columns)}
    echoes = {column for reading in readings for column in reading.echoes}
    alike = {column for reading in readings for column in reading.having(Role.ID, Role.INDEX)}
    sampled = None if case is None else len(set(case[kept].tolist()))
    reader = FeatureReader(
        cases, outcomes, echoes, alike, task.truth[kept], kept, design_kept.counts, settings, sampled
    )
    features, notes = reader.read()
    texts = None
    if settings.text:
        texts, lengths = read_texts(cases, settings.text, kept)
        features = (*features, lengths)
    unlabelled = design.count(is_dropped & (truth.codes < 0))
    if not readings[-1].outputs and unlabelled and not settings.ignore:
        readings[-1].table.note("no_truth", file=readings[-1].table.name, count=unlabelled)
    invalid = ((name, design.count(rows & is_reported)) for name, rows in task.invalid.items())
    own_parts = (cases.parts[entry.part] for entry in entries)
    cluster = repeated.column if repeated else settings.cluster
    origin = Origin(
        tuple(file for table in of_table for file in table.files),
        truth_column,
        design.count(is_dropped),
        paths=tuple(path for table in of_table for path in table.paths),
        gaps=gaps(entries, [rows & known for rows in lacking], design),
        unknown_answers=tuple(UnknownAnswers(name, count) for name, count in invalid if count),
        repeated_ids=repeated,
        notes=_notes(readings) + notes,
        places=tuple(places(part, kept, of_table[part.table].having(Role.ID), settings) for part in own_parts),
        lost_slices=tuple(lost_slices(before, is_reported[seen], is_dropped[seen])),
        dropped_by_class=tuple(by_class(task.truth, known, design, size).tolist()),
        as_read=_as_read(readings, task, repeated, settings),
        cluster_column=None if cluster == NO_CLUSTER else cluster,
    )
    overheads, groups = read_overheads(entries, cases.parts, is_reported, settings), sliced["groups"]
    models = tuple(replace(one, overheads=own).of_cases(kept) for one, own in zip(task.models, overheads, strict=True))
    predictions = Predictions(
        task.truth[kept], task.classes, models, design_kept, origin, groups, period, fold, splits, features, grade
    )
    return replace(predictions, case=None if case is None else case[kept], texts=texts)


def _matched(parts: Sequence[Part], first: Reading, settings: Settings) -> tuple[Cases, Array | None]:
    if not settings.id:
        match_by_order(parts, first.having(Role.ID), first.having(Role.INDEX))
        return Cases(parts), None
    holders = Cases(parts).holders(settings.split, "--split") if settings.split else {}
    played = {table: read_levels(table, column) for table, column in holders.items()}
    keys = sorted({key for levels in played.values() for key in levels.shown})
    splits = [part.take(played[part.table].recoded(keys)) if part.table in played else None for part in parts]
    for part in parts if settings.sample else ():
        part.table.column(settings.sample or "", "--sample")
    matched, ids = match_by_id(parts, (*settings.id, *filter(None, [settings.sample])), splits)
    return Cases(matched, settings.id), ids


def _repeats(
    readings: Sequence[Reading], cases: Cases, rows: Flags, truth: Levels, design: Design, settings: Settings
) -> RepeatedIds | None:
    """The id that becomes the cluster. Beside one that is given, the same cases may still be several models'."""
    if settings.cluster == NO_CLUSTER or settings.sample:
        return None
    firsts = {part.table: part for part in reversed(cases.parts)}
    found = [repeated_ids(r.profile, firsts[r.table], rows, truth.codes, r.taken, settings) for r in readings]
    if not (any(found) or settings.id or settings.model_column or settings.cluster):
        ask_about_repeated_truths(readings[0].profile, truth.codes, readings[0].taken, settings)
    return next(filter(None, found), None) if design.clusters is None else None


def _levels(cases: Cases, name: str, flag: str) -> tuple[str, Levels]:
    holders = cases.holders(name, flag)
    return next(iter(holders.values())), cases.levels(holders, read_levels)


def _slices(
    cases: Cases, rows: Flags | slice, is_reported: Flags, design: Design, s: Settings
) -> dict[str, tuple[Factor, ...]]:
    counts = None if design.counts is None else design.counts[rows]
    return {
        "groups": GroupReader(cases, rows, is_reported[rows], counts).read(s.group),
        "periods": (period_factor(cases, s.period, rows),) if s.period else (),
        "folds": (factor(*_levels(cases, s.fold, "--fold"), rows),) if s.fold else (),
        "grades": (factor(*_levels(cases, s.grade, "--grade"), rows),) if s.grade else (),
    }


def _notes(readings: Sequence[Reading]) -> tuple[Note, ...]:
    """Columns that were only looked at leave none."""
    used = {None, *(column for reading in readings for column in reading.taken)}
    notes = [note for reading in readings for note in reading.table.notes if note.values.get("column") in used]
    return tuple(note for place, note in enumerate(notes) if note not in notes[:place])


def _as_read(
    readings: Sequence[Reading], task: TaskData, repeated: RepeatedIds | None, settings: Settings
) -> dict[str, object]:
    """`score` lists every model's columns, in order; `predicted` says which of them are labels.

    An id that became the cluster is left to be found again, since naming it would lose the finding that says so.
    """
    outputs = [output for reading in readings for output in reading.outputs]
    truths = {reading.truth_column for reading in readings if reading.truth_column}
    answers = dict.fromkeys(output.columns for output in outputs if isinstance(output, Answers) and output.is_plain)
    paired = [columns for columns in answers if len(columns) > 1]
    pinned = replace(
        settings,
        truth=truths.pop() if len(truths) == 1 else settings.truth,
        score=tuple(dict.fromkeys(column for output in outputs for column in output.columns)),
        predicted=tuple(columns[-1] for columns in paired or answers),
        confidence=tuple(columns[0] for columns in paired),
        positive=settings.positive or (task.classes[1] if len(task.classes) == 2 else None),
        letter_case=settings.letter_case or "merge",
        missing=settings.missing or "drop",
        cluster=settings.cluster if repeated or settings.sample else settings.cluster or NO_CLUSTER,
    )
    return pinned.stored(DATA)
