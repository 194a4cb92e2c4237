"""The RPCs that deal with a space's log as a whole."""

import threading
from collections.abc import Callable, Iterator
from itertools import chain, starmap

from whilom.audit.transfer import export_space, import_space
from whilom.audit.verify import verify
from whilom.audit.watch import log, watch
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.spaces import Space
from whilom.graph.database import Database, Transaction
from whilom.graph.snapshots import read_space
from whilom.ledger.writer import Ledger
from whilom.recall.views import Bounds
from whilom.server import audit_replies
from whilom.server.calls import log_deed
from whilom.server.imports import sound_export
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.v1 import audit_pb2 as pb

_PIECE_BYTES = 1024 * 1024


class LogHandlers:
    def __init__(
        self, database: Database, ledger: Ledger, requests: Requests, window_size: int, stopping: threading.Event
    ) -> None:
        self._database, self._ledger, self._requests = database, ledger, requests
        self._window_size, self._stopping = window_size, stopping

    def list_revisions(self, request: pb.ListRevisionsRequest) -> pb.ListRevisionsResponse:
        name, size = self._requests.space(request.space), self._requests.results(request.page_size, default=100)
        page = Page(request, int, request.after)

        def work(tx: Transaction, space: Space) -> pb.ListRevisionsResponse:
            view = page.open(tx, space, Bounds(known_at=request.known_at))
            last = min(page.after + size, view.revision)
            return pb.ListRevisionsResponse(
                revision=view.revision,
                revisions=starmap(audit_replies.revision, log(tx, view.space, page.after, last)),
                next_page_token=page.next_token(last if last < view.revision else None),
            )

        return read_space(self._database, name, work)

    def watch_revisions(
        self, request: pb.WatchRevisionsRequest, is_active: Callable[[], bool]
    ) -> Iterator[pb.WatchRevisionsResponse]:
        space = self._requests.space(request.space)
        for each in watch(self._database, space, request.after, lambda: is_active() and not self._stopping.is_set()):
            yield pb.WatchRevisionsResponse(revision=audit_replies.revision(*each))
        raise WhilomError(Reason.SERVICE_UNAVAILABLE, "the service is stopping; watch again from the last revision")

    def verify_space(self, request: pb.VerifySpaceRequest) -> pb.VerifySpaceResponse:
        verdict = verify(self._database, self._requests.space(request.space), request.head)
        return pb.VerifySpaceResponse(
            revision=verdict.revision, intact=not verdict.difference, difference=verdict.difference, head=verdict.head
        )

    def export_space(self, request: pb.ExportSpaceRequest, _: Callable[[], bool]) -> Iterator[pb.ExportSpaceResponse]:
        pending = bytearray()
        for line in export_space(self._database, self._requests.space(request.space)):
            pending += line
            while len(pending) >= _PIECE_BYTES:
                yield pb.ExportSpaceResponse(data=bytes(pending[:_PIECE_BYTES]))
                del pending[:_PIECE_BYTES]
        yield pb.ExportSpaceResponse(data=bytes(pending))

    def import_space(self, requests: Iterator[pb.ImportSpaceRequest], _: Callable[[], bool]) -> pb.ImportSpaceResponse:
        first = next(requests, pb.ImportSpaceRequest())
        pieces = sound_export(self._requests.upload(each.data for each in chain([first], requests)))
        last = import_space(self._database, self._ledger, self._requests.space(first.space), pieces, self._window_size)
        log_deed("A space was imported", head=last.hash)
        return pb.ImportSpaceResponse(revision=last.revision, head=last.hash)
