"""The RPCs that have stored episodes read again, or read offline."""

from dataclasses import asdict

from whilom.domain.errors import invalid
from whilom.graph import spaces
from whilom.graph.database import Database
from whilom.ledger.reprocessing import reprocess
from whilom.ledger.writer import Ledger, Request
from whilom.server import replies
from whilom.server.calls import caller
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.server.settings import Settings
from whilom.v1 import extraction_pb2 as pb
from whilom.worker import WorkerPool, batches


class ExtractionHandlers:
    def __init__(
        self, database: Database, ledger: Ledger, workers: WorkerPool, requests: Requests, settings: Settings
    ) -> None:
        self._database, self._ledger, self._workers = database, ledger, workers
        self._requests, self._settings = requests, settings

    def reprocess_episodes(self, request: pb.ReprocessEpisodesRequest) -> pb.ReprocessEpisodesResponse:
        write = Request(self._requests.space(request.space), dry_run=request.dry_run, principal=caller.get())
        queued = reprocess(self._ledger, write, self._requests.sources(request.sources), self._settings.window_size)
        self._workers.wake()
        return pb.ReprocessEpisodesResponse(**asdict(queued))

    def list_prompts(self, request: pb.ListPromptsRequest) -> pb.ListPromptsResponse:
        name, page = self._requests.space(request.space), Page(request, str, "")
        size, options = self._requests.results(request.page_size, default=100), self._settings.llm_options
        if not (request.model or self._settings.llm_model):
            raise invalid("the service has no LLM to name in the prompts; give a model")
        model = self._requests.name(request.model or self._settings.llm_model, "model")
        lines, after = self._database.read(
            lambda tx: batches.prompts(tx, spaces.find_space(tx, name), model, options, page.after, size)
        )
        return pb.ListPromptsResponse(lines=lines, next_page_token=page.next_token(after))

    def answer_prompts(self, request: pb.AnswerPromptsRequest) -> pb.AnswerPromptsResponse:
        name = self._requests.space(request.space)
        space = self._database.read(lambda tx: spaces.find_space(tx, name))
        outcome = batches.answer(self._database, self._ledger, space, request.lines, caller.get())
        return pb.AnswerPromptsResponse(
            revision=self._database.read(lambda tx: spaces.find_space(tx, name)).revision,
            answered=outcome.answered,
            unneeded=outcome.unneeded,
            rejections=map(replies.rejection, outcome.rejections),
        )
