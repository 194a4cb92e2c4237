"""CSV, TSV and XLSX as people save them, read as clean tables of text."""

from collections.abc import Iterator
from types import ModuleType

from whilom_ingest.readers.files import COMPOUND_FILE, ZIP, File
from whilom_ingest.readers.tables.delimited import delimited_grid
from whilom_ingest.readers.tables.layout import Row, Table, table_of

__all__ = ["Row", "Table", "hidden_sheets", "is_workbook", "read_tables"]


def read_tables(file: File) -> Iterator[Table]:
    """The one table of a text file, or one for each visible sheet. An empty file or sheet gives none."""
    file.stream.seek(0)
    grids = _sheets().visible_sheets(file) if is_workbook(file) else [("", delimited_grid(file.lines))]
    for name, grid in grids:
        if table := table_of(name, grid):
            yield table


def is_workbook(file: File) -> bool:
    """By its content, since exports are often text that is named .xls or .xlsx."""
    start = file.stream.read(len(ZIP))
    file.stream.seek(0)
    return start in (ZIP, COMPOUND_FILE)


def hidden_sheets(file: File) -> list[str]:
    """The names of those that `read_tables` leaves out."""
    file.stream.seek(0)
    return list(_sheets().hidden_sheets(file)) if is_workbook(file) else []


def _sheets() -> ModuleType:
    """Importing openpyxl would double the time that any other file takes to start."""
    from whilom_ingest.readers.tables import sheets

    return sheets
