"""Chooses the items that fit a budget, and writes them out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, groupby

import regex

from whilom.agent.context.items import Item, Omission, Part
from whilom.agent.context.tokens import count_tokens
from whilom.domain.fences import CLOSING, OPENING, without_fences

# In the order in which parts are served, each first up to its share of the budget. What is left goes round again.
_SHARES = {
    Part.BLOCKS: 0.6,
    Part.STEP: 0.3,
    Part.RULES: 0.2,
    Part.TURNS: 0.25,
    Part.PAGES: 0.4,
    Part.OUTCOMES: 0.1,
    Part.PROFILE: 0.1,
    Part.SUMMARY: 0.12,
    Part.FACTS: 0.08,
    Part.PASSAGES: 1,
}
_HEADINGS = {
    Part.BLOCKS: "Core memory",
    Part.RULES: "Rules",
    Part.STEP: "Procedure",
    Part.PAGES: "Paged in",
    Part.OUTCOMES: "Tried at this step",
    Part.PROFILE: "The user",
    Part.SUMMARY: "Summary",
    Part.FACTS: "Facts",
    Part.PASSAGES: "Passages",
    Part.TURNS: "Latest turns",
}
_INSTRUCTIONS = (Part.BLOCKS, Part.RULES, Part.STEP)
_NUMBERED = (Part.PROFILE, Part.FACTS, Part.PASSAGES)
_OUTER, _INNER = ("<memory>", "</memory>"), (OPENING, CLOSING)
_LEFT_OUT = "Left out for room: {}."
_UNSEEN = regex.compile(r"[\p{Cc}\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, slots=True)
class Packed:
    text: str
    items: list[tuple[int, Item]]
    """In the order of the text, each with its number, or 0."""
    left_out: list[Omission]


def pack(offered: Sequence[Item], budget: int) -> Packed:
    waiting = {part: [each for each in offered if each.part is part] for part in _SHARES}
    frame = "\n".join((*_OUTER, *_INNER, _notice({part: len(own) for part, own in waiting.items() if own}), ""))
    purse, chosen = _Purse(budget - count_tokens(frame)), list[Item]()
    for shares in (_SHARES, dict.fromkeys(_SHARES, 1)):
        for part, share in shares.items():
            chosen += purse.take(waiting[part], int(share * budget))
    missing = {part: len(waiting[part]) for part in Part if waiting[part]}
    ordered = [each for part in Part for each in sorted((i for i in chosen if i.part is part), key=lambda i: i.order)]
    numbers = count(1)
    numbered = [(next(numbers) if each.part in _NUMBERED else 0, each) for each in ordered]
    left_out = [Omission(part, items, "over the budget") for part, items in missing.items()]
    return Packed("\n".join(_lines(numbered, missing)) if offered else "", numbered, left_out)


class _Purse:
    def __init__(self, tokens: int) -> None:
        self._left, self._headings, self._count = tokens, set[tuple[Part, str]](), 0

    def take(self, waiting: list[Item], most: int) -> Iterator[Item]:
        """Removes from `waiting` what it yields. A long item does not keep out the short ones behind it."""
        for item in list(waiting):
            headings = {(item.part, ""), (item.part, item.group)} - self._headings
            lines = [*(_heading(*each) for each in headings), _line(self._count + 1, item), ""]
            if (cost := count_tokens("\n".join(lines))) <= min(most, self._left):
                self._left, most, self._count = self._left - cost, most - cost, self._count + 1
                self._headings |= headings
                waiting.remove(item)
                yield item
            elif item.part is Part.TURNS:
                # Turns with a gap among them would mislead.
                return


def _lines(numbered: Sequence[tuple[int, Item]], missing: Mapping[Part, int]) -> Iterator[str]:
    yield _OUTER[0]
    for is_instruction, run in groupby(numbered, lambda each: each[1].part in _INSTRUCTIONS):
        yield from () if is_instruction else _INNER[:1]
        seen = set[tuple[Part, str]]()
        for number, item in run:
            for heading in dict.fromkeys([(item.part, ""), (item.part, item.group)]):
                yield from () if heading in seen else [_heading(*heading)]
                seen.add(heading)
            yield _line(number, item)
        yield from () if is_instruction else _INNER[1:]
    yield from [_notice(missing)] if missing else ()
    yield _OUTER[1]


def _heading(part: Part, group: str) -> str:
    return f"## {_plain(group)}" if group else f"# {_HEADINGS[part]}"


def _line(number: int, item: Item) -> str:
    """No line of stored text can pass for a heading or an item: instructions are indented, and the rest is one line."""
    if item.part in _INSTRUCTIONS:
        return "- " + "\n  ".join(map(_plain, item.text.splitlines()))
    return f"[{number}] {_plain(item.text)}" if item.part in _NUMBERED else f"- {_plain(item.text)}"


def _plain(text: str) -> str:
    return without_fences(_UNSEEN.sub("", " ".join(text.split())))


def _notice(missing: Mapping[Part, int]) -> str:
    return _LEFT_OUT.format(", ".join(f"{part} {items}" for part, items in missing.items()))
