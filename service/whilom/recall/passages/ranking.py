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
from whilom.recall.scores import PARAPHRASE, Score
from whilom_ingest.names import names_in

_SEARCHED = 50
_LENDERS = 16
_SEEDS = 4
_FACT_SEEDS = 2
_PER_LEAD = 8
_TELLING_FACT = 0.05
_COMMON = 1.4
"""The rarity of a term that a quarter of all passages have, such as a speaker's name."""
_RIVALS = 10
_RIVALRY = 0.8
"""Among the best, those that match at least this much of the best match answer about as well."""


class Ranked(NamedTuple):
    at: Located
    signals: Signals
    path: tuple[Hop, ...]
    least: Score | None
    """That of a fact which quotes it and is more likely right than not, by more than its meaning."""


class Ranking:
    """After `search`, each step adds to what is known of the pool's passages."""

    def __init__(self, pool: Pool, question: Question) -> None:
        self._pool, self._question, self._reader = pool, question, Reader(question)
        self._quoted: dict[Located, Score] = {}
        self._links: dict[Located, Link] = {}
        self._seeded: set[Located] = set()

    def search(self, limit: int) -> None:
        rarities, found = self._question.rarities, self._pool.candidates
        telling = [term for term in rarities if rarities[term] > _COMMON] or [*rarities]
        self._pool.search(telling + self._question.date_terms, max(_SEARCHED, limit))
        self._reader.read(found)
        lenders = _best(self._reader.matches, _LENDERS)
        self._pool.fetch(Located(at.space, id_) for at in lenders for id_ in (*found[at].before, *found[at].after))

    def next_seeds(self) -> list[Seed]:
        """The best passages that have not been seeds yet."""
        best, seeds = _best(_weighed(self._signals()), _SEEDS, self._seeded), []
        self._seeded.update(best)
        for at, loaded in zip(best, self._pool.load(best), strict=True):
            each, episode, link = self._pool.candidates[at], loaded.passage.episode, self._links.get(at)
            names = dict.fromkeys(each.subjects, episode.title) | names_in(loaded.passage.text)
            seed = Seed(
                episode.id, self._reader.sittings[at], each.terms, names, each.subjects, self._reader.covered[at]
            )
            seeds.append(replace(seed, covered=seed.covered | link.seed.covered, path=link.path) if link else seed)
        return seeds

    def heed(self, facts: Sequence[RankedFact]) -> list[Seed]:
        """Credits the passages that the facts quote. The best facts that quote none are seeds in their stead."""
        for each in (each for each in reversed(facts) if each.score.value >= _TELLING_FACT):
            quoted = (Located(each.space, cited.passage_id) for cited in each.fact.evidence if cited.passage_id)
            self._quoted |= dict.fromkeys(quoted, each.score)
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

    def best(self, count: int) -> list[Ranked]:
        """And any others that a likely fact quotes."""
        signals = self._signals()
        scores = _weighed(signals)
        highest = max(scores.values(), default=0)
        for at, place in self._places(_best(scores, _RIVALS)).items():
            signals[at]["order"] = place * (1 + highest - scores[at])
            scores[at] = weigh(signals[at])
        likely = {
            at: score for at, score in self._quoted.items() if score.log_odds > score.parts[PARAPHRASE] and at in scores
        }
        return [
            Ranked(at, signals[at], self._links[at].path if at in self._links else (), likely.get(at))
            for at in dict.fromkeys([*_best(scores, count), *_best({at: scores[at] for at in likely}, count)])
        ]

    def _is_behind(self, link: Link) -> bool:
        """A second hop must not lead back to where the first came from."""
        return bool(link.seed.path) and link.target in self._seeded

    def _signals(self) -> dict[Located, Signals]:
        signals = self._reader.signals(self._pool.candidates)
        for at in self._quoted.keys() & signals.keys():
            signals[at]["fact"] = self._quoted[at].value
        for at, link in self._links.items():
            signals[at] |= link.signals
        return signals

    def _places(self, best: list[Located]) -> dict[Located, float]:
        """A passage is placed by the first time that it gives, else a message by when it was said."""
        bar = _RIVALRY * max(map(self._reader.matches.__getitem__, best), default=0)
        rivals = {at: self._pool.candidates[at] for at in best if self._reader.matches[at] >= bar}
        times = {at: each.times[0][0] if each.times else each.speaker and each.said_at for at, each in rivals.items()}
        return self._question.timing.places({at: time for at, time in times.items() if isinstance(time, int)})


def _weighed(signals: Mapping[Located, Signals]) -> dict[Located, float]:
    return {at: weigh(each) for at, each in signals.items()}


def _best(scores: Mapping[Located, float], count: int, passed_over: Collection[Located] = ()) -> list[Located]:
    return nsmallest(count, (at for at in scores if at not in passed_over), key=lambda at: (-scores[at], at))
