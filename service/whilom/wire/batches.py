"""Splits any number of episodes, claims or records into requests that the service accepts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from google.protobuf.message import Message

from whilom.domain.errors import WhilomError
from whilom.v1.errors_pb2 import Rejection
from whilom.v1.files_pb2 import AddRecordsResponse
from whilom.v1.writes_pb2 import AddEpisodesResponse, AssertClaimsResponse, Effect
from whilom.wire.errors import reason_name

T = TypeVar("T")
M = TypeVar("M", bound=Message)
R = TypeVar("R", AddEpisodesResponse, AssertClaimsResponse, AddRecordsResponse)

_MOST_LISTED = 100
_MOST_BYTES = 8 * 1024 * 1024


@dataclass(slots=True)
class Batch(Generic[M]):
    messages: list[M] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    """Where each message was in the caller's whole input."""
    rejections: list[Rejection] = field(default_factory=list)
    size: int = 0

    def add_to(self, total: R, response: R) -> None:
        """Add the service's response to this batch to that of the whole input."""
        placed = [
            Rejection(index=self.places[r.index], reason=r.reason, message=r.message) for r in response.rejections
        ]
        total.revision = response.revision
        total.receipts.extend(response.receipts)
        total.rejections.extend(sorted(self.rejections + placed, key=lambda each: each.index))
        add_effect(total.effect, response.effect)
        if isinstance(total, AddEpisodesResponse) and isinstance(response, AddEpisodesResponse):
            total.estimated_tokens += response.estimated_tokens


def add_effect(total: Effect, part: Effect) -> None:
    total.added_count += part.added_count
    total.removed_count += part.removed_count
    total.added.extend(part.added[: _MOST_LISTED - len(total.added)])
    total.removed.extend(part.removed[: _MOST_LISTED - len(total.removed)])


def in_batches(
    items: Iterable[T], convert: Callable[[T], M], most: int, noun: str, allow_partial: bool
) -> Iterator[Batch[M]]:
    """At least one batch, even for no items."""
    batch: Batch[M] = Batch()
    for place, item in enumerate(items):
        try:
            message = convert(item)
        except WhilomError as error:
            if not allow_partial:
                raise error.at(f"{noun}[{place}]") from None
            batch.rejections.append(Rejection(index=place, reason=reason_name(error.reason), message=str(error)))
            continue
        size = message.ByteSize()
        if batch.messages and (len(batch.messages) == most or batch.size + size > _MOST_BYTES):
            yield batch
            batch = Batch()
        batch.messages.append(message)
        batch.places.append(place)
        batch.size += size
    yield batch
