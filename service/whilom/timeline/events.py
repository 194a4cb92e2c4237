"""The occurrences of one event statement. Nothing supersedes an event."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from whilom.domain.facts import Bound, Period
from whilom.timeline.types import Stretch, Telling


def derive_events(tellings: Iterable[Telling], identified: bool) -> list[Stretch]:
    """One fact per period; or one in all if `identified`, where a later claim reschedules it."""
    in_order = sorted(tellings, key=lambda telling: (telling.turn, _span(telling), telling.claim))
    cancellations = [telling for telling in in_order if telling.ends and not telling.denied_until]
    denials = [telling for telling in in_order if telling.denied_until]
    occurrences: dict[object, list[Telling]] = defaultdict(list)
    for telling in in_order:
        if not telling.ends and not any(_denies(denial, telling, identified) for denial in denials):
            occurrences[None if identified else _span(telling)].append(telling)
    stretches = []
    for told in occurrences.values():
        dated = [telling for telling in told if telling.start or telling.end]
        period = _period(dated[-1] if dated else told[0])
        if not any(told[-1].turn < end.turn and end.said.start < period.start.at for end in cancellations):
            stretches.append(Stretch(told[0].statement, period, frozenset(t.claim for t in told)))
    return sorted(stretches, key=lambda stretch: stretch.period.start.at)


def _denies(denial: Telling, telling: Telling, identified: bool) -> bool:
    is_that_one = identified or (
        denial.ends and denial.denied_until and _span(telling) == (denial.ends.start, denial.denied_until.start)
    )
    return denial.turn > telling.turn and bool(is_that_one)


def _period(telling: Telling) -> Period:
    end = telling.end or telling.start or telling.said
    start = telling.start or min(end, telling.said, key=lambda moment: moment.start)
    return Period(Bound.start_of(start), Bound.end_of(end), start_inferred=not telling.start)


def _span(telling: Telling) -> tuple[datetime, datetime]:
    period = _period(telling)
    return period.start.at, (period.end or period.start).at
