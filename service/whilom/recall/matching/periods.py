"""What periods have in common, and what is left of one without others. An instant counts as the shortest period."""

from collections.abc import Iterable
from datetime import datetime

from whilom.domain.facts import Bound, Period
from whilom.domain.moments import DAWN, FOREVER, Precision, just_before

ALWAYS = Period(Bound(DAWN, Precision.INSTANT, "UTC"))
_FINENESS = {precision: rank for rank, precision in enumerate(Precision)}


def last(period: Period) -> datetime:
    """The latest instant that belongs to it."""
    if not period.end:
        return FOREVER
    return period.start.at if period.end.at <= period.start.at else just_before(period.end.at)


def common(one: Period, other: Period) -> Period | None:
    """Of two bounds at one instant it takes the better known, so the order of the periods does not matter."""
    if one is ALWAYS or other is ALWAYS:
        return other if one is ALWAYS else one
    if one.start.at > last(other) or other.start.at > last(one):
        return None
    later = max(
        one, other, key=lambda p: (p.start.at, not p.start_inferred, _FINENESS[p.start.precision], p.start.zone)
    )
    ends = [(last(p), p.end) for p in (one, other) if p.end]
    _, end = min(ends, key=lambda e: (e[0], e[1].at, -_FINENESS[e[1].precision], e[1].zone), default=(None, None))
    return Period(later.start, end, later.start_inferred)


def without(whole: Period, cuts: Iterable[Period]) -> list[Period]:
    pieces, rest = [], whole
    for cut in sorted(cuts, key=lambda each: (each.start.at, each.start.precision, each.start.zone)):
        if cut.end_at <= cut.start.at or not common(rest, cut):
            continue
        if rest.start.at < cut.start.at:
            pieces.append(Period(rest.start, cut.start, rest.start_inferred))
        if not cut.end or cut.end.at > last(rest):
            return pieces
        rest = Period(cut.end, rest.end)
    return [*pieces, rest]
