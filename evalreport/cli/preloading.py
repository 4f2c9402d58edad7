"""Loads the drawing libraries on one core while the other reads and measures."""

import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module

from evalreport.documents.writers.pdf import load_weasyprint
from evalreport.documents.writers.rendition import WITH_PAGES
from evalreport.errors import EvalReportError

_WRITERS = {".docx": "evalreport.documents.writers.word.document", ".pptx": "evalreport.documents.writers.slides.deck"}


@contextmanager
def preloading(suffixes: Collection[str]) -> Iterator[None]:
    """For outputs with these suffixes. Whatever fails here fails again, and is reported, when it is needed."""
    modules = ("evalreport.charts.drawing.svg", "evalreport.documents.templating.compose")
    steps: list[Callable[[], object]] = [partial(import_module, name) for name in modules]
    steps += [partial(import_module, writer) for suffix, writer in _WRITERS.items() if suffix in suffixes]
    steps += [load_weasyprint] if ".pdf" in suffixes else []
    wanted = steps if set(suffixes) & set(WITH_PAGES) else []
    is_over = threading.Event()

    def load() -> None:
        for step in wanted:
            with suppress(EvalReportError, ImportError):
                if not is_over.is_set():
                    step()

    thread, interval = threading.Thread(target=load), sys.getswitchinterval()
    sys.setswitchinterval(1e-4)  # or each of numpy's many short calls would wait 5 ms for the interpreter
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()
        sys.setswitchinterval(interval)
