"""Claims, and the slots under which the live ones are filed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from whilom.domain.claims import Claim
from whilom.domain.identifiers import digest
from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import OPEN, Row, Transaction

_QUERIES = load_queries("claims")


@dataclass(frozen=True, slots=True)
class StoredClaim:
    ref: str
    """Names this version. The claim's id is the caller's, and passes to whatever replaces it."""
    claim: Claim


@dataclass(frozen=True, slots=True)
class NewClaim:
    claim: Claim
    digest: str = ""
    """Of what the caller sent, if it was asserted."""
    passage_id: str = ""


@dataclass(frozen=True, slots=True)
class LiveClaim:
    id: str
    ref: str
    digest: str


def find_live(tx: Transaction, space: Space, ids: Iterable[str]) -> dict[str, LiveClaim]:
    rows = tx.run_each(_QUERIES["find_live"], [space.uid(digest(each)) for each in ids])
    return {row["id"]: LiveClaim(**row) for row in rows}


def create_claims(tx: Transaction, space: Space, revision: int, claims: Sequence[NewClaim]) -> list[StoredClaim]:
    """The things that they mention must exist."""
    rows = [_row(space, revision, new) for new in claims]
    tx.run_each(_QUERIES["create"], rows, space=space.key, revision=revision, open=OPEN)
    return [StoredClaim(row["claim"]["uid"], new.claim) for row, new in zip(rows, claims, strict=True)]


def close_claims(tx: Transaction, revision: int, refs: Sequence[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["close"], list(refs), revision=revision))


def file_claims(tx: Transaction, space: Space, refs: Mapping[tuple[str, str], Iterable[str]]) -> None:
    """`refs` is keyed by slot and predicate."""
    rows = [
        {"slot": space.uid(slot), "predicate": predicate, "refs": list(filed)}
        for (slot, predicate), filed in refs.items()
    ]
    tx.run_each(_QUERIES["file"], rows)


def unfile_claims(tx: Transaction, refs: Iterable[str]) -> None:
    tx.run_each(_QUERIES["unfile"], list(refs))


def claims_filed_in(tx: Transaction, space: Space, slots: Iterable[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["filed_in"], [space.uid(slot) for slot in slots]))


def claims_with_predicate(tx: Transaction, space: Space, predicates: Iterable[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["with_predicate"], list(predicates), space=space.key))


def slots_mentioning(tx: Transaction, space: Space, patterns: Iterable[tuple[str, Iterable[str]]]) -> set[str]:
    """The slots of the claims that have a pattern's predicate and mention all of its entities."""
    rows = [
        {"predicate": predicate, "things": [space.uid(entity) for entity in entities]}
        for predicate, entities in patterns
    ]
    found = tx.run_each(_QUERIES["slots_mentioning"], [row for row in rows if row["things"]])
    # A statement may be identified by values alone, such as an invoice number.
    by_values = list({row["predicate"] for row in rows if not row["things"]})
    found += tx.run_each(_QUERIES["slots_of_predicate"], by_values, space=space.key)
    return {space.local_id(row["uid"]) for row in found}


def _stored(rows: list[Row]) -> list[StoredClaim]:
    return [StoredClaim(row["ref"], Claim.model_validate_json(row["body"])) for row in rows]


def _row(space: Space, revision: int, new: NewClaim) -> Row:
    claim = new.claim
    live = space.uid(digest(claim.id))
    properties = {
        "uid": f"{live}@{revision}",
        "live": live,
        "id": claim.id,
        "digest": new.digest,
        "source_id": claim.source_id,
        "predicate": claim.predicate,
        "text": claim.text,
        "said_at": claim.said.start,
        "position": claim.position,
        "tags": list(claim.tags),
        "body": claim.model_dump_json(exclude_defaults=True),
    }
    mentions = [
        {
            "uid": space.uid(p.mention.entity_id),
            "role": p.role,
            "name": p.mention.name,
            "type": p.mention.type,
        }
        for p in claim.participants
    ]
    return {"claim": properties, "passage": space.uid(new.passage_id), "mentions": mentions}
