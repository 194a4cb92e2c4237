"""Workbooks and CSV files that no mapping applies to, with a line for each row."""

from collections.abc import Iterator
from io import SEEK_END, BytesIO

from whilom.domain.errors import quoted
from whilom_ingest.readers.documents import office
from whilom_ingest.readers.documents.document import Block, Section, comment, document
from whilom_ingest.readers.documents.grids import row_line
from whilom_ingest.readers.documents.office import RELATED, Part, drawn_text, parsed, related
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item, Notice, Skipped
from whilom_ingest.readers.tables import Table, is_workbook, read_tables

_LONGEST_LONE_NAME = 40


def read_csv(file: File) -> Iterator[Item]:
    if is_workbook(file):
        yield from read_xlsx(file)
        return
    file.options.limits.require("max_file_bytes", file.stream.seek(0, SEEK_END), "a table that is read as a document")
    tables = list(read_tables(file))
    for table in tables:
        if uneven := [number for number, cells in table.rows if table.overflows(cells)]:
            yield Notice(
                f"{file.name}:{uneven[0]}",
                f"rows with more cells than the header ({len(uneven):,} in all) are kept without column names; "
                "put quotes round cells that hold the separator",
            )
    yield from document(file, "csv", (line for table in tables for line in _lines(table)))


def read_xlsx(file: File) -> Iterator[Item]:
    if not is_workbook(file):
        yield from read_csv(file)
        return
    with office.opened(file, "xlsx") as package:
        properties = office.properties(package)
        asides = dict(_asides_by_sheet(package))
    tables = {table.name: table for table in read_tables(file)}

    def blocks() -> Iterator[Block]:
        for name, lines in asides.items():
            yield Section(f"sheet {name}")
            yield from _lines(tables[name]) if name in tables else ()
            yield from lines or ()

    for name in (name for name, lines in asides.items() if lines is None):
        yield Skipped(file.name, f"the sheet {quoted(name)} is hidden; unhide it to have it read")
    yield from document(file, "xlsx", blocks(), properties)


def _lines(table: Table) -> Iterator[str]:
    yield "\n".join(table.preamble)
    is_prose = len(table.columns) == 1 and len(table.columns[0]) > _LONGEST_LONE_NAME
    used = {place for _, cells in table.rows if not table.overflows(cells) for place, cell in enumerate(cells) if cell}
    if is_prose or len(used) < len(table.columns):
        yield " | ".join(table.columns)
    for _, cells in table.rows:
        yield " | ".join(cells) if is_prose or table.overflows(cells) else row_line(table.columns, cells)


def _asides_by_sheet(package: BytesIO) -> Iterator[tuple[str, list[str] | None]]:
    """The comments and text boxes of each sheet, or None if it is hidden.

    openpyxl reads neither when it streams, but python-docx opens the parts of any Office file.
    """
    from docx.opc.package import OpcPackage

    book = OpcPackage.open(package).main_document_part
    people = {each.get("id"): each.get("displayName", "") for p in related(book, "person") for each in parsed(p.blob)}
    for sheet in parsed(book.blob).iterfind("{*}sheets/{*}sheet"):
        link = book.rels.get(sheet.get(f"{RELATED}id"))
        if sheet.get("state", "visible") != "visible":
            yield sheet.get("name"), None
        else:
            yield (
                sheet.get("name"),
                [*_drawings(link.target_part), *_comments(link.target_part, people)] if link else [],
            )


def _drawings(sheet: Part) -> Iterator[str]:
    for part in related(sheet, "drawing"):
        root = parsed(part.blob)
        yield from map(drawn_text, root.iter("{*}p"))
        yield from map(office.alt_text, root.iter("{*}cNvPr"))
        for graphic in root.iter("{*}chart", "{*}relIds"):
            yield from office.graphic_lines(graphic, part)


def _comments(sheet: Part, people: dict[str, str]) -> Iterator[str]:
    """Excel writes each thread of comments once more as a note, for older programs."""
    threaded = [each for part in related(sheet, "threadedComment") for each in parsed(part.blob)]
    for each in threaded:
        yield comment(people.get(each.get("personId"), ""), each.findtext("{*}text", ""), each.get("ref", ""))
    covered = {each.get("ref") for each in threaded}
    for root in (parsed(part.blob) for part in related(sheet, "comments")):
        authors = {str(index): each.text or "" for index, each in enumerate(root.iter("{*}author"))}
        for each in root.iter("{*}comment"):
            if each.get("ref") not in covered:
                yield comment(authors.get(each.get("authorId"), ""), drawn_text(each), each.get("ref", ""))
