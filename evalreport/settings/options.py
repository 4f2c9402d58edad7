"""The options. A field here is a flag, a keyword of the API and a key of the stored settings."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from evalreport.errors import InputError, nearest
from evalreport.settings.declaration import DATA, DOCUMENT, EVALUATION, Option, option
from evalreport.settings.thresholds import Rule, rule, threshold_list
from evalreport.settings.values import between, choice, language_tag, switch, text


@dataclass(frozen=True)
class Settings:
    truth: str | None = option(DATA, text, "column")
    score: tuple[str, ...] = option(DATA, text, "column", repeats=True)
    name: tuple[str, ...] = option(DATA, text, "text", repeats=True)
    positive: str | None = option(DATA, text, "label")
    lower_is_positive: bool = option(DATA, switch, default=False)

    thresholds: tuple[float, ...] = option(EVALUATION, threshold_list, "list", ())
    at: tuple[Rule, ...] = option(EVALUATION, rule, "rule", repeats=True)
    inclusive: bool = option(EVALUATION, switch, default=False)
    beta: float = option(EVALUATION, between(0, 1000), "number", 2.0)
    level: float = option(EVALUATION, between(0.5, 0.9999, ends=True), "number", 0.95)
    margin: float = option(EVALUATION, between(0, 0.5, ends=True), "number", 0.01)

    kind: str = option(DOCUMENT, choice("review"), "kind", "review")
    lang: str = option(DOCUMENT, language_tag, "lang", "en")

    def updated(self, given: Mapping[str, object], groups: Collection[str] = (DATA, EVALUATION, DOCUMENT)) -> Self:
        """These settings with some options parsed and replaced. `None` means not given."""
        changes: dict[str, Any] = {}
        for name, value in given.items():
            if name not in OPTIONS:
                match = nearest(name, OPTIONS)
                raise InputError("misspelt_setting" if match else "unknown_setting", name=name, nearest=match)
            if OPTIONS[name].group not in groups and name != "lang":
                raise InputError(f"setting_belongs_to_{OPTIONS[name].group}", name=name)
            if value is not None:
                changes[name] = OPTIONS[name].read(name, value)
        return replace(self, **changes)

    def stored(self, *groups: str) -> dict[str, object]:
        """The options of some groups that have a value, as plain data that `updated` reads back."""
        values = {name: getattr(self, name) for name, option in OPTIONS.items() if option.group in groups}
        return {name: _plain(value) for name, value in values.items() if value not in (None, ())}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, str | float | int) else str(value)


OPTIONS: Mapping[str, Option] = {field.name: field.metadata["option"] for field in fields(Settings)}
