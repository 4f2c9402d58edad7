"""Something to say, before it is put into a language."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Statement:
    """A label, a caption or a description, which concludes nothing: its key, and the values of its placeholders."""

    key: str  # in the locale files
    values: Mapping[str, object] = field(default_factory=dict)


def statement(key: str, /, **values: object) -> Statement:
    return Statement(key, values)
