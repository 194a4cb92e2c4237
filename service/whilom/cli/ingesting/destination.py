"""A run's writes, through the client."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from pydantic import JsonValue

from whilom.client import Change, Space
from whilom.domain.inputs import EpisodeInput
from whilom.v1.changes_pb2 import RetractResponse
from whilom.v1.files_pb2 import AddRecordsResponse
from whilom.v1.writes_pb2 import AddEpisodesResponse


class RemoteDestination:
    def __init__(self, space: Space, change: Change, new_mappings: Mapping[str, str]) -> None:
        self._space, self._change, self._new_mappings = space, change, new_mappings

    def add_episodes(self, episodes: Sequence[EpisodeInput]) -> AddEpisodesResponse:
        with self._next_change() as change:
            return self._space.add_episodes(episodes, allow_partial=True, backfill=True, **change)

    def add_records(self, mapping: str, records: Sequence[Mapping[str, JsonValue]]) -> AddRecordsResponse:
        definition = self._new_mappings.get(mapping, "")
        with self._next_change() as change:
            return self._space.add_records(mapping, records, definition=definition, allow_partial=True, **change)

    def retract_others(self, thread: str, ids: Sequence[str]) -> RetractResponse:
        with self._next_change() as change:
            return self._space.retract(threads=[thread], except_ids=ids, **change)

    @contextmanager
    def _next_change(self) -> Iterator[Change]:
        """The expected revision is for the first batch that is taken. After it, the space's own workers write too."""
        yield self._change
        self._change = {**self._change, "expected_revision": None}
