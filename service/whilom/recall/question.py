"""What a question asks about: its terms, its vector, its dates, and the entities that it names."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.moments import Moment
from whilom.domain.spaces import View
from whilom.domain.terms import stems, terms
from whilom.graph.database import Transaction
from whilom.ledger.directory import Directory
from whilom_ingest.dates import find_dates
from whilom_ingest.drafts import Tense

_LONGEST_NAME_WORDS = 12
_MOST_WORDS = 100


@dataclass(frozen=True, slots=True)
class Question:
    terms: list[str]
    entities: dict[str, int]
    """The ids of those that it names, each with its degree."""
    period: tuple[datetime, datetime] | None
    """The time that it names, with both ends included."""


def understand(tx: Transaction, view: View, text: str, asked_at: datetime) -> Question:
    dates = find_dates(text, Moment.instant(asked_at, view.space.zone), Tense.PAST)
    period = (min(date.first.start for date in dates), max(date.last.last for date in dates)) if dates else None
    meaningful = terms(text)
    return Question(meaningful, _named_entities(tx, view, stems(text)[:_MOST_WORDS], set(meaningful)), period)


def _named_entities(tx: Transaction, view: View, words: list[str], meaningful: set[str]) -> dict[str, int]:
    """A name inside a longer one does not count: "Ford Thunderbird" is not about Ford."""
    spans = [(start, end) for start, end in _spans(len(words)) if meaningful.intersection(words[start:end])]
    known = Directory(tx, view).named({tuple(words[start:end]) for start, end in spans})
    matched = [(start, end) for start, end in spans if tuple(words[start:end]) in known]
    return {
        named.entity_id: named.degree
        for start, end in matched
        if not any(other != (start, end) and other[0] <= start and end <= other[1] for other in matched)
        for named in known[tuple(words[start:end])]
    }


def _spans(length: int) -> Iterator[tuple[int, int]]:
    for start in range(length):
        for end in range(start + 1, min(start + _LONGEST_NAME_WORDS, length) + 1):
            yield start, end
