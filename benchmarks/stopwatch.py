"""The time and memory of a command, with every process that it starts. Linux only."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

_POLL = 0.05  # seconds


@dataclass(frozen=True, order=True)
class Usage:
    wall: float
    cpu: float
    memory: int  # bytes, at the peak


def measure(command: Sequence[str | Path]) -> Usage:
    """The kernel knows the largest single process's peak exactly; that of several at once has to be sampled."""
    done, samples = threading.Event(), [0]

    def watch(pid: int) -> None:
        while not done.wait(_POLL):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):  # a process has just ended
                if len(tree := _tree(pid)) > 1:
                    samples.append(sum(map(_own_share_of_memory, tree)))

    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=log, stderr=log)
        threading.Thread(target=watch, args=(process.pid,), daemon=True).start()
        _, status, used = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        done.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(map(str, command))} ended with {process.returncode}:\n{log.read()}")
    return Usage(wall, used.ru_utime + used.ru_stime, max(1024 * used.ru_maxrss, *samples))


def _tree(pid: int) -> list[int]:
    children = (
        child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
    )
    return [pid, *(descendant for child in children for descendant in _tree(int(child)))]


def _own_share_of_memory(pid: int) -> int:
    """The proportional set size, which counts once the pages that forked processes share."""
    return 1024 * sum(map(int, re.findall(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)))
