"""What goes into the time rules, and what comes out."""

from dataclasses import dataclass
from datetime import datetime

from whilom.domain.facts import EndRule, Period
from whilom.domain.moments import Moment


@dataclass(frozen=True, slots=True)
class Telling:
    """What one claim says about when one statement holds."""

    claim: str
    statement: str
    said: Moment
    position: int = 0
    start: Moment | None = None
    end: Moment | None = None
    ongoing: bool = False
    ends: Moment | None = None
    denied_until: Moment | None = None
    rank: int = 0
    """0 is the most trusted."""

    @property
    def turn(self) -> tuple[datetime, int]:
        """Of two tellings, the one with the greater turn was said later."""
        return self.said.start, self.position


@dataclass(frozen=True, slots=True)
class Stretch:
    """One unbroken period in which a statement holds: a fact, without its participants."""

    statement: str
    period: Period
    supports: frozenset[str]
    ended_by: str = ""
    end_rule: EndRule | None = None
