"""`evalreport templates`."""

from evalreport.cli.terminal import Terminal


def copy_templates(folder: str, terminal: Terminal) -> int:
    raise NotImplementedError
