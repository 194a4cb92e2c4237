"""Claims, in all their versions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.chain import ClaimEntry
from whilom.domain.claims import IDENTITY, MERGE, SPLIT, Claim
from whilom.domain.filters import claim_marks
from whilom.domain.identifiers import digest
from whilom.domain.memos import memo_in
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space, View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import ground_uid, shelf, to_datetime, view_parameters

_QUERIES = load_queries("claims")
_IDENTITY = {"predicates": list(IDENTITY), "by_callers": [MERGE, SPLIT]}


@dataclass(frozen=True, slots=True)
class StoredClaim:
    ref: str
    """Names this version. The claim's id is the caller's, and passes to whatever replaces it."""
    claim: Claim
    passage: str
    record_from: int
    record_to: int
    commitment: str

    @classmethod
    def of(cls, row: Row) -> "StoredClaim":
        claim = Claim.model_validate_json(row["body"])
        return cls(row["ref"], claim, row["passage"], row["record_from"], row["record_to"], row["commitment"])


@dataclass(frozen=True, slots=True)
class LiveClaim:
    id: str
    ref: str
    digest: str
    said_at: datetime


def find_live(tx: Transaction, space: Space, ids: Iterable[str]) -> dict[str, LiveClaim]:
    rows = tx.run_each(_QUERIES["find_live"], [space.uid(digest(each)) for each in ids])
    return {row["id"]: _live(row) for row in rows}


def live_of_sources(tx: Transaction, space: Space, source_ids: Iterable[str]) -> defaultdict[str, list[LiveClaim]]:
    """Those that were not read from a passage."""
    found = defaultdict(list)
    for row in tx.run_each(_QUERIES["live_of_sources"], [space.uid(digest(each)) for each in source_ids]):
        found[row["source_id"]].append(_live(row))
    return found


def _live(row: Row) -> LiveClaim:
    return LiveClaim(row["id"], row["ref"], row["digest"], to_datetime(row["said_at"]))


def create_claims(tx: Transaction, space: Space, revision: int, entries: Sequence[ClaimEntry]) -> list[StoredClaim]:
    """The things that they mention must exist."""
    rows = [_row(space, revision, entry) for entry in entries]
    tx.run_each(_QUERIES["create"], rows, space=space.key, revision=revision, open=OPEN)
    grounds = [
        [row["claim"]["uid"], ground_uid(space, ground), ground.is_episode]
        for row, entry in zip(rows, entries, strict=True)
        for ground in entry.claim.rests_on
    ]
    tx.run_each(_QUERIES["rest_on"], grounds)
    return [
        StoredClaim(row["claim"]["uid"], entry.claim, entry.passage, revision, OPEN, row["claim"]["commitment"])
        for row, entry in zip(rows, entries, strict=True)
    ]


def close_claims(tx: Transaction, revision: int, refs: Iterable[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["close"], sorted(set(refs)), revision=revision))


def claims_filed_in(tx: Transaction, space: Space, slots: Iterable[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["filed_in"], [space.uid(slot) for slot in slots]))


def claims_by_ref(tx: Transaction, refs: Iterable[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["by_ref"], list(refs)))


def passing_the_filter(tx: Transaction, view: View, refs: Iterable[str]) -> set[str]:
    """Those of the claims whose sources the view's tags and filter let through."""
    return {row["ref"] for row in tx.run_each(_QUERIES["passing"], list(refs), **view_parameters(view))}


def retracted_by_callers(tx: Transaction, space: Space, ids: Iterable[str]) -> set[str]:
    keys = [space.uid(digest(each)) for each in ids]
    return {row["id"] for row in tx.run_each(_QUERIES["retracted_by_callers"], keys, space=space.key)}


def live_of_passages(tx: Transaction, space: Space, passages: Iterable[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["live_of_passages"], [space.uid(each) for each in passages]))


def predicates(tx: Transaction, space: Space) -> list[str]:
    """All that any version of a claim has, as the claims spell them."""
    found = [""]
    while rows := tx.run(_QUERIES["next_predicate"], space=space.key, after=found[-1]):
        found.append(rows[0]["predicate"])
    return found[1:]


