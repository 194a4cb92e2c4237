"""Commits revisions: in order within a space, whole or not at all, and once for each request."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.inputs import ClaimInput, EpisodeInput
from whilom.domain.limits import Limits
from whilom.domain.moments import Moment, now, parse_moment, time_zone
from whilom.domain.ontology import Ontology
from whilom.domain.spaces import Space
from whilom.domain.writes import Written
from whilom.graph import revisions, spaces
from whilom.graph.database import Database, Transaction
from whilom.graph.revisions import Answered
from whilom.ledger.assertion import assert_claims
from whilom.ledger.batch import Batch
from whilom.ledger.intake import add_episodes
from whilom.ledger.revision import Revision
from whilom.providers.embedder import Embedder, Embedding

_WRITTEN = TypeAdapter(Written)


@dataclass(frozen=True, slots=True)
class Request:
    space: str
    id: str = ""
    digest: str = ""
    """Of its content, so that an id that is used again for something else is noticed."""


class Ledger:
    def __init__(self, database: Database, embedder: Embedder, limits: Limits, window_size: int) -> None:
        self._database, self._embedder = database, embedder
        self._limits, self._window_size = limits, window_size

    def add_episodes(self, request: Request, batch: Batch[EpisodeInput]) -> Written:
        # The time of arrival is taken under the lock, so that it agrees with the order of revisions.
        return self._serve(request, "add episodes", lambda r: add_episodes(r, batch, now(), self._window_size))

    def assert_claims(self, request: Request, batch: Batch[ClaimInput], default_said_at: str) -> Written:
        def change(revision: Revision) -> Written:
            zone = revision.space.zone
            said = parse_moment(default_said_at, default_zone=zone) if default_said_at else Moment.instant(now(), zone)
            return assert_claims(revision, batch, said, self._limits)

        return self._serve(request, "assert claims", change)

    def set_ontology(self, request: Request, ontology: Ontology) -> Written:
        def change(revision: Revision) -> Written:
            revision.set_ontology(ontology)
            return Written(revision.result)

        return self._serve(request, "set ontology", change)

    def update_space(self, name: str, zone: str | None) -> Space:
        def work(tx: Transaction) -> Space:
            space = spaces.lock_or_create(tx, name).space
            if zone is None:
                return space
            time_zone(zone)
            spaces.set_zone(tx, space, zone)
            return replace(space, zone=zone)

        return self._database.write(work)

    def revise(self, space: Space, action: str, change: Callable[[Revision], None]) -> None:
        """A change of the service's own. Nothing happens if the space has been deleted."""
        embed = _Memo(self._embedder)

        def work(tx: Transaction) -> None:
            if locked := spaces.lock(tx, space.key):
                revision = Revision(tx, locked.space, locked.written + 1)
                change(revision)
                _finish(revision, action, None, embed)

        self._database.write(work)
        revisions.publish(self._database, space.key)

    def _serve(self, request: Request, action: str, change: Callable[[Revision], Written]) -> Written:
        embed = _Memo(self._embedder)

        def work(tx: Transaction) -> tuple[Space, Written]:
            locked = spaces.lock_or_create(tx, request.space)
            if first := _first_result(tx, locked.space, request):
                return locked.space, first
            revision = Revision(tx, locked.space, locked.written + 1)
            written = change(revision)
            answered = Answered(request.id, request.digest, _WRITTEN.dump_json(written).decode())
            _finish(revision, action, answered if request.id else None, embed)
            return locked.space, written

        space, written = self._database.write(work)
        revisions.publish(self._database, space.key)
        return written


def _finish(revision: Revision, action: str, answered: Answered | None, embed: "_Memo") -> None:
    if revision.has_changes:
        revision.settle_facts(embed)
        revisions.record_revision(revision.tx, revision.space, revision.number, action, answered)


def _first_result(tx: Transaction, space: Space, request: Request) -> Written | None:
    answered = revisions.find_answer(tx, space, request.id) if request.id else None
    if answered and answered.digest != request.digest:
        message = f"the request id {quoted(request.id)} was used for another request; give each request its own"
        raise WhilomError(Reason.ID_CLASH, message)
    return _WRITTEN.validate_json(answered.result) if answered else None


class _Memo:
    """Embeds each text once, even if the transaction has to be run again."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._known: dict[str, Embedding] = {}

    def __call__(self, texts: Sequence[str]) -> list[Embedding]:
        missing = list(set(texts) - self._known.keys())
        self._known.update(zip(missing, self._embedder.embed(missing), strict=True))
        return [self._known[text] for text in texts]
