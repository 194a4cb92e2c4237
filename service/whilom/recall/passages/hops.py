"""From a good result to the passages that give one of its names, and so may say what it lacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from math import log
from typing import NamedTuple, Self

from whilom.domain.facts import Fact
from whilom.domain.terms import terms
from whilom.graph.passages import Lead, PassageCandidate
from whilom.recall.joining import Located
from whilom.recall.passages.signals import Candidates, Reader, Signals, Sitting
from whilom_ingest.keywords import keywords
from whilom_ingest.names import name_key

_LEAD_IN = 5
"""How many terms before a name say what it is to the seed: "directed by"."""
_TELLING_CUE = 1 / 4
"""The share of a question from which its words beside a name are no accident."""


class Hop(NamedTuple):
    source_id: str
    through: str


@dataclass(frozen=True, slots=True)
class Seed:
    """A passage or a fact from which a hop may start."""

    source_id: str
    sitting: Sitting | None
    terms: Sequence[str]
    names: Mapping[str, str]
    """As they are spelled, by key. Its subjects are among them."""
    subjects: frozenset[str]
    covered: frozenset[str]
    """The question's terms that it or its path has."""
    path: tuple[Hop, ...] = ()

    @classmethod
    def of_fact(cls, fact: Fact, reader: Reader) -> Self:
        source, words = fact.evidence[0], keywords(f"{fact.text} {fact.predicate}")
        names = {key: entity.name for _, entity in fact.participants if (key := name_key(terms(entity.name)))}
        subjects = reader.names.intersection(names)
        return cls(source.source_id or source.claim_id, None, words, names, subjects, reader.terms.intersection(words))

    def lead(self, reader: Reader) -> Lead:
        """A name that the question gives is no hop: search has used it."""
        return Lead(frozenset(self.names) - reader.names, reader.terms - self.covered)


@dataclass(frozen=True, slots=True)
class Link:
    seed: Seed
    name: str
    target: Located
    signals: Signals

    @property
    def path(self) -> tuple[Hop, ...]:
        return *self.seed.path, Hop(self.seed.source_id, self.seed.names[self.name])

    def among(self, bearers: int) -> "Link":
        """Once it is known how many passages give its name. Until then it counts as the two alone do."""
        return replace(self, signals=self.signals | {"hop_rarity": 1 / (1 + log(max(1, bearers - 1)))})


def links(seed: Seed, candidates: Candidates, reader: Reader) -> Iterator[Link]:
    """Every way from the seed to a candidate."""
    names, lacking = seed.lead(reader)
    is_named = not seed.subjects.isdisjoint(reader.names)
    common = {"hop_rarity": 1, "hop_from_subject": is_named, "hop_lacking": reader.share(lacking)}
    asked = reader.terms.difference(*(subject.split("_") for subject in seed.subjects))
    lead_in = cache(lambda name: _lead_in(reader, seed.terms, name, asked))
    for at, each in candidates.items():
        # Within a sitting, order says more than names do.
        for name in () if reader.sittings[at] == seed.sitting else sorted(names & each.names | names & each.subjects):
            signals = {
                **common,
                **_kind(seed, name, each, is_named),
                "hop_full_name": "_" in name,
                "hop_repeats": reader.share(reader.covered[at] & seed.covered),
                "hop_lead_in": lead_in(name),
            }
            yield Link(seed, name, at, signals)


def _kind(seed: Seed, name: str, target: PassageCandidate, is_named: bool) -> Signals:
    if name in seed.subjects:
        return {"hop_back": 1}
    return {"hop_to_subject": 1 if is_named else 0.25} if name in target.subjects else {}


def _lead_in(reader: Reader, words: Sequence[str], name: str, asked: frozenset[str]) -> float:
    """How much of what is asked stands just before the name."""
    first = name.partition("_")[0]
    windows = (words[max(0, at - _LEAD_IN) : at] for at, word in enumerate(words) if word == first)
    return min(1, max((reader.share(asked.intersection(each)) for each in windows), default=0) / _TELLING_CUE)
