"""What a question asks about: its terms and their worth, the entities that it names, and its time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import Self

from whilom.domain.spaces import View
from whilom.domain.terms import stems, terms
from whilom.graph.database import Transaction
from whilom.graph.frequencies import frequencies
from whilom.recall.entities import JoinedEntities
from whilom.recall.joining import Located
from whilom.recall.timing import Timing
from whilom_ingest.dates.vocabulary import MONTHS
from whilom_ingest.keywords import keywords
from whilom_ingest.names import LONGEST_NAME, name_key

_MOST_WORDS = 100
_MONTHS = {*terms(" ".join(MONTHS)), *(month[:3] for month in MONTHS)}
# In a space of three passages every word is in a third of them, and yet it is not common.
_UNSEEN_PASSAGES = 20


@dataclass(frozen=True, slots=True)
class Question:
    terms: Sequence[str]
    """Without its words of time; in order, and with repeats."""
    rarities: Mapping[str, float]
    """The inverse frequency among the passages of each term that search compares, in order."""
    passages: int
    """About how many there are."""
    entities: Mapping[Located, int]
    """Those that it names, each with its degree."""
    timing: Timing

    @classmethod
    def about(cls, tx: Transaction, views: Sequence[View], topic: str, timing: Timing) -> Self:
        """Terms are counted over all the spaces together, so that their scores can be compared. It names nobody yet."""
        wanted = list(dict.fromkeys(keywords(topic)))[:_MOST_WORDS]
        sizes, hits = zip(*(frequencies(tx, view.space, wanted) for view in views), strict=True)
        passages = sum(sizes) + _UNSEEN_PASSAGES
        rarities = {term: log(passages / (sum(each) + 1)) for term, *each in zip(wanted, *hits, strict=True)}
        return cls(terms(topic), rarities, passages, {}, timing)

    @property
    def date_terms(self) -> list[str]:
        """Those that mean the same whoever writes them: "May 2020", but not "last year"."""
        written = terms(" ".join(self.timing.phrases))
        return [term for term in written if term[0].isdigit() or term in _MONTHS]


def named_entities(entities: JoinedEntities, text: str) -> dict[Located, int]:
    """A name inside a longer one does not count: "Ford Thunderbird" is not about Ford. But "Ford's manager" is."""
    words, meaningful = stems(text)[:_MOST_WORDS], set(terms(text))
    phrases = {span: tuple(words[slice(*span)]) for span in _spans(len(words))}
    known = entities.named(phrase for phrase in phrases.values() if meaningful.intersection(phrase))
    matched = [span for span, phrase in phrases.items() if phrase in known]
    owners = [(start, end) for start, end in matched if words[end : end + 1] == ["s"]]
    return {
        entity: degree
        for span in outermost(matched) + outermost(owners)
        for entity, degree in known[phrases[span]].items()
    }


def name_keys(words: Sequence[str]) -> dict[tuple[int, int], str]:
    """For each stretch of these terms, the key that it would have as a name."""
    return {span: name_key(words[slice(*span)]) for span in _spans(len(words))}


def _spans(length: int) -> Iterator[tuple[int, int]]:
    """Where a name could start and end among so many words."""
    for start in range(min(length, _MOST_WORDS)):
        for end in range(start + 1, min(start + LONGEST_NAME, length) + 1):
            yield start, end


def outermost(found: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    return [one for one in found if not any(each != one and each[0] <= one[0] and one[1] <= each[1] for each in found)]
