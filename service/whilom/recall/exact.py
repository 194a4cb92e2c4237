"""Exact reads, which return all that matches, unranked."""

from dataclasses import dataclass

from whilom.domain.facts import Fact, Path
from whilom.domain.identifiers import normal_label
from whilom.domain.spaces import View
from whilom.graph import revisions
from whilom.graph.database import Transaction
from whilom.ledger.lookup import find_entities, require_entities
from whilom.recall.sources import facts_of


@dataclass(frozen=True, slots=True)
class Subject:
    """As the caller wrote it."""

    about: str = ""
    predicate: str = ""

    def resolve(self, tx: Transaction, view: View, *, ever: bool = False) -> tuple[list[str] | None, str]:
        """The entities' ids, or None for any; and the predicate's own name, or "" for any."""
        entities = find_entities(tx, view, self.about, ever=ever) if self.about else None
        if not self.predicate:
            return entities, ""
        return entities, revisions.effective_ontology(tx, view.space, view.revision).canonical(
            normal_label(self.predicate)
        )


def list_facts(tx: Transaction, view: View, wanted: Subject, after: str, limit: int) -> tuple[list[Fact], str | None]:
    """A page, and the cursor of the next one if there is more."""
    source = facts_of(tx, view)
    found = list(source.page(*wanted.resolve(tx, view), after, limit + 1).items())
    return source.load([id_ for _, id_ in found[:limit]]), found[limit - 1][0] if len(found) > limit else None


def neighbourhood(tx: Transaction, view: View, entity: str, depth: int, limit: int) -> tuple[list[Fact], bool]:
    """The facts within `depth` hops, nearest first, and whether `limit` cut them short."""
    source, frontier = facts_of(tx, view), set(require_entities(tx, view, entity))
    visited, found = set(frontier), list[str]()
    for _ in range(depth):
        ring = source.around(frontier, found, limit + 1 - len(found))
        found += ring
        frontier = {member for members in ring.values() for member in members} - visited
        visited |= frontier
        if not frontier or len(found) > limit:
            break
    return source.load(found[:limit]), len(found) > limit


def find_paths(
    tx: Transaction, view: View, source: str, target: str, depth: int, limit: int
) -> tuple[list[Path], list[Fact]]:
    facts = facts_of(tx, view)
    paths = facts.shortest_paths(require_entities(tx, view, source), require_entities(tx, view, target), depth, limit)
    return paths, facts.load(list(dict.fromkeys(fact for path in paths for fact in path.fact_ids)))
