"""Exact reads of facts."""

import json
from collections.abc import Iterable, Sequence

from whilom.domain.claims import Claim, Kind, Value
from whilom.domain.facts import Evidence, Fact, Path
from whilom.domain.spaces import View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import PERIOD, to_entity, view_parameters

_QUERIES = load_queries("facts")
_MOST_EVIDENCE = 20


def load_facts(tx: Transaction, view: View, ids: Sequence[str]) -> list[Fact]:
    """In the order of `ids`, with the names and evidence of the view's revision."""
    rows = tx.run_each(_QUERIES["load"], _uids(view, ids), revision=view.revision, evidence=_MOST_EVIDENCE)
    facts = {row["fact"]["id"]: _to_fact(row) for row in rows}
    return [facts[each] for each in ids if each in facts]


def page_facts(
    tx: Transaction, view: View, about: Sequence[str] | None, predicate: str, after: str, limit: int
) -> tuple[list[Fact], str | None]:
    """A page, and the cursor of the next one if there is more."""
    rows = tx.run(
        _QUERIES["page" if about is None else "page_about"],
        **view_parameters(view),
        things=_uids(view, about or ()),
        predicate=predicate,
        after=after,
        limit=limit + 1,
    )
    facts = load_facts(tx, view, [row["id"] for row in rows[:limit]])
    return facts, rows[limit - 1]["order"] if len(rows) > limit else None


def facts_around(
    tx: Transaction, view: View, entities: Iterable[str], seen: Iterable[str], limit: int
) -> dict[str, list[str]]:
    """The ids of the entities' facts that are not in `seen`, each with the ids of its participants."""
    things = _uids(view, entities)
    rows = tx.run(_QUERIES["around"], **view_parameters(view), things=things, seen=list(seen), limit=limit)
    return {row["id"]: row["entities"] for row in rows}


def shortest_paths(
    tx: Transaction, view: View, sources: Sequence[str], targets: Sequence[str], depth: int, limit: int
) -> list[Path]:
    ends = {"sources": _uids(view, sources), "targets": _uids(view, targets)}
    rows = tx.run(_QUERIES["shortest_paths"], **view_parameters(view), **ends, depth=depth, limit=limit)
    return [Path(tuple(row["facts"]), tuple(row["entities"])) for row in rows]


def _uids(view: View, ids: Iterable[str]) -> list[str]:
    return [view.space.uid(each) for each in ids]


def _to_fact(row: Row) -> Fact:
    fact = row["fact"]
    claims = [Claim.model_validate_json(each["body"]) for each in row["evidence"]]
    endings = [_to_evidence(Claim.model_validate_json(each["body"]), each) for each in row["ended_by"]]
    return Fact(
        id=fact["id"],
        statement_id=row["statement"],
        predicate=fact["predicate"],
        kind=Kind(fact["kind"]),
        text=claims[0].text,
        participants=tuple((role, to_entity(entity)) for role, entity in row["roles"]),
        values=tuple(Value(name, text) for name, text in json.loads(fact["values"]).items()),
        period=PERIOD.validate_json(fact["period"]),
        record_from=fact["record_from"],
        evidence=tuple(map(_to_evidence, claims, row["evidence"])),
        evidence_count=row["evidence_count"],
        ended_by=next(iter(endings), None),
    )


def _to_evidence(claim: Claim, row: Row) -> Evidence:
    quote = claim.quote or claim.text
    return Evidence(claim.id, claim.source_id, row["passage"] or "", quote, claim.speaker, claim.said)
