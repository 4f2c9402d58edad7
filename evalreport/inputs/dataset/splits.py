"""Which rows trained a model, which tuned it, and which test it."""

from collections.abc import Iterable

import numpy as np

from evalreport.errors import Candidate, InputError, Question
from evalreport.inputs import names
from evalreport.inputs.dataset.factors import factor, spelling
from evalreport.inputs.levels import Levels, natural_order
from evalreport.inputs.table import Table
from evalreport.predictions import Array, Flags, Split
from evalreport.settings import Settings

Roles = dict[str, str]  # the key of the level that has each role


def find_roles(table: Table, column: str, levels: Levels, settings: Settings) -> Roles:
    """Those that the options name, and then those with a usual name."""
    about = {"file": table.name, "column": column, "labels": natural_order(levels.shown.values())}
    roles: Roles = {}
    for role, asked in (("train", settings.train), ("validation", settings.validation), ("test", settings.test)):
        if asked is not None:
            if (key := spelling(asked)[0]) not in levels.shown:
                raise InputError("input.unknown_split", **about, value=asked, flag=f"--{role}")
            if key in roles.values():
                raise InputError("input.two_roles", value=asked)
            roles[role] = key
    if "test" not in roles:
        free = [key for key in levels.shown if key not in roles.values()]
        # Where there is a test split, a holdout or an out-of-time one is shown beside it.
        found = _named(free, "test") or _named(free, "holdout") or _named(free, "external")
        found = found or (free if roles and not any(map(names.split_role, free)) else [])
        if len(found) != 1:
            labels = natural_order(levels.shown[key] for key in free if names.split_role(key) != "train")
            candidates = (Candidate(label, (), {"test": label}) for label in labels or [*levels.shown.values()])
            raise Question("input.no_test", "test", candidates, file=table.name, column=column)
        roles["test"] = found[0]
    free = natural_order(key for key in levels.shown if key not in roles.values())
    if "train" not in roles:
        # A bank develops a model on `dev`, and tests it out of time; elsewhere `dev` tunes one.
        has_oot = any(not key.startswith("ext") for key in _named(levels.shown, "external"))
        beside_oot = [key for key in free if key == "dev" and has_oot]
        if found := _named(free, "train") or _named(free, "development") or beside_oot:
            roles["train"] = found[0]
    if found := _named((key for key in free if key not in roles.values()), "validation"):
        roles.setdefault("validation", found[0])
    return roles


def split(column: str, levels: Levels, roles: Roles, kept: Flags | slice, ids: Array | None) -> Split:
    first = [levels.shown[roles[role]] if role in roles else None for role in ("train", "validation", "test")]

    def order(labels: Iterable[str]) -> list[str]:
        return sorted(natural_order(labels), key=lambda label: first.index(label) if label in first else len(first))

    found = factor(column, levels, kept, order)
    positions: dict[str | None, int] = {label: position for position, label in enumerate(found.labels)}
    shared = 0 if ids is None else _shared(ids[kept], found.codes)
    train, validation, test = first
    return Split(
        column, found.labels, found.codes, positions[test], positions.get(train), positions.get(validation), shared
    )


def _shared(ids: Array, splits: Array) -> int:
    """How many ids are in several splits. Within one, an id may have several samples."""
    width = int(splits.max()) + 1
    return int((np.bincount(np.unique(ids * width + splits) // width) > 1).sum())


def _named(keys: Iterable[str], role: str) -> list[str]:
    return [key for key in keys if names.split_role(key) == role]
