"""PowerPoint files: each slide's title, then its shapes from the top down, its notes and its comments."""

from collections.abc import Iterator
from typing import Any

import pptx

from whilom_ingest.readers.documents import office
from whilom_ingest.readers.documents.document import Block, Section, comment, document, one_line
from whilom_ingest.readers.documents.grids import Cell, span, table_lines
from whilom_ingest.readers.documents.office import Element, Part, children, drawn_text, name, parsed, related
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Item, Skipped

_SHAPES = {"sp", "grpSp", "pic", "graphicFrame", "cxnSp"}
_TITLES = ("title", "ctrTitle")
_MARGINS = ("hdr", "ftr", "dt")
_TRUE = ("1", "true")


def read_pptx(file: File) -> Iterator[Item]:
    with office.opened(file, "pptx") as package:
        presentation = pptx.Presentation(package)
        slides = dict(enumerate(presentation.slides, 1))
        hidden = [number for number, slide in slides.items() if slide.element.get("show") in ("0", "false")]
        deck = _Deck(presentation.part)
        blocks = [block for number in sorted(slides.keys() - hidden) for block in deck.slide(number, slides[number])]
        properties = office.properties(package, pptx.Presentation, deck.title)
    for number in hidden:
        yield Skipped(f"{file.name}, slide {number}", "the slide is hidden; unhide it to have it read")
    if any(related(slide.part, "oleObject", "package") for slide in slides.values()):
        yield Failure(file.name, office.EMBEDDED)
    yield from document(file, "pptx", blocks, properties)


class _Deck:
    def __init__(self, main: Part) -> None:
        self.title = ""
        self._margins: set[str] = set()
        people = (person for part in related(main, "commentAuthors", "authors") for person in parsed(part.blob))
        self._authors = {person.get("id"): person.get("name", "") for person in people}

    def slide(self, number: int, slide: Any) -> Iterator[Block]:
        shapes = _in_order(slide.shapes.element, slide.slide_layout.element)
        heading = shapes[0] if shapes and _role(shapes[0]) in _TITLES else None
        title = "" if heading is None else one_line(" ".join(_paragraphs(heading)))
        if number == 1 and heading is not None and _role(heading) == "ctrTitle":
            self.title = title
        yield Section(f"slide {number}: {title}" if title else f"slide {number}")
        yield title
        for shape in shapes[heading is not None :]:
            yield from self._shape(shape, slide.part)
        for part in related(slide.part, "notesSlide"):
            said = (each for each in parsed(part.blob).iter("{*}sp") if _role(each) not in ("sldNum", *_MARGINS))
            if notes := "\n".join(line for shape in said for line in _paragraphs(shape)):
                yield f"Speaker notes: {notes}"
        for part in related(slide.part, "comments"):
            yield from self._comments(parsed(part.blob))

    def _shape(self, shape: Element, part: Part) -> Iterator[str]:
        described = shape.find("*/{*}cNvPr")
        if _role(shape) == "sldNum" or (described is not None and described.get("hidden") in _TRUE):
            return
        if described is not None:
            yield office.alt_text(described)
        if name(shape) == "grpSp":
            for member in _in_order(shape, shape):
                yield from self._shape(member, part)
        elif name(shape) == "graphicFrame":
            for table in shape.iter("{*}tbl"):
                yield from table_lines(_grid(table))
            for graphic in shape.iter("{*}chart", "{*}relIds"):
                yield from office.graphic_lines(graphic, part)
        elif (text := "\n\n".join(_paragraphs(shape))) not in self._margins:
            yield text
            if _role(shape) in _MARGINS:
                self._margins.add(text)

    def _comments(self, root: Element) -> Iterator[str]:
        """The older kind has plain text. The newer has paragraphs, and its replies come before them."""
        for first in root.iter("{*}cm"):
            for each in [first, *first.iter("{*}reply")]:
                text = each.findtext("{*}text") or " ".join(_paragraphs(each))
                yield comment(self._authors.get(each.get("authorId"), ""), text)


def _in_order(parent: Element, layout: Element) -> list[Element]:
    """The file has shapes in the order in which they were drawn. A placeholder may stand where the layout puts it."""
    placed = {_slot(shape): _corner(shape) for shape in layout.iter("{*}sp") if _slot(shape)}

    def position(shape: Element) -> tuple[bool, bool, tuple[int, int]]:
        corner = _corner(shape) or placed.get(_slot(shape)) or (0, 0)
        return _role(shape) not in _TITLES, _role(shape) in _MARGINS, corner

    return sorted((each for each in children(parent) if name(each) in _SHAPES), key=position)


def _corner(shape: Element) -> tuple[int, int] | None:
    offsets = [*shape.iterfind("{*}xfrm/{*}off"), *shape.iterfind("*/{*}xfrm/{*}off")]
    return (int(float(offsets[0].get("y", 0))), int(float(offsets[0].get("x", 0)))) if offsets else None


def _role(shape: Element) -> str:
    return next((each.get("type", "") for each in shape.iterfind("*/{*}nvPr/{*}ph")), "")


def _slot(shape: Element) -> str:
    return next((each.get("idx", "") for each in shape.iterfind("*/{*}nvPr/{*}ph")), "")


def _paragraphs(shape: Element) -> list[str]:
    return [text for each in shape.iterfind("{*}txBody/{*}p") if (text := drawn_text(each).strip())]


def _grid(table: Element) -> list[list[Cell]]:
    has_header = any(each.get("firstRow") in _TRUE for each in table.iterfind("{*}tblPr"))
    return [
        [
            Cell(
                " ".join(_paragraphs(cell)),
                span(cell.get("gridSpan")),
                span(cell.get("rowSpan")),
                has_header and not at,
            )
            for cell in row.iterfind("{*}tc")
            if cell.get("hMerge") not in _TRUE and cell.get("vMerge") not in _TRUE
        ]
        for at, row in enumerate(table.iterfind("{*}tr"))
    ]
