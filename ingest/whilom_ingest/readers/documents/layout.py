"""Lines that are placed on a page, made into paragraphs again."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_low

from whilom_ingest.readers.documents.document import starts_item
from whilom_ingest.readers.documents.grids import Cell, table_lines

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_PAGE_NUMBER = re.compile(r"(?:page |- )?(\d{1,4})(?: ?(?:of|/) ?\d{1,4}| -)?", re.IGNORECASE)
_NAMED_PAGE = re.compile(r"\bpage \d+", re.IGNORECASE)
_SENTENCE_ENDS = (".", "!", "?", ":", '."', ".”", "。")
_MARGIN = 0.12
_FRONT_PAGES = 30
_SHORTEST_WRAPPED = 35


@dataclass(frozen=True, slots=True)
class Box:
    """Measured from the top left, in any one unit."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(frozen=True, slots=True)
class Line:
    cells: tuple[str, ...]
    """Its stretches of text, between gaps that are too wide to be spaces."""
    box: Box

    @classmethod
    def of(cls, words: Sequence[tuple[str, Box]]) -> "Line":
        cells = [[words[0][0]]]
        for (_, before), (word, box) in pairwise(words):
            is_bullet = len(cells) == len(cells[0]) == 1 and starts_item(f"{cells[0][0]} ") and cells[0][0][-1] != ":"
            if box.left - before.right > 1.2 * max(box.height, before.height) and not is_bullet:
                cells.append([])
            cells[-1].append(word)
        boxes = [box for _, box in words]
        top, bottom = median_low(box.top for box in boxes), median_low(box.bottom for box in boxes)
        return cls(tuple(map(" ".join, cells)), Box(boxes[0].left, top, boxes[-1].right, bottom))

    @property
    def text(self) -> str:
        return " ".join(self.cells)


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]
    height: float


def paragraphs(pages: Sequence[Page]) -> Iterator[list[str]]:
    """Those of each page. A running header or footer is kept only where it first stands."""
    words = {word for page in pages for word in _whole_words(page)}
    seen = {""}
    for number, page in enumerate(pages, 1):
        runs = _runs(page.lines)
        if len(runs) > 1 and [line.text for line in runs[-1]] == [str(number)]:
            runs.pop()
        keys = [_running_text(run, number) if _is_in_margin(run, page) and len(runs) > 1 else None for run in runs]
        yield [text for run, key in zip(runs, keys, strict=True) if key not in seen for text in _texts(run, words)]
        seen.update(filter(None, keys))


def _whole_words(page: Page) -> list[str]:
    tokens = "\n".join(line.text for line in page.lines).lower().replace("-\n", "\0").split()
    return [word for token in tokens if "\0" not in token for word in _WORD.findall(token)]


def _runs(lines: list[Line]) -> list[list[Line]]:
    """Lines that follow each other at the page's usual spacing, or carry a sentence on in the next column."""
    gaps = [
        gap for above, below in pairwise(lines) if (gap := below.box.top - above.box.bottom) > -below.box.height / 2
    ]
    usual = sorted(gaps)[len(gaps) // 4] if gaps else 0
    runs = [[line] for line in lines[:1]]
    for above, below in pairwise(lines):
        height, gap = max(above.box.height, below.box.height), below.box.top - above.box.bottom
        is_alike = min(above.box.height, below.box.height) > 0.75 * height
        is_near = -height < gap <= min(max(usual, 0), 1.3 * height) + 0.3 * height
        is_next_row = len(above.cells) == len(below.cells) > 1 and -height < gap < 2 * height
        is_next_column = gap < 0 and below.box.left > above.box.right and _carries_on(above.text, below.text)
        if is_next_row or (is_alike and (is_near or is_next_column)):
            runs[-1].append(below)
        else:
            runs.append([below])
    return runs


def _is_in_margin(run: list[Line], page: Page) -> bool:
    share = _MARGIN * page.height
    return all(line.box.bottom < share or line.box.top > page.height - share for line in run)


def _running_text(run: list[Line], page_number: int) -> str:
    """Its text without the page number."""

    def is_page_number(cell: str) -> bool:
        return bool((match := _PAGE_NUMBER.fullmatch(cell)) and 0 <= page_number - int(match[1]) < _FRONT_PAGES)

    return _NAMED_PAGE.sub("page", " ".join(cell for line in run for cell in line.cells if not is_page_number(cell)))


def _texts(run: list[Line], words: set[str]) -> Iterator[str]:
    for is_table, group in groupby(run, key=lambda line: len(line.cells) > 1):
        lines = list(group)
        if not is_table:
            yield _unwrapped(lines, words)
        elif len({len(line.cells) for line in lines}) == 1:
            yield "\n".join(table_lines([[Cell(text) for text in line.cells] for line in lines]))
        else:  # A cell is empty, and nothing says which.
            yield "\n".join(" | ".join(line.cells) for line in lines)


def _unwrapped(lines: list[Line], words: set[str]) -> str:
    edge = max(line.box.right for line in lines)
    pieces = [lines[0].text]
    for above, below in pairwise(lines):
        before, after = above.text, below.text
        if before.endswith("\xad") or (before.endswith("-") and before[-2:-1].isalnum()):
            pieces[-1] = before[:-1] if before.endswith("\xad") or _is_one_word(before, after, words) else before
        elif not starts_item(after) and (_carries_on(before, after) or _is_full(above, below, edge)):
            pieces.append("" if _is_unspaced(before[-1]) and _is_unspaced(after[0]) else " ")
        else:
            pieces.append("\n\n" if before.endswith(_SENTENCE_ENDS) and not starts_item(after) else "\n")
        pieces.append(after)
    return "".join(pieces)


def _carries_on(before: str, after: str) -> bool:
    return after[0].islower() and " " in before and not before.endswith(_SENTENCE_ENDS)


def _is_full(line: Line, below: Line, edge: float) -> bool:
    """Whether the next word would not have fitted on it. Dots that lead to a page number fill any line."""
    if "....." in line.text:
        return False
    letter = (line.box.right - line.box.left) / len(line.text)
    word = 1 if _is_unspaced(below.text[0]) else len(below.text.partition(" ")[0])
    return len(line.text.encode()) >= _SHORTEST_WRAPPED and line.box.right + (word + 3) * letter > edge


def _is_one_word(before: str, after: str, words: set[str]) -> bool:
    """Whether a hyphen is there only for the line's end. The rest of the document is the dictionary."""
    heads, tail = _WORD.findall(before[-60:].lower()), _WORD.match(after)
    if not heads or not tail or not before[-2].isalpha() or (after[0].isupper() and before[-2].islower()):
        return False
    head, rest = heads[-1], tail[0].lower()
    return head + rest in words or not (f"{head}-{rest}" in words or "-" in head + rest or {head, rest} <= words)


def _is_unspaced(character: str) -> bool:
    """Chinese and Japanese put no spaces between words."""
    return "\u3000" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"
