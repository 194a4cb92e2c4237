"""How firmly something is remembered: by what callers have said of it, and in a space that forgets, by its age."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from whilom.domain.moments import DAWN


@dataclass(frozen=True, slots=True)
class Standing:
    helped: int = 0
    wrong: int = 0
    is_pinned: bool = False
    confirmed: datetime = DAWN

    @classmethod
    def total(cls, parts: Iterable["Standing"]) -> "Standing":
        whole = cls()
        for each in parts:
            whole = cls(
                whole.helped + each.helped,
                whole.wrong + each.wrong,
                whole.is_pinned or each.is_pinned,
                max(whole.confirmed, each.confirmed),
            )
        return whole

    @property
    def is_doubted(self) -> bool:
        return self.wrong > self.helped and not self.is_pinned


NO_FEEDBACK = Standing()


@dataclass(frozen=True, slots=True)
class Fading:
    """A memory lasts `days` for each time that it was said or helped, counted from the last of those."""

    days: int
    now: datetime

    def worn(self, standing: Standing, times_said: int, last_said: datetime) -> float:
        """From 0, to 1 when it has faded. `unfaded` in Cypher makes the same test."""
        if standing.is_pinned:
            return 0
        age = (self.now - max(last_said, standing.confirmed)) / timedelta(days=1)
        return min(1, max(0, age / (self.days * (times_said + standing.helped))))
