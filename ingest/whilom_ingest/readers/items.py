"""What a reader yields. It raises `WhilomError` if it can read no further."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from whilom.domain.errors import WhilomError
from whilom.domain.inputs import CarrierInput, EpisodeInput


@dataclass(frozen=True, slots=True)
class Found:
    place: str
    """The file's name, with a line or message number if it holds many."""
    episode: EpisodeInput


@dataclass(frozen=True, slots=True)
class Record:
    """One row or event, for a mapping to turn into claims."""

    place: str
    mapping: str
    fields: Mapping[str, JsonValue]
    file: str = ""


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file within a mail, for whichever reader takes its kind."""

    name: str
    content: bytes
    carrier: CarrierInput


@dataclass(frozen=True, slots=True)
class WholeThread:
    """These are all of a thread's episodes, so any other is from an earlier version of the file."""

    thread: str
    ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All up to this byte of a mailbox has been yielded, so an interrupted run can go on from it."""

    offset: int


@dataclass(frozen=True, slots=True)
class Failure:
    """Something that holds content could not be read. The message names the cause, and the flag that settles it."""

    place: str
    message: str


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something was left out on purpose, such as a signature's logo."""

    place: str
    message: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something was read, with a doubt that the caller should know of."""

    place: str
    message: str


Item = Found | Record | Attachment | WholeThread | Checkpoint | Failure | Skipped | Notice


def excluded(name: str) -> Skipped:
    return Skipped(name, "left out by --include or --exclude")


def episode_at(place: str, **fields: Any) -> Found | Failure:
    try:
        return Found(place, EpisodeInput.of(fields))
    except WhilomError as error:
        return Failure(place, str(error))
