"""One group's elements as episodes and claims. Their ids are made from Graphiti's, so each can be sent again."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

from whilom.domain.identifiers import normal_label, normal_name
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import UNNAMED_ROLES
from whilom.graph.graphiti import Edge, Episodic, Node
from whilom.tools.graphiti.report import Loss, Report

Fields = dict[str, Any]

_SUMMARY_TAG = "graphiti:summary"


def episode(given: Episodic) -> Fields:
    """Its name is metadata and no title, since titles are searched, and most names only count."""
    fields = {"id": given.uuid, "text": given.content, "time": given.valid_at, "thread": given.saga}
    return fields | {"metadata": {"graphiti": given.details}}


def summary(node: Node) -> Fields:
    """A dated text and no fact, because it tells of what has ended too."""
    return {"id": node.uuid, "title": node.name, "text": node.summary, "time": node.as_of, "tags": [_SUMMARY_TAG]}


class Entities:
    """The oldest bearer of a name goes by it, so that what is said of that name from now on is about the same one."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._mentions: dict[str, Fields] = {}
        self._names: set[str] = set()
        self._unmentioned: dict[str, str] = {}

    def add(self, node: Node) -> None:
        is_namesake = normal_name(node.name) in self._names
        self._names.add(normal_name(node.name))
        if is_namesake:
            self._report.losses[Loss.NAMESAKE].append(node.uuid)
        key, sort = node.uuid if is_namesake else "", next(iter(node.types), "")
        self._mentions[node.uuid] = {"name": node.name, "type": sort, "key": key}
        self._unmentioned[node.uuid] = node.as_of

    def mention(self, node: Node) -> Fields:
        """An edge may lead to an entity of another group, or to one that came after the entities were read."""
        self._unmentioned.pop(node.uuid, None)
        return self.known_as(node)

    def known_as(self, node: Node) -> Fields:
        return self._mentions.get(node.uuid) or {"name": node.name, "key": ""}

    def own_claims(self, node: Node) -> Iterator[Fields]:
        """All attributes share a predicate, so that none can become the rival of a fact."""
        for name, text in _values(node.attributes).items():
            yield {
                "id": f"{node.uuid}#{name}",
                "predicate": "has_attribute",
                "roles": {"subject": self.mention(node)},
                "values": {name: text},
                "text": f"{node.name}'s {name.replace('_', ' ')} is {text}.",
                "said_at": node.as_of,
            }
        yield from (_is_a(node.uuid, self.mention(node), sort, node.as_of) for sort in node.types[1:])

    def claims_of_the_unmentioned(self) -> Iterator[Fields]:
        """An entity exists only while a claim mentions it."""
        for uuid, as_of in self._unmentioned.items():
            yield _is_a(uuid, self._mentions[uuid], self._mentions[uuid]["type"] or "entity", as_of)


class Facts:
    def __init__(self, entities: Entities, episodes: dict[str, str], ontology: Ontology, report: Report) -> None:
        """`episodes` are those that a claim can cite, with their times."""
        self._entities, self._episodes, self._ontology, self._losses = entities, episodes, ontology, report.losses
        self._first_wordings: dict[tuple[str, str, str], int] = {}
        self._open: dict[tuple[str, ...], set[str]] = {}

    def claims(self, edge: Edge) -> list[Fields]:
        """One for each episode that says so."""
        ends = map(self._entities.mention, (edge.source, edge.target))
        claim = {
            "predicate": edge.name or "relates_to",
            "roles": dict(zip(UNNAMED_ROLES, ends, strict=True)),
            "values": self._distinction(edge) | _values(edge.attributes),
            "text": edge.fact,
            "metadata": {"graphiti": {"uuid": edge.uuid, **edge.times}},
        }
        cited = {each: self._episodes[each] for each in edge.episodes if each in self._episodes}
        said = edge.times.get("reference_time") or edge.times.get("created_at", "")
        claim |= self._period(edge, [*cited.values()] or [said])
        self._note_losses(edge, len(cited))
        if not cited:
            return [claim | {"id": edge.uuid, "said_at": said}]
        return [claim | {"id": f"{edge.uuid}/{each}", "episode": each} for each in cited]

    def _distinction(self, edge: Edge) -> dict[str, str]:
        """Graphiti's edges may differ only in their sentences, and would here be one fact with the last of those."""
        wording = hash(normal_name(edge.fact))
        first = self._first_wordings.setdefault((edge.source.uuid, edge.name, edge.target.uuid), wording)
        return {"detail": edge.fact} if wording != first and edge.fact.strip() and not self._slot(edge) else {}

    def _period(self, edge: Edge, said: list[str]) -> Fields:
        """With no start, a claim starts when it was said. One that is over by its start would give no fact."""
        start, end = edge.times.get("valid_at"), edge.times.get("invalid_at")
        starts = [datetime.fromisoformat(each) for each in ([start] if start else said) if each]
        if end and (not starts or min(starts) >= datetime.fromisoformat(end)):
            self._losses[Loss.NO_START].append(edge.uuid)
            start = (datetime.fromisoformat(end) - timedelta(seconds=1)).isoformat()
        return {"valid_from": start, "valid_to": end}

    def _note_losses(self, edge: Edge, cited: int) -> None:
        if cited < len(edge.episodes):
            self._losses[Loss.NO_SOURCE].append(edge.uuid)
        if "expired_at" in edge.times:
            self._losses[Loss.HISTORY].append(edge.uuid)
        if "invalid_at" not in edge.times and (slot := self._slot(edge)):
            ends = {edge.source.uuid, edge.target.uuid}
            if self._open.setdefault(slot, ends) != ends:
                self._losses[Loss.RIVAL].append(edge.uuid)

    def _slot(self, edge: Edge) -> tuple[str, ...]:
        """Empty if its predicate has no rivals."""
        label = normal_label(edge.name)
        predicate, names = self._ontology.canonical(label), self._ontology.role_names(label)
        rules, ends = self._ontology.predicates.get(predicate), (edge.source.uuid, edge.target.uuid)
        if not rules or not rules.one_per:
            return ()
        roles = zip(UNNAMED_ROLES, ends, strict=True)
        return predicate, *(uuid for role, uuid in roles if names.get(role, role) in rules.one_per)


def _is_a(uuid: str, mention: Fields, sort: str, as_of: str) -> Fields:
    fields = {"id": f"{uuid}:{sort}", "predicate": "is_a", "roles": {"subject": mention}, "values": {"type": sort}}
    return fields | {"said_at": as_of}


def _values(attributes: Iterable[tuple[str, Any]]) -> dict[str, str]:
    spelled = ((normal_label(name), _spelled(value)) for name, value in attributes)
    return {f"its_{name}" if name in UNNAMED_ROLES else name: text for name, text in spelled if text.strip()}


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_spelled, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
