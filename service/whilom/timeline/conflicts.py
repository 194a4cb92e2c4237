"""Finds the claims of a slot that cannot both be true."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.facts import Bound, Period
from whilom.domain.moments import Precision, just_after
from whilom.timeline.ranks import beneath, by_rank, overlap
from whilom.timeline.spans import End, Span, place
from whilom.timeline.states import sweep
from whilom.timeline.types import Stretch, Telling


@dataclass(frozen=True, slots=True)
class Clash:
    winner: str
    loser: str
    period: Period
    by_rank: bool


def find_clashes(tellings: Iterable[Telling]) -> Iterator[Clash]:
    shown: list[Stretch] = []
    turns = {}
    for rank in by_rank(tellings):
        turns.update({telling.claim: (-telling.rank, telling.turn, telling.claim) for telling in rank})
        yield from _firm_clashes(rank)
        stretches = sweep(rank)
        for top in shown:
            for hidden in stretches:
                if top.statement != hidden.statement and (period := overlap(top, hidden)):
                    winner, loser = (max(each.supports, key=turns.__getitem__) for each in (top, hidden))
                    yield Clash(winner, loser, period, by_rank=True)
        shown = beneath(shown, stretches)


def _firm_clashes(tellings: list[Telling]) -> Iterator[Clash]:
    """Rule 3."""
    spans, ends = place(tellings)
    ends_of: dict[str, list[End]] = {}
    for end in ends:
        ends_of.setdefault(end.telling.statement, []).append(end)
    firm: dict[str, list[tuple[Span, Bound]]] = {}
    for span in sorted(spans, key=lambda span: (span.start.at, span.strength)):
        until = _firm_until(span, ends_of.get(span.statement, []))
        for statement in firm.keys() - {span.statement}:
            firm[statement] = [(rival, bound) for rival, bound in firm[statement] if bound.at > span.start.at]
            for rival, bound in firm[statement]:
                loser, winner = sorted((span, rival), key=lambda each: each.strength)
                period = Period(span.start, min(until, bound, key=_instant))
                yield Clash(winner.telling.claim, loser.telling.claim, period, by_rank=False)
            if not firm[statement]:
                del firm[statement]
        firm.setdefault(span.statement, []).append((span, until))


def _firm_until(span: Span, ends: list[End]) -> Bound:
    shown_as = span.telling.said if span.last_firm > span.start.at else span.start
    precision = shown_as.precision if shown_as.precision is not Precision.INSTANT else Precision.DAY
    own = span.end or Bound(just_after(span.last_firm), precision, shown_as.zone)
    stopping = (end.bound for end in ends if end.bound.at > span.start.at and end.stops(span))
    return min([own, *stopping], key=_instant)


def _instant(bound: Bound) -> datetime:
    return bound.at
