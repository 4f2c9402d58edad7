"""What declaring an option takes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from evalreport.errors import InputError

DATA, EVALUATION, DOCUMENT = "data", "evaluation", "document"


@dataclass(frozen=True)
class Option:
    group: str
    parse: Callable[[Any], object]
    metavar: str  # a key under `[help.metavar]`; empty for a switch
    repeats: bool

    def read(self, name: str, given: object) -> object:
        """Parse a flag's text, or a value from a settings file or from Python."""
        try:
            if not self.repeats:
                return self.parse(given)
            return tuple(self.parse(item) for item in _items(given))
        except InputError as error:
            error.values.setdefault("flag", flag(name))
            raise


def option(
    group: str,
    parse: Callable[[Any], object],
    metavar: str = "",
    default: object = None,
    *,
    repeats: bool = False,
) -> Any:
    """A field of `Settings`. Its help is the key of the same name under `[help.option]`."""
    return field(default=() if repeats else default, metadata={"option": Option(group, parse, metavar, repeats)})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _items(given: object) -> Iterable[object]:
    if isinstance(given, Mapping):
        return [f"{key}={value}" for key, value in given.items()]
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
