"""Fact versions, drawn as bars over one axis of valid time."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from google.protobuf.timestamp_pb2 import Timestamp

from whilom.tools.wording.audit import belief
from whilom.tools.wording.text import instant, printable
from whilom.v1.audit_pb2 import FactVersion
from whilom.v1.knowledge_pb2 import Period

_WIDTH = 36
_BELIEVED, _GIVEN_UP, _BLANK, _OPEN = "█", "░", "·", ">"
_TWO_DAYS = 2 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class _Axis:
    """In Unix seconds."""

    first: int
    last: int

    @classmethod
    def over(cls, periods: Sequence[Period]) -> Self:
        starts = [each.start_time.seconds for each in periods]
        ends = [each.end_time.seconds if each.HasField("end_time") else int(time.time()) for each in periods]
        return cls(min(starts), max(starts + ends))

    def labels(self) -> str:
        shown = len("2024-05-02" if self.last - self.first > _TWO_DAYS else "2024-05-02T09:30")
        first, last = (instant(Timestamp(seconds=each))[:shown] for each in (self.first, self.last))
        return first + last.rjust(_WIDTH - len(first))

    def bar(self, period: Period, mark: str) -> str:
        """At least one cell, however short the period."""
        is_open = not period.HasField("end_time")
        start = min(self._cell(period.start_time), _WIDTH - 1)
        end = _WIDTH if is_open else max(self._cell(period.end_time), start + 1)
        return (_BLANK * start + mark * (end - start)).ljust(_WIDTH, _BLANK) + (_OPEN if is_open else " ")

    def _cell(self, at: Timestamp) -> int:
        return (at.seconds - self.first) * _WIDTH // max(self.last - self.first, 1)


def timeline(versions: Sequence[FactVersion]) -> str:
    """The bars come before the words, so that no width of character can put them out of line."""
    axis = _Axis.over([each.fact.valid for each in versions])
    lines = [f"{axis.labels()}  valid time in UTC; {_BELIEVED} believed, {_GIVEN_UP} no longer, {_OPEN} not ended"]
    for version in versions:
        fact = version.fact
        bar = axis.bar(fact.valid, _GIVEN_UP if version.record_to else _BELIEVED)
        lines.append(printable(f"{bar} {fact.text} [{fact.valid.text}]"))
        lines += [printable(f"{'':{len(bar)}}   {note}") for note in (belief(version), f"id {fact.id}")]
    return "\n".join(lines)
