"""Places each telling on the time line: where it starts, how long it is firm, and where it ends."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from operator import itemgetter

from whilom.domain.facts import Bound
from whilom.domain.moments import Moment, just_after, just_before
from whilom.timeline.types import Telling

_Marks = list[tuple[datetime, str]]
"""Instants in order, each with the statement that it belongs to."""


@dataclass(slots=True, eq=False)
class Span:
    telling: Telling
    start: Bound
    end: Bound | None

    @property
    def statement(self) -> str:
        return self.telling.statement

    @property
    def last_firm(self) -> datetime:
        """Rule 2."""
        if self.end:
            return just_before(max(self.start.at, self.end.at))
        return max(self.start.at, self.telling.said.start) if self.telling.ongoing else self.start.at

    @property
    def is_empty(self) -> bool:
        return self.end is not None and self.end.at <= self.start.at

    @property
    def strength(self) -> tuple[object, ...]:
        """Rule 3."""
        return self.telling.turn, self.start.at, self.statement, self.telling.claim


@dataclass(frozen=True, slots=True)
class End:
    telling: Telling
    bound: Bound
    period_start: datetime | None
    """Set for the end of a stated period, and not for an `ends` claim."""

    def stops(self, span: Span) -> bool:
        """Rule 5, for a span that started before it."""
        if span.statement != self.telling.statement:
            return False
        is_later = self.telling.turn > span.telling.turn
        if self.telling.denied_until:
            return is_later
        is_loose = not span.end and span.last_firm <= self.bound.at
        is_within_period = self.period_start is None or span.start.at >= self.period_start
        return is_loose or span.telling is self.telling or (is_later and is_within_period)


def place(tellings: Iterable[Telling]) -> tuple[list[Span], list[End]]:
    spans, endings, denials = [], [], []
    for telling in tellings:
        if telling.ends and telling.denied_until:
            denials.append((End(telling, Bound.start_of(telling.ends), None), Bound.start_of(telling.denied_until)))
        elif telling.ends:
            endings.append((telling, telling.ends))
        else:
            spans.append(Span(telling, _start(telling), Bound.end_of(telling.end) if telling.end else None))
    endings_of: dict[str, list[tuple[Telling, Moment]]] = defaultdict(list)
    for ending in endings:
        endings_of[ending[0].statement].append(ending)
    spans = [span for span in spans if not _is_called_off(span, endings_of[span.statement])]
    starts = sorted((span.start.at, span.statement) for span in spans)
    ends = [End(telling, _yield_end(telling, moment, starts), None) for telling, moment in endings]
    for span in spans:
        if span.telling.end:
            span.end = _yield_end(span.telling, span.telling.end, starts)
    _yield_starts(spans)
    for denial, until in sorted(denials, key=lambda pair: (pair[0].telling.turn, pair[0].telling.claim)):
        own = [end for end in (*ends, *_stated_ends(spans)) if end.telling.statement == denial.telling.statement]
        spans = [piece for span in spans for piece in _cut(span, denial, until, own)]
        ends.append(denial)
    ends += _stated_ends(spans)
    return [span for span in spans if not span.is_empty], ends


def _start(telling: Telling) -> Bound:
    """Rule 1."""
    if telling.start:
        return Bound.start_of(telling.start)
    if telling.end and telling.end.start < telling.said.start:
        return Bound.start_of(telling.end)
    return Bound.start_of(telling.said)


def _is_called_off(span: Span, endings: list[tuple[Telling, Moment]]) -> bool:
    """Rule 5, its last sentence. In a thread that is dated only by day, a state can start and end at one instant."""
    return any(
        (span.start.at > ending.said.start and span.start.at >= moment.end)
        or span.start.at == ending.said.start == span.telling.said.start == moment.end
        for ending, moment in endings
        if ending.turn > span.telling.turn
    )


def _stated_ends(spans: list[Span]) -> list[End]:
    return [End(span.telling, span.end, span.start.at) for span in spans if span.end]


def _cut(span: Span, denial: End, until: Bound, ends: list[End]) -> list[Span]:
    """What a denial leaves of a span: the part before it, which the denial then ends, and any firm part after."""
    if not denial.stops(span) or span.start.at >= until.at:
        return [span]
    head = [span] if span.start.at < denial.bound.at else []
    is_firm_beyond = (span.end.at if span.end else span.last_firm) > until.at
    is_over = any(span.start.at < end.bound.at <= until.at and end.stops(span) for end in ends)
    return [*head, Span(span.telling, until, span.end)] if is_firm_beyond and not is_over else head


def _yield_end(telling: Telling, end: Moment, starts: _Marks) -> Bound:
    """Rule 6: a coarse end moves back to a rival's start in its period."""
    earliest = max(end.start, just_after(telling.start.start)) if telling.start else end.start
    at = next(iter(_rivals_within(starts, earliest, end.end, telling.statement)), end.end)
    return replace(Bound.end_of(end), at=at)


def _yield_starts(spans: list[Span]) -> None:
    """Rule 6: a coarse start moves to just after an earlier-said rival's last firm instant in its period."""
    firm_until: _Marks = []
    said_together: list[Span] = []
    for span in sorted(spans, key=lambda span: span.telling.turn):
        while said_together and said_together[-1].telling.turn < span.telling.turn:
            earlier = said_together.pop()
            insort(firm_until, (earlier.last_firm, earlier.statement))
        if stated := span.telling.start:
            latest = min(stated.end, just_before(span.end.at)) if span.end else stated.end
            if instants := _rivals_within(firm_until, stated.start, latest, span.statement):
                span.start = replace(span.start, at=just_after(instants[-1]))
        if not span.is_empty:
            said_together.append(span)


def _rivals_within(marks: _Marks, start: datetime, end: datetime, statement: str) -> list[datetime]:
    first, last = (bisect_left(marks, at, key=itemgetter(0)) for at in (start, end))
    return [at for at, other in marks[first:last] if other != statement]
