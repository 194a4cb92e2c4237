"""Commits revisions: in order within a space, whole or not at all, and once for each request."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from whilom.domain.access import NOBODY, Principal
from whilom.domain.chain import RevisionEntry, new_salt, sha256
from whilom.domain.claims import Claim
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.spaces import Space
from whilom.domain.writes import Effect, Outcome, Written
from whilom.graph import revisions, snapshots, spaces, templates
from whilom.graph.database import Database, Transaction
from whilom.graph.revisions import Answered
from whilom.graph.spaces import Locked
from whilom.ledger import inheritance
from whilom.ledger.aliases import after_losing
from whilom.ledger.revision import Revision
from whilom.ledger.tombstones import Tombstones
from whilom.providers.embedder import Embedder, Embedding

_WRITTEN = TypeAdapter(Written)

Change = Callable[[Revision], Written]
Vectors = Mapping[str, Embedding]
"""By their texts."""
_NO_VECTORS: Vectors = {}


@dataclass(frozen=True, slots=True)
class Request:
    space: str
    id: str = ""
    digest: str = ""
    """Of its content, so that an id that is used again for something else is noticed."""
    actor: str = ""
    reason: str = ""
    expected_revision: int | None = None
    dry_run: bool = False
    principal: Principal = NOBODY


class _DryRunError(Exception):
    """Rolls the transaction back, and carries its result out."""

    def __init__(self, written: Written) -> None:
        self.written = written


class Ledger:
    def __init__(self, database: Database, embedder: Embedder, tombstones: Tombstones) -> None:
        self._database, self._embedder, self._tombstones = database, embedder, tombstones

    def write(
        self, request: Request, action: str, change: Change, *, creates: bool = False, if_frozen: bool = False
    ) -> Written:
        """A caller's change. With `creates`, the space need not exist; with `if_frozen`, it may be frozen."""

        def lock(tx: Transaction) -> Locked:
            if creates:
                return spaces.lock_or_create(tx, request.space)
            if locked := spaces.lock(tx, spaces.find_space(tx, request.space).key):
                return locked
            raise spaces.space_not_found(request.space)

        def unless_frozen(revision: Revision) -> Written:
            spaces.require_not_frozen(revision.space)
            return change(revision)

        return self._commit(lock, request, action, change if if_frozen else unless_frozen)

    def revise(
        self, space: Space, action: str, change: Change, principal: Principal = NOBODY, ahead: Vectors = _NO_VECTORS
    ) -> None:
        """The end of a job, or an expiry. Nothing happens if the space has been deleted."""
        request = Request(space.name, principal=principal)
        self._commit(lambda tx: spaces.lock(tx, space.key), request, action, change, ahead)

    def embed_ahead(self, claims: Iterable[Claim]) -> Vectors:
        """What `revise` would otherwise embed while it holds the space's lock, if their statements are new."""
        texts = list({claim.text for claim in claims if claim.gives_facts and not claim.ends})
        return dict(zip(texts, self._embedder.embed(texts), strict=True))

    def reenact(self, space: Space, entry: RevisionEntry, change: Callable[[Revision], None]) -> None:
        """A revision that was made elsewhere, and keeps its time and hash."""
        embed = _EmbeddedOnce(self._embedder)

        def work(tx: Transaction) -> None:
            if not (locked := spaces.lock(tx, space.key)):
                raise WhilomError(Reason.DEADLINE_EXCEEDED, "the import stalled, and was given up; start it again")
            revision = Revision(tx, locked.space, entry.revision, embed, self._tombstones)
            change(revision)
            revisions.record_revision(tx, locked.space, entry, revision.settle(), None)

        self._database.write(work)

    def _commit(
        self,
        lock: Callable[[Transaction], Locked | None],
        request: Request,
        action: str,
        change: Change,
        ahead: Vectors = _NO_VECTORS,
    ) -> Written:
        embed = _EmbeddedOnce(self._embedder, ahead)

        def work(tx: Transaction) -> tuple[Space | None, Written]:
            if not (locked := lock(tx)):
                return None, Written()
            if first := _first_result(tx, locked.space, request):
                return locked.space, first
            _require_expected(request, locked.written)
            if not locked.written:
                locked = self._from_template(tx, locked, request, embed)
            revision = Revision(tx, locked.space, locked.written + 1, embed, self._tombstones)
            revision.is_dry_run, revision.principal = request.dry_run, request.principal
            written = _finish(revision, request, action, change(revision))
            if revision.erased:
                snapshots.announce_erasure(self._database, locked.space, revision.number)
            return locked.space, written

        try:
            space, written = self._database.write(work)
        except _DryRunError as dry_run:
            return dry_run.written
        if space:
            revisions.publish(self._database, space.key)
        return written

    def _from_template(self, tx: Transaction, new: Locked, request: Request, embed: "_EmbeddedOnce") -> Locked:
        """In the transaction of the space's first write, which is then read by the template's zone and rules."""
        if not (template := templates.template_of(tx, new.space)):
            return new
        revision = Revision(tx, new.space, 1, embed, self._tombstones)
        inheritance.inherit(revision, template)
        _finish(revision, Request(request.space, principal=request.principal), inheritance.ACTION, Written())
        return Locked(revision.changed_space, 1) if revision.has_changes else new


