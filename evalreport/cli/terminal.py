"""Standard error, where the command speaks. Standard output is for results alone."""

import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from evalreport.documents.warning import DocumentWarning
from evalreport.errors import EvalReportError, Question
from evalreport.language.catalog import catalog
from evalreport.settings.options import WORDING
from evalreport.settings.values import language_tag

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NAME_ROOM = 9  # characters left for names by the widest table on a screen of 80
_GAP = 2  # rich's padding between two columns


def printable(text: str) -> str:
    """Users' text cannot move the cursor or recolour the screen."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def _write(text: str) -> None:
    """That nobody is listening is no reason not to write the report."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:  # what is left in its buffer would fail every later flush
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def _room_for(widths: Sequence[int]) -> int:
    return _NAME_ROOM + sum(width + _GAP for width in widths)


def _narrowest(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    """The width of each column, with its heading wrapped between words."""
    from rich.cells import cell_len

    columns = zip(header, *rows, strict=True)
    return [max(map(cell_len, [*title.split(" "), *"\n".join(cells).split("\n")])) for title, *cells in columns]


class Terminal:
    def __init__(self, arguments: Sequence[str]) -> None:
        words = [word for argument in arguments for word in argument.split("=", 1)]
        # Read before Typer parses anything, so that even a usage error is in the user's language.
        self.wording: dict[str, object] = {
            name: value for flag, value in pairwise(words) if (name := flag[2:]) in WORDING and flag[:2] == "--"
        }

    def phrase(self, key: str) -> str:
        """A text without placeholders, which needs no Babel."""
        templates: Any = self.wording.get("templates")
        try:
            return str(catalog(language_tag(self.wording.get("lang", "en")), templates and str(templates))[key])
        except EvalReportError:
            return str(catalog("en")[key])

    def say(self, key: str, /, **values: object) -> None:
        from evalreport.language.translator import translator_for

        self.show(translator_for(self.wording).translate(key, **values))

    def show(self, text: str = "") -> None:
        _write(printable(text) + "\n")

    def refuse(self, error: EvalReportError) -> None:
        from evalreport.api.questions import whole_message
        from evalreport.language.translator import explain

        message = whole_message(error, self.wording) if isinstance(error, Question) else explain(error, self.wording)
        self.say("terminal.error", message=message)

    def fits(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
        """Whether a table would keep each row on a line, if its headings wrapped."""
        from rich.console import Console

        return sum(width + _GAP for width in _narrowest(header, rows)) - _GAP <= Console(stderr=True).width

    def table(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """The first column is text, which wraps. The others are numbers, which stay whole however narrow the screen."""
        from rich.cells import cell_len
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        console = Console(stderr=True)
        names, *narrow = _narrowest(header, rows)
        widths = [max(width, cell_len(title)) for width, title in zip(narrow, header[1:], strict=True)]
        if _room_for(widths) + max(0, names - _NAME_ROOM) > console.width:  # then headings wrap too, between words
            widths = narrow
        console.width = max(console.width, _room_for(widths))
        table = Table(Column(Text(header[0]), overflow="fold"), box=None, pad_edge=False)
        for title, width in zip(header[1:], widths, strict=True):
            table.add_column(Text(title), justify="right", width=width)
        for row in rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        with console.capture() as capture:
            console.print(table)
        _write(capture.get())

    @contextmanager
    def showing_warnings(self) -> Iterator[None]:
        """Each of the documents' warnings once, as a note. Libraries' warnings are no business of the user's."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", DocumentWarning)
            yield
        for message in dict.fromkeys(str(entry.message) for entry in caught if entry.category is DocumentWarning):
            self.say("terminal.finding", message=message)

    @contextmanager
    def progress(self, key: str) -> Iterator[Callable[[int, int], None]]:
        """A bar that shows on a terminal only. Call what it yields with the steps done and their total."""
        if not sys.stderr.isatty():
            yield lambda done, total: None
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeElapsedColumn

        columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(self.phrase(key), total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
