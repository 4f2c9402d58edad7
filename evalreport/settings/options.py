"""The options. A field here is a flag, a keyword of the API and a key of the stored settings."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from evalreport.errors import InputError, nearest
from evalreport.settings.declaration import DATA, DOCUMENT, EVALUATION, Option, flag, option
from evalreport.settings.exercises import ChosenExercise, exercise_list
from evalreport.settings.look import colour
from evalreport.settings.policies import COSTS, Refer, price, refer
from evalreport.settings.requirements import Prohibition, Requirement, prohibition, requirement
from evalreport.settings.tags import NO_SEPARATOR, tag_names, tag_separator
from evalreport.settings.thresholds import Rule, rule, threshold_list
from evalreport.settings.values import (
    amount,
    between,
    choice,
    day,
    encoding,
    language_tag,
    names,
    noun_forms,
    pdf_variant,
    renaming,
    separator,
    source,
    switch,
    text,
    whole,
)

MAX_VARIANTS = 500
NO_CLUSTER = "none"
WORDING = ("lang", "templates")  # they word errors too, so every stage takes them


@dataclass(frozen=True)
class Settings:
    truth: str | None = option(DATA, text, "column")
    score: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    name: tuple[str, ...] = option(DATA, text, "text", repeats=True)
    positive: str | None = option(DATA, text, "label")
    predicted: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    confidence: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    tags: tuple[str, ...] = option(DATA, tag_names, "list", ())
    tag_separator: str | None = option(DATA, tag_separator, "character")
    lower_is_positive: bool = option(DATA, switch, default=False)
    lower_is_positive_for: tuple[str, ...] = option(DATA, text, "model", repeats=True)
    model_column: str | None = option(DATA, text, "column")
    id: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    sample: str | None = option(DATA, text, "column")
    overhead: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    labels: Any = option(DATA, source, "file")  # a path or, from Python, a frame
    group: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    feature: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    period: str | None = option(DATA, text, "column")
    fold: str | None = option(DATA, text, "column")
    grade: str | None = option(DATA, text, "column")
    split: str | None = option(DATA, text, "column")
    train: str | None = option(DATA, text, "label")
    validation: str | None = option(DATA, text, "label")
    test: str | None = option(DATA, text, "label")
    ignore: tuple[str, ...] = option(DATA, text, "label", repeats=True)
    map: tuple[str, ...] = option(DATA, renaming, "renaming", repeats=True)
    letter_case: str | None = option(DATA, choice("keep", "merge"), "rule")
    missing: str | None = option(DATA, choice("drop", "wrong"), "rule")
    count: str | None = option(DATA, text, "column")
    weight: str | None = option(DATA, text, "column")
    cluster: str | None = option(DATA, text, "column")
    encoding: str | None = option(DATA, encoding, "text")
    separator: str | None = option(DATA, separator, "character")
    decimal: str | None = option(DATA, choice(".", ","), "character")
    sheet: str | None = option(DATA, text, "text")

    thresholds: tuple[float, ...] = option(EVALUATION, threshold_list, "list", ())
    at: tuple[Rule, ...] = option(EVALUATION, rule, "rule", repeats=True)
    inclusive: bool = option(EVALUATION, switch, default=False)
    beta: float = option(EVALUATION, between(0, 1000), "number", 2.0)
    level: float = option(EVALUATION, between(0.5, 0.9999, ends=True), "number", 0.95)
    cost_fp: float | str | None = option(EVALUATION, price, "price")
    cost_fn: float | str | None = option(EVALUATION, price, "price")
    cost_tp: float | str | None = option(EVALUATION, price, "price")
    capacity: int | None = option(EVALUATION, whole(1, 10**15), "number")
    refer: Refer | None = option(EVALUATION, refer, "rule")
    cost_refer: float | None = option(EVALUATION, amount, "number")
    prevalence: float | None = option(EVALUATION, between(0, 1), "number")
    baseline: str | None = option(EVALUATION, text, "model")
    focus: str | None = option(EVALUATION, text, "model")
    margin: float = option(EVALUATION, between(0, 0.5, ends=True), "number", 0.01)
    require: tuple[Requirement, ...] = option(EVALUATION, requirement, "text", repeats=True)
    forbid: tuple[Prohibition, ...] = option(EVALUATION, prohibition, "text", repeats=True)
    previous: Any = option(EVALUATION, source, "file")  # a path or, from Python, an evaluation or its dict

    kind: str = option(DOCUMENT, choice("review", "summary", "handout", "exam"), "kind", "review")
    lang: str = option(DOCUMENT, language_tag, "lang", "en")
    title: str | None = option(DOCUMENT, text, "text")
    author: str | None = option(DOCUMENT, text, "text")
    date: datetime.date | None = option(DOCUMENT, day, "date")
    paper: str = option(DOCUMENT, choice("a4", "letter"), "paper", "a4")
    logo: str | None = option(DOCUMENT, text, "file")
    accent: str | None = option(DOCUMENT, colour, "colour")
    notes: str | None = option(DOCUMENT, text, "file")
    templates: str | None = option(DOCUMENT, text, "folder")
    pdf_variant: str = option(DOCUMENT, pdf_variant, "text", "a-3a")
    case_name: str | None = option(DOCUMENT, noun_forms, "noun")
    positive_name: str | None = option(DOCUMENT, noun_forms, "noun")
    currency: str | None = option(DOCUMENT, text, "text")
    sections: tuple[str, ...] = option(DOCUMENT, names, "list", ())
    answers: bool = option(DOCUMENT, switch, default=False)
    variants: int | None = option(DOCUMENT, whole(1, MAX_VARIANTS), "number")
    roster: str | None = option(DOCUMENT, text, "file")
    exercises: tuple[ChosenExercise, ...] = option(DOCUMENT, exercise_list, "list", ())
    seed: int | None = option(DOCUMENT, whole(0, 2**63), "number")

    text: str | None = option(DATA, text, "column")  # last, since from here on it hides the parser of that name

    @property
    def has_costs(self) -> bool:
        return self.cost_fp is not None and self.cost_fn is not None

    @property
    def has_joined_tags(self) -> bool:
        return self.tag_separator not in (None, NO_SEPARATOR)

    @property
    def cost_columns(self) -> dict[str, str]:
        """By option, for the costs that differ from case to case."""
        return {name: column for name in COSTS if isinstance(column := getattr(self, name), str)}

    @property
    def is_by_saving(self) -> bool:
        return any(rule.name == "expected" for rule in self.at)

    @property
    def policy_flag(self) -> str | None:
        """The first option, if any, that makes the operating point more than a threshold at fixed costs."""
        if self.is_by_saving:
            return "--at expected"
        given = (*self.cost_columns, *(name for name in ("cost_tp", "capacity", "refer") if getattr(self, name)))
        return flag(given[0]) if given else None

    @property
    def most_flagged(self) -> int | None:
        """Where cases are referred, the capacity is for those instead."""
        return None if self.refer else self.capacity

    @property
    def has_threshold(self) -> bool:
        return all(rule.name != "none" for rule in self.at)

    def updated(self, given: Mapping[str, object], groups: Collection[str] = (DATA, EVALUATION, DOCUMENT)) -> Self:
        """These settings with some options parsed and replaced. `None` means not given."""
        changes: dict[str, Any] = {}
        for name, value in given.items():
            if name not in OPTIONS:
                match = nearest(name, OPTIONS)
                raise InputError("misspelt_setting" if match else "unknown_setting", name=name, nearest=match)
            if OPTIONS[name].group not in groups and name not in WORDING:
                raise InputError(f"setting_belongs_to_{OPTIONS[name].group}", name=name)
            if value is not None:
                changes[name] = OPTIONS[name].read(name, value)
        return replace(self, **changes)

    def stored(self, *groups: str) -> dict[str, object]:
        """The options of some groups that have a value, as plain data that `updated` reads back."""
        values = {name: getattr(self, name) for name, option in OPTIONS.items() if option.group in groups}
        for name in values.keys() & {"labels", "previous"}:  # by name alone: results hold no local path, and no rows
            values[name] = Path(values[name]).name if isinstance(values[name], str) else None
        if "id" in values and len(self.id) == 1:  # as format 1 has always had it
            values["id"] = self.id[0]
        return {name: _plain(value) for name, value in values.items() if value not in (None, ())}

    @property
    def paths(self) -> list[Path]:
        """The files that the options name, which no output may replace."""
        named = (self.labels, self.previous, self.logo, self.notes, self.roster)
        return [Path(path) for path in named if isinstance(path, str)]


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | float | int) else str(value)


OPTIONS: Mapping[str, Option] = {field.name: field.metadata["option"] for field in fields(Settings)}
