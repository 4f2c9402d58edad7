"""Where the files that hold answers go."""

from collections.abc import Sequence
from pathlib import Path

from evalreport.results.run import Results

BANK = ".xml"


def key_path(path: Path, results: Results) -> Path:
    return path.with_stem(f"{path.stem}-{results.translator().translate('handout.key_suffix')}")


def answers_path(path: Path, results: Results) -> Path:
    return key_path(path, results).with_suffix(".csv")


def holding_answers(paths: Sequence[Path], results: Results) -> set[Path]:
    """The files that students must not see, of those that these outputs can give."""
    keys = {name(path, results) for path in paths for name in (key_path, answers_path) if results.settings.answers}
    return keys | {path for path in paths if path.suffix.lower() == BANK}
