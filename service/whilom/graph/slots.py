"""The slots under which live claims are filed."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from whilom.domain.claims import Kind, Value
from whilom.domain.facts import Version
from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import PERIOD
from whilom.timeline.horizon import Horizon

_QUERIES = load_queries("slots")
_HORIZON = TypeAdapter(Horizon)


@dataclass(frozen=True, slots=True)
class Tail:
    """All of a slot that a write in time order needs."""

    horizon: Horizon
    last: Version | None
    """The fact that ends last, without its citations and wording."""
    last_id: str


def file_claims(tx: Transaction, space: Space, refs: Mapping[tuple[str, str], Iterable[str]]) -> None:
    """`refs` is keyed by slot and predicate."""
    rows = [{"slot": space.uid(slot), "predicate": name, "refs": list(filed)} for (slot, name), filed in refs.items()]
    tx.run_each(_QUERIES["file"], rows)


def unfile_claims(tx: Transaction, refs: Iterable[str]) -> None:
    tx.run_each(_QUERIES["unfile"], list(refs))


def slots_mentioning(
    tx: Transaction, space: Space, patterns: Iterable[tuple[str, Iterable[Iterable[str]]]]
) -> set[str]:
    """The slots of the claims that have a pattern's predicate, and mention each of its entities by some handle."""
    rows = [
        {"predicate": predicate, "entities": [[space.uid(handle) for handle in handles] for handles in entities]}
        for predicate, entities in patterns
    ]
    return {space.local_id(row["uid"]) for row in tx.run_each(_QUERIES["mentioning"], rows)}


def tails(tx: Transaction, space: Space, slots: Iterable[str]) -> dict[str, Tail]:
    """Only of the slots that have a horizon."""
    rows = tx.run_each(_QUERIES["tails"], [space.uid(slot) for slot in slots])
    return {space.local_id(row["uid"]): _to_tail(space.local_id(row["uid"]), row) for row in rows}


def set_horizons(tx: Transaction, space: Space, horizons: Mapping[str, Horizon | None]) -> None:
    rows = [[space.uid(slot), _HORIZON.dump_json(each).decode() if each else None] for slot, each in horizons.items()]
    tx.run_each(_QUERIES["set_horizons"], rows)


def _to_tail(slot: str, row: Row) -> Tail:
    horizon, last = _HORIZON.validate_json(row["horizon"]), row["last"]
    if not last:
        return Tail(horizon, None, "")
    version = Version(
        content=last["content"],
        statement=last["statement"],
        slot=slot,
        predicate=last["predicate"],
        kind=Kind(last["kind"]),
        participants=tuple(map(tuple, last["roles"])),
        values=tuple(Value(*pair) for pair in json.loads(last["values"]).items()),
        period=PERIOD.validate_json(last["period"]),
        supports=frozenset(),
        ended_by="",
        end_rule=None,
        text="",
        keywords="",
    )
    return Tail(horizon, version, last["id"])
