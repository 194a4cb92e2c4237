"""Entities and their names. Their label is Thing, so that Graphiti's Entity can share the database."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from whilom.domain.claims import ALIAS, MERGE, SPLIT, Claim, Mention, Origin
from whilom.domain.facts import Entity
from whilom.domain.identifiers import digest
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space, View
from whilom.domain.terms import stems
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import to_datetime, to_entity, view_parameters

ALL = sys.maxsize

_QUERIES = load_queries("things")


class Spelling(NamedTuple):
    entity: str
    name: str
    type: str


class Name(NamedTuple):
    spelling: Spelling
    said: datetime
    record_from: int
    record_to: int


class Usage(NamedTuple):
    """A mention, as it bears on names."""

    handle: str
    origin: Origin
    name: str
    type: str
    said: datetime


@dataclass(frozen=True, slots=True)
class Named:
    entity_id: str
    name: str
    degree: int
    """How many fact versions it takes part in."""


def add_things(tx: Transaction, space: Space, claims: Iterable[Claim]) -> None:
    mentions = {p.mention.entity_id: p.mention for claim in reversed(list(claims)) for p in claim.participants}
    rows = [
        {
            "uid": space.uid(id_),
            "id": id_,
            "name": m.name,
            "key": m.key or None,
            "scope": m.scope or None,
            "claim": m.claim or None,
        }
        for id_, m in mentions.items()
    ]
    tx.run_each(_QUERIES["create"], rows, space=space.key)


def mentions_of(tx: Transaction, space: Space, handles: Iterable[str]) -> dict[str, Mention]:
    """For each handle that exists, a mention that has it."""
    rows = tx.run_each(_QUERIES["load"], _uids(space, handles))
    return {r["id"]: Mention(r["name"], "", r["key"] or "", r["scope"] or "", r["claim"] or "") for r in rows}


def load_entities(tx: Transaction, view: View, ids: Iterable[str]) -> dict[str, Entity]:
    rows = tx.run_each(_QUERIES["entities"], _uids(view.space, ids), **view_parameters(view))
    return {row["id"]: to_entity(row) for row in rows}


def degrees(tx: Transaction, space: Space, ids: Iterable[str]) -> dict[str, int]:
    return {row["id"]: row["degree"] for row in tx.run_each(_QUERIES["degrees"], _uids(space, ids))}


def all_named(tx: Transaction, view: View) -> list[tuple[Entity, set[str], int]]:
    """Each entity with all of its names, and the number of fact versions that it takes part in."""
    rows = tx.run(_QUERIES["all_named"], **view_parameters(view))
    return [(to_entity(row["entity"]), {name for name, _ in row["entity"]["names"]}, row["degree"]) for row in rows]


def page_things(tx: Transaction, space: Space, after: str, limit: int) -> list[str]:
    return [row["id"] for row in tx.run(_QUERIES["page"], space=space.key, after=space.uid(after), limit=limit)]


def add_names(tx: Transaction, space: Space, revision: int, said: Mapping[Spelling, datetime]) -> None:
    """Those that are new, or that were said earlier than was known."""
    rows = [_name_row(space, spelling, at) for spelling, at in said.items()]
    tx.run_each(_QUERIES["add_names"], rows, revision=revision, open=OPEN)


def close_names_except(
    tx: Transaction, space: Space, revision: int, entities: Iterable[str], kept: Mapping[Spelling, datetime]
) -> None:
    rows: dict[str, Row] = {entity: {"uid": space.uid(entity), "kept": []} for entity in entities}
    for spelling, said in kept.items():
        rows[spelling.entity]["kept"].append([spelling.name, spelling.type, said])
    tx.run_each(_QUERIES["close_names_except"], list(rows.values()), revision=revision, open=OPEN)


def live_usages(tx: Transaction, space: Space, handles: Iterable[str], special: set[Origin]) -> list[Usage]:
    sources, threads = list({each.source_id for each in special}), list({each.thread for each in special})
    predicates = {"nameless": [MERGE, SPLIT], "alias": ALIAS}
    rows = tx.run_each(_QUERIES["live_usages"], _uids(space, handles), sources=sources, threads=threads, **predicates)
    return [Usage(said=to_datetime(row.pop("said")), origin=Origin(*row.pop("origin")), **row) for row in rows]


def all_names(tx: Transaction, space: Space, entities: Iterable[str]) -> set[Name]:
    return {
        Name(
            Spelling(row["entity"], row["name"], row["type"]),
            to_datetime(row["said_at"]),
            row["record_from"],
            row["record_to"],
        )
        for row in tx.run_each(_QUERIES["all_names"], _uids(space, entities))
    }


def rewrite_names(tx: Transaction, space: Space, entities: set[str], names: Iterable[Name]) -> None:
    """After an erasure: give these entities just these names, and delete those that nothing mentions any more."""
    tx.run_each(_QUERIES["delete_names"], _uids(space, entities))
    rows = [
        _name_row(space, n.spelling, n.said) | {"record_from": n.record_from, "record_to": n.record_to} for n in names
    ]
    tx.run_each(_QUERIES["create_names"], rows)
    tx.run_each(_QUERIES["forget"], _uids(space, entities))


def entities_named(
    tx: Transaction, view: View, phrases: Iterable[tuple[str, ...]], *, ever: bool = False, most: int = ALL
) -> dict[tuple[str, ...], list[Named]]:
    """The entities with a name whose stems are one of the phrases: at most `most` for each."""
    lookups = {_lookup(view.space, phrase): phrase for phrase in phrases}
    found: dict[tuple[str, ...], list[Named]] = {}
    for row in tx.run_each(_QUERIES["named"], list(lookups), **view_parameters(view), ever=ever, most=most):
        found.setdefault(lookups[row["lookup"]], []).append(Named(row["id"], row["name"], row["degree"]))
    return found


def _name_row(space: Space, spelling: Spelling, said: datetime) -> Row:
    lookup = _lookup(space, stems(spelling.name))
    return {
        "uid": space.uid(spelling.entity),
        "name": spelling.name,
        "type": spelling.type,
        "said_at": said,
        "lookup": lookup,
    }


def _uids(space: Space, ids: Iterable[str]) -> list[str]:
    return [space.uid(each) for each in ids]


def _lookup(space: Space, phrase: Sequence[str]) -> str:
    return space.uid(digest(phrase))
