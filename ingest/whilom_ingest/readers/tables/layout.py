"""Finding the table in a grid of cells: its header, its columns and its rows."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from whilom.domain.errors import invalid
from whilom.domain.identifiers import normal_name

Row = tuple[int, list[str]]
"""The number of a sheet's row or a file's line, and its cells."""

SAMPLE_ROWS = 60
_MOST_COLUMNS = 2**14


@dataclass(frozen=True, slots=True)
class Rows:
    """Rows that are read anew on each pass, so that they need not all be held."""

    read: Callable[[], Iterator[Row]]

    def __iter__(self) -> Iterator[Row]:
        return self.read()


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    """The sheet's, or empty."""
    preamble: list[str]
    """The lines above the header."""
    columns: list[str]
    """One with cells but no name is called "column 3". Two may have the same name."""
    rows: Iterable[Row]
    """They can be gone through more than once. Each has a cell for each column, unless it `overflows`."""

    def overflows(self, cells: Sequence[str]) -> bool:
        """Whether a row has more cells than the header, so that it is unknown which belongs to which column."""
        return len(cells) > len(self.columns)


def clean(cell: str) -> str:
    # Files that were joined end to end have a byte-order mark in the middle.
    return unicodedata.normalize("NFC", cell.lstrip("\ufeff").strip())


def table_of(name: str, grid: Iterable[Row]) -> Table | None:
    """`grid` has no empty rows, and can be gone through more than once."""
    sample = [cells for _, cells in islice(grid, SAMPLE_ROWS)]
    if not sample:
        return None
    top = _header_index(sample)
    header = sample[top]
    if len(header) > _MOST_COLUMNS:
        raise invalid(f"it has over {_MOST_COLUMNS:,} columns; save it with one row on each line")

    def body() -> Iterator[Row]:
        return (row for row in islice(grid, top + 1, None) if not _repeats(row[1], header))

    width, used = _extent(header, body())
    kept = sorted(used | _filled(header))

    def rows() -> Iterator[Row]:
        for number, cells in body():
            overflows = len(cells) > width or any(cells[len(header) :])
            yield number, cells if overflows else [_at(cells, index) for index in kept]

    preamble = [" ".join(filter(None, cells)) for cells in sample[:top]]
    columns = [" ".join(_at(header, index).split()) or f"column {index + 1}" for index in kept]
    return Table(name, preamble, columns, Rows(rows))


def _header_index(sample: list[list[str]]) -> int:
    return next(index for index, cells in enumerate(sample) if not _is_preamble(cells, sample[index + 1 :]))


def _is_preamble(cells: list[str], below: list[list[str]]) -> bool:
    """A title, a detail of the export or a row of group names: it leaves out columns that a later row names."""
    named = _filled(cells)
    texts = [cell for cell in cells if cell]
    if below and _could_be_header(below[0]) and len(set(texts)) * 2 <= len(_filled(below[0])) <= len(cells):
        return True
    if len(texts) == 1 and sum(len(_filled(later)) > 1 for later in below) * 2 > len(below):
        return True
    for index, later in enumerate(below):
        if not _could_be_header(later):
            continue
        if len(texts) == 2 and texts[0].endswith(":") and not texts[1].endswith(":"):
            return True
        # The corner above a column of row labels is often blank.
        left_out = set(sorted(_filled(later))[1:]) - named
        if left_out and _are_in_use(left_out, below[index + 1 :], needs_rows=len(texts) > 1):
            return True
    return False


def _could_be_header(cells: list[str]) -> bool:
    """It starts with a word, and has no numbers but years."""
    texts = [cell for cell in cells if cell]
    others = [text for text in texts if not any(map(str.isalpha, text)) and any(map(str.isdigit, text))]
    return (
        len(texts) > 1
        and texts[0] not in others
        and all(len(text) == 4 and text[:2] in ("19", "20") for text in others)
    )


def _are_in_use(columns: set[int], rows: list[list[str]], needs_rows: bool) -> bool:
    if not rows:
        return not needs_rows
    return sum(not columns.isdisjoint(_filled(cells)) for cells in rows) * 2 > len(rows)


def _extent(header: list[str], rows: Iterable[Row]) -> tuple[int, set[int]]:
    """How many cells a row may have, and the columns that hold something.

    Some programs end each row but the header with a separator. In one row alone, an extra empty cell is as likely
    to have been pushed out by a separator within a text.
    """
    widths: Counter[int] = Counter()
    used: set[int] = set()
    for _, cells in rows:
        if not any(cells[len(header) :]):
            widths[max(len(cells), len(header))] += 1
            used |= _filled(cells)
    return max(widths, key=lambda width: (widths[width], -width), default=len(header)), used


def _repeats(cells: list[str], header: list[str]) -> bool:
    return all(
        normal_name(_at(cells, index)) == normal_name(_at(header, index))
        for index in range(max(len(cells), len(header)))
    )


def _filled(cells: list[str]) -> set[int]:
    return {index for index, cell in enumerate(cells) if cell}


def _at(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""
