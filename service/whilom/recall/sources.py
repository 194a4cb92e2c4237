"""Where a read gets its facts: from those that are stored or, under `said_by`, from claims derived afresh."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from whilom.domain.facts import Fact, Path
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.graph.facts import StoredFacts
from whilom.graph.search import FactCandidate, Sought
from whilom.recall.recollected import RecollectedFacts


class Facts(Protocol):
    """As StoredFacts."""

    def load(self, ids: Sequence[str]) -> list[Fact]: ...
    def replaced(self, ids: Iterable[str], limit: int) -> dict[str, list[str]]: ...
    def page(self, about: Sequence[str] | None, predicate: str, after: str, limit: int) -> dict[str, str]: ...
    def around(self, entities: Iterable[str], seen: Iterable[str], limit: int) -> dict[str, list[str]]: ...
    def shortest_paths(self, sources: Sequence[str], targets: Sequence[str], depth: int, limit: int) -> list[Path]: ...


class FactSearch(Protocol):
    """As Search."""

    def matching(self, terms: Sequence[str], limit: int) -> list[FactCandidate]: ...
    def of(self, entities: Iterable[str], hubs: Mapping[str, Sought], per_hub: int) -> list[FactCandidate]: ...


def facts_of(tx: Transaction, view: View) -> Facts:
    return StoredFacts(tx, view) if view.said_by is None else RecollectedFacts(tx, view)
