"""Many pages of HTML to PDF, on several cores: laying them out is nearly all the time that variants take."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle

import numpy as np

from evalreport.documents.writers.pdf import to_pdf
from evalreport.results.run import Results
from evalreport.workers import Worker, cores

_MOST_WORKERS = 4
_EACH_AT_LEAST = 3  # documents, or a worker does not repay its start


def parallel_pdf(documents: Iterable[str], count: int, results: Results) -> Generator[bytes, None, None]:
    """In order. The first is made here, so that a refusal or a warning reaches the user, and only once."""
    waiting = iter(documents)
    size = min(_MOST_WORKERS, cores(), count // _EACH_AT_LEAST)
    if size < 2:
        yield from (to_pdf(html, results) for html in waiting)
        return
    without_rows = replace(results, predictions=results.predictions.take(np.arange(1)))
    with ExitStack() as stack:
        workers = [stack.enter_context(Worker(to_pdf.__module__, "weasyprint")) for _ in range(size)]
        yield to_pdf(next(waiting), results)
        started: deque[Callable[[], bytes]] = deque()
        for html, worker in zip(waiting, cycle(workers)):
            started.append(worker.start(to_pdf, html, without_rows))
            if len(started) > size:
                yield started.popleft()()
        yield from (result() for result in started)
