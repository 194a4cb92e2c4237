"""The log of a space's revisions, and the ontology that each was derived under."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from whilom.domain.identifiers import digest
from whilom.domain.moments import now
from whilom.domain.ontology import Ontology
from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import OPEN, Database, Transaction
from whilom.graph.encoding import to_datetime
from whilom.graph.spaces import lock

_QUERIES = load_queries("revisions")


@dataclass(frozen=True, slots=True)
class Answered:
    """A request that has been served, so that its repeat can be given the same result."""

    request_id: str
    digest: str
    result: str


def record_revision(tx: Transaction, space: Space, number: int, action: str, answered: Answered | None) -> None:
    tx.run(
        _QUERIES["record"],
        space=space.key,
        number=number,
        action=action,
        request=answered and space.uid(digest(answered.request_id)),
        request_digest=answered and answered.digest,
        result=answered and answered.result,
    )


def find_answer(tx: Transaction, space: Space, request_id: str) -> Answered | None:
    rows = tx.run(_QUERIES["find_request"], request=space.uid(digest(request_id)))
    return Answered(request_id, rows[0]["digest"], rows[0]["result"]) if rows else None


def publish(database: Database, key: str) -> None:
    """Let readers see every revision that has been committed, whoever wrote it."""

    def work(tx: Transaction) -> None:
        if any(row["unpublished"] for row in tx.run(_QUERIES["is_unpublished"], space=key)):
            lock(tx, key)
            tx.run(_QUERIES["publish"], space=key, now=now())

    database.write(work)


def publish_abandoned(database: Database) -> None:
    """Publish what a crash left committed and unseen."""
    for row in database.read(lambda tx: tx.run(_QUERIES["unpublished"])):
        publish(database, row["key"])


def revision_time(tx: Transaction, space: Space, number: int) -> datetime:
    rows = tx.run(_QUERIES["time_of"], space=space.key, number=number)
    return to_datetime(rows[0]["time"]) if rows else space.created


def revision_at(tx: Transaction, space: Space, time: datetime) -> int:
    rows = tx.run(_QUERIES["latest_by"], space=space.key, time=time)
    return min(rows[0]["number"], space.revision) if rows else 0


def own_ontology(tx: Transaction, space: Space, revision: int) -> Ontology:
    return Ontology.model_validate_json(_ontology_body(tx, space, revision))


def effective_ontology(tx: Transaction, space: Space, revision: int) -> Ontology:
    return _over_starter(_ontology_body(tx, space, revision))


def store_ontology(tx: Transaction, space: Space, revision: int, ontology: Ontology) -> None:
    body = ontology.model_dump_json(exclude_defaults=True)
    tx.run(_QUERIES["set_ontology"], space=space.key, revision=revision, body=body, open=OPEN)


def _ontology_body(tx: Transaction, space: Space, revision: int) -> str:
    rows = tx.run(_QUERIES["ontology"], space=space.key, revision=revision)
    return rows[0]["body"] if rows else "{}"


@lru_cache(maxsize=128)
def _over_starter(body: str) -> Ontology:
    return Ontology.model_validate_json(body).over_starter()
