"""Episodes, claims and ontologies, to and from their messages."""

import json
from collections.abc import Mapping
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.struct_pb2 import Struct
from pydantic import JsonValue

from whilom.domain.claims import Kind
from whilom.domain.errors import invalid, quoted
from whilom.domain.filters import SourceKind
from whilom.domain.forms import without_repeats
from whilom.domain.identifiers import normal_label
from whilom.domain.inputs import ClaimInput, EpisodeInput
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import Predicate
from whilom.v1 import knowledge_pb2 as pb
from whilom.v1 import reads_pb2

SOURCE_KINDS: dict[int, SourceKind] = {
    reads_pb2.SourceKind.Value(f"SOURCE_KIND_{kind.name}"): kind for kind in SourceKind
}
KINDS = {None: pb.KIND_UNSPECIFIED, Kind.STATE: pb.KIND_STATE, Kind.EVENT: pb.KIND_EVENT}
_KINDS_BY_NUMBER: dict[int, Kind | None] = {number: kind for kind, number in KINDS.items()}
_ADDRESSED = ("to", "cc", "bcc")
_EPISODE_TEXTS = ("id", "text", "thread", "role", "title", "time", "zone", "quoted", "time_source", "origin")
_CLAIM_TEXTS = ("id", "predicate", "text", "valid_from", "valid_to", "ends", "said_at", "episode")
_MENTION_TEXTS = ("name", "type", "key", "claim")
_PREDICATE_LISTS = (
    "source_ranks",
    "one_per",
    "identified_by",
    "aliases",
    "inverses",
    "wordings",
    "start_wordings",
    "end_wordings",
)
_LARGEST_EXACT_INTEGER = 2**53
# Each level of JSON is three of protobuf, whose parsers stop at 100 and would fail the whole request.
_DEEPEST_METADATA = 32


def episode_message(episode: EpisodeInput) -> pb.Episode:
    message = pb.Episode(tags=episode.tags, metadata=to_struct(episode.metadata), **_fields(episode, _EPISODE_TEXTS))
    if speaker := episode.speaker:
        message.speaker, message.speaker_type, message.speaker_key = speaker.name, speaker.type, speaker.key
    message.sections.extend(pb.Section(offset=each.offset, label=each.label) for each in episode.sections)
    if envelope := episode.envelope:
        people = {n: [pb.Mention(**_fields(each, _MENTION_TEXTS)) for each in getattr(envelope, n)] for n in _ADDRESSED}
        message.envelope.CopyFrom(pb.Envelope(references=envelope.references, **people))
    if carrier := episode.carrier:
        message.carrier.CopyFrom(pb.Carrier(**carrier.model_dump()))
    return message


def episode_input(message: pb.Episode) -> EpisodeInput:
    fields = _fields(message, (*_EPISODE_TEXTS, "speaker", "speaker_type", "speaker_key"))
    fields["sections"] = [_fields(each, ("offset", "label")) for each in message.sections]
    fields |= {
        name: MessageToDict(getattr(message, name)) for name in ("envelope", "carrier") if message.HasField(name)
    }
    return EpisodeInput.of({**fields, "tags": list(message.tags), "metadata": from_struct(message.metadata)})


def claim_message(claim: ClaimInput) -> pb.Claim:
    return pb.Claim(
        mentions=[
            pb.Mention(role=role, **_fields(each, _MENTION_TEXTS))
            for role, members in claim.roles.items()
            for each in members
        ],
        values=[pb.Value(name=name, text=text) for name, text in claim.values.items()],
        kind=KINDS[claim.kind],
        ongoing=claim.ongoing,
        tags=claim.tags,
        metadata=to_struct(claim.metadata),
        **_fields(claim, _CLAIM_TEXTS),
    )


def claim_input(message: pb.Claim) -> ClaimInput:
    roles: dict[str, list[dict[str, Any]]] = {}
    for mention in message.mentions:
        roles.setdefault(normal_label(mention.role), []).append(_fields(mention, _MENTION_TEXTS))
    values = {normal_label(value.name): value.text for value in message.values}
    if len(values) < len(message.values):
        raise invalid("two values have one name; give each its own")
    fields = _fields(message, (*_CLAIM_TEXTS, "ongoing"))
    fields |= {"roles": roles, "values": values, "kind": _kind(message.kind), "tags": list(message.tags)}
    return ClaimInput.of({**fields, "metadata": from_struct(message.metadata)})


def ontology_message(ontology: Ontology) -> pb.Ontology:
    return pb.Ontology(
        predicates={name: _predicate_message(each) for name, each in ontology.predicates.items()},
        types={name: pb.EntityType(**each.model_dump()) for name, each in ontology.types.items()},
        strict=ontology.strict,
    )


def ontology_input(message: pb.Ontology) -> Ontology:
    # A protobuf map has no order, and the prompt that lists the predicates must not vary.
    predicates = {name: _predicate_fields(each) for name, each in sorted(message.predicates.items())}
    types = {name: _fields(each, ("description", "is_a")) for name, each in sorted(message.types.items())}
    return Ontology.of({"predicates": predicates, "types": types, "strict": message.strict})


def record_message(record: Mapping[str, Any]) -> Struct:
    """Every number goes as text, since a double would round a long id."""
    try:
        fields = json.loads(json.dumps(dict(record), default=str, allow_nan=False), parse_int=str, parse_float=str)
        return to_struct(fields) or Struct()
    except (ValueError, TypeError, RecursionError):
        raise invalid(
            "a record must be an object of JSON values, with no NaN; write null for what is missing"
        ) from None


def to_struct(metadata: Mapping[str, JsonValue]) -> Struct | None:
    if not metadata:
        return None
    _require_representable(dict(metadata), "metadata", depth=1)
    struct = Struct()
    struct.update(metadata)
    return struct


def _require_representable(value: JsonValue, name: str, depth: int) -> None:
    if isinstance(value, int) and abs(value) > _LARGEST_EXACT_INTEGER:
        raise invalid(f"metadata {quoted(name)} is too large to keep exactly as a number; write it as a string")
    if isinstance(value, dict | list):
        if depth > _DEEPEST_METADATA:
            raise invalid(f"metadata is nested more than {_DEEPEST_METADATA} deep; flatten it")
        for key, member in value.items() if isinstance(value, dict) else ((name, each) for each in value):
            _require_representable(member, key, depth + 1)


def from_struct(struct: Struct) -> dict[str, Any]:
    try:
        return MessageToDict(struct)
    except ValueError:
        raise invalid("metadata holds a number that is not finite; write it as a string") from None


def _predicate_message(predicate: Predicate) -> pb.Predicate:
    roles = [pb.Role(name=name, **role.model_dump()) for name, role in predicate.roles.items()]
    return pb.Predicate(
        kind=KINDS[predicate.kind], roles=roles, **_fields(predicate, ("description", "symmetric", *_PREDICATE_LISTS))
    )


def _predicate_fields(message: pb.Predicate) -> dict[str, Any]:
    roles = without_repeats(
        (role.name, {"type": role.type, "aliases": [*role.aliases], "choices": [*role.choices]})
        for role in message.roles
    )
    lists = {name: list(getattr(message, name)) for name in _PREDICATE_LISTS}
    return {"kind": _kind(message.kind), "roles": roles, **_fields(message, ("description", "symmetric")), **lists}


def _kind(number: int) -> Kind | None:
    if number not in _KINDS_BY_NUMBER:
        raise invalid(f"{number} is not a kind; use KIND_STATE or KIND_EVENT")
    return _KINDS_BY_NUMBER[number]


def _fields(source: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
