"""The RPCs that change a space's mind."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.spaces import View
from whilom.domain.writes import Written
from whilom.graph import sources, spaces
from whilom.graph.database import Database
from whilom.ledger import correction, erasure, merging, retraction
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Change, Ledger, Request
from whilom.server import replies
from whilom.server.requests import Requests
from whilom.v1 import changes_pb2 as pb
from whilom.worker import WorkerPool

_SPACES_AT_ONCE = 500


class ChangeHandlers:
    def __init__(
        self, database: Database, ledger: Ledger, workers: WorkerPool, requests: Requests, window_size: int
    ) -> None:
        self._database, self._ledger, self._workers = database, ledger, workers
        self._requests, self._window_size = requests, window_size

    def retract(self, request: pb.RetractRequest) -> pb.RetractResponse:
        written = self._write(
            request, "retract", partial(retraction.retract, wanted=self._requests.sources(request.sources))
        )
        return pb.RetractResponse(
            revision=written.revision, unchanged=written.unchanged, effect=replies.effect(written.effect)
        )

    def restore(self, request: pb.RestoreRequest) -> pb.RestoreResponse:
        wanted = self._requests.sources(request.sources)
        written = self._write(
            request, "restore", lambda revision: retraction.restore(revision, wanted, self._window_size)
        )
        self._workers.wake()
        return pb.RestoreResponse(
            revision=written.revision, unchanged=written.unchanged, effect=replies.effect(written.effect)
        )

    def correct_fact(self, request: pb.CorrectFactRequest) -> pb.CorrectFactResponse:
        write, wanted = self._requests.write(request), self._requests.correction(request)
        written = self._ledger.write(write, "correct", partial(correction.correct, correction=wanted))
        return pb.CorrectFactResponse(revision=written.revision, effect=replies.effect(written.effect), id=written.id)

    def merge_entities(self, request: pb.MergeEntitiesRequest) -> pb.MergeEntitiesResponse:
        entity, into = self._requests.name(request.entity, "entity"), self._requests.name(request.into, "into")
        written = self._write(request, "merge", lambda revision: merging.merge(revision, entity, into))
        return pb.MergeEntitiesResponse(revision=written.revision, effect=replies.effect(written.effect), id=written.id)

    def split_entity(self, request: pb.SplitEntityRequest) -> pb.SplitEntityResponse:
        entity = self._requests.name(request.entity, "entity")
        key = request.key and self._requests.name(request.key, "key")
        sources = self._requests.sources(pb.Sources(ids=request.source_ids)).ids
        written = self._write(request, "split", lambda revision: merging.split(revision, entity, sources, key.strip()))
        effect = replies.effect(written.effect)
        return pb.SplitEntityResponse(
            revision=written.revision, effect=effect, id=written.id, entity_id=written.entity_id
        )

    def settle_conflict(self, request: pb.SettleConflictRequest) -> pb.SettleConflictResponse:
        conflict = self._requests.name(request.conflict_id, "conflict_id")
        keep = self._requests.name(request.keep, "keep")
        written = self._write(request, "settle", lambda revision: correction.settle_conflict(revision, conflict, keep))
        return pb.SettleConflictResponse(
            revision=written.revision, effect=replies.effect(written.effect), id=written.id
        )

    def erase(self, request: pb.EraseRequest) -> pb.EraseResponse:
        # It may name no space, so one stands in while the rest is checked, once and before any search.
        write, changes = self._requests.write(request, request.space or "-"), self._erasures(request)
        writes = [(replace(write, space=self._requests.space(space)), change) for space, change in changes.items()]
        # One held space stops it all, and not just the part after that space.
        for name in changes:
            spaces.require_no_hold(self._database.read(partial(spaces.find_space, name=name)))
        commit = partial(self._ledger.write, if_frozen=True)
        done = [_space_erasure(write, commit(write, "erase", change)) for write, change in writes]
        self._workers.wake()
        return pb.EraseResponse(receipt=pb.ErasureReceipt(spaces=done))

    def _erasures(self, request: pb.EraseRequest) -> dict[str, Change]:
        match request.WhichOneof("target"):
            case "sources":
                wanted = self._requests.sources(request.sources)
                return {request.space: lambda r: erasure.erase(r, erasure.ids_of_sources(r, wanted))}
            case "whole_space" if request.whole_space:
                return {request.space: lambda r: erasure.erase(r, erasure.ids_of_space(r))}
            case "person_key":
                key = self._requests.name(request.person_key, "person_key").strip()
                return self._of_person(key, request.space)
            case "receipt":
                return self._receipted(request)
        raise invalid("the request names nothing to erase; give sources, a person's key, the whole space or a receipt")

    def _of_person(self, key: str, space: str) -> dict[str, Change]:
        """Within one space a name will do. Across spaces it would take other tenants' namesakes."""
        found = {} if space else self._in_every_space(partial(erasure.full_names_of, key=key))
        known_as = {name for names in found.values() for name in names}
        find = partial(erasure.ids_of_person, key=key, or_name=bool(space), known_as=known_as)

        def erase(revision: Revision) -> Written:
            ids = find(revision.tx, revision.view)
            if space and not ids:
                raise WhilomError(Reason.ENTITY_NOT_FOUND, f"nobody here has the key or name {quoted(key)}; check it")
            return erasure.erase(revision, ids)

        if names := [space] if space else list(self._in_every_space(find)):
            return dict.fromkeys(names, erase)
        message = f"nobody has the key {quoted(key)}; to erase by name, name one space"
        raise WhilomError(Reason.ENTITY_NOT_FOUND, message)

    def _receipted(self, request: pb.EraseRequest) -> dict[str, Change]:
        parts = self._requests.receipt(request.receipt)
        if not request.space:
            present = [name for name in parts if self._database.read(partial(spaces.exists, name=name))]
            if parts and not present:
                message = f"there is no space {quoted(min(parts))}; if it has another name now, give that with --space"
                raise WhilomError(Reason.SPACE_NOT_FOUND, message)
            return {name: self._again(parts[name]) for name in present}
        if request.space in parts or len(parts) == 1:
            return {request.space: self._again(parts.get(request.space, next(iter(parts.values()))))}

        # One space's ids mean nothing in another, so its commitments must show which part a renamed space is.
        def erase(revision: Revision) -> Written:
            held = {each.commitment for each in sources.all_versions(revision.tx, revision.space)}
            for part in parts.values():
                if not held.isdisjoint(part.commitments):
                    return self._again(part)(revision)
            raise invalid("the receipt is for other spaces, and this one holds nothing that it names")

        return {request.space: erase}

    def _again(self, earlier: pb.SpaceErasure) -> Change:
        tombstones, commitments = set(self._requests.tombstones(earlier.tombstones)), set(earlier.commitments)
        return lambda r: erasure.erase(r, erasure.ids_of_receipt(r, tombstones, commitments), tombstones)

    def _in_every_space(self, find: Callable[..., set[str]]) -> dict[str, set[str]]:
        """By the names of the spaces in which it finds something."""
        found, after = {}, ""
        while batch := self._database.read(partial(spaces.list_spaces, after=after, limit=_SPACES_AT_ONCE)):
            for space in batch:
                if some := self._database.read(partial(find, view=View(space, space.revision))):
                    found[space.name] = some
            after = batch[-1].name
        return found

    def _write(self, request: object, action: str, change: Change) -> Written:
        return self._ledger.write(self._requests.write(request), action, change)


def _space_erasure(write: Request, written: Written) -> pb.SpaceErasure:
    done = written.erasure
    assert done
    return pb.SpaceErasure(
        space=write.space,
        revision=written.revision,
        episodes=done.episodes,
        claims=done.claims,
        tombstones=done.tombstones,
        commitments=done.commitments,
        source_ids=done.source_ids,
        effect=replies.effect(written.effect),
    )
