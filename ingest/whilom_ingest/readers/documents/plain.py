"""Plain text, whose only headings are underlined ones, as reStructuredText has them."""

import re
from collections.abc import Iterator

from whilom_ingest.readers.documents.document import Block, Heading, document
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item

_RULE = re.compile(r"={3,}|-{3,}|~{3,}|\^{3,}|\*{3,}|#{3,}|\+{3,}")


def read_text(file: File) -> Iterator[Item]:
    yield from document(file, "text", _blocks(file.text()))


def _blocks(text: str) -> Iterator[Block]:
    levels: dict[tuple[bool, str], int] = {}
    for paragraph in re.split(r"\n{2,}", "\n".join(line.rstrip() for line in text.splitlines())):
        lines = paragraph.strip("\n").split("\n")
        is_overlined = bool(_RULE.fullmatch(lines[0]))
        lines = [*lines[1 if is_overlined else 0 :], "", ""]
        title, rule = lines[:2]
        if any(map(str.isalnum, title)) and _RULE.fullmatch(rule) and len(rule) * 2 >= len(title):
            yield Heading(title, levels.setdefault((is_overlined, rule[0]), len(levels) + 1))
            yield "\n".join(lines[2:])
        else:
            yield paragraph
