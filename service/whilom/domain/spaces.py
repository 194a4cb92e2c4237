"""A space, and the part of it that one read may see."""

from dataclasses import dataclass
from datetime import datetime

from whilom.domain.moments import DAWN, FOREVER


@dataclass(frozen=True, slots=True)
class Space:
    name: str
    key: str
    """Random, and on every node of the space, so that a deleted space's name can be used again at once."""
    zone: str
    revision: int
    """The latest that readers may see."""
    created: datetime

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
