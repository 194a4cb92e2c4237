"""Reads a database that Graphiti wrote. Its own driver would create indexes there, so this uses the plain one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.cypher import load_queries
from whilom.graph.database import Connection, Row

_QUERIES = load_queries("graphiti", version=5)
_ADDRESS = re.compile(r"(neo4j|bolt)(\+s|\+ssc)?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", re.IGNORECASE)
_PAGE = 200
_OF_EVERY_ELEMENT = {"uuid", "group_id", "created_at", "name"}
_OF_ENTITIES = {*_OF_EVERY_ELEMENT, "summary", "labels"}
_EDGE_TIMES = ("created_at", "reference_time", "valid_at", "invalid_at", "expired_at")
_OF_EDGES = {*_OF_EVERY_ELEMENT, *_EDGE_TIMES, "fact", "episodes"}
_OF_EDGES |= {f"{end}_{what}" for end in ("source", "target") for what in ("uuid", "node_uuid")}


@dataclass(frozen=True, slots=True)
class Episodic:
    uuid: str
    content: str
    valid_at: str
    sagas: list[str]
    details: Row


@dataclass(frozen=True, slots=True)
class Node:
    uuid: str
    name: str
    types: tuple[str, ...] = ()
    summary: str = ""
    as_of: str = ""
    """The time of the last episode that mentions it, else of its creation."""
    attributes: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True, slots=True)
class Edge:
    uuid: str
    name: str
    fact: str
    source: Node
    target: Node
    episodes: tuple[str, ...]
    times: dict[str, str]
    """Those that it has, by Graphiti's names."""
    attributes: tuple[tuple[str, Any], ...]


class GraphitiGraph:
    """Everything comes oldest first, and times come in ISO 8601."""

    def __init__(self, driver: neo4j.Driver, database: str) -> None:
        self._driver, self._database = driver, database

    def groups(self) -> list[str]:
        return [row["name"] for row in self._read("groups")]

    def episodes(self, group: str) -> Iterator[list[Episodic]]:
        return ([_episodic(row) for row in page] for page in self._pages("episode_ids", "episodes", group))

    def entities(self, group: str) -> Iterator[list[Node]]:
        return ([_node(row) for row in page] for page in self._pages("entity_ids", "entities", group))

    def edges(self, group: str) -> Iterator[list[Edge]]:
        return ([_edge(row) for row in page] for page in self._pages("edge_ids", "edges", group))

    def communities(self, group: str) -> list[str]:
        return self._uuids("community_ids", group)

    def summarised_sagas(self, group: str) -> list[str]:
        return self._uuids("summarised_saga_ids", group)

    def _pages(self, listing: str, loading: str, group: str) -> Iterator[list[Row]]:
        uuids = self._uuids(listing, group)
        for first in range(0, len(uuids), _PAGE):
            yield self._read(loading, group=group, uuids=uuids[first : first + _PAGE])

    def _uuids(self, query: str, group: str) -> list[str]:
        return list(dict.fromkeys(row["uuid"] for row in self._read(query, group=group)))

    def _read(self, query: str, **parameters: object) -> list[Row]:
        """Neo4j refuses any write in a reading transaction."""
        found = self._driver.execute_query(_QUERIES[query], parameters, neo4j.RoutingControl.READ, self._database)
        return [dict(record) for record in found.records]


@contextmanager
def graphiti_graph(connection: Connection) -> Iterator[GraphitiGraph]:
    if not _ADDRESS.fullmatch(connection.uri):
        message = "that is no Neo4j address; write it as bolt://HOST:7687, with the password in NEO4J_PASSWORD"
        raise WhilomError(Reason.MISCONFIGURED, message)
    try:
        with neo4j.GraphDatabase.driver(
            connection.uri,
            auth=(connection.user, connection.password),
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        ) as driver:
            driver.verify_connectivity()
            yield GraphitiGraph(driver, connection.database)
    except (Neo4jError, DriverError) as error:
        raise _explained(error) from error


def _explained(error: Neo4jError | DriverError) -> WhilomError:
    if isinstance(error, AuthError):
        return WhilomError(Reason.MISCONFIGURED, "Graphiti's Neo4j refused the login; check --user and NEO4J_PASSWORD")
    cause = error.message if isinstance(error, Neo4jError) else "it does not answer"
    message = f"cannot read Graphiti's Neo4j ({cause}); check the address and --database, and run this again to go on"
    return WhilomError(Reason.DATABASE_UNAVAILABLE, " ".join(message.split()))


def _episodic(row: Row) -> Episodic:
    own = _plain(row["own"])
    details = {name: own[name] for name in own.keys() - {"uuid", "group_id", "content", "valid_at", "entity_edges"}}
    time = own.get("valid_at") or own.get("created_at", "")
    return Episodic(own["uuid"], own.get("content", ""), time, row["sagas"], details)


def _node(row: Row) -> Node:
    own = _plain(row["own"])
    types = tuple(sorted(set(row["labels"]) - {"Entity"}))
    as_of = _value(row["last_mentioned"]) or own.get("created_at", "")
    return Node(own["uuid"], own.get("name", ""), types, own.get("summary", ""), as_of, _custom(own, _OF_ENTITIES))


def _edge(row: Row) -> Edge:
    own = _plain(row["own"])
    source, target = (Node(row[end]["uuid"], row[end]["name"] or "") for end in ("source", "target"))
    episodes, times = tuple(dict.fromkeys(own.get("episodes", ()))), {n: own[n] for n in _EDGE_TIMES if n in own}
    name, fact = own.get("name", ""), own.get("fact", "")
    return Edge(own["uuid"], name, fact, source, target, episodes, times, _custom(own, _OF_EDGES))


def _custom(own: Row, standard: set[str]) -> tuple[tuple[str, Any], ...]:
    return tuple((name, own[name]) for name in sorted(own.keys() - standard))


def _plain(properties: Row) -> Row:
    return {name: _value(value) for name, value in properties.items() if value is not None}


def _value(value: Any) -> Any:
    if isinstance(value, list):
        return [_value(each) for each in value]
    if isinstance(value, neo4j.time.DateTime | neo4j.time.Date):
        return value.to_native().isoformat()
    return value if isinstance(value, str | int | float | None) else str(value)
