"""HTML, as a visitor would read it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from lxml import etree  # type: ignore[import-untyped, unused-ignore]

from whilom_ingest.readers.documents.document import Block, Heading, Properties, document, flat
from whilom_ingest.readers.documents.grids import Cell, span, table_lines
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = _HEADINGS.keys() | set(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form "
    "header hr legend li main menu nav ol option p pre section summary table td textarea th tr ul".split()
)
_UNSEEN = {"script", "style", "template", "title", "noscript", "iframe", "noembed", "noframes", "datalist", "xml"}
_STRUCK = {"del", "s", "strike"}
_HIDING_STYLE = re.compile(r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_CLOSING = re.compile(r"</(body|html)\s*>", re.IGNORECASE)
_DATE_NAMES = (
    "article:modified_time og:updated_time datemodified dcterms.modified dc.date.modified last-modified changed "
    "article:published_time datepublished dcterms.issued dcterms.created dcterms.date dc.date pubdate date created"
).split()


def read_html(file: File) -> Iterator[Item]:
    yield from document(file, "html", *html_content(file.text(is_html=True)))


def html_content(markup: str) -> tuple[list[Block], Properties]:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)
    # Browsers show what follows the closing tags, and some releases of libxml2 stop at them.
    etree.fromstring(_CLOSING.sub("", markup).encode(errors="replace") + b"<p>", parser)
    return page.blocks, page.properties()


@dataclass(slots=True)
class _Table:
    start: int
    is_layout: bool
    """It only places things on the page, so what it holds stays as paragraphs."""
    rows: list[list[Cell]] = field(default_factory=list)
    captions: list[Block] = field(default_factory=list)
    taken: int = 0
    """How many blocks from its start are in its rows or captions."""


class _Page:
    """Takes the parser's events. No tree is built, so tags that are never closed can nest to any depth."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._open: list[tuple[str, Mapping[str, str]]] = []
        self._within: Counter[str] = Counter()
        self._hidden = 0
        self._pieces: list[str] = []
        self._bullet = ""
        self._level = 0
        self._numbers: list[int | None] = []
        self._tables: list[_Table] = []
        self._title: list[str] = []
        self._meta: dict[str, str] = {}
        self._times: set[str] = set()

    def properties(self) -> Properties:
        """Of several `time` tags with nothing to tell them apart, none need be the page's own."""
        dates = [self._meta[name] for name in _DATE_NAMES if name in self._meta]
        author = self._meta.get("author") or self._meta.get("dc.creator", "")
        title = "".join(self._title) or self._meta.get("og:title", "")
        return Properties(title, author, [*dates, *(self._times if len(self._times) == 1 else ())])

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append((tag, attributes))
        self._within[tag] += 1
        self._note_properties(tag, attributes)
        if (
            self._hidden
            or tag in _UNSEEN
            or "hidden" in attributes
            or _HIDING_STYLE.search(attributes.get("style", ""))
        ):
            self._hidden += 1
        elif tag in _BLOCKS:
            self._end_paragraph()
            self._start_block(tag, attributes)
        else:
            self._pieces.append(_stand_in(tag, attributes))

    def end(self, _: str) -> None:
        tag, attributes = self._open.pop()
        if self._hidden:
            self._hidden -= 1
        elif tag in _BLOCKS:
            self._end_paragraph()
            self._end_block(tag, attributes)
        elif tag in _STRUCK:
            self._pieces.append("~~")
        self._within[tag] -= 1

    def data(self, text: str) -> None:
        if self._within["title"] and not self._within["svg"]:
            self._title.append(text)
        elif not self._hidden:
            self._pieces.append(text if self._within["pre"] else text.replace("\n", " "))

    def close(self) -> None:
        self._end_paragraph()

    def _note_properties(self, tag: str, attributes: Mapping[str, str]) -> None:
        names = (attributes.get(key, "") for key in ("name", "property", "itemprop", "http-equiv"))
        value = attributes.get("content") or attributes.get("datetime")
        if tag in ("meta", "time") and value:
            self._meta.setdefault(
                "pubdate" if "pubdate" in attributes else next(filter(None, names), "").lower(), value
            )
            is_in_prose = self._within["p"] and len("".join(self._pieces[-8:]).split()) > 5
            if tag == "time" and not is_in_prose and not self._tables:
                self._times.add(value)

    def _start_block(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._tables and (tag == "table" or tag in _HEADINGS):
            self._tables[-1].is_layout = True
        if tag == "table":
            self._tables.append(_Table(len(self.blocks), attributes.get("role") == "presentation"))
        elif tag == "tr" and self._tables:
            self._tables[-1].rows.append([])
        elif tag in ("ol", "ul"):
            self._numbers.append(span(attributes.get("start")) if tag == "ol" else None)
        elif tag == "li":
            number = self._numbers[-1] if self._numbers else None
            self._bullet = "- " if number is None else f"{number}. "
            if number is not None:
                self._numbers[-1] = number + 1
        self._level = _HEADINGS.get(tag, self._level)

    def _end_block(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _HEADINGS:
            self._level = 0
        elif tag == "li":
            self._bullet = ""
        elif tag in ("ol", "ul"):
            self._numbers.pop()
        elif tag == "table":
            self._end_table(self._tables.pop())
        elif tag in ("td", "th", "caption") and self._tables and not self._tables[-1].is_layout:
            self._end_cell(self._tables[-1], tag, attributes)

    def _end_cell(self, table: _Table, tag: str, attributes: Mapping[str, str]) -> None:
        held = self.blocks[table.start + table.taken :]
        table.taken += len(held)
        if tag == "caption" or not table.rows:
            table.captions += held
        else:
            width, height = span(attributes.get("colspan")), span(attributes.get("rowspan"))
            is_marked = tag == "th" or bool(self._within["thead"])
            table.rows[-1].append(Cell(flat(held), width, height, is_marked))

    def _end_table(self, table: _Table) -> None:
        if not table.is_layout and any(len(row) > 1 for row in table.rows):
            self.blocks[table.start : table.start + table.taken] = [*table.captions, *table_lines(table.rows)]

    def _end_paragraph(self) -> None:
        text, self._pieces = "".join(self._pieces), []
        if not self._within["pre"]:
            text = re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in text.split("\n"))).strip()
        if text.strip():
            self.blocks.append(Heading(text, self._level) if self._level else self._bullet + text)
            self._bullet = ""


def _stand_in(tag: str, attributes: Mapping[str, str]) -> str:
    """The text for what an inline tag shows."""
    kind = attributes.get("type", "text").lower()
    if tag == "img" and attributes.get("alt", "").strip():
        return f" [image: {attributes['alt'].strip()}] "
    if tag == "input" and kind in ("checkbox", "radio"):
        return "[x] " if "checked" in attributes else "[ ] "
    if tag == "input" and kind not in ("hidden", "password"):
        return f" {attributes.get('value', '')} "
    return "\n" if tag == "br" else "~~" if tag in _STRUCK else ""
