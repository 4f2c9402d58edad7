"""Delta tables, which keep the files that they have replaced. The extra `evalreport[delta]` reads their logs."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.formats.folders import root_of


def delta_scan(name: str) -> tuple[pl.LazyFrame, list[Path]] | None:
    """The current rows, and the files that hold them; None if the folder or pattern is in no Delta table."""
    root = root_of(name).resolve()
    folder = next((folder for folder in (root, *root.parents) if (folder / "_delta_log").is_dir()), None)
    if folder is None:
        return None
    if folder != Path(name).resolve():
        raise InputError("input.inside_delta", file=name, folder=str(folder))
    try:
        import deltalake
    except ImportError:
        raise InputError("input.delta_extra", file=name) from None
    with suppress(deltalake.exceptions.DeltaError):
        table = deltalake.DeltaTable(folder)
        parts = sorted(Path(uri if Path(uri).is_file() else unquote(uri)) for uri in table.file_uris())
        # A log may name files on other machines, and with column mapping the files' columns have other names.
        is_mapped = table.metadata().configuration.get("delta.columnMapping.mode", "none") != "none"
        if not is_mapped and all(part.is_file() for part in parts):
            (frame := pl.scan_delta(table)).head(1).select(pl.len()).collect()
            return frame, parts
    raise InputError("input.delta_table", file=name)
