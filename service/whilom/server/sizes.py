"""Holds each field of a request to a limit. A text that is not listed here is a name, and a list is as long as tags."""

from functools import cache
from typing import Any, NamedTuple

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from whilom.domain.limits import Limits

_BYTES = {
    **dict.fromkeys(("Episode.text", "Episode.quoted", "lines"), "max_episode_bytes"),
    **dict.fromkeys(("Claim.text", "Value.text"), "max_claim_bytes"),
    **dict.fromkeys(("question", "reason", "query"), "max_question_bytes"),
    **dict.fromkeys(("Episode.metadata", "Claim.metadata", "definition", "page_token"), "max_metadata_bytes"),
    **dict.fromkeys(("Rule.text", "when", "action", "situation", "lesson"), "max_question_bytes"),
    **dict.fromkeys(("EditBlockRequest.text", "append", "page_out", "old_text", "new_text"), "max_claim_bytes"),
    "ontology": "max_ontology_bytes",
    **dict.fromkeys(("data", "receipt"), "max_request_bytes"),
}
"""A message among these is measured whole."""
_LENGTHS = {
    **dict.fromkeys(("episodes", "records", "lines"), "max_episodes"),
    **dict.fromkeys(("claims", "ids", "Sources.threads", "source_ids", "episode_ids"), "max_claims"),
    **dict.fromkeys(("mentions", "values", "to", "cc", "bcc", "references", "recipients"), "max_participants"),
    "sections": "max_sections",
    "also": "max_spaces",
    # An upload lists all the parts of a thread here.
    "except_ids": "max_request_bytes",
}
_BATCHES = ("episodes", "claims", "records")
"""One of these may be refused while the rest are stored, so each is checked in its turn."""


class _Rule(NamedTuple):
    size: str
    length: str
    is_whole: bool


def require_sizes(message: Any, limits: Limits, within: str = "") -> None:
    for field, held in message.ListFields():
        rule, place = _rule(field), f"{within}{field.name}"
        is_single = isinstance(held, str | bytes | int | float | Message)
        if not is_single:
            limits.require(rule.length, len(held), f"the length of `{place}`")
        if field.name in _BATCHES:
            continue
        for each in (held,) if is_single else (*held, *held.values()) if hasattr(held, "values") else held:
            if isinstance(each, str | bytes):
                limits.require(rule.size, len(each.encode() if isinstance(each, str) else each), f"`{place}`")
            elif isinstance(each, Message) and rule.is_whole:
                limits.require(rule.size, each.ByteSize(), f"`{place}`")
            elif isinstance(each, Message):
                require_sizes(each, limits, f"{place}.")


@cache
def _rule(field: FieldDescriptor) -> _Rule:
    names = ".".join(field.full_name.split(".")[-2:]), field.name
    size = next((_BYTES[name] for name in names if name in _BYTES), "")
    length = next((_LENGTHS[name] for name in names if name in _LENGTHS), "max_tags")
    return _Rule(size or "max_name_bytes", length, is_whole=bool(size))
