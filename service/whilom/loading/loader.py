"""Sends items on in batches, and keeps count. What it holds does not grow with the input."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from pydantic import JsonValue

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.inputs import EpisodeInput
from whilom.v1 import files_pb2 as pb
from whilom.v1.changes_pb2 import RetractResponse
from whilom.v1.writes_pb2 import AddEpisodesResponse, Outcome
from whilom_ingest.readers.items import Failure, Found, Item, Notice, Record, Skipped, WholeThread

# A batch holds its space's lock while it is stored, and a live message has to wait for that.
_MOST_ITEMS = 250
_MOST_CHARACTERS = 500_000
_MOST_REMARKS = 100
_KINDS = {Failure: pb.REMARK_KIND_FAILURE, Skipped: pb.REMARK_KIND_SKIPPED, Notice: pb.REMARK_KIND_NOTICE}

Stored = AddEpisodesResponse | pb.AddRecordsResponse


class Destination(Protocol):
    def add_episodes(self, episodes: Sequence[EpisodeInput]) -> AddEpisodesResponse: ...

    def add_records(self, mapping: str, records: Sequence[Mapping[str, JsonValue]]) -> pb.AddRecordsResponse: ...

    def retract_others(self, thread: str, ids: Sequence[str]) -> RetractResponse: ...


class Loader:
    def __init__(
        self,
        destination: Destination,
        on_remark: Callable[[pb.Remark], None] = lambda _: None,
        on_stored: Callable[[Stored], None] = lambda _: None,
    ) -> None:
        """`on_stored` is called when all that has been taken so far is stored."""
        self.totals = pb.UploadFileResponse()
        self._destination, self._on_remark, self._on_stored = destination, on_remark, on_stored
        self._episodes: list[Found] = []
        self._records: list[Record] = []
        self._ids: set[str] = set()
        self._characters = 0
        self._remarks: Counter[int] = Counter()

    def take(self, item: Item) -> None:
        match item:
            case Found():
                self._take_episode(item)
            case Record():
                first = next(iter(self._records), item)
                is_another = (first.file, first.mapping) != (item.file, item.mapping)
                if self._episodes or is_another or len(self._records) >= _MOST_ITEMS:
                    self.flush()
                self._records.append(item)
            case WholeThread():
                self.flush()
                self._retract_others(item)
            case Failure() | Skipped() | Notice():
                self._remark(item)

    def flush(self) -> None:
        episodes, records = self._episodes, self._records
        self._episodes, self._records, self._ids, self._characters = [], [], set(), 0
        if episodes:
            response = self._destination.add_episodes([each.episode for each in episodes])
            self.totals.estimated_tokens += response.estimated_tokens
            self._note_copies(response, episodes)
            self._count(response, episodes)
        if records:
            self._count(self._destination.add_records(records[0].mapping, [each.fields for each in records]), records)

    def _take_episode(self, item: Found) -> None:
        episode = item.episode
        is_full = len(self._episodes) >= _MOST_ITEMS or self._characters >= _MOST_CHARACTERS
        # Two exports may hold two versions of one message. A mail stays with its attachments if it can.
        is_new_version = episode.id in self._ids and episode.origin and not episode.is_mailed
        if self._records or is_new_version or (is_full and not episode.carrier):
            self.flush()
        self._episodes.append(item)
        self._ids.add(episode.id)
        self._characters += len(episode.text) + len(episode.quoted)

    def _retract_others(self, whole: WholeThread) -> None:
        try:
            self.totals.revision = self._destination.retract_others(whole.thread, whole.ids).revision
        except WhilomError as error:
            # In a dry run, or after an erasure, nothing of the thread is stored.
            if error.reason not in (Reason.SOURCE_NOT_FOUND, Reason.SPACE_NOT_FOUND):
                raise

    def _note_copies(self, response: AddEpisodesResponse, sent: Sequence[Found]) -> None:
        refused = {each.index for each in response.rejections}
        taken = (each for index, each in enumerate(sent) if index not in refused)
        for found, receipt in zip(taken, response.receipts, strict=True):
            if found.episode.is_document and receipt.id != found.episode.id:
                self._remark(Notice(found.place, f"it is a copy of {receipt.id}; if that has been renamed, retract it"))

    def _count(self, response: Stored, sent: Sequence[Found | Record]) -> None:
        self.totals.revision = response.revision
        for outcome, count in Counter(each.outcome for each in response.receipts).items():
            self._add(Outcome.Name(outcome).removeprefix("OUTCOME_").lower(), count)
        for rejection in response.rejections:
            self._remark(Failure(sent[rejection.index].place, rejection.message))
        self._on_stored(response)

    def _remark(self, item: Failure | Skipped | Notice) -> None:
        remark = pb.Remark(place=_encodable(item.place), kind=_KINDS[type(item)], message=_encodable(item.message))
        self.totals.failed += isinstance(item, Failure)
        self.totals.skipped += isinstance(item, Skipped)
        self._remarks[remark.kind] += 1
        if self._remarks[remark.kind] <= _MOST_REMARKS:
            self.totals.remarks.append(remark)
        self._on_remark(remark)

    def _add(self, field: str, count: int) -> None:
        setattr(self.totals, field, getattr(self.totals, field) + count)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
