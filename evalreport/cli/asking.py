"""A question, really asked of the person at the terminal."""

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from evalreport.api.questions import sentence
from evalreport.cli.terminal import Terminal
from evalreport.errors import Question
from evalreport.language.translator import translator_for
from evalreport.settings.spelling import as_flags


def can_ask(paths: Sequence[Path]) -> bool:
    """An answer has the files read again, which a pipe does not allow."""
    has_pipe = any(str(path) == "-" or path.is_fifo() for path in paths)
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty() and not has_pipe


def ask(question: Question, terminal: Terminal) -> Mapping[str, object]:
    """The options of the answer. There is no default: an empty answer leaves the question open."""
    from rich.console import Console
    from rich.prompt import Prompt
    from rich.text import Text

    translator, candidates = translator_for(terminal.wording), question.candidates
    terminal.show(sentence(question, translator))
    for number, candidate in enumerate(candidates, 1):
        values = " ".join(", ".join(candidate.values).split())
        terminal.show(f"{number:3}. {as_flags(candidate.options)}" + (f"   ({values})" if values else ""))
    takes_several = question.option == "score"
    prompt = Text(translator.translate("terminal.ask.several" if takes_several else "terminal.ask.one"))
    numbered = {str(number): candidate for number, candidate in enumerate(candidates, 1)}
    while True:
        try:
            typed = re.findall(r"[^\s,]+", Prompt.ask(prompt, console=Console(stderr=True)))
        except EOFError:
            typed = []
        if not typed:
            raise question
        if all(word in numbered for word in typed) and (takes_several or len(typed) == 1):
            return _joined([numbered[word].options for word in dict.fromkeys(typed)])


def _joined(answers: Sequence[Mapping[str, object]]) -> dict[str, object]:
    options: dict[str, object] = {}
    for name, value in (item for answer in answers for item in answer.items()):
        earlier = options.get(name)
        options[name] = [*earlier, *value] if isinstance(earlier, list) and isinstance(value, list) else value
    return options
