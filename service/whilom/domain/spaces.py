"""A space, and the part of it that one read may see."""

from dataclasses import dataclass, replace
from datetime import datetime

from whilom.domain.chain import SpaceSettings
from whilom.domain.claims import Kind
from whilom.domain.facts import Period
from whilom.domain.filters import NO_FILTER, Filter
from whilom.domain.moments import DAWN, FOREVER
from whilom.domain.standing import Fading


@dataclass(frozen=True, slots=True)
class Space:
    name: str
    """Empty while it is being imported."""
    key: str
    """Random, and on every node of the space, so that a deleted space's name can be used again at once."""
    revision: int
    """The latest that readers may see."""
    created: datetime
    settings: SpaceSettings

    @property
    def zone(self) -> str:
        return self.settings.zone

    def uid(self, local_id: str) -> str:
        return f"{self.key}:{local_id}"

    def local_id(self, uid: str) -> str:
        return uid.removeprefix(f"{self.key}:")


@dataclass(frozen=True, slots=True)
class View:
    """Fixed once, before a read's first query, and applied by every one of them."""

    space: Space
    revision: int
    since: datetime = DAWN
    until: datetime = FOREVER
    """Included."""
    past_events: bool = False
    """Whether events that were over before `since` are visible too."""
    tags: tuple[str, ...] = ()
    filter: Filter = NO_FILTER
    """With its predicates as this space names them. Only Recall and Match apply it."""
    said_by: datetime | None = None
    """Included. If it is set, facts are derived afresh."""
    revived: tuple[str, ...] = ()
    """The replaced versions of episodes and claims that were the latest word at `said_by`."""
    fading: Fading | None = None
    """Set if what has faded is left out. Only Recall and Context set it."""

    def at_any_time(self) -> "View":
        return replace(self, since=DAWN, until=FOREVER)

    def forgetting(self, now: datetime) -> "View":
        days = self.space.settings.fade_days
        return replace(self, fading=Fading(days, now)) if days else self

    def shows(self, period: Period, kind: Kind) -> bool:
        """The test of valid time that `in_period` makes in Cypher."""
        is_recent = period.end_at > self.since or period.start.at >= self.since
        return period.start.at <= self.until and (is_recent or (self.past_events and kind is Kind.EVENT))
