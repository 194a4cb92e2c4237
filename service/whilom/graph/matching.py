"""Reads the facts of one pattern, with no more of each than a join needs."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from whilom.domain.claims import Kind, Value
from whilom.domain.facts import Period
from whilom.domain.spaces import View
from whilom.graph.cypher import Query, load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import PERIOD, view_parameters

_QUERIES = load_queries("matching")


class Need(NamedTuple):
    """One of the entities must be in one of the roles."""

    roles: Collection[str]
    entities: Collection[str]


class Outline(NamedTuple):
    id: str
    kind: Kind
    period: Period
    participants: Sequence[tuple[str, str]]
    values: Sequence[Value]


class Found(NamedTuple):
    size: int
    """Past the most that was asked for, it stops at one more, and there are no facts."""
    facts: list[Outline]


def of_predicate(tx: Transaction, view: View, predicate: str, spellings: Sequence[str], most: int) -> Found:
    return _found(tx, _QUERIES["of_predicate"], view, predicate=predicate, spellings=spellings, most=most)


def of_entities(tx: Transaction, view: View, predicate: str, needs: Iterable[Need], most: int) -> Found:
    """All that meet every need, and maybe some that meet only one."""
    maps = [{"roles": list(each.roles), "things": list(map(view.space.uid, each.entities))} for each in needs]
    return _found(tx, _QUERIES["of_entities"], view, predicate=predicate, needs=maps, most=most)


def count_claims(
    tx: Transaction, view: View, spellings: Sequence[str], handles: Iterable[str] | None, most: int
) -> int:
    """Those of a predicate, or of them those that mention one of the handles. It stops at one more than `most`."""
    query = _QUERIES["count_with_predicate" if handles is None else "count_mentioning"]
    things = list(map(view.space.uid, handles or ()))
    return int(tx.run(query, **view_parameters(view), spellings=spellings, things=things, most=most)[0]["count"])


def _found(tx: Transaction, query: Query, view: View, **parameters: object) -> Found:
    (row,) = tx.run(query, **view_parameters(view), **parameters)
    period_of = cache(PERIOD.validate_json)
    facts = [
        Outline(id_, Kind(kind), period_of(period), roles, [Value(*each) for each in json.loads(values).items()])
        for id_, kind, period, values, roles in row["facts"]
    ]
    return Found(row["count"], facts)
