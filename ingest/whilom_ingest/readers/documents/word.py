"""Word files. Their XML is walked, as python-docx's own paragraphs leave out insertions, controls and text boxes."""

import re
from collections.abc import Iterator

import docx

from whilom_ingest.readers.documents import office
from whilom_ingest.readers.documents.document import Block, Heading, Section, comment, document, flat
from whilom_ingest.readers.documents.office import Element, Part, children, name, parsed, related
from whilom_ingest.readers.documents.word_formats import Numbering, Styles, W, inherited, is_on, setting
from whilom_ingest.readers.documents.word_tables import table_blocks
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Failure, Item

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr"}
_HEADING_STYLE = re.compile(r"heading ([1-9])")
_PAGE_NUMBER = re.compile(r"(page )?\d*( ?(of|/) \d*)?", re.IGNORECASE)


def read_docx(file: File) -> Iterator[Item]:
    with office.opened(file, "docx") as package:
        main = docx.Document(package).part
        text = _Text(main)
        blocks = list(text.whole())
        properties = office.properties(package, docx.Document, text.title)
    if related(main, "aFChunk", "oleObject", "package"):
        yield Failure(file.name, office.EMBEDDED)
    yield from document(file, "docx", blocks, properties)


class _Text:
    def __init__(self, main: Part) -> None:
        self.title = ""
        self._main = main
        self._styles = Styles([parsed(part.blob) for part in related(main, "styles")])
        self._numbering = Numbering([parsed(part.blob) for part in related(main, "numbering")])
        self._notes = {
            (name(note), note.get(f"{W}id")): (note, part)
            for part in related(main, "footnotes", "endnotes", "comments")
            for note in parsed(part.blob)
        }
        self._cited = 0

    def whole(self) -> Iterator[Block]:
        yield from self._margins("header")
        yield from self._blocks(self._main.element, self._main)
        unanchored: list[Block] = []
        for key in [key for key in self._notes if key[0] == "comment"]:
            self._note(key, unanchored)
        yield from unanchored
        yield from self._margins("footer")

    def _margins(self, kind: str) -> list[Block]:
        blocks = (block for part in related(self._main, kind) for block in self._blocks(parsed(part.blob), part))
        lines = [line for line in dict.fromkeys(flat([each]) for each in blocks) if not _PAGE_NUMBER.fullmatch(line)]
        return [Section(kind), *lines, Section("")] if lines else []

    def _blocks(self, parent: Element, part: Part) -> Iterator[Block]:
        for child in children(parent):
            if name(child) == "p":
                yield from self._paragraph(child, part)
            elif name(child) == "tbl":
                yield from table_blocks(child, self._styles, lambda cell: self._blocks(cell, part))
            elif _is_seen(child):
                yield from self._blocks(child, part)

    def _paragraph(self, paragraph: Element, part: Part) -> Iterator[Block]:
        asides: list[Block] = []
        lineage = [paragraph, *self._styles.lineage(setting(paragraph, "pPr", "pStyle"))]
        list_id = inherited(lineage, "pPr", "numPr", "numId") if setting(paragraph, "pPr", "rPr", "del") is None else ""
        mark = self._numbering.next(list_id, int(inherited(lineage, "pPr", "numPr", "ilvl") or 0))
        if text := "".join(self._pieces(paragraph, part, asides)).strip():
            text = mark + text
            style = inherited(lineage, "name").lower()
            named = _HEADING_STYLE.fullmatch(style)
            level = int(named[1]) if named else int(inherited(lineage, "pPr", "outlineLvl") or 9) + 1
            if style == "title":
                self.title = self.title or text
            yield Heading(text, level) if level <= 9 else text
        yield from asides

    def _pieces(self, parent: Element, part: Part, asides: list[Block]) -> Iterator[str]:
        """A paragraph's own text. What is anchored in it goes to `asides`, to stand after it."""
        for child in filter(_is_seen, children(parent)):
            tag = name(child)
            if tag == "t" or tag in _CHARACTERS:
                yield _CHARACTERS.get(tag) or child.text or ""
            elif tag in ("footnoteReference", "endnoteReference", "commentReference"):
                yield self._note((tag.removesuffix("Reference"), child.get(f"{W}id")), asides)
            elif tag == "txbxContent":
                asides += self._blocks(child, part)
            elif tag == "docPr":
                asides.append(office.alt_text(child))
            elif tag in ("chart", "relIds"):
                asides += office.graphic_lines(child, part)
            elif is_on(child, "rPr", "strike") and name(child) == "r":
                yield f"~~{''.join(self._pieces(child, part, asides))}~~"
            else:
                yield from self._pieces(child, part, asides)

    def _note(self, key: tuple[str, str], asides: list[Block]) -> str:
        """Put a note or comment among the asides, once, and give the mark that stands for it."""
        if key not in self._notes:
            return ""
        note, part = self._notes.pop(key)
        text = flat(list(self._blocks(note, part)))
        if key[0] == "comment":
            asides.append(comment(note.get(f"{W}author", ""), text))
            return ""
        self._cited += 1
        asides.append(f"[{self._cited}] {text}")
        return f"[{self._cited}]"


def _is_seen(element: Element) -> bool:
    tag = name(element)
    is_prompt = tag == "sdt" and is_on(element, "sdtPr", "showingPlcHdr")
    return not (tag in _UNSEEN or is_prompt or (tag == "r" and is_on(element, "rPr", "vanish")))
