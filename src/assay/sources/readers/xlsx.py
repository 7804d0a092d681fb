"""Excel workbooks, with each value as its cell shows it."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from assay.sources.readers.paragraphs import Paragraph, Run, compose, plain
from assay.sources.readers.tables import Cell, sheet_paragraphs
from assay.sources.records import Source

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_DEFAULT_NAME = re.compile(r"(?:Sheet|시트) ?\d*")
_NUMBER_FORMAT = re.compile(r'((?:"[^"]*"|[^"#0])*)([#0][#0,]*?)(?:\.([0#]+))?(,*)((?:"[^"]*"|[^"#0,./E])*)')
_MAX_MERGED_CELLS = 1_000
_WIDE_ENOUGH = Context(prec=400)


def read_xlsx(data: bytes, package: ZipFile) -> Source:
    """Every visible sheet. A formula gives the value that was saved with it."""
    # It warns of each feature that it would lose on saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return compose(
            (item for sheet in sheets for item in _sheet(sheet, package)), title=book.properties.title
        )


def _sheet(sheet: Any, package: ZipFile) -> Iterator[Paragraph]:
    sheet.reset_dimensions()  # the stated ones are often wrong
    rows: list[dict[int, Cell]] = [
        {cell.column: [Run(_shown(cell.value, cell.number_format))] for cell in row if cell.value is not None}
        for row in sheet.iter_rows()
    ]
    # The streaming reader does not tell of merged cells, and the other needs fifty times the file in memory.
    for found in _MERGED.findall(package.read(sheet._worksheet_path)):
        left, top, right, bottom = CellRange(found.decode()).bounds
        first = rows[top - 1].get(left) if top <= len(rows) else None
        if first and (right - left + 1) * (bottom - top + 1) <= _MAX_MERGED_CELLS:
            for row in rows[top - 1 : bottom]:
                row.update(dict.fromkeys(range(left, right + 1), first))
    columns = sorted({column for row in rows for column in row})
    if columns and not _DEFAULT_NAME.fullmatch(sheet.title):
        yield plain(sheet.title, "heading")
    yield from sheet_paragraphs([[row.get(column, ()) for column in columns] if row else [] for row in rows])


def _shown(value: object, pattern: str) -> str:
    if isinstance(value, datetime):
        is_monthly = "d" not in pattern.lower() and "y" in pattern.lower()
        day = value.date().isoformat()[: 7 if is_monthly else 10]
        return day if value.time() == time() else f"{day} {value:%H:%M}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    number = Decimal(f"{value:.15g}")
    # Colours, padding and locale codes draw nothing.
    drawn = re.sub(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|[\\?]", r"\1", pattern.split(";")[0])
    found = _NUMBER_FORMAT.fullmatch(drawn)
    if not found:
        return f"{number:f}"
    before, whole, decimals, thousands, after = found.groups("")
    number *= Decimal(100 if "%" in re.sub(r'"[^"]*"', "", after) else 1) / 1000 ** len(thousands)
    rounded = abs(number).quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP, _WIDE_ENOUGH)
    figures = f"{rounded:,f}" if "," in whole else f"{rounded:f}"
    return f"{'-' if number < 0 else ''}{before}{figures}{after}".replace('"', "")
