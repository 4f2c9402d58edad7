"""One message for all that the user must settle."""

from collections.abc import Callable, Iterator

from evalreport.errors import Candidate, InputError, Question
from evalreport.settings import Settings

_MOST_FOLLOWED = 20  # of a question's candidates


def later_questions(
    read: Callable[[Settings], object], settings: Settings, question: Question, tries: Iterator[int]
) -> list[InputError]:
    """What would be asked next, found by trying the answers while there are `tries`; or the fault that all meet."""
    found: dict[str, tuple[InputError, list[Candidate]]] = {}
    beyond: dict[str, list[InputError]] = {}
    tried = 0
    for candidate, _ in zip(question.candidates[:_MOST_FOLLOWED], tries, strict=False):
        tried += 1
        try:
            read(answered := settings.updated(candidate.options))
        except InputError as error:
            if isinstance(error, Question) and _identity(error) not in beyond:
                beyond[_identity(error)] = later_questions(read, answered, error, tries)
            for one in (error, *beyond.get(_identity(error), ())):
                found.setdefault(_identity(one), (one, []))[1].append(candidate)
    later = [one for one, causes in found.values() if len(causes) == tried]
    for one, causes in found.values():
        # One that depends on two answers is left for later: it would bury the rest.
        if len(causes) < tried and isinstance(one, Question) and not one.follows:
            one.follows = tuple(causes)
            later.append(one)
    return later


def _identity(error: InputError) -> str:
    return repr((error.key, error.candidates if isinstance(error, Question) else error.values))
