"""What speaks for a passage as evidence: by itself, and by those around it. Each signal is from 0 to 1."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import timedelta
from math import sqrt

from whilom.graph.passages import PassageCandidate
from whilom.recall.joining import Located
from whilom.recall.question import Question, name_keys, outermost
from whilom_ingest.keywords import keywords

Signals = dict[str, float]
Candidates = Mapping[Located, PassageCandidate]
Sitting = tuple[int, str, int]
"""One day of one thread or document, in one space. A channel that runs for years is not about one thing."""

_DAY = 86_400
# People tell of a thing in the days after it happens.
_TELLING_DELAY = timedelta(days=7).total_seconds()
_MANY_NAMES = 5
_MEANING_OF_WORDS = 0.7
_TELLING_TITLE = 1 / 3
"""The share of a question from which a title in it is no accident."""


class Reader:
    """Holds passages against one question, and remembers what it found in each."""

    def __init__(self, question: Question) -> None:
        self._timing = question.timing
        total = sum(question.rarities.values())
        self._shares = {term: rarity / total for term, rarity in question.rarities.items()}
        self.terms = frozenset(self._shares)
        self._spans = name_keys(question.terms)
        self.names = frozenset(self._spans.values())
        """The key of whatever in it could be a name."""
        self.covered: dict[Located, frozenset[str]] = {}
        """The question's terms that each has."""
        self.matches: dict[Located, float] = {}
        """How well each matches by itself, which is what it lends to those around it."""
        self.sittings: dict[Located, Sitting] = {}
        self._alone: dict[Located, Signals] = {}
        self._date_terms = set(question.date_terms)

    def share(self, words: Iterable[str]) -> float:
        """Of the question, in which a rare word counts for more."""
        return sum(map(self._shares.__getitem__, sorted(self.terms.intersection(words))))

    def read(self, candidates: Candidates) -> None:
        for at in candidates.keys() - self._alone.keys():
            self.covered[at] = self.terms.intersection(candidates[at].terms)
            self.sittings[at] = at.space, candidates[at].thread, (candidates[at].said_at or 0) // _DAY
            self._alone[at] = alone = self._by_itself(candidates[at], self.covered[at])
            self.matches[at] = (alone["words"] + alone["meaning"]) / 2

    def signals(self, candidates: Candidates) -> dict[Located, Signals]:
        self.read(candidates)
        threads = defaultdict[Sitting, float](float)
        for at in candidates:
            threads[self.sittings[at]] = max(threads[self.sittings[at]], self.matches[at])
        subjects, speakers = self._subjects(candidates), self._speakers(candidates)
        return {
            at: {
                **self._alone[at],
                **self._by_neighbours(at, candidates),
                "thread": threads[self.sittings[at]],
                "subject": max([subjects.get(name, 0) for name in each.subjects], default=0),
                "speaker": speakers.get(each.speaker, 0),
            }
            for at, each in candidates.items()
        }

    def _by_itself(self, passage: PassageCandidate, covered: frozenset[str]) -> Signals:
        words = self.share(covered)
        rarest = max(map(self._shares.__getitem__, covered)) / max(self._shares.values()) if covered else 0
        return {
            "words": words,
            "rarest_word": rarest**3,
            # Quoted history has no vector, and nor has what arrived a moment ago. Their words stand in for it.
            "meaning": _MEANING_OF_WORDS * words if passage.similarity is None else passage.similarity,
            "names": min(1, len(passage.names) / _MANY_NAMES),
            **self._by_time(passage),
        }

    def _by_time(self, passage: PassageCandidate) -> Signals:
        timing, said = self._timing, passage.said_at
        found: Signals = {"gives_a_time": bool(passage.times)} if timing.asks_when else {}
        if timing.period:
            first, last = (at.timestamp() for at in timing.named)
            found["said_then"] = 0 if said is None else timing.fit(said - _TELLING_DELAY, said)
            found["tells_of_then"] = max((timing.fit(*time) for time in passage.times), default=0)
            found["tells_of_its_start"] = any(first <= at <= last for time in passage.times for at in time)
            found["date_words"] = len(self._date_terms.intersection(passage.terms)) / max(1, len(self._date_terms))
        return found

    def _by_neighbours(self, at: Located, candidates: Candidates) -> Signals:
        def in_its_sitting(ids: Iterable[str]) -> list[Located]:
            return [other for id_ in ids if self.sittings.get(other := Located(at.space, id_)) == self.sittings[at]]

        found: Signals = {}
        if after := in_its_sitting(candidates[at].after):
            found["next"] = max(self.matches[other] for other in after)
        if before := in_its_sitting(candidates[at].before):
            previous = max(before, key=self.matches.__getitem__)
            found["context"] = self.share(self.covered[previous] - self.covered[at])
            found["reply"] = self.matches[previous] * candidates[previous].asks
            # In a conversation of two, this is the same speaker's turn before.
            found["earlier"] = max(
                map(self.matches.__getitem__, in_its_sitting(candidates[previous].before)), default=0
            )
        return found

    def _subjects(self, candidates: Candidates) -> dict[str, float]:
        """The titles that the question names. One that many passages have does not tell them apart."""
        bearers = Counter(name for each in candidates.values() for name in each.subjects & self.names)
        named = (self._spans[span] for span in outermost([s for s, name in self._spans.items() if name in bearers]))
        return {name: min(1, self.share(name.split("_")) / _TELLING_TITLE) / sqrt(bearers[name]) for name in named}

    def _speakers(self, candidates: Candidates) -> dict[str, float]:
        """Those whom the question names. It is mostly about the first."""
        names = {speaker: keywords(speaker) for speaker in {each.speaker for each in candidates.values()}}
        places = {
            speaker: list(self._shares).index(name[0])
            for speaker, name in names.items()
            if name and name[0] in self.terms
        }
        return {speaker: 1 if place == min(places.values()) else 2 / 3 for speaker, place in places.items()}
