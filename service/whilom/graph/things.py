"""Entities and their names. Their label is Thing, so that Graphiti's Entity can share the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.claims import Claim, Mention
from whilom.domain.identifiers import digest, normal_name
from whilom.domain.spaces import Space, View
from whilom.domain.terms import stems
from whilom.graph.cypher import load_queries
from whilom.graph.database import OPEN, Transaction
from whilom.graph.encoding import to_datetime

_QUERIES = load_queries("things")

_Spellings = dict[tuple[str, str, str], datetime]
"""For an entity id, name and type, when it was first said."""


@dataclass(frozen=True, slots=True)
class Named:
    entity_id: str
    name: str
    degree: int
    """How many fact versions it takes part in."""


def add_things(tx: Transaction, space: Space, revision: int, claims: Iterable[Claim]) -> None:
    things: dict[str, Mention] = {}
    spellings: _Spellings = {}
    for claim in sorted(claims, key=lambda claim: claim.said.start):
        for mention in (participant.mention for participant in claim.participants):
            things.setdefault(mention.entity_id, mention)
            spellings.setdefault((mention.entity_id, mention.name, mention.type), claim.said.start)
    rows = [{"uid": space.uid(id_), "id": id_, "key": m.key or None, "name": m.name} for id_, m in things.items()]
    tx.run_each(_QUERIES["create"], rows, space=space.key)
    _add_names(tx, space, revision, spellings)


def withdraw_names(tx: Transaction, space: Space, revision: int, retracted: Iterable[Claim]) -> None:
    uids = {space.uid(p.mention.entity_id) for claim in retracted for p in claim.participants}
    rows = tx.run_each(_QUERIES["withdraw_names"], list(uids), revision=revision, open=OPEN)
    remaining = {(r["id"], r["name"], r["type"]): to_datetime(r["said_at"]) for r in rows}
    _add_names(tx, space, revision, remaining)


def find_entities(tx: Transaction, view: View, reference: str) -> list[str]:
    """The ids of the entities that have exactly this name, key or id."""
    reference = reference.strip()
    phrase = tuple(stems(reference))
    named = entities_named(tx, view, [phrase]).get(phrase, [])
    uids = [view.space.uid(each) for each in (reference, Mention("", key=reference).entity_id)]
    identified = tx.run_each(_QUERIES["existing"], uids, revision=view.revision)
    exact = {each.entity_id for each in named if normal_name(each.name) == normal_name(reference)}
    return sorted(exact | {row["id"] for row in identified})


def entities_named(
    tx: Transaction, view: View, phrases: Iterable[tuple[str, ...]]
) -> dict[tuple[str, ...], list[Named]]:
    """The entities with a name whose stems are one of the phrases."""
    lookups = {_lookup(view.space, phrase): phrase for phrase in phrases}
    found: dict[tuple[str, ...], list[Named]] = {}
    for row in tx.run_each(_QUERIES["named"], list(lookups), revision=view.revision):
        found.setdefault(lookups[row["lookup"]], []).append(Named(row["id"], row["name"], row["degree"]))
    return found


def _add_names(tx: Transaction, space: Space, revision: int, spellings: _Spellings) -> None:
    rows = [
        {
            "uid": space.uid(id_),
            "name": name,
            "type": kind,
            "said_at": said,
            "lookup": _lookup(space, stems(name)),
        }
        for (id_, name, kind), said in spellings.items()
    ]
    tx.run_each(_QUERIES["add_names"], rows, revision=revision, open=OPEN)


def _lookup(space: Space, phrase: Sequence[str]) -> str:
    return space.uid(digest(phrase))
