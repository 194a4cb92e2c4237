"""The passages that one question is ranked over, gathered from each of its spaces."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from whilom.graph.passages import Lead, LoadedPassage, PassageCandidate, PassageSearch
from whilom.recall.joining import Located


class Pool:
    """Each search adds to `candidates`."""

    def __init__(self, searches: Sequence[PassageSearch], at: datetime) -> None:
        """`at` is the time by which a passage may be outdated."""
        self._searches, self._at = searches, at
        self.candidates: dict[Located, PassageCandidate] = {}
        self._loaded: dict[Located, LoadedPassage] = {}

    def search(self, terms: Sequence[str], limit: int) -> None:
        self._add(lambda _, search: search.matching(terms, limit))

    def follow(self, leads: Sequence[Lead], limit: int) -> None:
        self._add(lambda space, search: search.by_leads(leads, limit, _ids(self.candidates, space)))

    def fetch(self, passages: Iterable[Located]) -> None:
        """Those of them that are in the view."""
        missing = set(passages) - self.candidates.keys()
        self._add(lambda space, search: search.by_id(_ids(missing, space)))

    def bearers(self, names: Iterable[str]) -> dict[str, int]:
        wanted = sorted(names)
        return {
            name: sum(counts)
            for name, *counts in zip(wanted, *(each.bearers(wanted) for each in self._searches), strict=True)
        }

    def load(self, passages: Sequence[Located]) -> list[LoadedPassage]:
        missing = set(passages) - self._loaded.keys()
        for space, search in enumerate(self._searches):
            found = search.load(_ids(missing, space), self._at)
            self._loaded |= {Located(space, each.passage.id): each for each in found}
        return [self._loaded[each] for each in passages]

    def _add(self, find: Callable[[int, PassageSearch], list[PassageCandidate]]) -> None:
        for space, search in enumerate(self._searches):
            self.candidates |= {Located(space, each.id): each for each in find(space, search)}


def _ids(passages: Iterable[Located], space: int) -> list[str]:
    return [each.id for each in passages if each.space == space]
