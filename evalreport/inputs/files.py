"""A file as a table."""

import hashlib
from dataclasses import replace
from pathlib import Path

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.table import Table, of_frame
from evalreport.predictions import InputFile
from evalreport.settings import Settings


def file_table(name: str, role: str, settings: Settings) -> Table:
    path = Path(name)
    try:
        content = path.read_bytes()
        frame = pl.read_csv(content.decode(settings.encoding or "utf-8-sig").encode(), infer_schema=False)
    except FileNotFoundError:
        raise InputError("input.no_such_file", file=name) from None
    except pl.exceptions.NoDataError:
        raise InputError("input.no_rows", file=name) from None
    except (OSError, UnicodeDecodeError, pl.exceptions.PolarsError) as error:
        raise InputError("input.unreadable_file", file=name, cause=str(error).splitlines()[0]) from None
    file = InputFile(path.name, role, hashlib.sha256(content).hexdigest())
    return replace(of_frame(name, frame), line=lambda row: row + 2, files=(file,), paths=(path.absolute(),))
