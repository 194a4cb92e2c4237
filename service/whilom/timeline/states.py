"""One sweep along valid time through the claims of a slot, whose different statements are rivals."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from whilom.domain.facts import Bound, EndRule, Period
from whilom.timeline.spans import End, Span, place
from whilom.timeline.types import Stretch, Telling


def derive_states(tellings: Iterable[Telling]) -> list[Stretch]:
    """The facts of one slot, in the order of their periods."""
    spans, ends = place(tellings)
    instants: dict[datetime, _Instant] = defaultdict(_Instant)
    for span in sorted(spans, key=lambda span: span.strength):
        instants[span.start.at].starts.append(span)
        if not span.end:
            instants[span.last_firm].loosening.append(span)
    for end in sorted(ends, key=lambda end: (end.telling.turn, end.telling.claim)):
        instants[end.bound.at].ends.append(end)
    sweep = _Sweep()
    for at in sorted(instants):
        sweep.advance(instants[at])
    return sweep.finish()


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
    def __init__(self) -> None:
        self._firm: set[Span] = set()
        # By rule 4 a loose claim lives only while its statement wins, and the running fact has cited it
        # already. So the strongest loose claim stands for them all.
        self._loose: Span | None = None
        self._running: _Running | None = None
        self._done: list[Stretch] = []

    def advance(self, instant: _Instant) -> None:
        for end in instant.ends:
            self._stop(end)
        if self._loose and any(span.statement != self._loose.statement for span in instant.starts):
            self._loose = None
        self._firm.update(instant.starts)
        live = [*self._firm, self._loose] if self._loose else self._firm
        winner = max(live, key=lambda span: span.strength, default=None)
        self._follow(instant, winner)
        loose = [self._loose, *self._firm.intersection(instant.loosening)]
        self._firm.difference_update(instant.loosening)
        self._loose = max(
            (span for span in loose if span and winner and span.statement == winner.statement),
            key=lambda span: span.strength,
            default=None,
        )

    def finish(self) -> list[Stretch]:
        if running := self._running:
            period = Period(running.start, None, running.start_inferred)
            self._done.append(Stretch(running.statement, period, frozenset(running.supports)))
        return self._done

    def _stop(self, end: End) -> None:
        """Rule 5."""
        if self._loose and self._loose.statement == end.telling.statement:
            self._loose = None
        self._firm -= {span for span in self._firm if _stops_firm(end, span)}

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
        supports = {span.telling.claim for span in self._firm if span.statement == statement}
        own = [span for span in instant.starts if span.statement == statement]
        stated = [span for span in own if span.telling.start]
        return _Running(statement, (stated or own)[-1].start if own else boundary, bool(own and not stated), supports)


def _stops_firm(end: End, span: Span) -> bool:
    if span.statement != end.telling.statement:
        return False
    if not span.end and span.last_firm <= end.bound.at:
        return True
    is_within_period = end.period_start is None or span.start.at >= end.period_start
    return span.telling is end.telling or (end.telling.turn > span.telling.turn and is_within_period)


def _boundary(instant: _Instant, running: _Running | None) -> Bound:
    """The instant of a change, with the precision of whatever brought it about."""
    own_ends = [end.bound for end in instant.ends if running and end.telling.statement == running.statement]
    causes = own_ends or [span.start for span in instant.starts] or [end.bound for end in instant.ends]
    return causes[-1]


def _close(running: _Running, boundary: Bound, instant: _Instant, winner: Span | None) -> Stretch:
    own_ends = [end for end in instant.ends if end.telling.statement == running.statement]
    if own_ends:
        cause, rule = own_ends[-1].telling, EndRule.ENDED if own_ends[-1].telling.ends else EndRule.STATED
    else:
        assert winner, "only an end of its own leaves a running fact with no successor"
        cause, rule = winner.telling, EndRule.SUPERSEDED
    period = Period(running.start, boundary, running.start_inferred)
    return Stretch(running.statement, period, frozenset(running.supports), cause.claim, rule)
