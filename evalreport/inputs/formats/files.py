"""A file as a table, by what it holds rather than by its suffix."""

import hashlib
import io
import re
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from evalreport.inputs.formats import folders
from evalreport.inputs.formats.arrays import npy_table, npz_table
from evalreport.inputs.formats.columnar import arrow_table, parquet_table, parts_table
from evalreport.inputs.formats.delimited import delimited_table
from evalreport.inputs.formats.foreign import refuse_foreign
from evalreport.inputs.formats.records import json_table
from evalreport.inputs.formats.source import Source, reading, source_of
from evalreport.inputs.table import Table
from evalreport.predictions import InputFile
from evalreport.settings import Settings


def file_table(name: str, role: str, settings: Settings) -> Table:
    with reading(name):
        if folders.is_many(name):
            return _folder_table(name, folders.parts_of(name), folders.parts_by_suffix(name), role)
        source = source_of(name)
        with ThreadPoolExecutor(1) as pool:  # hashing takes about as long as parsing, and can run beside it
            hashing = pool.submit(source.digest)
            table = _table(source, role, settings)
        file = InputFile(Path(source.name).name, role, hashing.result())
    return replace(table, files=(file,), paths=(source.path,) if source.path else ())


def listed_parts_table(paths: Sequence[Path]) -> Table:
    """Parts of one folder, named one by one."""
    name, listed = str(paths[0].parent), sorted(path.absolute() for path in paths)
    with reading(name):
        return _folder_table(name, folders.live_parts(name, listed[0].parent, listed), listed, "predictions")


def digest(name: str) -> str:
    """The SHA-256 that reading this file, folder or pattern records."""
    with reading(name):
        return _digest_of_parts(folders.parts_of(name)) if folders.is_many(name) else source_of(name).digest()


def first_release_digest(name: str) -> str:
    """The one that release 0.1.0 recorded, which took a folder's parts by their suffix alone."""
    with reading(name):
        return _digest_of_parts(folders.parts_by_suffix(name)) if folders.is_many(name) else digest(name)


def _folder_table(name: str, parts: Sequence[Path], by_suffix: Sequence[Path], role: str) -> Table:
    """Parquet parts are one input."""
    root = folders.root_of(name)
    table = parts_table(name, {part: folders.partition(part, root) for part in parts})
    if parts != by_suffix:
        table.note("parts", file=name, count=len(parts))
    if keys := folders.keys_above(root):
        table.note("folders_above", file=name, keys=keys)
    for key in folders.partition(parts[0], root):
        if any(re.match(r"0\d", folders.partition(part, root).get(key) or "") for part in parts):
            table.note("partition", column=key)
    folder = Path(name).resolve() if Path(name).is_dir() else parts[0].parent
    return replace(table, files=(InputFile(folder.name, role, _digest_of_parts(parts)),), paths=tuple(parts))


def _digest_of_parts(parts: Sequence[Path]) -> str:
    with ThreadPoolExecutor(2) as pool:
        digests = pool.map(Source.digest, (Source(part.name, part) for part in parts))
        return hashlib.sha256("".join(digests).encode()).hexdigest()


def _start(source: Source) -> bytes:
    with source.unpacked() as stream:
        return bytes(stream.read(512))


def _members(source: Source) -> list[str]:
    whole = source.whole
    with zipfile.ZipFile(whole if isinstance(whole, Path) else io.BytesIO(whole)) as archive:
        return archive.namelist()


def _table(source: Source, role: str, settings: Settings) -> Table:
    start = _start(source)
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
    refuse_foreign(source.name, start)
    suffixes = {suffix.lower() for suffix in Path(source.name).suffixes[-2:]}
    opening = b"".join(start.removeprefix(b"\xef\xbb\xbf").split())
    if suffixes & {".json", ".jsonl", ".ndjson"} or opening.startswith((b'{"', b"[{")):
        return json_table(source, settings.encoding)
    return delimited_table(source, settings)
