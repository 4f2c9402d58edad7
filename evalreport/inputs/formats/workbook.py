"""Spreadsheets: `.xlsx`, `.ods` and `.xls`."""

import zipfile
from dataclasses import replace

import fastexcel
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.cells import is_missing_number
from evalreport.inputs.formats.headers import FIRST_ROWS, find_header, named_frame
from evalreport.inputs.formats.source import Source, unreadable
from evalreport.inputs.formats.workbook_checks import checked
from evalreport.inputs.options import named_columns
from evalreport.inputs.table import Table, of_frame
from evalreport.settings import Settings


def workbook_table(source: Source, settings: Settings) -> Table:
    try:
        book = fastexcel.read_excel(checked(source))
        sheet = _sheet(book, source.name, settings.sheet)
        texts = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="string").to_polars()
        floats = book.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="float").to_polars()
    except (fastexcel.FastExcelError, zipfile.BadZipFile, NotImplementedError, RuntimeError) as error:
        raise unreadable(source.name, error) from None
    if texts.is_empty():
        raise InputError("input.no_rows", file=source.name)
    header = find_header(
        texts.head(FIRST_ROWS).fill_null("").rows(), {name.casefold() for name in named_columns(settings)}
    )
    if header is None:
        raise InputError("input.no_header", file=source.name)
    rows = texts.select(pl.any_horizontal(pl.all().str.strip_chars() != "")).to_series().arg_true()
    rows = rows.filter(rows > header)
    if settings.has_joined_tags and len(rows):  # an empty row among the others may be a case with no tags
        rows = pl.int_range(header + 1, rows[-1] + 1, eager=True)
    columns = [_cells(text.gather(rows), floats[text.name].gather(rows)) for text in texts]
    frame, repeated = named_frame(texts.fill_null("").row(header), columns)
    table = replace(of_frame(source.name, frame), line=lambda row: int(rows[row]) + 1, repeated=repeated)
    return replace(table, decimal=settings.decimal or ".", is_decimal_given=bool(settings.decimal))


def _cells(texts: pl.Series, floats: pl.Series) -> pl.Series:
    """As text, a number comes with nine decimals at most; as a float, `007` and `TRUE` lose their spelling."""
    written = texts.cast(pl.Float64, strict=False)
    are_codes = (
        texts.drop_nulls().n_unique() > floats.drop_nulls().n_unique() and texts.count() == floats.count()
    )  # 10.1 and 10.10
    if (floats % 1 != 0).any() and not are_codes and is_missing_number(texts.filter(floats.is_null())).all():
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
