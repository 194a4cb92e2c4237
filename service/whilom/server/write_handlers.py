"""The RPCs that add to a space."""

from functools import partial

from whilom.domain.writes import Written
from whilom.ledger.assertion import assert_claims
from whilom.ledger.configuration import set_ontology
from whilom.ledger.inheritance import keep_as_own
from whilom.ledger.intake import Queueing, add_episodes
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger
from whilom.server import replies
from whilom.server.requests import Requests
from whilom.server.settings import Settings
from whilom.v1 import writes_pb2 as pb
from whilom.worker import WorkerPool


class WriteHandlers:
    def __init__(self, ledger: Ledger, workers: WorkerPool, requests: Requests, settings: Settings) -> None:
        self._ledger, self._workers, self._requests, self._settings = ledger, workers, requests, settings

    def add_episodes(self, request: pb.AddEpisodesRequest) -> pb.AddEpisodesResponse:
        write, batch = self._requests.write(request), self._requests.episodes(request.episodes, request.allow_partial)
        settings = self._settings
        if request.already_read:
            settings.require("max_episode_bytes", request.ByteSize(), "a request of episodes that are already read")
        queueing = Queueing(settings.window_size, settings.max_queued_jobs, request.backfill, request.already_read)
        change = partial(add_episodes, batch=batch, queueing=queueing)
        written = self._ledger.write(write, "add episodes", change, creates=True)
        self._workers.expect_new_jobs()
        return pb.AddEpisodesResponse(
            revision=written.revision,
            receipts=map(replies.receipt, written.receipts),
            rejections=map(replies.rejection, written.rejections),
            effect=replies.effect(written.effect),
            estimated_tokens=written.estimated_tokens,
        )

    def assert_claims(self, request: pb.AssertClaimsRequest) -> pb.AssertClaimsResponse:
        write, claims = self._requests.write(request), self._requests.claims(request.claims, request.allow_partial)
        change = partial(assert_claims, batch=claims, default_said_at=request.default_said_at, limits=self._settings)
        written = self._ledger.write(write, "assert claims", change, creates=True)
        return pb.AssertClaimsResponse(
            revision=written.revision,
            receipts=map(replies.receipt, written.receipts),
            rejections=map(replies.rejection, written.rejections),
            default_said_at=written.default_said_at,
            effect=replies.effect(written.effect),
        )

    def set_ontology(self, request: pb.SetOntologyRequest) -> pb.SetOntologyResponse:
        write, ontology = self._requests.write(request), self._requests.ontology(request.ontology)

        def change(revision: Revision) -> Written:
            keep_as_own(revision, ["ontology"])
            return set_ontology(revision, ontology)

        written = self._ledger.write(write, "set ontology", change, creates=True)
        return pb.SetOntologyResponse(revision=written.revision, effect=replies.effect(written.effect))
