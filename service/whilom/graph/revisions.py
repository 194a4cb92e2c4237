"""The log of a space's revisions, and the ontology that each was derived under."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from whilom.domain.chain import OntologyEntry, RevisionEntry, link
from whilom.domain.identifiers import digest
from whilom.domain.moments import TICK, now
from whilom.domain.ontology import Ontology
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space
from whilom.domain.writes import Effect
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database, Row, Transaction
from whilom.graph.encoding import to_datetime

_QUERIES = load_queries("revisions")


@dataclass(frozen=True, slots=True)
class Answered:
    """A request that has been served, so that its repeat can be given the same result."""

    request_id: str
    digest: str
    result: str


@dataclass(frozen=True, slots=True)
class Summary:
    """A revision, as the log shows it."""

    number: int
    time: datetime
    zone: str
    """The space's, at that revision."""
    action: str
    actor: str
    principal: str
    reason: str
    hash: str
    added: int
    retracted: int
    erased: int
    facts_added: int
    facts_removed: int


def record_revision(
    tx: Transaction, space: Space, entry: RevisionEntry, effect: Effect, answered: Answered | None
) -> None:
    apart = {"action", "actor", "principal", "reason", "reason_salt", "time", "hash"}
    properties = {
        **entry.model_dump(include=apart),
        "time": entry.time and entry.time.astimezone(UTC),
        "number": entry.revision,
        "is_redacted": bool(entry.reason_commitment and not entry.reason),
        "body": entry.model_dump_json(exclude=apart, exclude_defaults=True),
        "inputs": entry.digest_of_fields(),
        "added": len(entry.added),
        "retracted": len(entry.closed),
        "erased": len(entry.erased),
        "facts_added": effect.added_count,
        "facts_removed": effect.removed_count,
    }
    if answered:
        request = space.uid(digest(answered.request_id))
        properties |= {"request": request, "request_digest": answered.digest, "result": answered.result}
    tx.run(_QUERIES["record"], space=space.key, revision=properties, now=now())


def find_answer(tx: Transaction, space: Space, request_id: str) -> Answered | None:
    rows = tx.run(_QUERIES["find_request"], request=space.uid(digest(request_id)))
    return Answered(request_id, rows[0]["digest"], rows[0]["result"]) if rows else None


def publish(database: Database, key: str) -> None:
    """Let readers see every revision that has been committed, whoever wrote it."""

    def work(tx: Transaction) -> None:
        if tx.run(_QUERIES["lock_if_unpublished"], space=key):
            _stamp(tx, key, tx.run(_QUERIES["unpublished_of"], space=key))

    database.write(work)


def _stamp(tx: Transaction, key: str, unpublished: list[Row]) -> None:
    if not unpublished:
        return
    head, published = unpublished[0]["head"], unpublished[0]["published"]
    # Times rise strictly, even if the clock is set back.
    time = max(now(), to_datetime(published) + TICK) if published else now()
    rows = [{"number": row["number"], "hash": (head := link(head, row["inputs"], time))} for row in unpublished]
    tx.run_each(_QUERIES["publish"], rows, space=key, time=time)


def summaries(tx: Transaction, space: Space, numbers: Iterable[int]) -> dict[int, Summary]:
    """Of those that have been published."""
    rows = tx.run_each(_QUERIES["summaries"], [n for n in numbers if n <= space.revision], space=space.key)
    return {row["number"]: Summary(time=to_datetime(row.pop("time")), **row) for row in rows}


def with_action(tx: Transaction, space: Space, numbers: Iterable[int], action: str) -> set[int]:
    return {
        row["number"] for row in tx.run_each(_QUERIES["with_action"], list(numbers), space=space.key, action=action)
    }


def sources_touched(tx: Transaction, space: Space, log: Iterable[Summary], most: int) -> dict[int, list[str]]:
    """For each revision, the ids of some of the sources that it added or retracted."""
    rows = [{"number": each.number, "retracts": bool(each.retracted)} for each in log]
    return {row["number"]: row["ids"] for row in tx.run_each(_QUERIES["sources"], rows, space=space.key, most=most)}


def revision_entries(tx: Transaction, space: Space, first: int, last: int) -> list[RevisionEntry]:
    rows = tx.run(_QUERIES["entries"], space=space.key, first=first, last=last)
    return [RevisionEntry(**json.loads(row.pop("body")), time=to_datetime(row.pop("time")), **row) for row in rows]


def redact(tx: Transaction, space: Space, numbers: Iterable[int]) -> None:
    """Forget their reasons and results, which may quote what is being erased."""
    tx.run_each(_QUERIES["redact"], list(numbers), space=space.key)


def forget_requests(tx: Transaction, space: Space, numbers: Iterable[int]) -> None:
    tx.run_each(_QUERIES["forget_requests"], list(numbers), space=space.key)


def forget_results_naming(tx: Transaction, space: Space, ids: Iterable[str]) -> None:
    """Those of requests that sent these again, beside something new."""
    fields = [f'"id":{json.dumps(id_, ensure_ascii=False)}' for id_ in ids]
    tx.run_each(_QUERIES["forget_results"], fields, space=space.key)


def revision_at(tx: Transaction, space: Space, time: datetime) -> int:
    rows = tx.run(_QUERIES["latest_by"], space=space.key, time=time)
    return min(rows[0]["number"], space.revision) if rows else 0


def own_ontology(tx: Transaction, space: Space, revision: int) -> Ontology:
    return Ontology.model_validate_json(_ontology_body(tx, space, revision))


def effective_ontology(tx: Transaction, space: Space, revision: int) -> Ontology:
    return _over_starter(_ontology_body(tx, space, revision))


def ontology_changes(tx: Transaction, space: Space) -> list[int]:
    return [row["revision"] for row in tx.run(_QUERIES["ontology_changes"], space=space.key)]


def store_ontology(tx: Transaction, space: Space, revision: int, entry: OntologyEntry) -> list[str]:
    """Returns the commitment of the one that it replaces, if any."""
    properties = {
        "body": entry.ontology.model_dump_json(exclude_defaults=True),
        "salt": entry.salt,
        "commitment": entry.commitment,
    }
    rows = tx.run(_QUERIES["set_ontology"], space=space.key, revision=revision, open=OPEN, **properties)
    return [row["closed"] for row in rows if row["closed"]]


def _ontology_body(tx: Transaction, space: Space, revision: int) -> str:
    rows = tx.run(_QUERIES["ontology"], space=space.key, revision=revision)
    return rows[0]["body"] if rows else "{}"


@lru_cache(maxsize=128)
def _over_starter(body: str) -> Ontology:
    return Ontology.model_validate_json(body).over_starter()
