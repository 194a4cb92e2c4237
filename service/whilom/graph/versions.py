"""Writes fact versions, their citations, and the statements by which search finds them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from whilom.domain.facts import Version
from whilom.domain.recorded import OPEN, Recorded
from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import PERIOD, entity_term, indexed_terms, vector_parameter
from whilom.providers.embedder import Embedding

_QUERIES = load_queries("versions")

Embed = Callable[[Sequence[str]], Sequence[Embedding]]


@dataclass(frozen=True, slots=True)
class CurrentVersion:
    id: str
    content: str
    slot: str
    supports: frozenset[str]
    ended_by: str
    end_rule: str


def current_versions(tx: Transaction, space: Space, slots: Iterable[str]) -> list[CurrentVersion]:
    rows = tx.run_each(_QUERIES["current"], [space.uid(slot) for slot in slots], open=OPEN)
    return [
        CurrentVersion(
            r["id"], r["content"], space.local_id(r["slot"]), frozenset(r["supports"]), *(r["end"] or ("", ""))
        )
        for r in rows
    ]


def close_versions(tx: Transaction, space: Space, revision: int, ids: Iterable[str]) -> None:
    tx.run_each(_QUERIES["close"], [space.uid(each) for each in ids], revision=revision)


def supports_of(tx: Transaction, space: Space, fact_id: str) -> frozenset[str]:
    return frozenset(row["ref"] for row in tx.run(_QUERIES["supports"], uid=space.uid(fact_id), open=OPEN))


def add_versions(tx: Transaction, space: Space, revision: int, versions: Sequence[Version], embed: Embed) -> list[str]:
    """Returns their ids, in order of start."""
    added = [Recorded.starting(version, revision) for version in sorted(versions, key=lambda each: each.order)]
    store_recorded(tx, space, added, embed)
    return [each.id for each in added]


def store_recorded(tx: Transaction, space: Space, recorded: Sequence[Recorded], embed: Embed) -> None:
    _index_statements(tx, space, recorded, embed)
    tx.run_each(_QUERIES["create"], [_fact_row(space, each) for each in recorded], space=space.key)
    citations = [(space.uid(each.id), c) for each in recorded for c in each.citations()]
    tx.run_each(_QUERIES["cite"], [[uid, c.ref, c.record_from, c.record_to] for uid, c in citations if not c.end_rule])
    tx.run_each(_QUERIES["cite_end"], [[uid, *c] for uid, c in citations if c.end_rule])


def update_versions(
    tx: Transaction, space: Space, revision: int, pairs: Sequence[tuple[CurrentVersion, Version]]
) -> None:
    """Bring the citations of versions that still hold into line with what was derived."""
    cite, cite_end, uncite, move = [], [], [], []
    for stored, wanted in pairs:
        uid = space.uid(stored.id)
        cite += [[uid, ref, revision, OPEN] for ref in wanted.supports - stored.supports]
        uncite += [[uid, ref, "CITES"] for ref in stored.supports - wanted.supports]
        if (wanted.ended_by, str(wanted.end_rule or "")) != (stored.ended_by, stored.end_rule):
            uncite += [[uid, stored.ended_by, "ENDED_BY"]] if stored.ended_by else []
            cite_end += [[uid, wanted.ended_by, revision, OPEN, str(wanted.end_rule)]] if wanted.ended_by else []
        if wanted.slot != stored.slot:
            move.append({"uid": uid, "slot": space.uid(wanted.slot)})
    tx.run_each(_QUERIES["uncite"], uncite, revision=revision, open=OPEN)
    tx.run_each(_QUERIES["cite"], cite)
    tx.run_each(_QUERIES["cite_end"], cite_end)
    tx.run_each(_QUERIES["move"], move)
    reworded = [wanted for stored, wanted in pairs if wanted.supports - stored.supports]
    tx.run_each(_QUERIES["widen_statements"], [_envelope(space, [each]) for each in reworded])


def link_to_claims(tx: Transaction, space: Space, revision: int, entity_ids: Iterable[str]) -> None:
    """Let traversals go on from the entities that stand for claims to the facts that those claims support."""
    tx.run_each(_QUERIES["link_to_claims"], [space.uid(each) for each in entity_ids], revision=revision, open=OPEN)


def _index_statements(tx: Transaction, space: Space, recorded: Sequence[Recorded], embed: Embed) -> None:
    by_statement: dict[str, list[Version]] = defaultdict(list)
    first_believed: dict[str, int] = {}
    for each in sorted(recorded, key=lambda each: each.record_from):
        by_statement[each.version.statement].append(each.version)
        first_believed.setdefault(each.version.statement, each.record_from)
    known = {row["id"] for row in tx.run_each(_QUERIES["known_statements"], [space.uid(each) for each in by_statement])}
    tx.run_each(_QUERIES["widen_statements"], [_envelope(space, by_statement[each]) for each in known])
    fresh = [group for statement, group in by_statement.items() if statement not in known]
    rows = [
        {"statement": _statement(space, group, first_believed[group[0].statement]), "vector": vector_parameter(vector)}
        for group, vector in zip(fresh, embed([group[0].text for group in fresh]), strict=True)
    ]
    tx.run_each(_QUERIES["create_statements"], rows, space=space.key)


def _envelope(space: Space, versions: Sequence[Version]) -> Row:
    entities = {entity for version in versions for _, entity in version.participants}
    words = dict.fromkeys(term for version in (versions[0], versions[-1]) for term in version.terms())
    return {
        "uid": space.uid(versions[0].statement),
        "valid_from": min(version.period.start.at for version in versions),
        "valid_to": max(version.period.end_at for version in versions),
        "entity_terms": [entity_term(space, entity) for entity in sorted(entities)],
        "words": indexed_terms(space, words).split(),
    }


def _statement(space: Space, versions: Sequence[Version], record_from: int) -> Row:
    first, properties = versions[0], _envelope(space, versions)
    properties["terms"] = " ".join([*properties.pop("words"), *properties.pop("entity_terms")])
    return {
        **properties,
        "id": first.statement,
        "predicate": first.predicate,
        "text": first.text,
        "record_from": record_from,
    }


def _fact_row(space: Space, recorded: Recorded) -> Row:
    version = recorded.version
    properties = {
        **fact_properties(recorded),
        "uid": space.uid(recorded.id),
        "slot": space.uid(version.slot) if recorded.record_to == OPEN else None,
    }
    roles = [
        {"name": role, "index": index, "uid": space.uid(entity)}
        for index, (role, entity) in enumerate(version.participants)
    ]
    return {"statement": space.uid(version.statement), "fact": properties, "roles": roles}


def fact_properties(recorded: Recorded) -> Row:
    """All that reads take from a Fact node."""
    version, period = recorded.version, recorded.version.period
    return {
        "id": recorded.id,
        "content": version.content,
        "order": version.order,
        "predicate": version.predicate,
        "kind": version.kind.value,
        "values": json.dumps({value.name: value.text for value in version.values}, ensure_ascii=False),
        "valid_from": period.start.at,
        "valid_to": period.end_at,
        "period": PERIOD.dump_json(period).decode(),
        "record_from": recorded.record_from,
        "record_to": recorded.record_to,
    }
