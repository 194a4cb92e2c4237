"""Goes one level down: through the groups that consolidation made, or through facts that callers asserted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import cast

from whilom.agent.hierarchy.tree import TOP
from whilom.domain.errors import invalid, quoted
from whilom.domain.facts import Entity, Fact
from whilom.domain.identifiers import normal_name
from whilom.domain.limits import Limits
from whilom.domain.memos import Layer, Member, Summary
from whilom.domain.queries import QueryInput
from whilom.domain.spaces import View
from whilom.graph import memos, revisions
from whilom.graph.database import Transaction
from whilom.graph.facts import StoredFacts
from whilom.graph.hierarchy import Excerpt, Hierarchy
from whilom.ledger.directory import Directory
from whilom.ledger.lookup import require_entities
from whilom.ledger.memos import not_found
from whilom.recall.matching.answer import Answer
from whilom.recall.matching.budget import Budget
from whilom.recall.matching.data import Datum, Quantity, Thing
from whilom.recall.matching.plan import Plan

PART_OF = "part_of"
_OWN_NOTES, _CHILDS_NOTES = 50, 3


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    layer: Layer | None
    """None for an entity."""
    title: str = ""
    text: str = ""
    sources: Sequence[str] = ()
    size: int = 0
    notes: Sequence[Fact] = ()
    time: str = ""

    @classmethod
    def of(cls, kept: memos.Kept[Summary]) -> "Node":
        summary, grounds = kept.memo, kept.stored.claim.rests_on
        sources = [each.id if each.is_episode else each.id.removeprefix(Summary.id_of("")) for each in grounds]
        return cls(summary.group, Layer.of(summary.group), summary.title, summary.text, sources, summary.size)


@dataclass(frozen=True, slots=True)
class Level:
    node: Node | None
    children: list[Node] = field(default_factory=list)
    """Those that were asked for."""
    count: int = 0


def unfold(tx: Transaction, view: View, now: datetime, node: str, predicate: str, page: slice, limits: Limits) -> Level:
    if not predicate and Layer.of(node):
        level = _of_group(tx, view, node, page)
        if level.count:
            return level
        if node != TOP:
            raise not_found("group", node, "it may have been split; unfold from the top again")
    return _Asserted(tx, view, now, predicate or PART_OF, limits).level(node, page)


def _of_group(tx: Transaction, view: View, id_: str, page: slice) -> Level:
    is_trace = Layer.of(id_) is Layer.TRACE
    groups = [] if is_trace else [each.memo.child for each in memos.at_places(tx, view, Member, [id_])]
    nodes = {each: Node(each, Layer.of(each)) for each in (id_, *groups)}
    nodes |= {each.memo.group: Node.of(each) for each in memos.at_places(tx, view, Summary, nodes)}
    if is_trace:
        children = list(map(_episode, Hierarchy(tx, view).members([id_])[id_]))
    else:
        children = sorted((nodes[each] for each in groups), key=lambda each: (-each.size, each.title, each.id))
    return Level(None if id_ == TOP else nodes[id_], children[page], len(children))


def _episode(excerpt: Excerpt) -> Node:
    episode = excerpt.episode
    text = f"{episode.text} ..." if excerpt.is_cut else episode.text
    return Node(episode.id, Layer.EPISODE, episode.title or excerpt.author, text, time=str(episode.said))


class _Asserted:
    """Match finds the parts, and so knows the predicate's aliases, its inverses and the names of its roles."""

    def __init__(self, tx: Transaction, view: View, now: datetime, predicate: str, limits: Limits) -> None:
        self._tx, self._view, self._now, self._predicate, self._limits = tx, view, now, predicate, limits

    def level(self, node: str, page: slice) -> Level:
        if node:
            whole = self._entity(node)
        elif len(roots := self._roots()) == 1:
            (whole,) = roots
        else:
            return Level(None, self._nodes(roots, page, _CHILDS_NOTES), len(roots))
        parts = self._counted([self._pattern("?x", whole.id)], counting=None)
        parts |= self._counted([self._pattern("?x", whole.id), self._pattern("?part", "?x")], counting="?part")
        (own,) = self._nodes({whole: len(parts)}, slice(None), _OWN_NOTES)
        return Level(own, self._nodes(parts, page, _CHILDS_NOTES), len(parts))

    def _entity(self, reference: str) -> Entity:
        directory = Directory(self._tx, self._view)
        found = directory.load(
            {directory.identity.entity(e) for e in require_entities(self._tx, self._view, reference)}
        )
        if len(found) > 1:
            raise invalid(
                f"{quoted(reference)} fits several entities; give one of the ids {', '.join(list(found)[:5])}"
            )
        return next(iter(found.values()))

    def _roots(self) -> dict[Entity, int]:
        return self._counted([self._pattern("?part", "?x"), {**self._pattern("?x", "?above"), "absent": True}], "?part")

    def _pattern(self, part: str, whole: str) -> dict[str, object]:
        return {"predicate": self._predicate, "roles": {"subject": part, "object": whole}}

    def _counted(self, patterns: list[dict[str, object]], counting: str | None) -> dict[Entity, int]:
        """Each ?x, with the number of its parts."""
        query = QueryInput.of({"patterns": patterns, "select": ["?x", *([f"count({counting})"] if counting else [])]})
        answer = Answer(self._tx, [self._view], self._now, Plan(query), Budget(self._limits))
        rows = (row.cells for row in answer.rows(0, answer.row_count))
        return {thing.entity: _number(counts) for thing, *counts in rows if isinstance(thing, Thing)}

    def _nodes(self, sizes: dict[Entity, int], page: slice, notes: int) -> list[Node]:
        shown = sorted(sizes, key=lambda each: (normal_name(each.name), each.id))[page]
        ontology = revisions.effective_ontology(self._tx, self._view.space, self._view.revision)
        about = StoredFacts(self._tx, self._view).latest_about(
            (each.id for each in shown), notes, but=ontology.canonical(self._predicate)
        )
        return [Node(each.id, None, each.name, size=sizes[each], notes=about.get(each.id, ())) for each in shown]


def _number(counts: Sequence[Datum]) -> int:
    return int(cast(Quantity, counts[0]).number) if counts else 0
