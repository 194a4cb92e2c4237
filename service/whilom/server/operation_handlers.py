"""The RPCs for spaces, the queue and the service's status."""

import json
from importlib.metadata import version

from whilom.domain.access import EVERY_SPACE, MemoryKind, Right
from whilom.domain.errors import invalid
from whilom.domain.jobs import TROUBLED, JobState
from whilom.domain.writes import Written
from whilom.graph import consolidations, ingestion, spaces
from whilom.graph.database import Database, Transaction
from whilom.ledger.configuration import update_settings
from whilom.ledger.erasure import expired_ids
from whilom.ledger.inheritance import keep_as_own
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger
from whilom.server import replies
from whilom.server.calls import caller, log_deed
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.v1 import operations_pb2 as pb
from whilom.worker import WorkerPool
from whilom.worker.progress import await_settled, progress

_STATES = {int(pb.JobState.Value(f"JOB_STATE_{state.name}")): state for state in JobState}
_MOST_COUNTED = 100_000
_DEFAULT_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 30, 60


class OperationHandlers:
    def __init__(
        self,
        database: Database,
        ledger: Ledger,
        workers: WorkerPool,
        requests: Requests,
        extractor: str,
        embedder: str,
    ) -> None:
        self._database, self._ledger, self._workers, self._requests = database, ledger, workers, requests
        self._identity = pb.GetStatusResponse(version=version("whilom"), extractor=extractor, embedder=embedder)

    def list_spaces(self, request: pb.ListSpacesRequest) -> pb.ListSpacesResponse:
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)
        readable = caller.get().reach(Right.READ)
        found = self._database.read(lambda tx: spaces.list_spaces(tx, page.after, size + 1, readable))
        token = page.next_token(found[size - 1].name if len(found) > size else None)
        return pb.ListSpacesResponse(spaces=map(replies.space, found[:size]), next_page_token=token)

    def update_space(self, request: pb.UpdateSpaceRequest) -> pb.UpdateSpaceResponse:
        changes = {field.name: value for field, value in request.ListFields() if field.name not in ("space", "change")}
        write = self._requests.write(request)
        action = "set " + ", ".join(f"{name}={json.dumps(value)}" for name, value in changes.items())
        response = pb.UpdateSpaceResponse()

        def change(revision: Revision) -> Written:
            written = update_settings(revision, changes)
            keep_as_own(revision, changes)
            response.space.CopyFrom(replies.space(revision.changed_space))
            response.expiring = count_expiring(revision)
            return written

        response.space.revision = self._ledger.write(write, action, change, creates=True, if_frozen=True).revision
        self._workers.wake()
        return response

    def delete_space(self, request: pb.DeleteSpaceRequest) -> pb.DeleteSpaceResponse:
        key = spaces.delete_space(self._database, self._requests.space(request.space))
        log_deed("A space was deleted", space_key=key)
        return pb.DeleteSpaceResponse()

    def get_ingestion(self, request: pb.GetIngestionRequest) -> pb.GetIngestionResponse:
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)
        if not _STATES.keys() >= set(request.states):
            raise invalid("`states` holds a value that is no job state; leave it empty for all")
        states = [_STATES[number] for number in request.states]
        space, totals = progress(self._database, self._requests.space(request.space))
        jobs, after = self._database.read(
            lambda tx: ingestion.page_jobs(tx, space, states, request.episode_ids, page.after, size)
        )
        return pb.GetIngestionResponse(
            revision=space.revision,
            ingestion=replies.ingestion(totals),
            jobs=map(replies.job, jobs),
            next_page_token=page.next_token(after),
        )

    def wait_ingestion(self, request: pb.WaitIngestionRequest) -> pb.WaitIngestionResponse:
        name, seconds = self._requests.space(request.space), request.timeout_seconds or _DEFAULT_WAIT_SECONDS
        if not 0 < seconds <= _LONGEST_WAIT_SECONDS:
            raise invalid(f"`timeout_seconds` must be between 0 and {_LONGEST_WAIT_SECONDS}; call again to wait longer")
        awaited, settled = await_settled(self._database, self._workers.bells, name, request.revision, seconds)
        space, totals = progress(self._database, name)
        return pb.WaitIngestionResponse(
            revision=space.revision,
            ingestion=replies.ingestion(totals),
            settled=settled,
            awaited_revision=awaited,
        )

    def retry_ingestion(self, request: pb.RetryIngestionRequest) -> pb.RetryIngestionResponse:
        name = self._requests.space(request.space)
        states = (*TROUBLED, JobState.NO_FACTS) if request.include_no_facts else TROUBLED

        def work(tx: Transaction) -> int:
            space = spaces.find_space(tx, name)
            spaces.require_not_frozen(space)
            # What had no vector could not be placed.
            if space.settings.consolidate and spaces.lock(tx, space.key):
                consolidations.request(tx, space)
            return ingestion.requeue(tx, space, states, request.episode_ids)

        queued = self._database.write(work)
        self._workers.wake(after_quota=queued > 0)
        return pb.RetryIngestionResponse(queued=queued)

    def get_status(self, request: pb.GetStatusRequest) -> pb.GetStatusResponse:
        principal = caller.get()

        def work(tx: Transaction) -> pb.GetStatusResponse:
            space = spaces.find_space(tx, self._requests.space(request.space)) if request.space else None
            if not space and not principal.may(Right.READ, EVERY_SPACE, MemoryKind.KNOWLEDGE):
                return pb.GetStatusResponse()
            totals = ingestion.summarise(tx, space)
            return pb.GetStatusResponse(degraded=totals.is_degraded, ingestion=replies.ingestion(totals))

        status = self._database.read(work)
        status.MergeFrom(self._identity)
        status.principal = principal.name
        return status


def count_expiring(revision: Revision) -> int:
    return len(expired_ids(revision.tx, revision.changed_space, _MOST_COUNTED))
