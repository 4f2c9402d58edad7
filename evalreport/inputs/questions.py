"""One message for all that the user must settle, and the cause rather than its symptoms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from evalreport.errors import InputError

_ABOUT_CLASSES = (
    "ambiguous_positive",
    "confidence_scale",
    "stray_labels",
    "one_score_many_classes",
    "maybe_confidence",
    "unnamed_classes",
)
_ABOUT_COLUMNS = ("which_scores", "which_labels", "no_scores", "no_test", "repeated_cases", "repeated_cases_grid")


@dataclass
class Questions:
    """Reading goes on past a question, to find the others."""

    open: list[InputError] = field(default_factory=list)
    is_truth_known: bool = True  # if not, a question about its classes may be about the wrong column

    @contextmanager
    def deferred(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            kind = error.key.removeprefix("input.")
            if kind in _ABOUT_COLUMNS or (kind in _ABOUT_CLASSES and self.is_truth_known):
                self.open += [error, *(other for other in error.others if isinstance(other, InputError))]
            elif not self.open:
                raise

    def has(self, key: str) -> bool:
        return any(question.key == key for question in self.open)

    def ask(self) -> None:
        if self.open:
            raise together(self.open)


@contextmanager
def asking() -> Iterator[Questions]:
    """A fault that is met while a question is open may only follow from it, so the question is asked instead."""
    questions = Questions()
    try:
        yield questions
    except InputError:
        if not questions.open:
            raise
    questions.ask()


def together(errors: Sequence[InputError]) -> InputError:
    first, *others = errors
    first.others = [*others]
    return first
