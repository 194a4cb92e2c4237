"""A message as its format gives it, before its own words are told from those that it quotes or passes on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from whilom_ingest.readers.items import Failure, Notice, Skipped


class Line(NamedTuple):
    depth: int
    """How many times it is quoted."""
    text: str


class Person(NamedTuple):
    name: str
    address: str
    """In lower case. Outlook often writes a name alone."""


@dataclass(frozen=True, slots=True)
class Heading:
    id: str = ""
    sender: Person | None = None
    to: tuple[Person, ...] = ()
    cc: tuple[Person, ...] = ()
    bcc: tuple[Person, ...] = ()
    subject: str = ""
    date: str = ""
    """As it is written."""
    deliveries: tuple[str, ...] = ()
    """The dates on which it was received, latest first."""
    references: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Enclosure:
    name: str
    content_type: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Remark:
    """What there is to report, once the place is known."""

    kind: type[Failure] | type[Skipped] | type[Notice]
    message: str


Unopened = Callable[[], "Letter"]
"""A message that is read only when it is known to lie within the limit of depth."""


@dataclass(frozen=True, slots=True)
class Letter:
    heading: Heading
    lines: list[Line] = field(default_factory=list)
    enclosures: list[Enclosure] = field(default_factory=list)
    forwards: list[Unopened] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    introduction: list[Line] = field(default_factory=list)
    """The lines in which its heading was written, if it was forwarded inline."""


ENCRYPTED = Remark(Failure, "its body is encrypted; save a decrypted copy from your mail program and ingest that")
