"""Exact reads, which return all that matches, unranked."""

from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.facts import Fact, Path
from whilom.domain.identifiers import normal_label
from whilom.domain.spaces import View
from whilom.graph import facts, revisions, things
from whilom.graph.database import Transaction


def list_facts(
    tx: Transaction, view: View, about: str, predicate: str, after: str, limit: int
) -> tuple[list[Fact], str | None]:
    entities = things.find_entities(tx, view, about) if about else None
    if predicate:
        predicate = revisions.effective_ontology(tx, view.space, view.revision).canonical(normal_label(predicate))
    return facts.page_facts(tx, view, entities, predicate, after, limit)


def neighbourhood(tx: Transaction, view: View, entity: str, depth: int, limit: int) -> tuple[list[Fact], bool]:
    """The facts within `depth` hops, nearest first, and whether `limit` cut them short."""
    frontier = set(_require_entity(tx, view, entity))
    visited, found = set(frontier), list[str]()
    for _ in range(depth):
        ring = facts.facts_around(tx, view, frontier, found, limit + 1 - len(found))
        found += ring
        frontier = {member for members in ring.values() for member in members} - visited
        visited |= frontier
        if not frontier or len(found) > limit:
            break
    return facts.load_facts(tx, view, found[:limit]), len(found) > limit


def find_paths(
    tx: Transaction, view: View, source: str, target: str, depth: int, limit: int
) -> tuple[list[Path], list[Fact]]:
    ends = _require_entity(tx, view, source), _require_entity(tx, view, target)
    paths = facts.shortest_paths(tx, view, *ends, depth, limit)
    on_paths = dict.fromkeys(fact for path in paths for fact in path.fact_ids)
    return paths, facts.load_facts(tx, view, list(on_paths))


def _require_entity(tx: Transaction, view: View, reference: str) -> list[str]:
    if entities := things.find_entities(tx, view, reference):
        return entities
    message = f"no entity has the name, key or id {quoted(reference)}; `whilom recall` finds names that are close"
    raise WhilomError(Reason.ENTITY_NOT_FOUND, message)
