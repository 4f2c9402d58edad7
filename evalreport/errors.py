"""An error is a key under `[error]` in the locale files, and the values that its sentence needs."""

import difflib
import errno
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class EvalReportError(Exception):
    """A refusal. `str()` gives its sentence once it has left the public API."""

    exit_code = 2

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values
        self.message = ""
        self.others: list[EvalReportError] = []  # further open questions, asked in the same message

    def __str__(self) -> str:
        return self.message or self.key


class InputError(EvalReportError, ValueError):
    """The data or an option cannot be used as given."""


@dataclass(frozen=True)
class Candidate:
    """One answer to a question."""

    label: str  # the column or the value that it is about
    values: tuple[str, ...]  # a few of that column's
    options: Mapping[str, object]  # the settings that give this answer


class Question(InputError):
    """The data can be read in several ways, and only the user knows which. No candidate is a favourite."""

    def __init__(self, key: str, option: str = "", candidates: Iterable[Candidate] = (), /, **values: object) -> None:
        super().__init__(key, **values)
        self.option = option
        self.candidates = tuple(candidates)
        self.follows: tuple[Candidate, ...] = ()  # answers to an earlier question, where only those lead to this one


class MachineError(EvalReportError):
    """The machine lacks something, such as a system library."""

    exit_code = 3


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that a misspelt word most likely means."""
    folded = {candidate.casefold(): candidate for candidate in candidates}
    matches = difflib.get_close_matches(word.casefold(), folded, n=1)
    return folded[matches[0]] if matches else None
