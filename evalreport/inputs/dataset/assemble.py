"""Tables to `Predictions`: the same cases for every model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.columns.truth import find_truth, no_truth, read_truth
from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.design import read_design
from evalreport.inputs.dataset.entries import Entry, find_entries, parts_of
from evalreport.inputs.dataset.factors import factor, read_levels, refuse_pooling, split, test_key
from evalreport.inputs.dataset.matching import Part, match_by_id, match_by_order
from evalreport.inputs.dataset.periods import chronological, read_periods
from evalreport.inputs.dataset.scoring import is_unscored
from evalreport.inputs.dataset.task import build_task
from evalreport.inputs.levels import Levels
from evalreport.inputs.options import named_columns
from evalreport.inputs.table import Table
from evalreport.predictions import Array, Design, Flags, Origin, Predictions
from evalreport.settings import DATA, Settings


def assemble(tables: Sequence[Table], labels: Table | None, settings: Settings) -> Predictions:
    everything = [*tables, labels] if labels else tables
    taken = {table: _named_columns(table, settings) for table in everything}
    truth_columns = _truth_columns([labels] if labels else tables, taken, settings)
    for table in everything:
        if (own := truth_columns.get(table)) is not None:
            taken[table].add(own)
        refuse_pooling(table, taken[table], has_models=bool(settings.model_column), has_splits=bool(settings.split))
    truth_of = cache(read_truth)
    true_classes = {key: text for pair in truth_columns.items() for key, text in truth_of(*pair).shown.items()}
    if not true_classes:
        raise InputError("input.no_complete_rows", file=next(iter(truth_columns)).name)
    parts = parts_of(tables, settings.model_column)
    entries = find_entries(parts, taken, true_classes, settings)
    cases, ids = _matched([*parts, Part(labels)] if labels else parts, settings)
    truth, truth_column = cases.levels(truth_columns, truth_of), next(iter(truth_columns.values()))
    task = build_task(truth, truth_column, entries, cases.parts, settings)
    design = read_design(cases, settings)
    is_kept, is_dropped = _sorted_out(truth, entries, cases.parts, design)
    kept = slice(None) if is_kept.all() else is_kept  # a slice copies nothing

    def levels(name: str, flag: str) -> tuple[str, Levels]:
        holders = cases.holders(name, flag)
        return next(iter(holders.values())), cases.levels(holders, read_periods if flag == "--period" else read_levels)

    splits = None
    if settings.split:
        column, played = levels(settings.split, "--split")
        test = test_key(played, settings.test, tables[0].name, column)
        is_test = played.recoded([test]) == 0
        is_dropped &= is_test | (played.codes < 0)
        splits = split(column, played, test, kept, ids) if (is_kept & is_test).any() else None
    elif settings.test:
        raise InputError("input.test_without_split")
    if not is_kept.any() or (settings.split and not splits):
        raise InputError(
            "input.no_complete_rows" if len(cases.parts) == 1 else "input.no_common_cases", file=tables[0].name
        )
    dropped = is_dropped.sum() if design.counts is None else np.nan_to_num(design.counts[is_dropped], nan=1).sum()
    files = tuple(file for table in everything for file in table.files)
    paths = tuple(path for table in everything for path in table.paths)
    return Predictions(
        task.truth[kept],
        task.classes,
        tuple(
            replace(model, scores=model.scores[kept if (rows := cases.parts[entry.part].rows) is None else rows[kept]])
            for model, entry in zip(task.models, entries, strict=True)
        ),
        design.take(is_kept),
        Origin(files, truth_column, int(dropped), settings.stored(DATA), paths),
        tuple(factor(*levels(name, "--group"), kept) for name in dict.fromkeys(settings.group)),
        factor(*levels(settings.period, "--period"), kept, chronological) if settings.period else None,
        factor(*levels(settings.fold, "--fold"), kept) if settings.fold else None,
        splits,
    )


def _named_columns(table: Table, settings: Settings) -> set[str]:
    """The columns to which an option has given a role."""
    return {column for name in named_columns(settings) if (column := table.find(name)) is not None}


def _truth_columns(tables: Sequence[Table], taken: Mapping[Table, set[str]], settings: Settings) -> dict[Table, str]:
    """Only an id can tie a table without the truth to one that has it."""
    found = {table: column for table in tables if (column := find_truth(table, settings, taken[table])) is not None}
    if not found or (len(found) < len(tables) and not settings.id):
        lacking = next(table for table in tables if table not in found)
        raise no_truth(lacking, settings, taken[lacking])
    return found


def _matched(parts: Sequence[Part], settings: Settings) -> tuple[Cases, Array | None]:
    if settings.id is None:
        match_by_order(parts)
        return Cases(parts), None
    holders = Cases(parts).holders(settings.split, "--split") if settings.split else {}
    played = {table: read_levels(table, column) for table, column in holders.items()}
    keys = sorted({key for levels in played.values() for key in levels.shown})
    splits = [part.take(played[part.table].recoded(keys)) if part.table in played else None for part in parts]
    matched, ids = match_by_id(parts, settings.id, splits)
    return Cases(matched, settings.id), ids


def _sorted_out(truth: Levels, entries: Sequence[Entry], parts: Sequence[Part], design: Design) -> tuple[Flags, Flags]:
    """The cases to keep, and those dropped. A row with a count or a weight of zero is neither: it is not there."""
    is_incomplete = truth.codes < 0
    for entry in entries:
        is_incomplete |= parts[entry.part].take(is_unscored(entry.output), True)
    is_there = np.ones(len(is_incomplete), bool)
    for amounts in (design.counts, design.weights):
        if amounts is not None:
            is_incomplete |= np.isnan(amounts)
            is_there &= amounts != 0
    return is_there & ~is_incomplete, is_there & is_incomplete
