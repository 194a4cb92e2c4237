"""Each rank of source is derived alone, and a lower one shows only where no higher one has a fact."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from whilom.domain.facts import EndRule, Period
from whilom.timeline.states import sweep
from whilom.timeline.types import Stretch, Telling


def derive_states(tellings: Iterable[Telling]) -> list[Stretch]:
    """The facts of one slot, in the order of their periods."""
    shown: list[Stretch] = []
    for rank in by_rank(tellings):
        shown = beneath(shown, sweep(rank))
    return shown


def by_rank(tellings: Iterable[Telling]) -> Iterator[list[Telling]]:
    """A denial also holds in the ranks below its own, or what it denies would show through from there."""
    denials: list[Telling] = []
    for _, group in groupby(sorted(tellings, key=lambda telling: telling.rank), key=lambda telling: telling.rank):
        rank = [*denials, *group]
        denials = [telling for telling in rank if telling.denied_until]
        yield rank


def beneath(higher: list[Stretch], lower: list[Stretch]) -> list[Stretch]:
    if not higher:
        return lower
    seconded = [
        replace(
            top,
            supports=top.supports.union(
                *(s.supports for s in lower if s.statement == top.statement and overlap(s, top))
            ),
        )
        for top in higher
    ]
    visible = [piece for stretch in lower for piece in _uncovered(stretch, higher)]
    return _joined(sorted(seconded + visible, key=lambda stretch: stretch.period.start.at))


def overlap(one: Stretch, other: Stretch) -> Period | None:
    start = max(one.period, other.period, key=lambda period: period.start.at)
    end = min(one.period, other.period, key=lambda period: period.end_at)
    return Period(start.start, end.end) if start.start.at < end.end_at else None


def _uncovered(rest: Stretch, higher: list[Stretch]) -> Iterator[Stretch]:
    for top in higher:
        if not overlap(rest, top):
            continue
        if rest.period.start.at < top.period.start.at:
            period = replace(rest.period, end=top.period.start)
            yield replace(rest, period=period, ended_by=max(top.supports), end_rule=EndRule.OUTRANKED)
        if not top.period.end or rest.period.end_at <= top.period.end.at:
            return
        rest = replace(rest, period=Period(top.period.end, rest.period.end))
    yield rest


def _joined(stretches: list[Stretch]) -> list[Stretch]:
    """Rule 7."""
    joined: list[Stretch] = []
    for stretch in stretches:
        if joined and (joined[-1].statement, joined[-1].period.end_at) == (stretch.statement, stretch.period.start.at):
            earlier = joined.pop()
            period = replace(earlier.period, end=stretch.period.end)
            stretch = replace(stretch, period=period, supports=earlier.supports | stretch.supports)
        joined.append(stretch)
    return joined
