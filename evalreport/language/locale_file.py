"""One locale file. A user's is checked whole as it is read, so that no sentence can fail when it is said."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

from evalreport.errors import InputError
from evalreport.settings.overrides import Override

PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}

Pattern = str | Mapping[str, str]  # a sentence, or its plural forms

_NOUN = re.compile(r"\{(case|positive)(\.(one|other|the_other))?(:plain)?\}")
_AGREEMENT = re.compile(r"\{(case|positive):.*\|.*\}")
_NOUNLESS = ("noun.", "format.")  # these are said while the nouns are still being made


def patterns(toml: str) -> dict[str, Pattern]:
    return dict(_flatten(tomllib.loads(toml)))


def checked_patterns(file: Override, built_in: Mapping[str, Pattern]) -> dict[str, Pattern]:
    try:
        own = patterns(file.text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = place[1] if place else str(len(file.text.splitlines()))
        raise InputError("locale.not_toml", file=str(file.path), line=line, cause=str(error)) from None
    genders = len(str({**built_in, **own}["noun.plural_articles"]).split())
    for key, pattern in own.items():
        try:
            _check_form(key, pattern, built_in)
            if key in built_in:
                _check_placeholders(key, pattern, built_in[key], genders)
        except InputError as error:
            error.values.update(file=str(file.path), line=str(_line_of(key, file.text)), name=key)
            raise
    return own


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Pattern]]:
    for key, value in table.items():
        if isinstance(value, dict) and not (value and value.keys() <= PLURAL_FORMS):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _check_form(key: str, pattern: Pattern, built_in: Mapping[str, Pattern]) -> None:
    if not all(isinstance(form, str) for form in _forms(pattern)):
        raise InputError("locale.not_text")
    if isinstance(pattern, Mapping) and "other" not in pattern:
        raise InputError("locale.no_other")
    # Any other new key is the user's own, for a template of theirs.
    if key not in built_in and (near := difflib.get_close_matches(key, built_in, n=1, cutoff=0.9)):
        raise InputError("locale.misspelt", nearest=near[0])
    try:
        _placeholders(pattern)
        if key == "format.and_changes_before":
            re.compile(str(pattern))
    except (ValueError, re.error):
        raise InputError("locale.unbalanced") from None


def _check_placeholders(key: str, pattern: Pattern, usual: Pattern, genders: int) -> None:
    """A sentence gets the values that the built-in one gets, and each suits only the format that it has there."""
    allowed = _placeholders(usual)
    is_counted = isinstance(usual, Mapping) or bool(allowed & {"{count}", "{count:count}"})
    if isinstance(pattern, Mapping) and not is_counted:
        raise InputError("locale.not_counted")
    if is_counted:
        allowed |= {"{count}", "{count:count}"}
    has_case = not key.startswith(_NOUNLESS) or any(map(_NOUN.fullmatch, allowed))
    for placeholder in sorted(_placeholders(pattern) - allowed):
        noun = _NOUN.fullmatch(placeholder) or _AGREEMENT.fullmatch(placeholder)
        if not noun or not (has_case if noun[1] == "case" else not key.startswith(_NOUNLESS)):
            problem = "locale.placeholder" if allowed else "locale.no_placeholders"
            raise InputError(problem, value=placeholder, choices=sorted(allowed))
        if 0 < placeholder.count("|") < genders - 1:
            raise InputError("locale.genders", value=placeholder, count=genders)


def _forms(pattern: Pattern) -> list[str]:
    return list(pattern.values()) if isinstance(pattern, Mapping) else [pattern]


def _placeholders(pattern: Pattern) -> set[str]:
    return {
        f"{{{field}:{form}}}" if form else f"{{{field}}}"
        for sentence in _forms(pattern)
        for _, field, form, _ in Formatter().parse(sentence)
        if field is not None
    }


def _line_of(key: str, toml: str) -> int:
    """tomllib keeps no positions."""
    table = ""
    for number, line in enumerate(toml.splitlines(), 1):
        name, equals, _ = re.sub(r"[\s\"']", "", line).partition("=")
        if header := re.match(r"\[+([\w.-]+)\]", name):
            table = header[1] + "."
        elif equals and (f"{table}{name}.".startswith(f"{key}.") or key.startswith(f"{table}{name}.")):
            return number
    return 1
