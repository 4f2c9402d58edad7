"""Many pages of HTML to PDF, on several cores: laying them out is nearly all the time that variants take.

The workers are plain child processes. Those of `multiprocessing` would run the caller's script again, unless it
had a `__main__` guard, or would fork a process that has threads.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from evalreport.documents.writers.pdf import to_pdf
from evalreport.results.run import Results

_MOST_WORKERS = 4
_EACH_AT_LEAST = 3  # documents, or a worker does not repay its start


def parallel_pdf(documents: Iterable[str], count: int, results: Results) -> Generator[bytes, None, None]:
    """In order. The first is made here, so that a refusal or a warning reaches the user, and only once."""
    waiting = iter(documents)
    size = min(_MOST_WORKERS, os.cpu_count() or 1, count // _EACH_AT_LEAST)
    if size < 2:
        yield from (to_pdf(html, results) for html in waiting)
        return
    without_rows = replace(results, predictions=results.predictions.take(np.arange(1)))
    with ExitStack() as stack:
        idle = [_start(stack) for _ in range(size)]
        yield to_pdf(next(waiting), results)
        busy: deque[tuple[Any, str]] = deque()
        for html in waiting:
            done = None if idle else busy.popleft()
            finished = done and _collect(*done, results)
            worker = done[0] if done else idle.pop()
            with suppress(OSError):
                pickle.dump((html, without_rows), worker.stdin)
                worker.stdin.flush()
            busy.append((worker, html))
            if finished:
                yield finished
        yield from (_collect(*job, results) for job in busy)


def _start(stack: ExitStack) -> Any:
    """It imports from where this process does, and not from the user's folder."""
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    stack.callback(worker.communicate)
    stack.callback(worker.kill)
    return worker


def _collect(worker: Any, html: str, results: Results) -> bytes:
    """What a worker failed to make is made here, where its error can be explained."""
    try:
        return bytes(pickle.load(worker.stdout))
    except (EOFError, pickle.UnpicklingError):
        return to_pdf(html, results)


def _serve() -> None:
    gc.disable()  # a layout makes no garbage until it is over
    while True:
        content = to_pdf(*pickle.load(sys.stdin.buffer))
        gc.collect(1)
        pickle.dump(content, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