def _finish(revision: Revision, request: Request, action: str, written: Written) -> Written:
    """A write that changes nothing makes no revision."""
    after_losing(revision, revision.lost)
    revision.drop_the_undermined()
    revision.request_consolidation()
    is_committed = revision.has_changes and not request.dry_run
    settled = revision.settle()
    effect = settled if written.effect == Effect() else written.effect
    number = revision.number if is_committed else revision.number - 1
    written = replace(written, revision=number, unchanged=not revision.has_changes, effect=effect)
    if request.dry_run:
        raise _DryRunError(written)
    if is_committed:
        result = _WRITTEN.dump_json(written, exclude_defaults=True).decode()
        # The result would hold an erased id.
        is_kept = request.id and all(each.outcome is not Outcome.ERASED for each in written.receipts)
        answered = Answered(request.id, request.digest, result) if is_kept else None
        revisions.record_revision(revision.tx, revision.space, _entry(revision, request, action), effect, answered)
    return written


def _entry(revision: Revision, request: Request, action: str) -> RevisionEntry:
    salt = new_salt() if request.reason else ""
    return RevisionEntry(
        revision=revision.number,
        action=action,
        actor=request.actor,
        principal=request.principal.name,
        reason=request.reason,
        reason_salt=salt,
        reason_commitment=sha256([salt, request.reason]) if request.reason else "",
        added=tuple(revision.added),
        closed=tuple(revision.closed),
        erased=tuple(revision.erased),
        erased_concerns=tuple(revision.erased_concerns),
        tombstones=tuple(revision.buried),
        settings=revision.settings,
    )


def _first_result(tx: Transaction, space: Space, request: Request) -> Written | None:
    answered = revisions.find_answer(tx, space, request.id) if request.id else None
    if answered and answered.digest != request.digest:
        message = f"the request id {quoted(request.id)} was used for another request; give each request its own"
        raise WhilomError(Reason.ID_CLASH, message)
    return _WRITTEN.validate_json(answered.result) if answered else None


def _require_expected(request: Request, latest: int) -> None:
    if request.expected_revision not in (None, latest):
        message = f"the space is at r{latest}, not r{request.expected_revision}; read what changed, and try again"
        raise WhilomError(Reason.STALE, message)


class _EmbeddedOnce:
    """Embeds each text once, even if the transaction has to be run again."""

    def __init__(self, embedder: Embedder, known: Vectors = _NO_VECTORS) -> None:
        self._embedder, self._known = embedder, dict(known)

    def __call__(self, texts: Sequence[str]) -> list[Embedding]:
        missing = list(set(texts) - self._known.keys())
        self._known.update(zip(missing, self._embedder.embed(missing), strict=True))
        return [self._known[text] for text in texts]
