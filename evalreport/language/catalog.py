"""The locale files, as flat tables of dotted keys."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from evalreport.errors import InputError
from evalreport.language.locale_file import Pattern, checked_patterns, patterns
from evalreport.resources import TEMPLATES
from evalreport.settings.overrides import Override, override

_LOCALES = TEMPLATES / "locales"


def catalog(tag: str, templates: str | None = None) -> Mapping[str, Pattern]:
    """The sentences of a language such as `es-MX`: the user's for `es-MX` and for `es`, over the built-in ones.

    A language that is not built in falls back to English.
    """
    language = tag.partition("-")[0]
    names = dict.fromkeys((language, tag))
    own = [file for name in names if templates and (file := override(templates, f"locales/{name}.toml"))]
    if (_LOCALES / f"{language}.toml").is_file():
        return _overridden(language, *own)
    if not own:
        folders = [_LOCALES, Path(templates, "locales")] if templates else [_LOCALES]
        choices = sorted({file.stem for folder in folders for file in folder.glob("*.toml")})
        raise InputError("unknown_language", value=tag, choices=choices)
    return _overridden("en", *own)


@lru_cache(maxsize=16)  # by the files' text, so an edit is never missed
def _overridden(language: str, *files: Override) -> Mapping[str, Pattern]:
    sentences = built_in = _built_in(language)
    for file in files:
        sentences = {**sentences, **checked_patterns(file, built_in)}
    return sentences


@cache
def _built_in(language: str) -> Mapping[str, Pattern]:
    return patterns((_LOCALES / f"{language}.toml").read_text("utf-8"))
