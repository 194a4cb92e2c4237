"""What every format is turned into, and the episode that is made from it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from whilom.domain.errors import invalid
from whilom_ingest.readers.documents.dates import OwnDate, date_line, first_settled, has_offset, stated_date
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item, Notice, episode_at
from whilom_ingest.readers.names import short_id, shortened

_JUNK_TITLE = re.compile(
    r"microsoft (office )?(word|powerpoint|excel) - .*|.*\.(docx?|pptx?|xlsx?|pdf|rtf|odt|txt|indd|dvi|tex|qxd)"
    r"|\(?(untitled( document| presentation| spreadsheet| page)?|no title|unknown|unspecified|anonymous|title"
    r"|(word )?document|(powerpoint )?presentation|slide|book)[ -]?\d*\)?",
    re.IGNORECASE,
)
_JUNK_AUTHOR = re.compile(
    r"\(?(anonymous|unknown|openpyxl|python-(doc|ppt)x|(microsoft office |windows )?user)\)?", re.IGNORECASE
)
_UNPRINTED = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_ITEM = re.compile(
    r"[•◦▪■●‣\uf000-\uf0ff]|([-*\u2013]|\(?(\d{1,2}|[a-z])\)|\d{1,2}\.) |[A-Z]\w{0,20}( \w{1,20})?:(\s|$)"
)
_LABEL_BYTES = 200
_TITLE_REACH = 500


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True, slots=True)
class Section:
    """Starts a page, slide or sheet. Its label is cited, and is no part of the text."""

    label: str


Block = str | Heading | Section


@dataclass(slots=True)
class Properties:
    """What a file says of itself."""

    title: str = ""
    author: str = ""
    dates: list[str] = field(default_factory=list)
    """As it spells them, the best first."""


def document(file: File, kind: str, blocks: Iterable[Block], properties: Properties | None = None) -> Iterator[Item]:
    body = _Body(file)
    for block in blocks:
        body.add(block)
    if not (text := "\n\n".join(body.paragraphs)):
        raise invalid("it holds no text; check that it is the right file, or save it as a PDF if it is all pictures")
    properties, order = properties or Properties(), file.options.date_order
    own = first_settled(*(stated_date(each, order) for each in properties.dates), date_line(text, order))
    author = one_line(properties.author)
    yield from doubts(file, own)
    yield episode_at(
        file.name,
        id=short_id(file.name),
        title=shortened(own_title(properties.title) or body.title() or file.stem),
        text=text,
        sections=body.sections if any(each["label"] for each in body.sections) else (),
        tags=("document", kind),
        metadata={"author": shortened(author)} if author and not _JUNK_AUTHOR.fullmatch(author) else {},
        **timing(file, *file.options.dating(own.time)),
    )


def doubts(file: File, own: OwnDate) -> Iterator[Notice]:
    if own.doubt and not file.options.time:
        yield Notice(file.name, own.doubt)


def timing(file: File, time: str, source: str) -> dict[str, str]:
    """An episode's fields that say when."""
    return {"time": time, "time_source": source, "zone": file.options.zone if time and not has_offset(time) else ""}


def own_title(title: str) -> str:
    """Empty if it is one that a program made up."""
    title = one_line(title)
    return "" if _JUNK_TITLE.fullmatch(title) else title


def comment(author: str, text: str, cell: str = "") -> str:
    lead = "Comment" + (f" on {cell}" if cell else "") + (f" by {one_line(author)}" if author.strip() else "")
    return f"{lead}: {one_line(text)}" if text.strip() else ""


def one_line(text: str) -> str:
    return " ".join(_UNPRINTED.sub("", text).split())


def flat(blocks: Iterable[Block]) -> str:
    return one_line(" ".join(each.text if isinstance(each, Heading) else str(each) for each in blocks))


def starts_item(line: str) -> bool:
    """Whether it opens with a bullet, a number or a label such as "Subject:", and so continues no other line."""
    return bool(_ITEM.match(line))


class _Body:
    def __init__(self, file: File) -> None:
        self.paragraphs: list[str] = []
        self.sections: list[dict[str, Any]] = []
        self._limits = file.options.limits
        self._path: list[Heading] = []
        self._headings: list[tuple[int, Heading]] = []
        self._next_label: str | None = ""
        self._offset = 0
        self._bytes = 0

    def add(self, block: Block) -> None:
        if isinstance(block, str):
            self._write(block)
        elif isinstance(block, Section):
            self._next_label = shortened(one_line(block.label), _LABEL_BYTES)
        elif text := one_line(block.text):
            self._path = [above for above in self._path if above.level < block.level]
            self._path.append(Heading(shortened(text, _LABEL_BYTES), block.level))
            self._next_label = shortened(" > ".join(each.text for each in self._path))
            self._headings.append((self._offset, Heading(text, block.level)))
            self._write(text)

    def title(self) -> str:
        """The opening heading, if it stands above all the others."""
        if not self._headings:
            return ""
        (offset, first), *others = self._headings
        is_title = offset < _TITLE_REACH and first.level == 1 and all(each.level > 1 for _, each in others)
        return first.text if is_title else ""

    def _write(self, text: str) -> None:
        lines = _UNPRINTED.sub("", text).replace("\xa0", " ").splitlines()
        if not (text := "\n".join(line.rstrip() for line in lines).strip("\n")):
            return
        if self._next_label is not None:
            self.sections.append({"offset": self._offset, "label": self._next_label})
            self._next_label = None
        self.paragraphs.append(text)
        self._offset += len(text) + 2
        self._bytes += len(text.encode()) + 2
        self._limits.require("max_episode_bytes", self._bytes - 2, "the text read from it so far")
