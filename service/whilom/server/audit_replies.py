"""What the audit reads find, as messages."""

from collections.abc import Iterable

from whilom.audit.history import Believed
from whilom.domain.claims import Claim, Kind
from whilom.domain.facts import Bound, Evidence
from whilom.domain.moments import FOREVER, Moment
from whilom.domain.spaces import Space
from whilom.graph import people, revisions
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Transaction
from whilom.graph.revisions import Summary
from whilom.ledger.conflicts import Conflict
from whilom.server import replies
from whilom.v1 import audit_pb2, knowledge_pb2
from whilom.wire.inputs import KINDS, to_struct


def revision(source: Summary, source_ids: Iterable[str] = ()) -> audit_pb2.Revision:
    return audit_pb2.Revision(
        number=source.number,
        time=replies.timestamp(source.time),
        action=source.action,
        actor=source.actor,
        principal=source.principal,
        reason=source.reason,
        hash=source.hash,
        added=source.added,
        retracted=source.retracted,
        erased=source.erased,
        facts_added=source.facts_added,
        facts_removed=source.facts_removed,
        source_ids=source_ids,
    )


def version(source: Believed) -> audit_pb2.FactVersion:
    added, removed = source.added_by, source.removed_by
    return audit_pb2.FactVersion(
        fact=replies.fact(source.fact),
        record_from_time=replies.timestamp(added.time) if added else None,
        record_to=removed.number if removed else 0,
        record_to_time=replies.timestamp(removed.time) if removed else None,
    )


def stored_claims(tx: Transaction, space: Space, claims: Iterable[StoredClaim]) -> dict[str, audit_pb2.StoredClaim]:
    """By ref."""
    claims = list(claims)
    log = revisions.summaries(tx, space, {each.record_from for each in claims})
    return {
        each.ref: audit_pb2.StoredClaim(
            claim=_claim(each.claim),
            evidence=replies.evidence(Evidence.of(each.claim, each.passage)),
            extractor=each.claim.extractor,
            record_from=each.record_from,
            actor=log[each.record_from].actor,
        )
        for each in claims
    }


def with_passages(
    tx: Transaction, space: Space, claims: dict[str, audit_pb2.StoredClaim]
) -> dict[str, audit_pb2.StoredClaim]:
    ids = {each.evidence.passage_id for each in claims.values()} - {""}
    passages = {each.id: replies.passage(each) for each in people.passages(tx, space, ids)}
    for each in claims.values():
        if passage := passages.get(each.evidence.passage_id):
            each.passage.CopyFrom(passage)
    return claims


def conflict(source: Conflict, claims: dict[str, audit_pb2.StoredClaim]) -> audit_pb2.Conflict:
    return audit_pb2.Conflict(
        id=source.id,
        predicate=source.winner.predicate,
        period=replies.period(source.period, Kind.STATE),
        winner=claims[source.winner.ref],
        loser=claims[source.loser.ref],
        by_rank=source.by_rank,
    )


def _claim(source: Claim) -> knowledge_pb2.Claim:
    """A denial shows as an ending, with `valid_to` as the end of what it denies."""
    mentions = (
        knowledge_pb2.Mention(
            role=p.role, name=p.mention.name, type=p.mention.type, key=p.mention.key, claim=p.mention.claim
        )
        for p in source.participants
    )
    return knowledge_pb2.Claim(
        id=source.id,
        predicate=source.predicate,
        mentions=mentions,
        values=map(replies.value, source.values),
        text=source.text,
        kind=KINDS[source.kind],
        valid_from=str(source.valid_from or ""),
        valid_to=_end(source.valid_to or source.denied_until),
        ongoing=source.ongoing,
        ends=str(source.ends or ""),
        said_at=str(source.said),
        tags=source.tags,
        metadata=to_struct(source.metadata),
    )


def _end(moment: Moment | None) -> str:
    if not moment or moment.start == FOREVER:
        return ""
    return Bound.end_of(moment).spelled_as_end()
