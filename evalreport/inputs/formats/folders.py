"""Which files of a folder or a pattern are the parts of its table."""

import glob
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from evalreport.errors import InputError

Partition = Mapping[str, str | None]  # what folders such as `split=test` say of the rows within them

_SUFFIXES = (".parquet", ".pq", ".parq")
_PART = re.compile(r"part-\d|\d{6}_\d|.*0{6}\d{6}(\.|$)")  # as Spark, Hive and BigQuery name them


def is_many(name: str) -> bool:
    return Path(name).is_dir() or (not Path(name).exists() and bool(re.search(r"[*?[]", name)))


def are_parts(paths: Sequence[Path]) -> bool:
    """Whether a shell has expanded a glob of parts, which would otherwise look like a file for each model."""
    are_named = all(_PART.match(path.name) for path in paths)
    return len(paths) > 1 and are_named and len({path.parent for path in paths}) == 1


def root_of(name: str) -> Path:
    """The folder that was named, or the last one before a pattern's first wildcard."""
    return next(path for path in (Path(name), *Path(name).parents) if path.is_dir()).absolute()


def parts_by_suffix(name: str) -> list[Path]:
    """Those that release 0.1.0 read, and that its digests cover."""
    return [path for path in _files(name) if path.suffix.lower() in _SUFFIXES]


def parts_of(name: str) -> list[Path]:
    """Text files count only if they are named as parts: `forest.csv` and `boosting.csv` are not one table."""
    root = root_of(name)
    visible = [path for path in _files(name) if not _is_hidden(path, root)]
    parts = [path for path in visible if is_parquet(path)] or [path for path in visible if _PART.match(path.name)]
    if not parts:
        raise InputError("input.no_parts", file=name)
    return parts


def partition(part: Path, root: Path) -> Partition:
    """Only folders within the input say anything of its rows, and the input's own name where it is one partition."""
    folders = [root.name, *part.relative_to(root).parts[:-1]]
    pairs = (map(unquote, folder.split("=", 1)) for folder in folders if "=" in folder[1:])
    return {key: None if value == "__HIVE_DEFAULT_PARTITION__" else value for key, value in pairs}


def is_parquet(path: Path) -> bool:
    with path.open("rb") as stream:
        return path.suffix.lower() in _SUFFIXES or stream.read(4) == b"PAR1"


def _files(name: str) -> list[Path]:
    if Path(name).is_dir():
        found = [path for path in Path(name).rglob("*") if not _is_hidden(path, Path(name))]
    elif not (found := [Path(path) for path in glob.glob(name, recursive=True)]):  # noqa: PTH207
        raise InputError("input.no_such_file", file=name)
    return sorted(path.absolute() for path in found if path.is_file())


def _is_hidden(path: Path, root: Path) -> bool:
    """Spark's own files, such as `_SUCCESS`, `_temporary` and `.crc`, start with these."""
    return any(step.startswith(("_", ".")) for step in path.relative_to(root).parts)
