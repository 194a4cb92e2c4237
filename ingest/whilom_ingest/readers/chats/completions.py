"""Chat-completion messages, as the APIs of language models take and log them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from whilom.domain.errors import WhilomError
from whilom.domain.identifiers import normal_label
from whilom.domain.inputs import EpisodeInput
from whilom.domain.moments import parse_moment
from whilom.domain.naming import EpisodeNamer
from whilom_ingest.readers.chats.values import Fields, as_object, as_text, first_text, tally, unix_time
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.items import Failure, Found, Item
from whilom_ingest.readers.json_lines import with_iso_times
from whilom_ingest.readers.names import short_id

_ROLES = {role: role for role in ("user", "assistant", "system", "tool")} | {
    "human": "user",
    "ai": "assistant",
    "model": "assistant",
    "developer": "system",
    "function": "tool",
}
_CONTENT = {"content", "text", "parts", "tool_calls", "function_call", "refusal", "audio"}
_UNDERSTOOD = {*EpisodeInput.model_fields, *EpisodeInput.synonyms, *_CONTENT, "speaker_type", "speaker_key"}
_TIMES = ("timestamp", "created_at", "create_time", "created")
# Pictures and sound, which are too large for metadata, leave only their mark in the text.
_KEPT_PARTS = ("tool_use", "thinking", "refusal")


def is_message(fields: Fields) -> bool:
    tidy = _tidy(fields)
    return as_text(tidy.get("role")).strip().lower() in _ROLES and not _CONTENT.isdisjoint(tidy)


def conversation(name: str, place: str, fields: Fields, options: Options) -> Iterator[Item]:
    """One {"messages": [...]} object, whose thread is `name`."""
    if isinstance(messages := fields.get("messages"), list):
        yield from read_messages(name, place, messages, fields, options)
    else:
        yield Failure(place, "this conversation has no list of `messages`; give it one")


def read_messages(name: str, place: str, messages: Iterable[Any], about: Fields, options: Options) -> Iterator[Item]:
    """`about` is the object round the messages. What else it holds is kept in the metadata of the first."""
    shared = {"thread": short_id(first_text(about, "thread") or name), "title": short_id(first_text(about, "title"))}
    others = {key: value for key, value in about.items() if key not in ("messages", *shared) and value}
    namer, left_out = EpisodeNamer(), Counter[str]()
    for number, message in enumerate(messages, start=1):
        if isinstance(message, Mapping) and _is_empty(_tidy(message)):
            left_out["empty messages"] += 1
            continue
        fields = _episode_fields(message, shared, options.zone) if isinstance(message, Mapping) else message
        item = named_episode(f"{place}:{number}", fields, namer, options)
        if isinstance(item, Found):
            # After naming, so that a later export with another `updated_at` gives the same ids.
            metadata = {"conversation": others, **item.episode.metadata} if others else item.episode.metadata
            tags = tuple(dict.fromkeys(("chat", *item.episode.tags)))
            item, others = Found(item.place, item.episode.model_copy(update={"metadata": metadata, "tags": tags})), {}
        yield item
    yield from tally(place, left_out)


def named_episode(place: str, fields: Any, namer: EpisodeNamer, options: Options) -> Found | Failure:
    """One that a file writes out field by field."""
    try:
        episode = with_iso_times(EpisodeInput.of(fields), options.date_order)
    except WhilomError as error:
        return Failure(place, str(error))
    return Found(place, episode.model_copy(update={"id": namer.name(episode), "zone": episode.zone or options.zone}))


def _label(name: str) -> str:
    return name if name in _UNDERSTOOD else normal_label(name).replace("-", "_")


def _tidy(message: Fields) -> dict[str, Any]:
    return {_label(name): value for name, value in message.items()}


def _is_empty(message: Fields) -> bool:
    given = [message[name] for name in _CONTENT if name in message]
    return bool(given) and all(each in (None, []) or (isinstance(each, str) and not each.strip()) for each in given)


def _episode_fields(message: Fields, shared: Fields, zone: str) -> Fields:
    given = {name: value for name, value in message.items() if value not in (None, "")}
    tidy = _tidy(given)
    fields = {name: value for name, value in tidy.items() if name in _UNDERSTOOD}
    extras = {name: value for name, value in given.items() if _label(name) not in _UNDERSTOOD}
    role = as_text(fields.get("role")).strip().lower()
    fields["role"] = _ROLES.get(role, role)
    if "parts" in fields and "content" not in fields and "text" not in fields:
        fields["content"] = fields["parts"]
    fields.pop("parts", None)
    if isinstance(content := fields.get("content"), list | Mapping):
        parts = [_as_part(each) for each in (content if isinstance(content, list) else [content])]
        fields["content"] = [_with_result(part) for part in parts]
        if kept := [part for part in parts if part.get("type") in _KEPT_PARTS]:
            extras["parts"] = kept
        if parts and all(part.get("type") == "tool_result" for part in parts):
            fields["role"] = "tool"
    if isinstance(own := fields.get("metadata", {}), Mapping):
        fields["metadata"] = {**extras, **own}
    if as_text(fields.get("id")).isdigit() and "thread" not in fields:  # Every conversation has a message 1.
        fields["id"] = f"{shared['thread']}/{fields['id']}"
    time = fields.get("time") or _time_of(first_text(tidy, *_TIMES))
    return {**shared, "time": time, "zone": zone, **fields}


def _as_part(given: Any) -> Fields:
    return as_object(given) or {"text": as_text(given), "type": "empty"}


def _with_result(part: Fields) -> Fields:
    """A tool's result, and in some logs any part, has its words one level down."""
    inner = part.get("content") or as_object(part.get("text")).get("value")
    texts = (first_text(_as_part(each), "text") for each in (inner if isinstance(inner, list) else [inner]))
    return {"type": next(iter(part)), **part, "text": "\n".join(filter(None, texts)) or as_text(part.get("text"))}


def _time_of(given: str) -> str:
    try:
        parse_moment(given)
    except WhilomError:
        # A small number is a place in a recording, or in a sequence.
        return time if (time := unix_time(given)) >= "2001" else ""
    return "" if given.isdigit() else given
