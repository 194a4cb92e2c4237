"""Ranks passages: by search, by those around them, by the facts that quote them, and by hops from the best results."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from heapq import nsmallest
from typing import NamedTuple

from whilom.recall.facts import RankedFact
from whilom.recall.joining import Located
from whilom.recall.passages.hops import Hop, Link, Seed, links
from whilom.recall.passages.pool import Pool
from whilom.recall.passages.signals import Reader, Signals
from whilom.recall.passages.weights import weigh
from whilom.recall.question import Question
from whilom_ingest.names import names_in

_SEARCHED = 50
_LENDERS = 16
_SEEDS = 4
_FACT_SEEDS = 2
_PER_LEAD = 8
_TELLING_FACT = 0.05
_COMMON = 1.4
"""The rarity of a term that a quarter of all passages have, such as a speaker's name."""
_RIVALRY = 1.0
"""Passages whose scores are this close to the best answer about as well."""


class Ranked(NamedTuple):
    at: Located
    signals: Signals
    path: tuple[Hop, ...]


class Ranking:
    """Its steps are taken in the order in which they stand here."""

    def __init__(self, pool: Pool, question: Question) -> None:
        self._pool, self._question, self._reader = pool, question, Reader(question)
        self._signals: dict[Located, Signals] = {}
        self._quoted: dict[Located, float] = {}
        self._links: dict[Located, Link] = {}
        self._scores: dict[Located, float] = {}
        self._seeded: set[Located] = set()

    def search(self, limit: int) -> None:
        rarities, found = self._question.rarities, self._pool.candidates
        self._pool.search([term for term in rarities if rarities[term] > _COMMON] or [*rarities], max(_SEARCHED, limit))
        self._reader.read(found)
        lenders = _best(self._reader.matches, _LENDERS)
        self._pool.fetch(Located(at.space, id_) for at in lenders for id_ in (*found[at].before, *found[at].after))
        self._score()

    def next_seeds(self) -> list[Seed]:
        """The best passages that have not been seeds yet."""
        best, seeds = _best(self._scores, _SEEDS, self._seeded), []
        self._seeded.update(best)
        for at, loaded in zip(best, self._pool.load(best), strict=True):
            each, episode, link = self._pool.candidates[at], loaded.passage.episode, self._links.get(at)
            names = dict.fromkeys(each.subjects, episode.title) | names_in(loaded.passage.text)
            seed = Seed(episode.id, each.thread, each.terms, names, each.subjects, self._reader.covered[at])
            seeds.append(replace(seed, covered=seed.covered | link.seed.covered, path=link.path) if link else seed)
        return seeds

    def heed(self, facts: Sequence[RankedFact]) -> list[Seed]:
        """Credits the passages that the facts quote. The best facts that quote none are seeds in their stead."""
        for each in (each for each in reversed(facts) if each.score.value >= _TELLING_FACT):
            quoted = (Located(each.space, cited.passage_id) for cited in each.fact.evidence if cited.passage_id)
            self._quoted |= dict.fromkeys(quoted, each.score.value)
        self._pool.fetch(self._quoted)
        asserted = (each.fact for each in facts[:_FACT_SEEDS] if not each.fact.evidence[0].passage_id)
        return [Seed.of_fact(fact, self._reader) for fact in asserted]

    def hop(self, seeds: Sequence[Seed]) -> None:
        """Each passage keeps its best link, if any speaks for it."""
        self._pool.follow([seed.lead(self._reader) for seed in seeds], _PER_LEAD)
        self._reader.read(self._pool.candidates)
        every = (link for seed in seeds for link in links(seed, self._pool.candidates, self._reader))
        hopeful = [link for link in every if weigh(link.signals) > 0 and not self._is_behind(link)]
        bearers = self._pool.bearers({link.name for link in hopeful})
        for link in (each.among(bearers[each.name]) for each in hopeful):
            held = self._links.get(link.target)
            if weigh(link.signals) > (weigh(held.signals) if held else 0):
                self._links[link.target] = link
        self._score()

    def best(self, count: int) -> list[Ranked]:
        for at, place in self._places().items():
            self._signals[at]["order"] = place
            self._scores[at] = weigh(self._signals[at])
        best = _best(self._scores, count)
        return [Ranked(at, self._signals[at], self._links[at].path if at in self._links else ()) for at in best]

    def _is_behind(self, link: Link) -> bool:
        """A second hop must not lead back to where the first came from."""
        return bool(link.seed.path) and link.target in self._seeded

    def _score(self) -> None:
        self._signals = self._reader.signals(self._pool.candidates)
        for at in self._quoted.keys() & self._signals.keys():
            self._signals[at]["fact"] = self._quoted[at]
        for at, link in self._links.items():
            self._signals[at] |= link.signals
        self._scores = {at: weigh(signals) for at, signals in self._signals.items()}

    def _places(self) -> dict[Located, float]:
        """A passage is placed by the first time that it gives, else a message by when it was said."""
        bar = max(self._scores.values(), default=0) - _RIVALRY
        rivals = {at: self._pool.candidates[at] for at, score in self._scores.items() if score > bar}
        times = {at: each.times[0][0] if each.times else each.speaker and each.said_at for at, each in rivals.items()}
        return self._question.timing.places({at: time for at, time in times.items() if isinstance(time, int)})


def _best(scores: Mapping[Located, float], count: int, passed_over: Collection[Located] = ()) -> list[Located]:
    return nsmallest(count, (at for at in scores if at not in passed_over), key=lambda at: (-scores[at], at))
