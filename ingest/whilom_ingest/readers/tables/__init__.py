"""CSV, TSV and XLSX as people save them, read as clean tables of text."""

from collections.abc import Iterator

from whilom_ingest.readers.files import File
from whilom_ingest.readers.tables.delimited import delimited_grid
from whilom_ingest.readers.tables.layout import Row, Table, table_of
from whilom_ingest.readers.tables.sheets import hidden_sheets, is_workbook, visible_sheets

__all__ = ["Row", "Table", "hidden_sheets", "is_workbook", "read_tables"]


def read_tables(file: File) -> Iterator[Table]:
    """The one table of a text file, or one for each visible sheet. An empty file or sheet gives none."""
    file.stream.seek(0)
    grids = visible_sheets(file) if is_workbook(file) else [("", delimited_grid(file.text()))]
    for name, grid in grids:
        if table := table_of(name, grid):
            yield table
