"""The lines of a plain-text body."""

import re

from whilom_ingest.readers.mail.letters import Line

_MARKS = re.compile(r" ?>(?: {0,2}>)*+ ?")
_COMPARISON = re.compile(r" ?>[=\d$€£]")


def plain_lines(text: str) -> list[Line]:
    rows = text.split("\n")
    lines = [unmarked(row) for row in rows]
    for index, row in enumerate(rows):
        if _COMPARISON.match(row) and sum(bool(near.depth) for near in lines[max(index - 1, 0) : index + 2]) == 1:
            lines[index] = Line(0, row.rstrip())
    return lines


def unmarked(row: str, depth: int = 0) -> Line:
    if marks := _MARKS.match(row):
        return Line(depth + marks[0].count(">"), row[marks.end() :].rstrip())
    return Line(depth, row.rstrip())


def flowed_lines(text: str, deletes_space: bool) -> list[Line]:
    """RFC 3676: a row that ends in a space goes on in the next, if that is quoted as often."""
    paragraphs: list[tuple[int, list[str]]] = []
    goes_on = False
    for row in text.split("\n"):
        marks = _MARKS.match(row) if row.startswith(">") else None
        depth, content = (marks[0].count(">"), row[marks.end() :]) if marks else (0, row.removeprefix(" "))
        opens_signature = content == "-- "
        if not goes_on or opens_signature or not content or depth != paragraphs[-1][0]:
            paragraphs.append((depth, []))
        goes_on = content.endswith(" ") and not opens_signature
        paragraphs[-1][1].append(content[:-1] if goes_on and deletes_space else content)
    return [Line(depth, "".join(pieces).rstrip()) for depth, pieces in paragraphs]


def text_of(lines: list[Line]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.text for line in lines)).strip()


def next_filled(lines: list[Line], start: int) -> int:
    """The index of the first line from `start` that is not blank, or else the number of lines."""
    return next((index for index in range(start, len(lines)) if lines[index].text), len(lines))
