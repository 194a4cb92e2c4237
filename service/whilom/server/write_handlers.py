"""The RPCs that change a space."""

from collections.abc import Iterator

from whilom.domain.errors import invalid
from whilom.domain.writes import Outcome
from whilom.ledger.writer import Ledger, Request
from whilom.server import replies
from whilom.server.requests import Requests
from whilom.v1 import writes_pb2 as pb
from whilom.worker import WorkerPool


class WriteHandlers:
    def __init__(self, ledger: Ledger, workers: WorkerPool, read: Requests) -> None:
        self._ledger, self._workers, self._read = ledger, workers, read

    def add_episodes(self, request: pb.AddEpisodesRequest) -> pb.AddEpisodesResponse:
        write = self._read.write(request.space, request.request_id, request)
        written = self._ledger.add_episodes(write, self._read.episodes(request.episodes, request.allow_partial))
        self._workers.wake()
        return pb.AddEpisodesResponse(
            revision=written.revision,
            receipts=map(replies.receipt, written.receipts),
            rejections=map(replies.rejection, written.rejections),
        )

    def stream_episodes(self, requests: Iterator[pb.StreamEpisodesRequest]) -> pb.StreamEpisodesResponse:
        totals, space, offset = pb.StreamEpisodesResponse(), "", 0
        for request in requests:
            if space and request.space not in ("", space):
                raise invalid("a stream writes to one space; open another stream for the other")
            space = space or self._read.space(request.space)
            written = self._ledger.add_episodes(
                Request(space), self._read.episodes(request.episodes, allow_partial=True)
            )
            self._workers.wake()
            unchanged = sum(receipt.outcome is Outcome.UNCHANGED for receipt in written.receipts)
            totals.revision = written.revision
            totals.unchanged += unchanged
            totals.stored += len(written.receipts) - unchanged
            totals.rejections.extend(replies.rejection(each, offset) for each in written.rejections)
            offset += len(request.episodes)
        return totals

    def assert_claims(self, request: pb.AssertClaimsRequest) -> pb.AssertClaimsResponse:
        write = self._read.write(request.space, request.request_id, request)
        claims = self._read.claims(request.claims, request.allow_partial)
        written = self._ledger.assert_claims(write, claims, request.default_said_at)
        return pb.AssertClaimsResponse(
            revision=written.revision,
            receipts=map(replies.receipt, written.receipts),
            rejections=map(replies.rejection, written.rejections),
            default_said_at=written.default_said_at,
        )

    def set_ontology(self, request: pb.SetOntologyRequest) -> pb.SetOntologyResponse:
        write = self._read.write(request.space, request.request_id, request)
        written = self._ledger.set_ontology(write, self._read.ontology(request.ontology))
        return pb.SetOntologyResponse(revision=written.revision)
