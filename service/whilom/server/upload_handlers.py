"""The RPCs that take a stream of episodes, or a file."""

import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from pydantic import JsonValue

from whilom.domain.errors import Reason, WhilomError, invalid
from whilom.domain.inputs import EpisodeInput
from whilom.domain.limits import Limits
from whilom.loading import Loader, reader_for
from whilom.server.change_handlers import ChangeHandlers
from whilom.server.record_handlers import RecordHandlers
from whilom.server.requests import Requests
from whilom.server.write_handlers import WriteHandlers
from whilom.v1 import changes_pb2, files_pb2, writes_pb2
from whilom.v1.errors_pb2 import Rejection
from whilom.v1.knowledge_pb2 import Episode
from whilom.wire.batches import in_batches
from whilom.wire.inputs import episode_message, record_message

R = TypeVar("R")

_PAUSE_SECONDS = 0.5


class UploadHandlers:
    def __init__(
        self,
        writes: WriteHandlers,
        records: RecordHandlers,
        changes: ChangeHandlers,
        requests: Requests,
        limits: Limits,
    ) -> None:
        self.writes, self.records, self.changes, self.limits = writes, records, changes, limits
        self._requests = requests

    def stream_episodes(
        self, requests: Iterator[writes_pb2.StreamEpisodesRequest], is_active: Callable[[], bool]
    ) -> writes_pb2.StreamEpisodesResponse:
        totals, space, offset = writes_pb2.StreamEpisodesResponse(), "", 0
        for request in requests:
            if space and request.space not in ("", space):
                raise invalid("a stream writes to one space; open another stream for the other")
            request.space = space or request.space
            space = self._requests.space(request.space)
            response = _Destination(self, space, request.change, is_active).backfill(request.episodes)
            stored = sum(
                each.outcome in (writes_pb2.OUTCOME_STORED, writes_pb2.OUTCOME_REPLACED) for each in response.receipts
            )
            totals.revision = response.revision
            totals.stored += stored
            totals.unchanged += len(response.receipts) - stored
            totals.rejections.extend(
                Rejection(index=each.index + offset, reason=each.reason, message=each.message)
                for each in response.rejections
            )
            self.limits.require("max_claims", len(totals.rejections), "the number of episodes that were refused")
            offset += len(request.episodes)
        return totals

    def upload_file(
        self, requests: Iterator[files_pb2.UploadFileRequest], is_active: Callable[[], bool]
    ) -> files_pb2.UploadFileResponse:
        first = next(requests, files_pb2.UploadFileRequest())
        space, name = self._requests.write(first).space, self._requests.name(first.name, "name")
        reader = reader_for(first.options, self._definitions(space), self.limits)
        loader = Loader(_Destination(self, space, first.change, is_active))
        with tempfile.TemporaryFile() as file:
            # On disk, since most formats must be read out of order.
            file.writelines(self._requests.upload(each.data for each in chain([first], requests)))
            file.seek(0)
            for item in reader.read(name, file):
                _require_caller(is_active)
                loader.take(item)
        loader.flush()
        return loader.totals

    def _definitions(self, space: str) -> Mapping[str, str]:
        try:
            return self.records.get_mappings(files_pb2.GetMappingsRequest(space=space)).definitions
        except WhilomError as error:
            if error.reason is not Reason.SPACE_NOT_FOUND:
                raise
            return {}


class _Destination:
    def __init__(
        self, handlers: UploadHandlers, space: str, change: writes_pb2.Change, is_active: Callable[[], bool]
    ) -> None:
        self._handlers, self._space, self._change, self._is_active = handlers, space, change, is_active

    def add_episodes(self, episodes: Sequence[EpisodeInput]) -> writes_pb2.AddEpisodesResponse:
        total = writes_pb2.AddEpisodesResponse()
        for batch in in_batches(episodes, episode_message, self._handlers.limits.max_episodes, "episodes", True):
            batch.add_to(total, self.backfill(batch.messages))
        return total

    def backfill(self, episodes: Sequence[Episode]) -> writes_pb2.AddEpisodesResponse:
        request = writes_pb2.AddEpisodesRequest(
            space=self._space, episodes=episodes, allow_partial=True, backfill=True, change=self._change
        )
        while True:
            try:
                return self._noted(self._handlers.writes.add_episodes(request))
            except WhilomError as error:
                if error.reason is not Reason.QUEUE_FULL:
                    raise
            _require_caller(self._is_active)
            time.sleep(_PAUSE_SECONDS)

    def add_records(self, mapping: str, records: Sequence[Mapping[str, JsonValue]]) -> files_pb2.AddRecordsResponse:
        total = files_pb2.AddRecordsResponse()
        for batch in in_batches(records, record_message, self._handlers.limits.max_episodes, "records", True):
            request = files_pb2.AddRecordsRequest(
                space=self._space, mapping=mapping, records=batch.messages, allow_partial=True, change=self._change
            )
            batch.add_to(total, self._noted(self._handlers.records.add_records(request)))
        return total

    def retract_others(self, thread: str, ids: Sequence[str]) -> changes_pb2.RetractResponse:
        sources = changes_pb2.Sources(threads=[thread], except_ids=ids)
        request = changes_pb2.RetractRequest(space=self._space, sources=sources, change=self._change)
        return self._noted(self._handlers.changes.retract(request))

    def _noted(self, response: R) -> R:
        """The expected revision is for the first batch. After it, the space's own workers write too."""
        self._change.ClearField("expected_revision")
        return response


def _require_caller(is_active: Callable[[], bool]) -> None:
    if not is_active():
        raise WhilomError(Reason.DEADLINE_EXCEEDED, "the call ended before all was stored; make it again")
