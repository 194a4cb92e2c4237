"""What the model is shown at one step. It is JSON on each line, so that no text can leave its place."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from whilom.agent.ask.checks import Fault
from whilom.agent.ask.items import Item
from whilom.v1.ask_pb2 import AskStep

MOST_BYTES = 16_000
"""Of all but the question. With the instructions and a reply, English fits a context of 8,192 tokens."""
_MOST_KEPT_BYTES = 6_000
_MOST_NOTES_BYTES = 3_000
_LONGEST_ECHO = 300
_MOST_FAULTS = 3
# JSON leaves these line breaks as they are, and local servers obey markers such as <|im_end|> wherever they stand.
_UNSAFE = re.compile(r"[\x85\u2028\u2029]|<(?![ =])")


@cache
def instructions() -> str:
    return files(__package__).joinpath("instructions.txt").read_text(encoding="utf-8")


class Desk:
    """Gives each item a reference that lasts for the call, and chooses those that fit the next prompt."""

    def __init__(self, names_spaces: bool) -> None:
        self.items: dict[str, Item] = {}
        self._refs: dict[tuple[str, ...], str] = {}
        self._names_spaces = names_spaces
        self._lines: dict[str, str] = {}

    def lay_out(self, keep: Iterable[str], found: Iterable[Item]) -> tuple[list[Item], list[Item]]:
        """Those of each that fit, best first. One that was kept may be found too."""
        self._lines = {}
        wanted = [self.items[ref] for ref in dict.fromkeys(keep) if ref in self.items]
        kept = [each for each in wanted if self._place(each, _MOST_KEPT_BYTES)]
        distinct = {each.key: each for each in found}.values()
        return kept, [each for each in distinct if self._place(each, MOST_BYTES - _MOST_NOTES_BYTES)]

    def prompt(self, steps: Sequence[AskStep], faults: Sequence[Fault], task: Mapping[str, Any]) -> str:
        """Passages are in the order in which they were said, and the question comes last."""
        refs = sorted(self._lines, key=lambda ref: said.start.timestamp() if (said := self.items[ref].said) else -1e12)
        notes = [_line(_step(each, is_last=each is steps[-1])) for each in steps]
        notes += [
            _line({"dropped": f.text[:_LONGEST_ECHO], "why": f.why[:_LONGEST_ECHO]}) for f in faults[:_MOST_FAULTS]
        ]
        while _size(notes) > _MOST_NOTES_BYTES:
            del notes[0]
        return "\n".join([*(self._lines[ref] for ref in refs), *notes, _line(task)])

    def _place(self, item: Item, room: int) -> bool:
        ref = self._refs.get(item.key) or f"{item.key[0]}{len(self._refs) + 1}"
        if ref in self._lines:
            return True
        space = item.citation.space if self._names_spaces and not item.is_row else ""
        line = _line({"ref": ref, "space": space, **item.shown})
        if _size([*self._lines.values(), line]) > room:
            return False
        self._refs[item.key], self.items[ref], self._lines[ref] = ref, item, line
        return True


def _step(step: AskStep, is_last: bool) -> dict[str, Any]:
    # The model needs the whole of a query only to mend it.
    is_whole = len(step.match) <= _LONGEST_ECHO * (3 if is_last else 1)
    return {
        "step": step.number,
        "asked": step.question[:_LONGEST_ECHO],
        "tags": ", ".join(step.tags)[:_LONGEST_ECHO],
        "during": step.during[:_LONGEST_ECHO],
        "match": json.loads(step.match) if step.match and is_whole else step.match[:_LONGEST_ECHO],
        "error": step.error[: 2 * _LONGEST_ECHO],
        "hint": step.hint[: 2 * _LONGEST_ECHO],
        "found_nothing": not (step.found or step.error),
    }


def _line(fields: Mapping[str, Any]) -> str:
    given = {name: value for name, value in fields.items() if value or type(value) is int}
    encoded = json.dumps(given, ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)


def _size(lines: Iterable[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)
