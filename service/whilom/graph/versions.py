"""Writes fact versions, their citations, and the statements by which search finds them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from whilom.domain.facts import Version
from whilom.domain.identifiers import digest
from whilom.domain.moments import FOREVER
from whilom.domain.spaces import Space
from whilom.domain.terms import terms
from whilom.graph.cypher import load_queries
from whilom.graph.database import OPEN, Row, Transaction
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


def current_versions(tx: Transaction, space: Space, slots: Iterable[str]) -> list[CurrentVersion]:
    rows = tx.run_each(_QUERIES["current"], [space.uid(slot) for slot in slots], open=OPEN)
    return [
        CurrentVersion(
            row["id"],
            row["content"],
            space.local_id(row["slot"]),
            frozenset(row["supports"]),
            "".join(row["ended_by"]),
        )
        for row in rows
    ]


def close_versions(tx: Transaction, space: Space, revision: int, ids: Iterable[str]) -> None:
    tx.run_each(_QUERIES["close"], [space.uid(each) for each in ids], revision=revision)


def add_versions(tx: Transaction, space: Space, revision: int, versions: Sequence[Version], embed: Embed) -> None:
    _index_statements(tx, space, revision, versions, embed)
    ids = [digest(version.content, revision) for version in versions]
    rows = [_fact_row(space, id_, version) for id_, version in zip(ids, versions, strict=True)]
    tx.run_each(_QUERIES["create"], rows, space=space.key, revision=revision, open=OPEN)
    uncited = [CurrentVersion(id_, v.content, v.slot, frozenset(), "") for id_, v in zip(ids, versions, strict=True)]
    update_versions(tx, space, revision, list(zip(uncited, versions, strict=True)))


def update_versions(
    tx: Transaction, space: Space, revision: int, pairs: Sequence[tuple[CurrentVersion, Version]]
) -> None:
    """Bring the citations of versions that still hold into line with what was derived."""
    cite, cite_end, uncite, move = [], [], [], []
    for stored, wanted in pairs:
        uid = space.uid(stored.id)
        cite += [[uid, ref] for ref in wanted.supports - stored.supports]
        uncite += [[uid, ref, "CITES"] for ref in stored.supports - wanted.supports]
        if wanted.ended_by != stored.ended_by:
            uncite += [[uid, stored.ended_by, "ENDED_BY"]] if stored.ended_by else []
            cite_end += [[uid, wanted.ended_by, str(wanted.end_rule)]] if wanted.ended_by else []
        if wanted.slot != stored.slot:
            move.append({"uid": uid, "slot": space.uid(wanted.slot)})
    tx.run_each(_QUERIES["uncite"], uncite, revision=revision, open=OPEN)
    tx.run_each(_QUERIES["cite"], cite, revision=revision, open=OPEN)
    tx.run_each(_QUERIES["cite_end"], cite_end, revision=revision, open=OPEN)
    tx.run_each(_QUERIES["move"], move)


def known_statements(tx: Transaction, space: Space, ids: Iterable[str]) -> set[str]:
    return {row["id"] for row in tx.run_each(_QUERIES["known_statements"], [space.uid(each) for each in ids])}


def _index_statements(tx: Transaction, space: Space, revision: int, versions: Sequence[Version], embed: Embed) -> None:
    by_statement: dict[str, list[Version]] = defaultdict(list)
    for version in versions:
        by_statement[version.statement].append(version)
    known = known_statements(tx, space, by_statement)
    tx.run_each(_QUERIES["widen_statements"], [_envelope(space, by_statement[each]) for each in known])
    fresh = [group for statement, group in by_statement.items() if statement not in known]
    rows = [
        {"statement": _statement_properties(space, group), "vector": vector_parameter(vector)}
        for group, vector in zip(fresh, embed([group[0].text for group in fresh]), strict=True)
    ]
    tx.run_each(_QUERIES["create_statements"], rows, space=space.key, revision=revision)


def _envelope(space: Space, versions: Sequence[Version]) -> Row:
    entities = {entity for version in versions for _, entity in version.participants}
    return {
        "uid": space.uid(versions[0].statement),
        "valid_from": min(version.period.start.at for version in versions),
        "valid_to": max(version.period.end.at if version.period.end else FOREVER for version in versions),
        "entity_terms": [entity_term(space, entity) for entity in sorted(entities)],
    }


def _statement_properties(space: Space, versions: Sequence[Version]) -> Row:
    first, properties = versions[0], _envelope(space, versions)
    worded = terms(first.text)
    unworded = [term for term in dict.fromkeys(terms(first.keywords)) if term not in worded]
    indexed = " ".join([indexed_terms(space, worded + unworded), *properties.pop("entity_terms")])
    return {
        **properties,
        "id": first.statement,
        "predicate": first.predicate,
        "text": first.text,
        "terms": indexed,
    }


def _fact_row(space: Space, id_: str, version: Version) -> Row:
    period = version.period
    properties = {
        "uid": space.uid(id_),
        "id": id_,
        "content": version.content,
        "slot": space.uid(version.slot),
        "order": f"{period.start.at.isoformat(timespec='microseconds')} {version.content}",
        "predicate": version.predicate,
        "kind": version.kind.value,
        "values": json.dumps({value.name: value.text for value in version.values}, ensure_ascii=False),
        "valid_from": period.start.at,
        "valid_to": period.end.at if period.end else FOREVER,
        "period": PERIOD.dump_json(period).decode(),
    }
    roles = [
        {"name": role, "index": index, "uid": space.uid(entity)}
        for index, (role, entity) in enumerate(version.participants)
    ]
    return {"statement": space.uid(version.statement), "fact": properties, "roles": roles}
