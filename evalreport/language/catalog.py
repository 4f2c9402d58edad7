"""The locale files, as flat tables of dotted keys."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from evalreport.errors import InputError
from evalreport.language.locale_file import Pattern, checked_patterns, patterns
from evalreport.resources import TEMPLATES
from evalreport.settings.overrides import Override, override

_LOCALES = TEMPLATES / "locales"
_WORDS = "words."  # a regional file's table of what it calls otherwise


def catalog(tag: str, templates: str | None = None) -> Mapping[str, Pattern]:
    """The sentences of a language such as `es-MX`: the user's for `es-MX` and for `es`, over the built-in ones.

    A language that is not built in falls back to English.
    """
    language = tag.partition("-")[0]
    names = dict.fromkeys((language, tag))
    own = [file for name in names if templates and (file := override(templates, f"locales/{name}.toml"))]
    if (_LOCALES / f"{language}.toml").is_file():
        return _overridden(tuple(names), *own)
    if not own:
        added = Path(templates, "locales").glob("*.toml") if templates else ()
        choices = sorted({file.stem for file in (*_LOCALES.glob("??.toml"), *added)})
        raise InputError("unknown_language", value=tag, choices=choices)
    return _overridden(("en",), *own)


@lru_cache(maxsize=16)  # by the files' text, so an edit is never missed
def _overridden(names: tuple[str, ...], *files: Override) -> Mapping[str, Pattern]:
    """`names` are a built-in language and perhaps its region."""
    sentences = built_in = _built_in(names[0])
    regional = [_built_in(name) for name in names[1:] if (_LOCALES / f"{name}.toml").is_file()]
    for layer in (*regional, *(checked_patterns(file, built_in) for file in files)):
        words = {key.removeprefix(_WORDS): str(word) for key, word in layer.items() if key.startswith(_WORDS)}
        own = {key: pattern for key, pattern in layer.items() if not key.startswith(_WORDS)}
        sentences = {**(_reworded(sentences, words) if words else sentences), **own}
    return sentences


def _reworded(sentences: Mapping[str, Pattern], words: Mapping[str, str]) -> dict[str, Pattern]:
    """Whole words, the longest phrase first, with their capital. Placeholders stay as they are."""
    words = {**{old[:1].upper() + old[1:]: new[:1].upper() + new[1:] for old, new in words.items()}, **words}
    phrases = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    finder = re.compile(rf"\{{[^{{}}]*\}}|\b({phrases})\b")

    def replaced(found: re.Match[str]) -> str:
        return words[found[1]].replace("{", "{{").replace("}", "}}") if found[1] else found[0]

    def reworded(pattern: Pattern) -> Pattern:
        if isinstance(pattern, str):
            return finder.sub(replaced, pattern)
        return {form: finder.sub(replaced, sentence) for form, sentence in pattern.items()}

    return {key: reworded(pattern) for key, pattern in sentences.items()}


@cache
def _built_in(language: str) -> Mapping[str, Pattern]:
    return patterns((_LOCALES / f"{language}.toml").read_text("utf-8"))
