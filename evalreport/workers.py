"""Calls that run on another core.

A worker is a plain child process. Those of `multiprocessing` would run the caller's script again, unless it had a
`__main__` guard, or would fork a process that has threads.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from typing import Any, Self, TypeVar

_T = TypeVar("_T")
_OBJECTS_BETWEEN_COLLECTIONS = 500_000  # a layout makes no garbage until it is over


class Worker:
    """It imports `modules` while it waits for its first call: from where this process does, not the user's folder."""

    def __init__(self, *modules: str) -> None:
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)  # so that it never waits for us
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *modules],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        for thread in (self._sender, self._receiver):
            thread.shutdown(cancel_futures=True)
        with suppress(OSError):
            self._process.communicate()

    def start(self, function: Callable[..., _T], *arguments: object) -> Callable[[], _T]:
        """Gives a function that waits for the result. A call that fails there runs here, where it can be explained."""
        call = partial(function, *arguments)
        answer = self._receiver.submit(self._receive, self._sender.submit(self._send, call))
        return lambda: call() if answer.exception() else answer.result()

    def _send(self, call: Callable[[], object]) -> None:
        pickle.dump(pickle.dumps(call), self._process.stdin)
        self._process.stdin.flush()

    def _receive(self, sent: Future[None]) -> Any:
        sent.result()
        return pickle.loads(pickle.load(self._process.stdout))


_SPARE: ContextVar[Worker | None] = ContextVar("spare", default=None)


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def spare_worker(*modules: str) -> Iterator[None]:
    """Within it, `soon` has a worker."""
    with Worker(*modules) as worker:
        token = _SPARE.set(worker)
        try:
            yield
        finally:
            _SPARE.reset(token)


def soon(function: Callable[..., _T], *arguments: object) -> Callable[[], _T]:
    """As `Worker.start`. Without a spare worker, the call runs when its result is asked for."""
    worker = _SPARE.get()
    return worker.start(function, *arguments) if worker else partial(function, *arguments)


def _serve(modules: list[str]) -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.disable()
    for module in modules:
        import_module(module)
    gc.freeze()
    while True:
        call, answer = pickle.load(sys.stdin.buffer), b""
        with suppress(Exception):
            answer = pickle.dumps(pickle.loads(call)())
        pickle.dump(answer, answers)
        answers.flush()
        if gc.get_count()[0] > _OBJECTS_BETWEEN_COLLECTIONS:
            gc.collect(1)


if __name__ == "__main__":
    _serve(sys.argv[1:])
