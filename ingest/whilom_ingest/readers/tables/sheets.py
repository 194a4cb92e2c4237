"""The sheets of an XLSX workbook, with each cell as the text that it stands for."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles.numbers import is_datetime

from whilom.domain.errors import WhilomError, invalid
from whilom_ingest.mappings.fields import Numeral
from whilom_ingest.readers.files import COMPOUND_FILE, File
from whilom_ingest.readers.tables.layout import Row, clean

UNCALCULATED = "#UNCALCULATED"
"""Stands, like a sheet's own error codes, for a formula that was saved without its result."""

_MOST_ROWS = 2**20
_DAMAGED = "it is damaged, or is no XLSX workbook; open it and save it again as .xlsx or .csv"


def visible_sheets(file: File) -> Iterator[tuple[str, list[Row]]]:
    with closing(_open(file)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                with _explaining_damage():
                    grid = _grid(file, sheet)
                yield sheet.title, grid


def hidden_sheets(file: File) -> list[str]:
    with closing(_open(file)) as book:
        return [sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"]


def _open(file: File, formulas: bool = False) -> Workbook:
    file.stream.seek(0)
    if file.stream.read(len(COMPOUND_FILE)) == COMPOUND_FILE:
        raise invalid("it is locked, or in the old XLS format; save it as .xlsx with no password, or as .csv")
    with _explaining_damage():
        return load_workbook(file.stream, read_only=True, data_only=not formulas, keep_links=False)


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except WhilomError:
        raise
    except Exception:  # openpyxl has no error of its own for this, and lets through whatever its parsers raise.
        raise invalid(_DAMAGED) from None


def _grid(file: File, sheet: Any) -> list[Row]:
    rows: dict[int, list[str]] = {}
    size, has_blanks = 0, False
    for number, cells in _cells(sheet):
        texts = [_text(cell) for cell in cells]
        size += len(texts) + sum(map(len, texts))
        file.options.limits.require("max_file_bytes", size, "the text of a sheet")
        has_blanks = has_blanks or any(map(_is_blank, cells))
        if any(texts) or has_blanks:
            rows[number] = texts
    if has_blanks:
        _mark_uncalculated(file, sheet, rows)
    # A sheet's cells cannot slip into the wrong column, so none of its rows should be wider than its header.
    filled = [(number, texts) for number, texts in rows.items() if any(texts)]
    width = max((len(texts) for _, texts in filled), default=0)
    file.options.limits.require("max_file_bytes", width * len(filled), "the text of a sheet")
    return [(number, texts + [""] * (width - len(texts))) for number, texts in filled]


def _cells(sheet: Any) -> Iterator[tuple[int, tuple[Any, ...]]]:
    sheet.reset_dimensions()  # Many programs state them wrongly, and openpyxl would stop there.
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        if number > _MOST_ROWS:
            raise invalid(_DAMAGED)
        if cells:
            yield number, cells


def _is_blank(cell: Any) -> bool:
    """An empty cell that has a style looks just like a formula that has no result."""
    return cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n"


def _mark_uncalculated(file: File, sheet: Any, rows: dict[int, list[str]]) -> None:
    with closing(_open(file, formulas=True)) as book:
        formulas = {
            (number, cell.column)
            for number, cells in _cells(book[sheet.title])
            for cell in cells
            if cell.data_type == "f"
        }
    for number, cells in _cells(sheet) if formulas else ():
        for cell in filter(_is_blank, cells):
            if (number, cell.column) in formulas:
                rows[number][cell.column - 1] = UNCALCULATED


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            return Numeral(_number(value, cell.number_format))
        case datetime() if value.time() == time.min and is_datetime(cell.number_format.lower()) == "date":
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' if value.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return clean(str(value))


def _number(value: float, style: str) -> str:
    # A sheet shows fifteen digits. Any more are the noise of binary fractions.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if style.endswith("0%"):
        return f"{(number * 100).normalize():f}%"
    return f"{number:f}".zfill(len(style) if set(style) == {"0"} else 0)
