"""One group's episodes and entities in Whilom's terms. Their ids are Graphiti's, so each can be sent again."""

from collections.abc import Iterable, Iterator
from typing import Any

from whilom.domain.identifiers import normal_label, normal_name
from whilom.domain.predicates import UNNAMED_ROLES
from whilom.graph.graphiti import Episodic, Node
from whilom.tools.graphiti.report import Loss, Report

Fields = dict[str, Any]

_SUMMARY_TAG = "graphiti:summary"


def episode(given: Episodic) -> Fields:
    """Its name is metadata and no title, since titles are searched, and most names only count."""
    fields = {"id": given.uuid, "text": given.content, "time": given.valid_at, "thread": min(given.sagas, default="")}
    return fields | {"metadata": {"graphiti": given.details | ({"sagas": given.sagas} if given.sagas[1:] else {})}}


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
            self._report.note(Loss.NAMESAKE, node.uuid)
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
        for name, text in values_of(node.attributes).items():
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


def _is_a(uuid: str, mention: Fields, sort: str, as_of: str) -> Fields:
    fields = {"id": f"{uuid}:{sort}", "predicate": "is_a", "roles": {"subject": mention}, "values": {"type": sort}}
    return fields | {"said_at": as_of, "text": f"{mention['name']} is of the type {sort}."}


def values_of(attributes: Iterable[tuple[str, Any]]) -> dict[str, str]:
    """Without the empty. A name that is taken, as `first_name` is by `firstName`, is led in by `its_`."""
    values: dict[str, str] = {}
    for given, value in attributes:
        name = normal_label(given)
        while name in values or name in UNNAMED_ROLES:
            name = f"its_{name}"
        if (text := _spelled(value)).strip():
            values[name] = text
    return values


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_spelled, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
