"""Keeps and drops memos."""

from collections.abc import Iterable, Sequence

from whilom.domain.chain import ClaimEntry, new_salt
from whilom.domain.claims import Claim, Ground
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.identifiers import digest
from whilom.domain.limits import Limits
from whilom.domain.memos import Memo
from whilom.domain.moments import Moment
from whilom.graph import claims, memos
from whilom.ledger.assertion import replace_claims
from whilom.ledger.revision import Revision
from whilom_ingest.redaction import redact


def keep(revision: Revision, memo: Memo, rests_on: Sequence[Ground] = ()) -> None:
    """It replaces the one with its key. A revision can keep only one version of each."""
    keep_all(revision, [(memo, rests_on)])


def keep_all(revision: Revision, made: Iterable[tuple[Memo, Sequence[Ground]]]) -> None:
    replace_claims(revision, [entry_of(revision, *each) for each in made])


def drop(revision: Revision, ids: Iterable[str]) -> None:
    revision.retract_claims(each.ref for each in claims.find_live(revision.tx, revision.space, ids).values())


def carry_feedback_over(revision: Revision) -> None:
    """To what the revision has brought back, which is a new version with the old content."""
    stranded = memos.stranded_feedback(revision.tx, revision.space, revision.number)
    keep_all(
        revision, [(e.memo, [g._replace(revision=revision.number) for g in e.stored.claim.rests_on]) for e in stranded]
    )


def require_room(revision: Revision, new: Sequence[Memo], limits: Limits, limit: str = "max_memos") -> None:
    """For memos of one kind and place, all of which a read loads."""
    ids = {each.id for each in new}
    if added := ids - claims.find_live(revision.tx, revision.space, ids).keys():
        count = memos.count_at(revision.tx, revision.space, revision.number, type(new[0]), new[0].place)
        limits.require(limit, count + len(added), f"the number of {new[0].kind}s")


def not_found(noun: str, name: str, fix: str) -> WhilomError:
    return WhilomError(Reason.MEMO_NOT_FOUND, f"there is no {noun} {quoted(name)}; {fix}")


def masked(revision: Revision, text: str) -> str:
    return redact(text) if revision.space.settings.redact_secrets else text


def entry_of(revision: Revision, memo: Memo, rests_on: Sequence[Ground] = ()) -> ClaimEntry:
    claim = Claim(
        id=memo.id,
        source_id=memo.id,
        predicate=memo.predicate(),
        participants=(),
        text="",
        said=Moment.instant(revision.now, revision.space.zone),
        metadata=memo.model_dump(mode="json", exclude_defaults=True),
        rests_on=tuple(rests_on),
    )
    return ClaimEntry(claim=claim, digest=digest(claim.metadata, claim.rests_on), salt=new_salt())
