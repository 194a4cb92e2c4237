"""One sweep along valid time through the claims of a slot, whose different statements are rivals."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from heapq import heappop, heappush

from whilom.domain.facts import Bound, EndRule, Period
from whilom.timeline.spans import End, Span, place
from whilom.timeline.types import Stretch, Telling


def sweep(tellings: Iterable[Telling]) -> list[Stretch]:
    """The facts that tellings of one rank give, in the order of their periods."""
    spans, ends = place(tellings)
    spans.sort(key=lambda span: span.strength)
    instants: dict[datetime, _Instant] = defaultdict(_Instant)
    for span in spans:
        instants[span.start.at].starts.append(span)
        if not span.end:
            instants[span.last_firm].loosening.append(span)
    for end in sorted(ends, key=lambda end: (end.telling.turn, end.telling.claim)):
        instants[end.bound.at].ends.append(end)
    state = _Sweep(spans)
    for at in sorted(instants):
        state.advance(instants[at])
    return state.finish()


@dataclass(slots=True)
class _Instant:
    """All that happens at one point of valid time, weakest first."""

    ends: list[End] = field(default_factory=list)
    starts: list[Span] = field(default_factory=list)
    loosening: list[Span] = field(default_factory=list)


@dataclass(slots=True)
class _Running:
    statement: str
    start: Bound
    start_inferred: bool
    supports: set[str]


class _Sweep:
    def __init__(self, weakest_first: list[Span]) -> None:
        self._weakness = {span: -index for index, span in enumerate(weakest_first)}
        self._firm: dict[str, set[Span]] = defaultdict(set)
        self._firm_heap: list[tuple[int, Span]] = []
        # By rule 4 a loose claim lives only while its statement wins, and the running fact has cited it
        # already. So the strongest loose claim stands for them all.
        self._loose: Span | None = None
        self._running: _Running | None = None
        self._done: list[Stretch] = []

    def advance(self, instant: _Instant) -> None:
        for end in instant.ends:
            self._stop(end)
        for span in instant.starts:
            self._firm[span.statement].add(span)
            heappush(self._firm_heap, (self._weakness[span], span))
            if self._loose and self._loose.statement != span.statement:
                self._loose = None
        winner = self._strongest([self._strongest_firm(), self._loose])
        self._follow(instant, winner)
        loose = [self._loose, *(span for span in instant.loosening if span in self._firm[span.statement])]
        for span in instant.loosening:
            self._firm[span.statement].discard(span)
        self._loose = self._strongest(span for span in loose if span and winner and span.statement == winner.statement)

    def finish(self) -> list[Stretch]:
        if running := self._running:
            period = Period(running.start, None, running.start_inferred)
            self._done.append(Stretch(running.statement, period, frozenset(running.supports)))
        return self._done

    def _strongest(self, spans: Iterable[Span | None]) -> Span | None:
        return min(filter(None, spans), key=self._weakness.__getitem__, default=None)

    def _strongest_firm(self) -> Span | None:
        heap = self._firm_heap
        while heap and heap[0][1] not in self._firm[heap[0][1].statement]:
            heappop(heap)
        return heap[0][1] if heap else None

    def _stop(self, end: End) -> None:
        if self._loose and end.stops(self._loose):
            self._loose = None
        firm = self._firm[end.telling.statement]
        firm -= {span for span in firm if end.stops(span)}

    def _follow(self, instant: _Instant, winner: Span | None) -> None:
        """Rule 7."""
        running = self._running
        if not running and not winner:
            return
        if running and winner and running.statement == winner.statement:
            running.supports.update(s.telling.claim for s in instant.starts if s.statement == winner.statement)
            return
        boundary = _boundary(instant, running)
        if running:
            self._done.append(_close(running, boundary, instant, winner))
        self._running = self._open(winner.statement, instant, boundary) if winner else None

    def _open(self, statement: str, instant: _Instant, boundary: Bound) -> _Running:
        supports = {span.telling.claim for span in self._firm[statement]}
        own = [span for span in instant.starts if span.statement == statement]
        stated = [span for span in own if span.telling.start]
        return _Running(statement, (stated or own)[-1].start if own else boundary, bool(own and not stated), supports)


def _boundary(instant: _Instant, running: _Running | None) -> Bound:
    """The instant of a change, with the precision of whatever brought it about."""
    own_ends = [end.bound for end in instant.ends if running and end.telling.statement == running.statement]
    causes = own_ends or [span.start for span in instant.starts] or [end.bound for end in instant.ends]
    return causes[-1]


def _close(running: _Running, boundary: Bound, instant: _Instant, winner: Span | None) -> Stretch:
    own_ends = [end for end in instant.ends if end.telling.statement == running.statement]
    if own_ends:
        cause = own_ends[-1].telling
        rule = EndRule.CORRECTED if cause.denied_until else EndRule.ENDED if cause.ends else EndRule.STATED
    else:
        assert winner, "only an end of its own leaves a running fact with no successor"
        # The first claim to tell of the successor, so that a later repeat of it changes nothing in the past.
        first = next((span for span in instant.starts if span.statement == winner.statement), winner)
        cause, rule = first.telling, EndRule.SUPERSEDED
    period = Period(running.start, boundary, running.start_inferred)
    return Stretch(running.statement, period, frozenset(running.supports), cause.claim, rule)
