"""Spreadsheets: `.xlsx`, `.ods` and `.xls`."""

import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import fastexcel
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.cells import is_missing_number
from evalreport.inputs.formats.headers import FIRST_ROWS, find_header, named_frame
from evalreport.inputs.formats.source import Source, unreadable
from evalreport.inputs.options import named_columns
from evalreport.inputs.table import Table, of_frame
from evalreport.settings import Settings

MAX_UNPACKED = 10**9  # bytes
_CELL_SIZE = 32  # bytes that the reader takes for each cell of a sheet's extent, filled or not


def workbook_table(source: Source, settings: Settings) -> Table:
    whole = source.whole
    try:
        _refuse_too_large(whole, source.name)
        book = fastexcel.read_excel(whole.read_bytes() if isinstance(whole, Path) else whole)
        sheet = _sheet(book, source.name, settings.sheet)
        texts = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string").to_polars()
        floats = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="float").to_polars()
    except (fastexcel.FastExcelError, zipfile.BadZipFile, NotImplementedError, RuntimeError) as error:
        raise unreadable(source.name, error) from None
    if texts.is_empty():
        raise InputError("input.no_rows", file=source.name)
    header = find_header(texts.head(FIRST_ROWS).fill_null("").rows(), named_columns(settings))
    if header is None:
        raise InputError("input.no_header", file=source.name)
    rows = texts.select(pl.any_horizontal(pl.all().str.strip_chars() != "")).to_series().arg_true()
    rows = rows.filter(rows > header.row)
    columns = [_cells(text.gather(rows), floats[text.name].gather(rows)) for text in texts]
    frame, repeated = named_frame(texts.fill_null("").row(header.row), columns)
    table = replace(of_frame(source.name, frame), line=lambda row: int(rows[row]) + 1, repeated=repeated)
    return replace(table, decimal=settings.decimal or ".", is_decimal_given=bool(settings.decimal))


def _cells(texts: pl.Series, floats: pl.Series) -> pl.Series:
    """As text, a number comes with nine decimals at most; as a float, `007` and `TRUE` lose their spelling."""
    written = texts.cast(pl.Float64, strict=False)
    if (floats % 1 != 0).any() and is_missing_number(texts.filter(floats.is_null())).all():
        return floats
    return floats.cast(pl.String).zip_with((written != floats).fill_null(False), texts)


def _sheet(book: fastexcel.ExcelReader, file: str, asked: str | None) -> str:
    sheets = book.sheet_names
    if asked is not None:
        numbered = {str(number): name for number, name in enumerate(sheets, 1)}
        if found := (numbered | {name.strip().casefold(): name for name in sheets}).get(asked.casefold()):
            return found
        raise InputError("input.unknown_sheet", file=file, value=asked, sheets=sheets)
    if len(sheets) > 1:
        loaded = [book.load_sheet(name, header_row=None, n_rows=2) for name in sheets]
        sheets = [sheet.name for sheet in loaded if sheet.total_height > 1 and sheet.visible == "visible"]
    if not sheets:
        raise InputError("input.no_rows", file=file)
    if len(sheets) > 1:
        raise InputError("input.several_sheets", file=file, sheets=sheets)
    return sheets[0]


def _refuse_too_large(whole: Path | bytes, file: str) -> None:
    stream = whole if isinstance(whole, Path) else io.BytesIO(whole)
    if not zipfile.is_zipfile(stream):
        return
    with zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise InputError("input.huge_workbook", file=file)
        if archive.testzip():  # this also catches a member that is larger than it claims
            raise zipfile.BadZipFile("CRC")
        for name in (
            name for name in archive.namelist() if name.startswith("xl/worksheets/") and name.endswith(".xml")
        ):
            with archive.open(name) as sheet:
                extent = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', sheet.read(4096))
            if extent:
                width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(extent[1])))
                if width * int(extent[2]) * _CELL_SIZE > MAX_UNPACKED:
                    raise InputError("input.huge_workbook", file=file)
