"""A question in words: with flags for the command line, or with arguments for Python."""

import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from evalreport.errors import Candidate, Question
from evalreport.language.translator import Translator, translator_for
from evalreport.settings import DATA, OPTIONS
from evalreport.settings.declaration import flag
from evalreport.settings.spelling import as_arguments, as_flags

_MOST_LISTED = 40


def sentence(question: Question, translator: Translator, *, in_python: bool = False) -> str:
    """It names another option as `{option_labels}`."""
    names = {
        f"option_{name}": f"{name}=" if in_python else flag(name) for name in OPTIONS if OPTIONS[name].group == DATA
    }
    return translator.translate(f"error.{question.key}", **names, **question.values)


def whole_message(question: Question, options: Mapping[str, object], *, in_python: bool = False) -> str:
    """With the questions that follow it, and a line for each candidate."""
    translator, lines = translator_for(options), []
    spell: Callable[[Mapping[str, object]], str] = as_arguments if in_python else as_flags

    def answer(candidate: Candidate) -> str:
        """A truth goes by its name alone, so that none is pasted unread."""
        return shlex.quote(candidate.label) if "truth" in candidate.options else spell(candidate.options)

    def line(candidate: Candidate) -> str:
        values = " ".join(", ".join(candidate.values).split())
        return f"  {answer(candidate)}  # {values}" if values else f"  {answer(candidate)}"

    follows: tuple[Candidate, ...] = ()
    for one in (question, *question.others):
        if not isinstance(one, Question):
            lines.append(translator.translate(f"error.{one.key}", **one.values))
            continue
        if one.follows and one.follows != follows:
            lines.append(translator.translate("error.question.after", answers=[*map(answer, one.follows)]))
        follows = one.follows
        lines += [sentence(one, translator, in_python=in_python), *map(line, one.candidates[:_MOST_LISTED])]
        if len(one.candidates) > _MOST_LISTED:
            lines.append(translator.translate("error.question.more", count=len(one.candidates) - _MOST_LISTED))
    return "\n".join(lines)


@contextmanager
def naming_arguments(options: Mapping[str, object]) -> Iterator[None]:
    try:
        yield
    except Question as question:
        question.message = whole_message(question, options, in_python=True)
        raise
