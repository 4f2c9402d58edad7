"""Which files of a folder or a pattern are the parts of its table."""

import glob
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.formats.columnar import Partition

_SUFFIXES = (".parquet", ".pq", ".parq")
_WILDCARD = re.compile(r"[*?[]")
_DELTA_LOG = "_delta_log"


def is_many(name: str) -> bool:
    return Path(name).is_dir() or (not Path(name).exists() and bool(_WILDCARD.search(name)))


def are_parts(paths: Sequence[Path]) -> bool:
    """Whether a shell has expanded a glob of Spark's parts, which would otherwise look like a file for each model."""
    are_named = all(path.name.startswith("part-") and path.suffix == ".parquet" for path in paths)
    return len(paths) > 1 and are_named and len({path.parent for path in paths}) == 1


def root_of(name: str) -> Path:
    """The folder that was named, or the last one before a pattern's first wildcard."""
    path = Path(name)
    while not path.is_dir() and path != path.parent:
        path = path.parent
    return path.absolute()


def parts_by_suffix(name: str) -> list[Path]:
    """Those that release 0.1.0 read, and that its digests cover."""
    return [path for path in _files(name) if path.suffix.lower() in _SUFFIXES]


def parts_of(name: str) -> list[Path]:
    root = root_of(name)
    return live_parts(name, root, [path for path in _files(name) if not _is_hidden(path, root) and _is_parquet(path)])


def live_parts(name: str, root: Path, parts: Iterable[Path]) -> list[Path]:
    """A Delta table keeps the files that it has replaced; its log says which ones count."""
    table = next((folder for folder in (root, *root.parents) if (folder / _DELTA_LOG).is_dir()), None)
    live = _delta_files(name, table) if table else None
    found = sorted(part for part in parts if live is None or os.path.normpath(part) in live)
    if not found:
        raise InputError("input.no_parts", file=name)
    return found


def partition(part: Path, root: Path) -> Partition:
    """Only folders within the input say anything of its rows, and the input's own name where it is one partition."""
    return _pairs([root.name, *part.relative_to(root).parts[:-1]])


def keys_above(root: Path) -> list[str]:
    return [*_pairs(root.parts[:-1])]


def _pairs(folders: Iterable[str]) -> Partition:
    pairs = (map(unquote, folder.split("=", 1)) for folder in folders if "=" in folder[1:])
    return {key: None if value == "__HIVE_DEFAULT_PARTITION__" else value for key, value in pairs}


def _files(name: str) -> list[Path]:
    if Path(name).is_dir():
        found = [path for path in Path(name).rglob("*") if not _is_hidden(path, Path(name))]
    elif not (found := [Path(path) for path in glob.glob(name, recursive=True)]):  # noqa: PTH207
        raise InputError("input.no_such_file", file=name)
    return sorted(path.absolute() for path in found if path.is_file())


def _is_hidden(path: Path, root: Path) -> bool:
    """Spark's own files, such as `_SUCCESS`, `_temporary` and `.crc`, start with these."""
    return any(step.startswith(("_", ".")) for step in path.relative_to(root).parts)


def _is_parquet(path: Path) -> bool:
    with path.open("rb") as stream:
        return path.suffix.lower() in _SUFFIXES or stream.read(4) == b"PAR1"


def _delta_files(name: str, table: Path) -> set[str]:
    live: dict[str, bool] = {}  # whether a deletion vector takes rows out of the file
    for action in _delta_actions(name, table / _DELTA_LOG):
        if removed := action.get("remove"):
            live.pop(removed["path"], None)
        if added := action.get("add"):
            live[added["path"]] = bool(added.get("deletionVector"))
    paths = {os.path.normpath(table / unquote(path)) for path in live}
    if any(live.values()) or not all(Path(path).is_file() for path in paths):
        raise InputError("input.delta_table", file=name)
    return paths


def _delta_actions(name: str, log: Path) -> Iterator[dict[str, Any]]:
    """From the last checkpoint on, in order. Within a version, what is removed comes first."""
    start = 0
    if checkpoints := sorted(log.glob("[0-9]*.checkpoint.parquet")):
        start = int(checkpoints[-1].name.partition(".")[0]) + 1
        fields = pl.col("add").struct.field("^(path|deletionVector)$")
        added = pl.scan_parquet(checkpoints[-1], glob=False).select(fields).drop_nulls("path").collect()
        yield from ({"add": row} for row in added.to_dicts())
    versions = {int(path.stem): path for path in log.glob("*.json") if path.stem.isdigit()}
    for version in range(start, max(versions, default=0) + 1):
        if version not in versions:
            raise InputError("input.delta_table", file=name)
        actions = [json.loads(line) for line in versions[version].read_text("utf-8").split("\n") if line.strip()]
        yield from sorted(actions, key=lambda action: "add" in action)
