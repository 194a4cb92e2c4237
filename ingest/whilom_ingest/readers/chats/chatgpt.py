"""One conversation of a ChatGPT export: a tree of messages, of which one branch was kept."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from whilom.domain.errors import quoted
from whilom_ingest.readers.chats.values import (
    Fields,
    as_list,
    as_object,
    as_objects,
    as_text,
    first_text,
    unix_time,
)
from whilom_ingest.readers.items import Failure, Item, Notice, episode_at
from whilom_ingest.readers.names import short_id

CHATGPT_EXTRAS = frozenset(
    {
        "chat.html",
        "export_manifest.json",
        "message_feedback.json",
        "model_comparisons.json",
        "shared_conversations.json",
        "user.json",
        "user_settings.json",
    }
)
"""The files of an export that only repeat its conversations, or hold none."""

_SCAFFOLDING = ("user_editable_context", "model_editable_context", "thoughts", "reasoning_recap")
_SPOKEN = ("text", "multimodal_text", "")
_WORDS = ("text", "result", "summary", "content")
_WIDGET = re.compile("( ?)\ue200([^\ue200\ue201]*)\ue201")
_CITATION = re.compile(" ?【[\\d:]{1,12}†[^【】]*】|[\ue200-\ue206]")


def is_chatgpt(fields: Fields) -> bool:
    return any("message" in as_object(node) for node in as_object(fields.get("mapping")).values())


def read_chatgpt(place: str, conversation: Fields, zone: str, left_out: Counter[str]) -> Iterator[Item]:
    name = first_text(conversation, "conversation_id", "id")
    if not name or not isinstance(conversation.get("mapping"), Mapping):
        yield Failure(place, "this ChatGPT conversation has no id or no `mapping`; export it again")
        return
    nodes = {key: as_object(node) for key, node in conversation["mapping"].items()}
    last = as_text(conversation.get("current_node"))
    if nodes and last not in nodes:
        last = max(reversed(nodes), key=lambda key: unix_time(as_object(nodes[key].get("message")).get("create_time")))
        yield Notice(place, "this conversation does not say which branch was kept; its latest was read")
    branch = _branch(nodes, last)
    left_out["messages on other branches"] += sum(bool(nodes[key].get("message")) for key in nodes.keys() - branch)
    thread, time = short_id(f"chatgpt/{name}"), unix_time(conversation.get("create_time"))
    shared = {"thread": thread, "title": short_id(first_text(conversation, "title")), "tags": ("chat", "chatgpt")}
    for number, key in enumerate(branch, start=1):
        if not (message := as_object(nodes[key].get("message"))):
            continue
        time = unix_time(message.get("create_time")) or time
        if _is_scaffolding(message):
            left_out["hidden and system messages"] += 1
        elif text := _text(message):
            at, id_ = f"{place}:{number}", short_id(f"{thread}/{first_text(message, 'id') or key}")
            if results := _search_results(message):
                yield episode_at(at, id=f"{id_}/results", text=results, role="tool", time=time, zone=zone, **shared)
            yield episode_at(at, id=id_, text=text, time=time, zone=zone, **shared, **_author(message))
        elif _is_empty(content := as_object(message.get("content"))):
            left_out["empty messages"] += 1
        else:
            kind = quoted(first_text(content, "content_type"))
            yield Failure(f"{place}:{number}", f"no text was found in content of type {kind}; copy it into a text file")


def _branch(nodes: Mapping[str, Fields], last: str) -> list[str]:
    upwards: dict[str, None] = {}
    while last in nodes and last not in upwards:
        upwards[last] = None
        last = as_text(nodes[last].get("parent"))
    return list(reversed(upwards))


def _is_scaffolding(message: Fields) -> bool:
    return bool(
        as_object(message.get("metadata")).get("is_visually_hidden_from_conversation")
        or as_object(message.get("author")).get("role") == "system"
        or as_object(message.get("content")).get("content_type") in _SCAFFOLDING
    )


def _is_empty(content: Fields) -> bool:
    return not content or any(name in content for name in ("parts", *_WORDS))


def _author(message: Fields) -> Fields:
    author, recipient = as_object(message.get("author")), first_text(message, "recipient")
    if author.get("role") == "user":
        return {"role": "user"}
    is_spoken = first_text(as_object(message.get("content")), "content_type") in _SPOKEN and recipient in ("all", "")
    if author.get("role") == "assistant" and is_spoken:
        model = first_text(as_object(message.get("metadata")), "model_slug")
        return {"role": "assistant", "metadata": {"model": model} if model else {}}
    tool = first_text(author, "name") or recipient
    return {"role": "tool", "metadata": {} if tool in ("all", "") else {"tool": tool}}


def _text(message: Fields) -> str:
    content = as_object(message.get("content"))
    pieces = [first_text(content, "title"), first_text(content, *_WORDS)]
    pieces += [
        _part_text(part) if isinstance(part, Mapping) else as_text(part) for part in as_list(content.get("parts"))
    ]
    files = as_objects(as_object(message.get("metadata")).get("attachments"))
    pieces += [f"[file: {name}]" for file in files if (name := first_text(file, "name"))]
    text = "\n".join(filter(None, pieces))
    if as_object(message.get("author")).get("role") != "user":
        text = _CITATION.sub("", _WIDGET.sub(_widget_text, text))
    return text.strip()


def _search_results(message: Fields) -> str:
    """Older exports have these as a message of the browser's. Newer ones hang them on the answer."""
    groups = as_objects(as_object(message.get("metadata")).get("search_result_groups"))
    pages = (page for group in groups for page in as_objects(group.get("entries")))
    lines = ([first_text(page, name) for name in ("title", "url", "snippet")] for page in pages)
    return "\n\n".join("\n".join(filter(None, each)) for each in lines).strip()


def _part_text(part: Fields) -> str:
    """A voice message has its transcript in one part, and pointers to the recording in others."""
    kind = first_text(part, "content_type").removesuffix("_asset_pointer")
    return first_text(part, "text") or ("" if "audio" in kind or not kind else f"[{kind}]")


def _widget_text(widget: re.Match[str]) -> str:
    """Most are citations, but a name or a link that is shown as a button is part of its sentence."""
    kind, _, rest = widget[2].partition("\ue202")
    shown = rest.partition("\ue202")[0]
    if kind not in ("entity", "product_entity", "url", "link_title", "video"):
        return ""
    if kind.endswith("entity") and shown.startswith("["):
        try:
            shown = as_text(json.loads(shown)[:2][-1])
        except (ValueError, IndexError, RecursionError):
            shown = shown.strip("[]")
    return widget[1] + shown
