"""The lines of an HTML body."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree  # type: ignore[import-untyped]

from whilom_ingest.readers.mail.letters import Line
from whilom_ingest.readers.mail.plain import unmarked
from whilom_ingest.readers.mail.vocabulary import FORWARD_MARK

_UNSEEN = frozenset(("style", "script", "title", "xml"))
_PARAGRAPHS = frozenset("p h1 h2 h3 h4 h5 h6 hr".split())
_BLOCKS = _PARAGRAPHS | frozenset(
    "address article aside blockquote caption center dd div dl dt figure footer form header li main ol pre section "
    "table tr ul".split()
)
_QUOTES = re.compile(r"yahoo_quoted|protonmail_quote|zmail_extra|OLK_SRC_BODY_SECTION")
# Gmail also leaves the sender's own words in its container, so only a forward's mark makes a quote of one.
_CONTAINERS = re.compile(r"gmail_quote|moz-forward-container")
_INDENT = re.compile(r"border: ?none;(?!.*border-left)")
_CONTENT_ID = re.compile(r"""cid:([^\s"'<>()]+)""", re.IGNORECASE)


def html_lines(html: str) -> list[Line]:
    # A parser that builds a tree drops what is nested deeply, as long threads are.
    writer = _Writer()
    parser = etree.HTMLParser(target=writer, encoding="utf-8", no_network=True, huge_tree=True)
    parser.feed(html.encode(errors="replace") or b" ")
    parser.close()
    return writer.lines


def content_ids(html: str) -> set[str]:
    """Those of the parts that it shows."""
    return {unquote(each) for each in _CONTENT_ID.findall(html)}


class _Setting(NamedTuple):
    depth: int = 0
    is_seen: bool = True
    keeps_spaces: bool = False
    is_spaced: bool = False


class _Writer:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._open = [_Setting()]
        self._pieces: list[str] = []
        self._empty_container: int | None = None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _BLOCKS or tag == "br":
            self._end_line(even_if_empty=tag == "br")
        elif tag in ("td", "th") and self._pieces:
            self._pieces.append(" ")
        outer, style = self._open[-1], attributes.get("style", "")[:500]
        names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
        is_cited = tag == "blockquote" and (attributes.get("type") == "cite" or not _INDENT.search(style))
        if _CONTAINERS.search(names) and not is_cited:
            self._empty_container = len(self._open)
        self._open.append(
            _Setting(
                depth=outer.depth + bool(is_cited or _QUOTES.search(names)),
                is_seen=outer.is_seen and tag not in _UNSEEN,
                keeps_spaces=outer.keeps_spaces or tag == "pre" or "white-space:pre" in style.replace(" ", ""),
                is_spaced=tag in _PARAGRAPHS and "Mso" not in names,  # Outlook writes each line as a paragraph.
            )
        )

    def end(self, tag: str) -> None:
        if tag in _BLOCKS or self._open[-1].depth != self._open[-2].depth:
            self._end_line()
        if self._open.pop().is_spaced:
            self._end_line(even_if_empty=True)

    def data(self, text: str) -> None:
        if not self._open[-1].is_seen:
            return
        if self._empty_container is not None and text.strip():
            if FORWARD_MARK.fullmatch(text.strip()):
                inside = slice(self._empty_container, None)
                self._open[inside] = [each._replace(depth=each.depth + 1) for each in self._open[inside]]
            self._empty_container = None
        for number, row in enumerate(text.split("\n") if self._open[-1].keeps_spaces else [text]):
            if number:
                self._end_line(even_if_empty=True)
            if self._pieces or row.strip(" \t\n") or (row and self._open[-1].keeps_spaces):
                self._pieces.append(row)

    def close(self) -> None:
        self._end_line()

    def _end_line(self, even_if_empty: bool = False) -> None:
        if self._pieces or even_if_empty:
            row, setting = "".join(self._pieces), self._open[-1]
            self.lines.append(unmarked(row if setting.keeps_spaces else " ".join(row.split()), setting.depth))
            self._pieces = []
