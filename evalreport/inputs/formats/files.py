"""A file as a table, by what it holds rather than by its suffix."""

import hashlib
import io
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from evalreport.errors import InputError
from evalreport.inputs.formats import folders
from evalreport.inputs.formats.arrays import npy_table, npz_table
from evalreport.inputs.formats.columnar import arrow_table, lazy_table, parquet_table, parts_table
from evalreport.inputs.formats.delimited import delimited_table
from evalreport.inputs.formats.delta import delta_scan
from evalreport.inputs.formats.records import json_table
from evalreport.inputs.formats.source import Source, reading, source_of
from evalreport.inputs.table import Table
from evalreport.predictions import InputFile
from evalreport.settings import Settings


def file_table(name: str, role: str, settings: Settings) -> Table:
    with reading(name):
        if folders.is_many(name):
            return _folder_table(name, (), role, settings)
        source = source_of(name)
        with ThreadPoolExecutor(1) as pool:  # hashing takes about as long as parsing, and can run beside it
            hashing = pool.submit(source.digest)
            table = _table(source, role, settings)
        file = InputFile(Path(source.name).name, role, hashing.result())
    return replace(table, files=(file,), paths=(source.path,) if source.path else ())


def listed_parts_table(paths: Sequence[Path], settings: Settings | None = None) -> Table:
    """Parts of one folder, named one by one."""
    with reading(name := str(paths[0].parent)):
        return _folder_table(name, sorted(path.absolute() for path in paths), "predictions", settings or Settings())


def digest(name: str) -> str:
    """The SHA-256 that reading this file, folder or pattern records."""
    with reading(name):
        if not folders.is_many(name):
            return source_of(name).digest()
        return _digest_of_parts(delta[1] if (delta := delta_scan(name)) else folders.parts_of(name))


def first_release_digest(name: str) -> str:
    """The one that release 0.1.0 recorded, which took a folder's parts by their suffix alone."""
    with reading(name):
        return _digest_of_parts(folders.parts_by_suffix(name)) if folders.is_many(name) else digest(name)


def _folder_table(name: str, listed: Sequence[Path], role: str, settings: Settings) -> Table:
    """Its parts, or those that are listed, are one input."""
    if delta := delta_scan(str(listed[0]) if listed else name):
        table, parts = lazy_table(name, lambda: delta[0]), delta[1]
    else:
        root, parts = folders.root_of(name), [*listed] or folders.parts_of(name)
        partitions = {part: folders.partition(part, root) for part in parts}
        if folders.is_parquet(parts[0]):
            table = parts_table(name, partitions)
        else:
            sources = {Source(str(part.relative_to(root.parent)), part): partitions[part] for part in parts}
            table = delimited_table(name, sources, settings)
    folder = Path(name).resolve() if Path(name).is_dir() else parts[0].parent
    return replace(table, files=(InputFile(folder.name, role, _digest_of_parts(parts)),), paths=tuple(parts))


def _digest_of_parts(parts: Sequence[Path]) -> str:
    with ThreadPoolExecutor(2) as pool:
        digests = pool.map(Source.digest, (Source(part.name, part) for part in parts))
        return hashlib.sha256("".join(digests).encode()).hexdigest()


def _members(source: Source) -> list[str]:
    whole = source.whole
    with zipfile.ZipFile(whole if isinstance(whole, Path) else io.BytesIO(whole)) as archive:
        return archive.namelist()


def _table(source: Source, role: str, settings: Settings) -> Table:
    start = source.start()
    if start.startswith(b"PAR1"):
        return parquet_table(source)
    if start.startswith((b"ARROW1", b"\xff\xff\xff\xff")):
        return arrow_table(source, is_stream=not start.startswith(b"ARROW1"))
    if start.startswith(b"\x93NUMPY"):
        return npy_table(source, role)
    members = _members(source) if start.startswith(b"PK\x03\x04") else []
    if members and all(member.endswith(".npy") for member in members):
        return npz_table(source, settings)
    if start.startswith(b"\xd0\xcf\x11\xe0") or any(m.startswith("xl/") or m == "content.xml" for m in members):
        from evalreport.inputs.formats.workbook import workbook_table  # its library is slow to import

        return workbook_table(source, settings)
    suffixes = {suffix.lower() for suffix in Path(source.name).suffixes[-2:]}
    if ".arff" in suffixes:  # it is text, and would pass for a CSV file with a long title
        raise InputError("input.foreign_format", file=source.name)
    opening = b"".join(start.removeprefix(b"\xef\xbb\xbf").split())
    if suffixes & {".json", ".jsonl", ".ndjson"} or opening.startswith((b'{"', b"[{")):
        return json_table(source, settings.encoding)
    return delimited_table(source.name, {source: {}}, settings)
