"""What a question asks about: its terms and their worth, the entities that it names, and its time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log

from whilom.domain.terms import stems, terms
from whilom.graph.passages import PassageSearch
from whilom.recall.joined import JoinedFacts
from whilom.recall.joining import Located
from whilom.recall.timing import Timing
from whilom_ingest.names import LONGEST_NAME

_MOST_WORDS = 100
# In a space of three passages every word is in a third of them, and yet it is not common.
_UNSEEN_PASSAGES = 20


@dataclass(frozen=True, slots=True)
class Question:
    terms: Sequence[str]
    """In order, and with repeats."""
    rarities: Mapping[str, float]
    """Each term's inverse frequency among the passages."""
    entities: Mapping[Located, int]
    """Those that it names, each with its degree."""
    timing: Timing


def rarities(searches: Sequence[PassageSearch], asked: Sequence[str]) -> dict[str, float]:
    """Over all the spaces together, so that their scores can be compared."""
    wanted = list(dict.fromkeys(asked))[:_MOST_WORDS]
    sizes, hits = zip(*(each.frequencies(wanted) for each in searches), strict=True)
    passages = sum(sizes) + _UNSEEN_PASSAGES
    return {term: log(passages / (sum(counts) + 1)) for term, *counts in zip(wanted, *hits, strict=True)}


def named_entities(facts: JoinedFacts, text: str) -> dict[Located, int]:
    """A name inside a longer one does not count: "Ford Thunderbird" is not about Ford."""
    words, meaningful = stems(text)[:_MOST_WORDS], set(terms(text))
    phrases = {span: tuple(words[slice(*span)]) for span in spans(len(words))}
    known = facts.named(phrase for phrase in phrases.values() if meaningful.intersection(phrase))
    matched = [span for span, phrase in phrases.items() if phrase in known]
    return {entity: degree for span in outermost(matched) for entity, degree in known[phrases[span]].items()}


def spans(length: int) -> Iterator[tuple[int, int]]:
    """Where a name could start and end among so many words."""
    for start in range(min(length, _MOST_WORDS)):
        for end in range(start + 1, min(start + LONGEST_NAME, length) + 1):
            yield start, end


def outermost(found: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    return [one for one in found if not any(each != one and each[0] <= one[0] and one[1] <= each[1] for each in found)]
