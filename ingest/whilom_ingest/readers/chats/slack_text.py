"""A Slack message's markup, blocks, attachments and files, as plain text."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from xml.sax.saxutils import unescape

from whilom_ingest.readers.chats.slack_people import Directory
from whilom_ingest.readers.chats.values import Fields, as_object, as_objects, as_text, first_text

_MARKUP = re.compile(r"<([@#!][^<>|]+|[a-zA-Z][a-zA-Z+.-]*:[^<>|\s]+)(?:\|([^<>]*))?>")
_NOT_LETTERS = re.compile(r"[\W_]+")
_BLOCK_PARTS = ("title", "text", "fields", "elements", "description", "rows")
# Slack cuts a message here. Looking no further keeps the search for repeats linear.
_LONGEST_MESSAGE = 40_000


def wording(message: Fields, directory: Directory) -> tuple[str, str]:
    """What the sender wrote, and what was only shown with it: previews of links, and messages that it shares."""
    text = _plain(as_text(message.get("text")), directory).strip()
    # The blocks of a typed message only spell its text again.
    is_typed = text and message.get("client_msg_id")
    pieces = [] if is_typed else list(_block_texts(message.get("blocks"), directory))
    previews: list[str] = []
    for attachment in as_objects(message.get("attachments")):
        is_preview = any(attachment.get(sign) for sign in ("from_url", "original_url", "is_share", "is_msg_unfurl"))
        (previews if is_preview else pieces).extend(_attachment_texts(attachment, directory))
    said = _letters(text[:_LONGEST_MESSAGE])
    lacking = [piece for piece in pieces if not text or _letters(piece) not in said]
    files = [*as_objects(message.get("files")), *as_objects([message.get("file")])]
    names = (first_text(file, "name", "title") for file in files)
    own = _lines([text, *lacking, *(f"[file: {name}]" if name else "[file]" for name in names)])
    quoted = _lines(previews)
    return own or ("[shared]" if quoted else ""), quoted


def _plain(markup: str, directory: Directory) -> str:
    return unescape(_MARKUP.sub(lambda found: _reference(found[1], found[2] or "", directory), markup))


def _reference(target: str, label: str, directory: Directory) -> str:
    sign, id_ = target[:1], target[1:]
    if sign == "@":
        return directory.people[id_].name if id_ in directory.people else label or target
    if sign == "#":
        return "#" + (label or directory.channels.get(id_, id_))
    if sign == "!":
        return f"@{id_}" if id_ in ("here", "channel", "everyone") else label or "@" + id_.rpartition("^")[2]
    if label in ("", target):
        return target.removeprefix("mailto:")
    return label if target.partition(":")[2].strip("/") == label.strip("/") else f"{label} ({target})"


def _block_texts(given: Any, directory: Directory) -> Iterator[str]:
    if isinstance(given, str):
        yield _plain(given, directory)
    elif isinstance(given, list):
        for each in given:
            yield from _block_texts(each, directory)
    elif (block := as_object(given)).get("type") in ("rich_text_section", "rich_text_quote", "rich_text_preformatted"):
        yield "".join(_inline_text(each, directory) for each in as_objects(block.get("elements")))
    elif block and block.get("type") != "actions":
        yield from _block_texts([block.get(part) for part in _BLOCK_PARTS], directory)


def _inline_text(element: Fields, directory: Directory) -> str:
    match element.get("type"):
        case "user":
            return _reference("@" + first_text(element, "user_id"), "", directory)
        case "channel":
            return _reference("#" + first_text(element, "channel_id"), "", directory)
        case "broadcast" | "usergroup":
            return "@" + first_text(element, "range", "usergroup_id")
        case "link":
            return _reference(first_text(element, "url"), first_text(element, "text"), directory)
        case "emoji":
            return f":{first_text(element, 'name')}:"
    return as_text(element.get("text")) or first_text(element, "fallback")


def _attachment_texts(attachment: Fields, directory: Directory) -> list[str]:
    markup = [first_text(attachment, name) for name in ("pretext", "author_name", "title", "text")]
    fields = ((first_text(each, "title"), first_text(each, "value")) for each in as_objects(attachment.get("fields")))
    markup += [": ".join(filter(None, field)) for field in fields]
    texts = list(filter(None, _block_texts([markup, attachment.get("blocks")], directory)))
    return texts or [_plain(first_text(attachment, "fallback"), directory)]


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def _lines(pieces: Iterable[str]) -> str:
    return "\n".join(filter(None, map(str.strip, pieces)))
