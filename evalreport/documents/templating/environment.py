"""Jinja2, set up so that users' text stays text, and a template reaches nothing but the report's values."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, pass_context
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.exceptions import SecurityError
from jinja2.loaders import split_template_path
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from evalreport.documents.tables import Column
from evalreport.findings.claim import Words
from evalreport.language.translator import Translator
from evalreport.resources import TEMPLATES
from evalreport.settings.overrides import TEMPLATE_SUFFIXES, override

_BUILT_IN = "builtin/"  # lets an override extend or include the file that it replaces
_OPEN_PACKAGES = ("evalreport", "jinja2", "markupsafe")
_OPEN_TYPES = {"str", "int", "float", "tuple", "list", "dict", "mappingproxy", "set", "frozenset", "range", "date"}


def environment(translator: Translator, templates: str | None = None) -> Environment:
    def say(what: str | Words, /, **values: object) -> Markup:
        return Markup(translator.translate_html(what, **values))

    def sentences(*parts: Iterable[Words]) -> Markup:
        return Markup(" ").join(say(words) for part in parts for words in part)

    jinja = _Sandbox(
        loader=FunctionLoader(partial(_source, templates)),
        bytecode_cache=_COMPILED,
        autoescape=True,
        optimized=False,  # folding constants takes longer than it saves
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals.update(t=say, column=_SandboxedColumn, lang=translator.tag, short_names=translator.short_names)
    jinja.filters.update(
        write=_never_folded(translator.write), say=_never_folded(say), sentences=_never_folded(sentences)
    )
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return jinja


def _never_folded(function: Callable[..., str]) -> Callable[..., str]:
    """Jinja2 works out `0.5 | write` as it compiles, which would fix one language in code that all of them share."""
    return pass_context(lambda context, /, *arguments, **values: function(*arguments, **values))


def _source(templates: str | None, name: str) -> tuple[str, str, None] | None:
    """A template's text and file: the user's, or else the built-in one."""
    if not name.endswith(TEMPLATE_SUFFIXES):
        return None
    relative = "/".join(split_template_path(name.removeprefix(_BUILT_IN)))
    if templates and not name.startswith(_BUILT_IN) and (own := override(templates, relative)):
        return own.text, str(own.path), None
    path = TEMPLATES / relative
    return (path.read_text("utf-8"), str(path), None) if path.is_file() else None


def _is_open(owner: object, attribute: str) -> bool:
    """Jinja2's own sandbox would allow `path.read_text()` and `array.tofile()`, so types are closed by default."""
    kind = type(owner)
    is_known = kind.__module__.partition(".")[0] in _OPEN_PACKAGES or kind.__name__ in _OPEN_TYPES
    return is_known and not attribute.startswith("_")


class _Sandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return _is_open(obj, attr) and super().is_safe_attribute(obj, attr, value)


class _SandboxedColumn(Column):
    """A column's path is followed in Python, where it would otherwise go round the sandbox."""

    def read(self, row: Any) -> Any:
        for step in (self.of or self.name).split("."):
            if not (row is None or step.isdigit() or _is_open(row, step)):
                raise SecurityError(f"access to attribute {step!r} of {type(row).__name__!r} object is unsafe.")
            row = Column(step).read(row)
        return row


class _Compiled(BytecodeCache):
    """Keeps templates compiled from one document to the next. Jinja2 discards the code if the source has changed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()
