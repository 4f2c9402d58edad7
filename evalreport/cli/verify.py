"""`evalreport verify`."""

from collections.abc import Sequence

from evalreport.cli.terminal import Terminal


def verify(files: Sequence[str], terminal: Terminal) -> int:
    raise NotImplementedError
