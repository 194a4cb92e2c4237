"""The short cut for claims that arrive in time order: derive only what they change.

Past a slot's horizon, all that is left of its history is its open fact, which behaves as one loose claim.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from whilom.domain.facts import Bound
from whilom.domain.moments import DAWN, Moment
from whilom.timeline.events import derive_events
from whilom.timeline.states import sweep
from whilom.timeline.types import Stretch, Telling

EARLIER = ""
"""Among a stretch's supports, it stands for all those that the slot's last fact already has."""


@dataclass(frozen=True, slots=True)
class Horizon:
    """The latest that a slot's claims were said, and speak of; `contested` omits mere repeats of its last fact."""

    said: datetime = DAWN
    valid: datetime = DAWN
    contested: datetime = DAWN

    def including(self, tellings: Iterable[Telling], last_statement: str) -> "Horizon":
        said, valid, contested = self.said, self.valid, self.contested
        for telling in tellings:
            latest = max(moment.last for moment in _moments(telling))
            said, valid = max(said, telling.said.start), max(valid, latest)
            if telling.statement != last_statement or telling.end or telling.ends:
                contested = max(contested, latest)
        return Horizon(said, valid, contested)

    def is_before(self, telling: Telling) -> bool:
        bounds = [telling.start or telling.said, *filter(None, [telling.end])]
        return telling.said.start > self.said and all(moment.start > self.valid for moment in bounds)


def continue_states(horizon: Horizon, last: Stretch | None, new: Sequence[Telling]) -> list[Stretch] | None:
    """What `new` makes of the slot's last fact, if it is open, and what follows; None if the past might change."""
    running = last if last and not last.period.end else None
    if running and all(_repeats(telling, running, horizon) for telling in new):
        return [replace(running, supports=frozenset({EARLIER, *(telling.claim for telling in new)}))]
    # A stated end at the horizon itself would touch a new start, and the two would join.
    if not all(map(horizon.is_before, new)) or (last and not running and _touches(last, new)):
        return None
    if not running:
        return sweep(new)
    stand_in = Telling(EARLIER, running.statement, Moment.instant(DAWN), start=running.period.start.exactly())
    first, *rest = sweep([stand_in, *new])
    return [replace(first, period=replace(running.period, end=first.period.end)), *rest]


def continue_events(horizon: Horizon, last: Stretch | None, new: Sequence[Telling]) -> list[Stretch] | None:
    """The events that `new` adds or repeats; None if they might be earlier ones."""
    stretches = derive_events(new, identified=False)
    if all(map(horizon.is_before, new)):
        return stretches
    is_later = all(telling.said.start > horizon.said for telling in new)
    if (
        is_later
        and last
        and [stretch.period for stretch in stretches] == [last.period]
        and last.period.start.at > horizon.contested
    ):
        return [replace(stretches[0], supports=stretches[0].supports | {EARLIER})]
    return None


def _repeats(telling: Telling, running: Stretch, horizon: Horizon) -> bool:
    start, period = telling.start or telling.said, running.period
    has_its_start = telling.start is not None and Bound.start_of(start) == period.start and not period.start_inferred
    is_within = start.start > horizon.contested and (start.start > period.start.at or has_its_start)
    return (
        telling.statement == running.statement and not telling.end and telling.said.start > horizon.said and is_within
    )


def _touches(last: Stretch, new: Sequence[Telling]) -> bool:
    return any(
        telling.statement == last.statement and moment.start <= last.period.end_at
        for telling in new
        for moment in filter(None, (telling.start or telling.said, telling.end))
    )


def _moments(telling: Telling) -> list[Moment]:
    speaks_of_then = telling.ongoing or not (telling.start or telling.ends)
    stated = (telling.start, telling.end, telling.ends, telling.denied_until, telling.said if speaks_of_then else None)
    return list(filter(None, stated))
