"""Text whose cells are separated by commas, semicolons, tabs or pipes."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from whilom.domain.errors import invalid
from whilom_ingest.readers.tables.layout import SAMPLE_ROWS, Row, Rows, clean

# In a tie the earlier wins: commas are the likeliest to stand within cells.
_SEPARATORS = "\t;,|"
_DECLARATION = re.compile(r'"?sep=([^\n"])"?[\t;, ]*\n', re.IGNORECASE)

# The default refuses a whole file for one long note.
csv.field_size_limit(2**31 - 1)


def delimited_grid(read: Callable[[], Iterator[str]]) -> Rows:
    """`read` gives the lines from the start."""
    if declared := _DECLARATION.match(next(read(), "")):
        return Rows(lambda: _rows(chain(["\n"], islice(read(), 1, None)), declared[1]))
    separator = max(_SEPARATORS, key=lambda candidate: _fitness(read(), candidate))
    return Rows(lambda: _rows(read(), separator))


def _fitness(lines: Iterable[str], separator: str) -> tuple[int, int]:
    """How many rows it splits, and splits alike. `csv.Sniffer` is misled by titles and by decimal commas."""
    rows = (cells for cells in _reader(lines, separator) if cells)
    widths = Counter(len(cells) for cells in islice(rows, SAMPLE_ROWS) if len(cells) > 1)
    return max(((widths.total() + count, width) for width, count in widths.items()), default=(0, 0))


def _rows(source: Iterable[str], separator: str) -> Iterator[Row]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        # The empty line at the end shows a quote that is still open.
        for line in chain(source, ["\n"]):
            taken.append(line)
            yield line

    number = 1
    for cells in _reader(lines(), separator):
        if len(taken) > 1:
            _require_closed_quotes(taken, separator, number)
        if any(cleaned := [clean(cell) for cell in cells]):
            yield number, cleaned
        number += len(taken)
        taken.clear()


def _require_closed_quotes(lines: list[str], separator: str, number: int) -> None:
    """A stray quote would swallow the rows up to the next one. Within one line it does no such harm."""
    try:
        list(_reader(lines, separator, strict=True))
    except csv.Error:
        raise invalid(f"a quote that opens in line {number} is not closed; close it, or remove it") from None


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
