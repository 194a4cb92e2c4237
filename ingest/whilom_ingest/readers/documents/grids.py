"""The tables within documents, written so that each row makes sense alone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from whilom_ingest.readers.documents.document import one_line

_LONGEST_NAME = 80
_MOST_SPANNED = 64


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    columns: int = 1
    rows: int = 1
    is_marked: bool = False
    """The file sets it apart as a heading."""


def row_line(columns: Sequence[str], cells: Iterable[str]) -> str:
    named = ((one_line(column), one_line(cell)) for column, cell in zip_longest(columns, cells, fillvalue=""))
    return "; ".join(f"{column}: {cell}" if column else cell for column, cell in named if cell)


def table_lines(table: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """Where it is unclear that the first row names the columns, bars part the cells: wrong names state wrong facts."""
    rows = [row for row in _laid_out(table) if any(cell.text for cell in row)]
    if len(rows) > 1 and len(rows[0]) > 1 and rows[0][0].columns == len(rows[0]):
        yield rows.pop(0)[0].text
    depth = _header_depth(rows)
    stacks = zip_longest(*rows[:depth], fillvalue=Cell(""))
    columns = [" ".join(dict.fromkeys(cell.text for cell in stack if cell.text)) for stack in stacks]
    used = {place for row in rows[depth:] for place, cell in enumerate(row) if cell.text and cell.columns}
    if any(name and place not in used for place, name in enumerate(columns)):
        yield " | ".join(filter(None, columns))
    for row in rows[depth:]:
        cells = [cell.text if cell.columns else "" for cell in row]
        is_banner = row[0].columns == len(row) > 1
        yield row_line(columns, cells) if columns and not is_banner else " | ".join(filter(None, cells))


def span(given: str | None) -> int:
    """A count of merged cells as a file spells it."""
    return max(int(given), 1) if given and given.isdecimal() and len(given) < 6 else 1


def _laid_out(table: Sequence[Sequence[Cell]]) -> Iterator[list[Cell]]:
    """A merged cell stands in every place that it covers, with no width in all but its first column."""
    hanging: dict[int, Cell] = {}
    for given in table:
        row: list[Cell] = []
        waiting = list(reversed(given))
        while waiting or len(row) in hanging:
            cell = hanging.pop(len(row), None) or waiting.pop()
            text, width = one_line(cell.text), min(cell.columns, _MOST_SPANNED)
            if cell.rows > 1 and len(row) < _MOST_SPANNED:
                hanging[len(row)] = Cell(
                    text if len(text) <= _LONGEST_NAME else "", width, cell.rows - 1, cell.is_marked
                )
            row += [Cell(text, width, 1, cell.is_marked), *[Cell(text, 0, 1, cell.is_marked)] * (width - 1)]
        yield row


def _header_depth(rows: list[list[Cell]]) -> int:
    if len(rows) < 2 or not 1 < len(rows[0]) <= _MOST_SPANNED or not _could_name(rows[0]):
        return 0
    first, second = rows[:2]
    if _is_marked(first):
        is_grouped = any(cell.columns > 1 for cell in first) and _is_marked(second) and _could_name(second)
        return 2 if is_grouped and len(rows) > 2 else 1
    if first[0].is_marked or not all(cell.text and not _is_figure(cell.text) for cell in first[1:]):
        return 0
    return int(len(first) > 2 or all(_is_figure(row[-1].text) for row in rows[1:]))


def _could_name(row: list[Cell]) -> bool:
    return all(len(cell.text) <= _LONGEST_NAME and not cell.text.endswith(":") for cell in row)


def _is_marked(row: list[Cell]) -> bool:
    return all(cell.is_marked for cell in row if cell.text)


def _is_figure(text: str) -> bool:
    return sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))
