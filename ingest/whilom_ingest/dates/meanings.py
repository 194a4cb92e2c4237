"""What time words can mean, and how the day of speaking and the tense settle on one span."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from whilom_ingest.dates.spans import NO_SUCH_TIME, Span, Unit, shifted
from whilom_ingest.drafts import Tense

_LONGEST_GAP = 8
"""In cycles. Leap days can be eight years apart."""


@dataclass(frozen=True, slots=True)
class Recurring:
    """A name that comes round once in each `cycle`, as "March" does each year."""

    cycle: Unit
    within: Callable[[Span], Span]

    def latest(self, by: date) -> Span:
        """The last one that has begun by that day."""
        return _first(span for span in self._walk(by, -1) if span.first <= by)

    def earliest(self, since: date) -> Span:
        """The first one that is not over before that day."""
        return _first(span for span in self._walk(since, 1) if span.last >= since)

    def before(self, day: date) -> Span:
        return _first(span for span in self._walk(day, -1) if span.last < day)

    def after(self, day: date) -> Span:
        return _first(span for span in self._walk(day, 1) if span.first > day)

    def either_side(self, day: date) -> list[Span]:
        """The earliest, then the latest. At the ends of the calendar there is only one."""
        coming = next((span for span in self._walk(day, 1) if span.last >= day), None)
        begun = next((span for span in self._walk(day, -1) if span.first <= day), None)
        return [span for span in (coming, begun) if span]

    def nearest(self, day: date) -> Span:
        return min(self.either_side(day), key=lambda span: distance(day, span, span))

    def _walk(self, day: date, direction: int) -> Iterator[Span]:
        # It starts one cycle behind, because a winter runs on into the next year.
        for step in range(-1, _LONGEST_GAP + 1):
            try:
                yield self.within(self.cycle.around(day, step * direction))
            except NO_SUCH_TIME:
                continue


Meaning = Span | Recurring


@dataclass(frozen=True, slots=True)
class Viewpoint:
    today: date
    tense: Tense

    def settle(self, meaning: Meaning) -> Span:
        if isinstance(meaning, Span):
            return meaning
        if self.tense is Tense.PRESENT:
            return meaning.nearest(self.today)
        span = self._by_tense(meaning, self.today)
        if meaning.cycle is Unit.WEEK and span == Span(self.today):
            # On a Friday, people call that day "today", so "Friday" is another one.
            return self._by_tense(meaning, shifted(self.today, days=-1 if self.tense is Tense.PAST else 1))
        return span

    def qualify(self, qualifier: str, name: Recurring) -> Span:
        """Settles "last March", "next Friday", "this summer" and the like."""
        if qualifier == "next" and name.cycle is Unit.WEEK:
            return name.within(Unit.WEEK.around(self.today, 1))
        if qualifier in ("next", "coming"):
            return name.after(self.today)
        if qualifier != "this":
            return name.before(self.today)
        if self.tense is not Tense.PRESENT:
            return self._by_tense(name, self.today)
        coming = name.earliest(self.today)
        return coming if coming.first <= name.cycle.around(self.today).last else name.nearest(self.today)

    def _by_tense(self, name: Recurring, day: date) -> Span:
        return name.latest(day) if self.tense is Tense.PAST else name.earliest(day)


Rule = tuple[str, Callable[[re.Match[str], Viewpoint], Meaning | None]]
"""A pattern over the words of a whole phrase, and what a phrase that matches it means."""


def narrowed(meaning: Meaning, part_of: Callable[[Span], Span]) -> Meaning:
    if isinstance(meaning, Span):
        return part_of(meaning)
    return Recurring(meaning.cycle, lambda cycle: part_of(meaning.within(cycle)))


def distance(day: date, first: Span, last: Span) -> int:
    """In days, and 0 for a day from `first` to `last`."""
    return max((first.first - day).days, (day - last.last).days, 0)


def _first(spans: Iterator[Span]) -> Span:
    for span in spans:
        return span
    raise ValueError("it never comes round")
