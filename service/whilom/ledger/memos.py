"""Keeps and drops memos."""

from collections.abc import Iterable, Sequence

from whilom.domain.chain import ClaimEntry, new_salt
from whilom.domain.claims import Claim, Ground
from whilom.domain.identifiers import digest
from whilom.domain.memos import Memo
from whilom.domain.moments import Moment
from whilom.graph import claims
from whilom.ledger.assertion import replace_claims
from whilom.ledger.revision import Revision
from whilom_ingest.redaction import redact


def keep(revision: Revision, memo: Memo, rests_on: Sequence[Ground] = ()) -> None:
    """It replaces the one with its key. A revision can keep only one version of each."""
    keep_all(revision, [(memo, rests_on)])


def keep_all(revision: Revision, memos: Iterable[tuple[Memo, Sequence[Ground]]]) -> None:
    replace_claims(revision, [entry_of(revision, *each) for each in memos])


def drop(revision: Revision, ids: Iterable[str]) -> None:
    revision.retract_claims(each.ref for each in claims.find_live(revision.tx, revision.space, ids).values())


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
