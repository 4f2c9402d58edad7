"""A file as a table, by what it holds rather than by its suffix."""

import glob
import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from evalreport.errors import InputError
from evalreport.inputs.formats.columnar import arrow_table, parquet_table, parts_table
from evalreport.inputs.formats.delimited import delimited_table
from evalreport.inputs.formats.records import json_table
from evalreport.inputs.formats.source import Source, reading, source_of
from evalreport.inputs.table import Table
from evalreport.predictions import InputFile
from evalreport.settings import Settings


def file_table(name: str, role: str, settings: Settings) -> Table:
    with reading(name):
        if _is_many(name):
            return folder_table(name, _parts(name), role)
        source = source_of(name)
        with ThreadPoolExecutor(1) as pool:  # hashing takes about as long as parsing, and can run beside it
            hashing = pool.submit(source.digest)
            table = _table(source, settings)
        file = InputFile(Path(source.name).name, role, hashing.result())
    return replace(table, files=(file,), paths=(source.path,) if source.path else ())


def folder_table(name: str, parts: Sequence[Path], role: str) -> Table:
    """Parquet parts are one input."""
    parts = sorted(part.absolute() for part in parts)
    folder = Path(name).resolve() if Path(name).is_dir() else parts[0].parent
    with reading(name):
        file = InputFile(folder.name, role, _digest_of_parts(parts))
        return replace(parts_table(name, parts), files=(file,), paths=tuple(parts))


def digest(name: str) -> str:
    """The SHA-256 that reading this file, folder or pattern records."""
    with reading(name):
        return _digest_of_parts(sorted(_parts(name))) if _is_many(name) else source_of(name).digest()


def are_parts(paths: Sequence[Path]) -> bool:
    """Whether a shell has expanded a glob of Spark's parts, which would otherwise look like a file for each model."""
    are_named = all(path.name.startswith("part-") and path.suffix == ".parquet" for path in paths)
    return len(paths) > 1 and are_named and len({path.parent for path in paths}) == 1


def _is_many(name: str) -> bool:
    return Path(name).is_dir() or (not Path(name).exists() and any(sign in name for sign in "*?["))


def _digest_of_parts(parts: Sequence[Path]) -> str:
    with ThreadPoolExecutor(2) as pool:
        digests = pool.map(Source.digest, (Source(part.name, part) for part in parts))
        return hashlib.sha256("".join(digests).encode()).hexdigest()


def _parts(name: str) -> list[Path]:
    if Path(name).is_dir():
        found = Path(name).rglob("*")
        # Spark's own files, such as _SUCCESS and .crc, start with these.
        parts = [p for p in found if not any(step.startswith(("_", ".")) for step in p.relative_to(name).parts)]
    elif not (parts := [Path(path) for path in glob.glob(name, recursive=True)]):  # noqa: PTH207
        raise InputError("input.no_such_file", file=name)
    parts = [part for part in parts if part.is_file() and part.suffix.lower() in (".parquet", ".pq", ".parq")]
    if not parts:
        raise InputError("input.no_parts", file=name)
    return parts


def _start(source: Source) -> bytes:
    with source.unpacked() as stream:
        return bytes(stream.read(256))


def _table(source: Source, settings: Settings) -> Table:
    start = _start(source)
    if start.startswith(b"PAR1"):
        return parquet_table(source)
    if start.startswith((b"ARROW1", b"\xff\xff\xff\xff")):
        return arrow_table(source, is_stream=not start.startswith(b"ARROW1"))
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from evalreport.inputs.formats.workbook import workbook_table  # its library is slow to import

        return workbook_table(source, settings)
    suffixes = {suffix.lower() for suffix in Path(source.name).suffixes[-2:]}
    opening = b"".join(start.removeprefix(b"\xef\xbb\xbf").split())
    if suffixes & {".json", ".jsonl", ".ndjson"} or opening.startswith((b'{"', b"[{")):
        return json_table(source, settings.encoding)
    return delimited_table(source, settings)
