"""The RPCs for packs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from whilom.agent.packs import exporting, loading
from whilom.agent.packs.claims import claims_of
from whilom.domain.errors import WhilomError
from whilom.domain.limits import MIB
from whilom.domain.packs import Pack, read_pack, write_pack
from whilom.domain.spaces import View
from whilom.graph.database import Database, Transaction
from whilom.ledger.writer import Ledger
from whilom.providers.embedder import Embedder
from whilom.recall.ranked import Inquiry, recall
from whilom.recall.scopes import Scope, read_scope
from whilom.recall.views import Pin
from whilom.server import replies
from whilom.server.requests import Requests
from whilom.server.settings import Settings
from whilom.v1 import packs_pb2 as pb
from whilom.wire.inputs import claim_message, ontology_message
from whilom.worker import WorkerPool


class PackHandlers:
    def __init__(
        self,
        database: Database,
        ledger: Ledger,
        workers: WorkerPool,
        embedder: Embedder,
        requests: Requests,
        settings: Settings,
    ) -> None:
        self._database, self._ledger, self._workers, self._embedder = database, ledger, workers, embedder
        self._requests, self._settings = requests, settings

    def export_pack(self, request: pb.ExportPackRequest, _: Callable[[], bool]) -> Iterator[pb.ExportPackResponse]:
        bounds, question = self._requests.bounds(request.bounds), request.question.strip()
        limit, depth = self._requests.results(request.limit, default=50), self._requests.depth(request.depth, default=2)

        def work(tx: Transaction, views: Sequence[View], pin: Pin) -> bytes:
            if question:
                recalled = recall(tx, views, pin, Inquiry(question, self._embedder, bounds, limit, 1, depth))
                facts = [each.fact for each in recalled.above(self._settings.recall_floor).facts]
                return write_pack(exporting.knowledge(tx, views[0], facts))
            parts = exporting.knowledge(tx, views[0], exporting.all_facts(tx, views[0], self._settings))
            return write_pack(parts if bounds.tags else parts | exporting.instructions(tx, views[0], pin.now))

        data = read_scope(self._database, Scope({self._requests.space(request.space): bounds.known_at}, bounds), work)
        for first in range(0, len(data), MIB):
            yield pb.ExportPackResponse(data=data[first : first + MIB])

    def load_pack(self, request: pb.LoadPackRequest) -> pb.LoadPackResponse:
        write, pack = self._requests.write(request), self._within_limits(read_pack(request.data))
        packed = claims_of(pack)
        for place, each in enumerate(packed):
            try:
                self._requests.claim(claim_message(each.given))
                self._settings.require("max_tags", len(each.sources), "the number of its sources")
            except WhilomError as error:
                raise error.at(f"facts[{place}]") from None

        change = partial(loading.load, pack=pack, packed=packed, replaces=request.replace, limits=self._settings)
        written = self._ledger.write(write, loading.LOAD, change, creates=True)
        return pb.LoadPackResponse(
            revision=written.revision,
            unchanged=written.unchanged,
            effect=replies.effect(written.effect),
            erased=(int(each.id) for each in written.receipts),
        )

    def undo_pack(self, request: pb.UndoPackRequest) -> pb.UndoPackResponse:
        change = partial(loading.undo, number=request.revision, window_size=self._settings.window_size)
        written = self._ledger.write(self._requests.write(request), loading.UNDO, change)
        self._workers.wake()
        effect = replies.effect(written.effect)
        return pb.UndoPackResponse(revision=written.revision, unchanged=written.unchanged, effect=effect)

    def _within_limits(self, pack: Pack) -> Pack:
        limits = self._settings
        limits.require("max_claims", len(pack.facts) + sum(e.times for e in pack.outcomes), "the number of facts")
        limits.require("max_memos", max(map(len, (pack.blocks, pack.rules, pack.procedures))), "a list of the pack")
        longest = max((len(text.encode()) for e in pack.outcomes for text in (e.action, e.situation)), default=0)
        limits.require("max_question_bytes", longest, "an outcome's text")
        self._requests.ontology(ontology_message(pack.ontology))
        return pack