def claims_with_predicate(
    tx: Transaction, view: View, names: Iterable[str], *, ever: bool = False
) -> list[StoredClaim]:
    """Those that are live in the view; with `ever`, all that have been stored."""
    return _stored(tx.run_each(_QUERIES["with_predicate"], list(names), **view_parameters(view), ever=ever))


def sample(tx: Transaction, view: View, names: Iterable[str], most: int) -> dict[str, list[Claim]]:
    """Some of the live claims of each predicate."""
    rows = tx.run_each(_QUERIES["sample"], list(names), **view_parameters(view), most=most)
    return {row["predicate"]: list(map(Claim.model_validate_json, row["bodies"])) for row in rows}


def claims_mentioning(
    tx: Transaction,
    view: View,
    handles: Iterable[str],
    names: list[str] | None = None,
    only_ends: bool = False,
    *,
    ever: bool = False,
) -> list[StoredClaim]:
    uids, filters = [view.space.uid(each) for each in handles], {"predicates": names, "only_ends": only_ends}
    return _stored(tx.run_each(_QUERIES["mentioning"], uids, **view_parameters(view), **filters, ever=ever))


def claims_stood_for(tx: Transaction, view: View, entities: Iterable[str]) -> list[StoredClaim]:
    return _stored(tx.run_each(_QUERIES["stood_for"], [view.space.uid(e) for e in entities], **view_parameters(view)))


def corrections(tx: Transaction, space: Space) -> list[StoredClaim]:
    """In all their versions, with the settlements of conflicts."""
    return _stored(tx.run(_QUERIES["corrections"], space=space.key))


def identity_claims(tx: Transaction, view: View) -> list[StoredClaim]:
    return _stored(tx.run(_QUERIES["identity"], **view_parameters(view), **_IDENTITY))


def identity_commitments(tx: Transaction, view: View) -> list[str]:
    return list(tx.run(_QUERIES["identity_commitments"], **view_parameters(view), **_IDENTITY)[0]["commitments"])


def identity_history(tx: Transaction, space: Space) -> list[StoredClaim]:
    return claims_with_predicate(tx, View(space, 0), IDENTITY, ever=True)


def claim_properties(entry: ClaimEntry) -> Row:
    """What queries take from a Claim node beside its body."""
    claim = entry.claim
    return {
        "id": claim.id,
        "source_id": claim.source_id,
        "predicate": claim.predicate,
        "text": claim.text,
        "said_at": claim.said.start,
        "told_at": claim.told.start,
        "thread": claim.thread or None,
        "position": claim.position,
        "tags": list(claim.tags),
        "is_end": claim.ends is not None,
        "commitment": entry.commitment,
    }


def _stored(rows: list[Row]) -> list[StoredClaim]:
    return [StoredClaim.of(row) for row in rows]


def _row(space: Space, revision: int, entry: ClaimEntry) -> Row:
    claim, key = entry.claim, space.uid(digest(entry.claim.id))
    properties = {
        **claim_properties(entry),
        "uid": f"{key}@{revision}",
        "key": key,
        "live": key,
        "source": space.uid(digest(claim.source_id)),
        "amends_in": space.key if claim.concerns and not claim.is_about_identity else None,
        "digest": entry.digest,
        "passage": entry.passage,
        "marks": None if entry.passage or claim.is_memo else claim_marks(claim),
        "salt": entry.salt,
        "body": claim.model_dump_json(exclude_defaults=True),
    }
    if claim.is_memo:
        memo = memo_in(claim)
        properties |= {"shelf": shelf(space, type(memo), memo.place), **memo.properties()}
    mentions = [
        {"uid": space.uid(p.mention.entity_id), "role": p.role, "name": p.mention.name, "type": p.mention.type}
        for p in claim.participants
    ]
    return {"claim": properties, "passage": space.uid(entry.passage), "mentions": mentions}
