"""Adds to a reader's episodes what only its caller knows: where the file was, and how it came."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from whilom.domain.identifiers import is_digest
from whilom.domain.inputs import CarrierInput, EpisodeInput
from whilom_ingest.mappings import twice
from whilom_ingest.readers.items import Attachment, Failure, Found, Item, Notice, Record, WholeThread
from whilom_ingest.readers.records import Mappings

_UNDATED = "it has no date, so it ranks below dated sources"


def stamped(items: Iterable[Item], origin: str, tags: tuple[str, ...]) -> Iterator[Item]:
    """`origin` is empty for episodes that the caller wrote out in full."""
    is_noticed = False
    for item in items:
        if isinstance(item, Found):
            episode = item.episode
            if episode.time_source == "undated" and not episode.carrier and not is_noticed:
                is_noticed = not episode.envelope
                yield Notice(item.place, _UNDATED if episode.envelope else f"{_UNDATED}; give one with --time")
            changes: dict[str, Any] = {"tags": tuple(dict.fromkeys((*episode.tags, *tags)))} if tags else {}
            if origin and not episode.carrier:
                changes["origin"] = origin
            if is_digest(origin) and episode.title == origin:  # Standard input has no name.
                changes["title"] = ""
            item = Found(item.place, episode.model_copy(update=changes))
        yield item


def once_each(items: Iterable[Item], file: str, mappings: Mappings) -> Iterator[Item]:
    """With no `said_at` to order them, a second row with one id would replace the first in silence."""
    seen: dict[tuple[str, str], int] = {}
    for item in items:
        if isinstance(item, Record):
            item = replace(item, file=file)
            id_, content = mappings[item.mapping].unordered_id(item.fields), hash(repr(item.fields))
            if id_ and seen.setdefault((item.mapping, id_), content) != content:
                item = Failure(item.place, twice(f"{item.mapping}/{id_}"))
        yield item


def carried(items: Iterable[Item], name: str, carrier: CarrierInput) -> Iterator[Item]:
    """For what was read from the attachment `name`, which may itself be a mail with attachments."""

    def within(id_: str) -> str:
        return id_ if id_.startswith(name) else f"{name}/{id_}"

    def bearer(inner: CarrierInput | None) -> CarrierInput:
        return inner.model_copy(update={"id": within(inner.id), "time": carrier.time}) if inner else carrier

    def attached(episode: EpisodeInput) -> EpisodeInput:
        changes = {"id": within(episode.id), "thread": "", "carrier": bearer(episode.carrier)}
        changes["tags"] = (*episode.tags, "attachment")
        if not episode.time and carrier.time:
            changes |= {"time": carrier.time, "time_source": "carrier"}
        return episode.model_copy(update=changes)

    for item in items:
        if isinstance(item, Found):
            yield Found(item.place, attached(item.episode))
        elif not isinstance(item, WholeThread):
            yield (
                replace(item, name=within(item.name), carrier=bearer(item.carrier))
                if isinstance(item, Attachment)
                else item
            )
