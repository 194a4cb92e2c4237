"""Operations on business records and their mappings."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from whilom.client.calls import Steps, batch_request_id
from whilom.client.keywords import Change, as_json, change_message, following
from whilom.domain.limits import Limits
from whilom.v1 import files_pb2 as pb
from whilom.wire.batches import in_batches
from whilom.wire.inputs import record_message


def add_records(
    space: str,
    /,
    mapping: str,
    records: Iterable[Mapping[str, Any]],
    *,
    definition: str | Mapping[str, Any] = "",
    allow_partial: bool = False,
    request_id: str = "",
    **change: Unpack[Change],
) -> Steps[pb.AddRecordsResponse]:
    """Turn rows or events into claims by a mapping, first keeping its `definition` if one is given."""
    total = pb.AddRecordsResponse()
    for number, batch in enumerate(
        in_batches(records, record_message, Limits().max_episodes, "records", allow_partial)
    ):
        response = yield pb.AddRecordsRequest(
            space=space,
            mapping=mapping,
            records=batch.messages,
            definition=_text(definition),
            allow_partial=allow_partial,
            request_id=batch_request_id(request_id, number),
            change=change_message(change),
        )
        batch.add_to(total, response)
        change = following(change, response.revision)
    return total


def set_mapping(
    space: str, /, name: str, definition: str | Mapping[str, Any], **change: Unpack[Change]
) -> Steps[pb.SetMappingResponse]:
    """Keep a mapping with the space: YAML, JSON or a dictionary. An empty string deletes it."""
    request = pb.SetMappingRequest(space=space, name=name, definition=_text(definition), change=change_message(change))
    response: pb.SetMappingResponse = yield request
    return response


def get_mappings(space: str, /) -> Steps[pb.GetMappingsResponse]:
    """The space's mappings, as they were written."""
    response: pb.GetMappingsResponse = yield pb.GetMappingsRequest(space=space)
    return response


def _text(definition: str | Mapping[str, Any]) -> str:
    return definition if isinstance(definition, str) else as_json(definition)
