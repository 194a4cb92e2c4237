"""What a question says about time: a period, a place in an order, or an event that has yet to be dated."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import TypeVar

from whilom.domain.moments import DAWN, FOREVER, Moment, just_after, just_before
from whilom.domain.terms import terms
from whilom_ingest.dates import FoundDate, find_dates, resolve_date
from whilom_ingest.drafts import Tense

K = TypeVar("K")
Span = tuple[datetime, datetime]
"""With both ends included."""

_LINK = r"(before|prior to|after|since|until|till|when|while|during|at the time of)"
_LEADING_LINK = re.compile(rf"{_LINK}\b", re.IGNORECASE)
_INVERTED = r"(?:did|do|does|is|are|was|were|has|have|had|will|would|can|could|should|shall|might|and|exactly|when)\b"
_OFFSET = r"(?:\w+ (?:day|week|month|year)s? (?=before|after))"
# A capital keeps "Will" and "First National" from being read as words of time.
_CLAUSE = re.compile(rf"\b((?i:{_OFFSET}))?(?i:{_LINK}) (?!{_INVERTED})([^,;:?!]+)")
_FUTURE = re.compile(r"^Will (?!and\b|\w+ed\b)|\b(will|going to|plan(s|ning)? to|due(?! to))\b")
_PAST = re.compile(r"\b(did|was|were)\b", re.IGNORECASE)
_WHEN = re.compile(
    rf"(?:\bwhen(?= {_INVERTED}|\W*$)|\bhow long\b|\bhow many (?:year|month|week|day|hour)s\b"
    r"|\b(?:what|which) (?:year|month|week|day|date|time)\b)",
    re.IGNORECASE,
)
_NEAR = timedelta(days=90).total_seconds()


class Order(Enum):
    FIRST = auto()
    LATEST = auto()


_ORDERS = {
    Order.FIRST: re.compile(r"^(Earliest|Originally)\b|\b(first(?! name)|earliest|originally|initially)\b"),
    Order.LATEST: re.compile(
        r"^(Latest|Most recent)\b|\b(last(?! name|\W*$)|latest|newest|most recent(ly)?|recently)\b"
    ),
}


@dataclass(frozen=True, slots=True)
class Clause:
    """As "two years before the merger"."""

    offset: str
    link: str
    event: str
    phrase: str

    @property
    def is_meanwhile(self) -> bool:
        return self.link in ("when", "while", "during", "at the time of")

    def period(self, event: Span, zone: str) -> Span:
        phrase, tense = (
            (f"{self.offset} ago", Tense.PAST) if self.link == "before" else (f"in {self.offset}", Tense.FUTURE)
        )
        moment = resolve_date(phrase, Moment.instant(event[0], zone), tense) if self.offset else None
        return (moment.start, moment.last) if moment else _beside(self.link, event)


@dataclass(frozen=True, slots=True)
class Timing:
    cues: tuple[str, ...] = ()
    """The words that ask for a time or an order."""
    phrases: tuple[str, ...] = ()
    """The words that give the period."""
    period: Span | None = None
    named: Span = DAWN, DAWN
    """The first time that it names: "before May" names May, and "from 1811 to 1827" names 1811."""
    order: Order | None = None
    asks_when: bool = False
    clause: Clause | None = None
    dated_by: str = ""
    """The source that dated the clause."""

    def dated(self, clause: Clause, zone: str, event: Span, source_id: str) -> "Timing":
        phrases, period = (*self.phrases, clause.phrase), clause.period(event, zone)
        return replace(
            self, phrases=phrases, period=period, named=period if clause.offset else event, dated_by=source_id
        )

    def topic_of(self, question: str) -> str:
        """The question without the words that give its period, unless they are all that it has."""
        topic = question
        for phrase in self.phrases:
            topic = re.sub(rf" ?(?<!\w){re.escape(phrase)}(?!\w)", "", topic, count=1)
        return topic.strip() if terms(topic) else question

    def fit(self, first: float, last: float) -> float:
        """From 0 to 1, for a stretch in seconds since 1970. "Before the merger" means above all just before it."""
        if not self.period:
            return 0
        start, end = self.period
        if last < start.timestamp() or first > end.timestamp():
            return 0
        gap = end.timestamp() - last if start == DAWN else first - start.timestamp() if end == FOREVER else 0
        return 0.5 + 0.5 / (1 + max(0, gap) / _NEAR)

    def places(self, times: Mapping[K, float]) -> dict[K, float]:
        """1 for what the order asks for, and half as much for each time that stands ahead of one."""
        if not self.order:
            return {}
        ahead = {at: count for count, at in enumerate(sorted({*times.values()}, reverse=self.order is Order.LATEST))}
        return {key: 0.5 ** ahead[at] for key, at in times.items()} if len(ahead) > 1 else {}


def read_timing(text: str, asked: Moment) -> Timing:
    dates = find_dates(text, asked, Tense.FUTURE if _FUTURE.search(text) and not _PAST.search(text) else Tense.PAST)
    # "The first week of May" asks for no order, and "after May" names no event.
    rest = text
    for date in dates:
        rest = rest[: date.start] + "," * (date.end - date.start) + rest[date.end :]
    order, ordering = next(
        ((order, found) for order, words in _ORDERS.items() if (found := words.search(rest))), (None, None)
    )
    when, clause = _WHEN.search(rest), None if dates else _CLAUSE.search(rest)
    return Timing(
        cues=tuple(found[0].strip() for found in (when, ordering) if found),
        phrases=tuple(text[date.start : date.end] for date in dates),
        period=_period(text, dates),
        named=(dates[0].first.start, dates[0].first.last) if dates else (DAWN, DAWN),
        order=order,
        asks_when=bool(when),
        clause=Clause((clause[1] or "").strip(), clause[2].lower(), clause[3], clause[0].strip(" ."))
        if clause
        else None,
    )


def _period(text: str, dates: list[FoundDate]) -> Span | None:
    if not dates:
        return None
    links = (_LEADING_LINK.match(text, date.start) for date in dates)
    spans = [
        _beside(link[1].lower() if link else "", (date.first.start, date.last.last))
        for date, link in zip(dates, links, strict=True)
    ]
    starts, ends = zip(*spans, strict=True)
    # "After 2019 and before 2022" is what both allow. "In 2019 and in 2021" is all that either does.
    return (max(starts), min(ends)) if max(starts) <= min(ends) else (min(starts), max(ends))


def _beside(link: str, time: Span) -> Span:
    first, last = time
    match link:
        case "before" | "prior to":
            return DAWN, just_before(first)
        case "after":
            return (first if last == FOREVER else just_after(last)), FOREVER
        case "since":
            return first, FOREVER
        case "until" | "till":
            return DAWN, last
    return time
