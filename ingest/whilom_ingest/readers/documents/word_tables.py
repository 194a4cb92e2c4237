"""The tables of a Word file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from whilom_ingest.readers.documents.document import Block, Heading, flat
from whilom_ingest.readers.documents.grids import Cell, span, table_lines
from whilom_ingest.readers.documents.office import Element, name
from whilom_ingest.readers.documents.word_formats import Styles, W, is_on, setting

_LONGEST_REPEATED = 200


def table_blocks(table: Element, styles: Styles, read: Callable[[Element], Iterable[Block]]) -> Iterator[Block]:
    """A table that holds headings or tables, or has one column, only lays out the page."""
    rows = [row for row in _within(table, "tr") if setting(row, "trPr", "del") is None]
    held = [[(cell, list(read(cell))) for cell in _within(row, "tc")] for row in rows]
    blocks = [block for row in held for _, within in row for block in within]
    is_nested = table.find(f".//{W}tbl") is not None
    if is_nested or all(len(row) < 2 for row in held) or any(isinstance(each, Heading) for each in blocks):
        yield from blocks
        return
    above: dict[int, str] = {}
    grid = [_cells(row, cells, above) for row, cells in zip(rows, held, strict=True)]
    for place, row in enumerate(rows):
        if is_on(row, "trPr", "tblHeader") or (place == 0 and _shows_header(table, styles)):
            grid[place] = [replace(cell, is_marked=True) for cell in grid[place]]
    yield from table_lines(grid)


def _shows_header(table: Element, styles: Styles) -> bool:
    """Word turns the header row on for every new table, so it counts only with a style that sets it apart."""
    look = table.find(f"{W}tblPr/{W}tblLook")
    lineage = styles.lineage(setting(table, "tblPr", "tblStyle"))
    is_styled = any(setting(style, f"tblStylePr[@{W}type='firstRow']") is not None for style in lineage)
    return is_styled and (look is None or look.get(f"{W}firstRow") not in ("0", "false"))


def _cells(row: Element, held: list[tuple[Element, list[Block]]], above: dict[int, str]) -> list[Cell]:
    """`above` has the last text in each column, for a cell that is merged with the one over it."""
    column = span(setting(row, "trPr", "gridBefore")) if is_on(row, "trPr", "gridBefore") else 0
    cells = [Cell("", column)] if column else []
    for cell, blocks in held:
        is_merged = (
            setting(cell, "tcPr", "vMerge") in ("", "continue") and len(above.get(column, "")) <= _LONGEST_REPEATED
        )
        above[column] = flat(blocks) or (above.get(column, "") if is_merged else "")
        bold = [is_on(run, "rPr", "b") for run in cell.iter(f"{W}r") if run.findtext(f"{W}t", "").strip()]
        cells.append(
            Cell(
                above[column],
                span(setting(cell, "tcPr", "gridSpan")),
                is_marked=all(bold) and (is_merged or bool(bold)),
            )
        )
        column += cells[-1].columns
    return cells


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """Its rows or cells, which a content control may wrap."""
    for child in parent:
        yield from [child] if name(child) == tag else _within(child, tag)
