"""The RPCs for core memory."""

from typing import Any

from whilom.agent.blocks import Edit, Editor, Shown, blocks_in
from whilom.domain.errors import invalid
from whilom.domain.memos import Block
from whilom.domain.moments import parse_moment
from whilom.domain.spaces import Space, View
from whilom.domain.writes import Written
from whilom.graph import memos
from whilom.graph.database import Database, Transaction
from whilom.graph.snapshots import read_space
from whilom.ledger.intake import Queueing
from whilom.ledger.memos import masked
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger
from whilom.recall.views import Bounds
from whilom.server import agent_replies
from whilom.server.paging import MemoCursor, Page
from whilom.server.requests import Requests
from whilom.server.settings import Settings
from whilom.v1 import blocks_pb2 as pb
from whilom.worker import WorkerPool


class BlockHandlers:
    def __init__(
        self, database: Database, ledger: Ledger, workers: WorkerPool, requests: Requests, settings: Settings
    ) -> None:
        self._database, self._ledger, self._workers = database, ledger, workers
        self._requests, self._settings = requests, settings

    def list_blocks(self, request: pb.ListBlocksRequest) -> pb.ListBlocksResponse:
        size, page = self._requests.results(request.page_size, default=100), Page(request, MemoCursor, MemoCursor())
        name = self._requests.plain_name(request.name, "name") if request.name or request.history else ""
        thread, (first, latest) = request.thread.strip(), page.after

        def work(tx: Transaction, space: Space) -> pb.ListBlocksResponse:
            view = page.open(tx, space, Bounds())
            if request.history:
                key = Block(name=name, thread=thread).key
                found = list(map(Shown.of, memos.versions(tx, space, Block, key, latest or view.revision, size + 1)))
            else:
                current = blocks_in(tx, view, thread, view.until)
                found = [each for each in current if name in ("", each.block.name) and each.block.key >= first]
            shown, token = page.cut(
                found, size, agent_replies.block, lambda each: MemoCursor(each.block.key, each.version)
            )
            return pb.ListBlocksResponse(revision=view.revision, blocks=shown, next_page_token=token)

        return read_space(self._database, self._requests.space(request.space), work)

    def edit_block(self, request: pb.EditBlockRequest) -> pb.EditBlockResponse:
        write, name = self._requests.write(request), self._requests.plain_name(request.name, "name")
        queueing, editors = Queueing(self._settings.window_size, self._settings.max_queued_jobs), list[Editor]()

        def change(revision: Revision) -> Written:
            editors.append(Editor(revision, self._edit(request, name, revision), self._settings, queueing))
            return editors[-1].run()

        def as_at_first(tx: Transaction, space: Space) -> Shown | None:
            found = blocks_in(tx, View(space, written.revision), request.thread.strip(), space.created)
            return next((e for e in found if (e.block.name, e.block.thread) == (name, request.thread.strip())), None)

        written = self._ledger.write(write, "edit block", change, creates=True)
        self._workers.wake()
        shown = editors[-1].result if editors else read_space(self._database, write.space, as_at_first)
        block = agent_replies.block(shown) if shown else None
        return pb.EditBlockResponse(revision=written.revision, block=block, episode_id=written.id)

    def _edit(self, request: pb.EditBlockRequest, name: str, revision: Revision) -> Edit:
        action = request.WhichOneof("edit") or ""
        if action == "delete" and not request.delete:
            raise invalid("`delete` is false; make it true, or leave it out")
        if action == "replace":
            text, new_text = request.replace.old_text, request.replace.new_text
        else:
            text, new_text = "" if action in ("", "delete") else getattr(request, action), ""
        expected = request.expected_version if request.HasField("expected_version") else None
        fields = self._fields(request, revision)
        return Edit(name, request.thread.strip(), action, text, new_text, fields, expected, request.overwrite)

    def _fields(self, request: pb.EditBlockRequest, revision: Revision) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if request.HasField("description"):
            fields["description"] = masked(revision, request.description.strip())
        if request.HasField("limit"):
            if request.limit < 1:
                raise invalid("a block's limit is a number of characters; make it 1 or more")
            self._settings.require("max_metadata_bytes", request.limit, "the block's limit")
            fields["limit"] = request.limit
        if request.HasField("expires"):
            given = request.expires.strip()
            fields["expires"] = parse_moment(given, default_zone=revision.space.zone).start if given else None
            if given and fields["expires"] <= revision.now:
                raise invalid("the expiry is past; give a time to come, or delete the block")
        return fields
