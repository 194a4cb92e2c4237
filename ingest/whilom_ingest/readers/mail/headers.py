"""What a mail's headers say."""

import csv
import re
from collections.abc import Iterable
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message

from whilom.domain.errors import WhilomError
from whilom.domain.identifiers import digest
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.mail.charsets import decode
from whilom_ingest.readers.mail.letters import Heading, Person
from whilom_ingest.readers.mail.people import people_in, sender_in

_ENCODED_WORDS = re.compile(r"(?:=\?[\w*.:-]{1,40}\?[bq]\?[ ->@-~]*+\?=(?:\s*+(?==\?))?){1,200}", re.IGNORECASE)
_BRACKETED = re.compile(r"<([^<>]+)>")
_ORIGINAL_SENDER = ("x-original-from", "x-original-sender", "reply-to")
_SERVICE = re.compile(r"[^@]*(no[-_.]?reply|not[-_.]?reply|notifications?|notify)[^@]*@")
_LONGEST_ID = 400  # Bytes. It leaves room for the ids of what the mail holds.
_LATEST_REFERENCES = 20


def heading_of(message: Message, options: Options) -> Heading:
    def every(name: str) -> list[str]:
        return [unfolded(value, options) for value in message.get_all(name, [])]

    def first(name: str) -> str:
        return unfolded(message.get(name, ""), options)

    def named(person: Person) -> Person:
        return person._replace(name=decode_words(person.name, options) or person.address)

    def people(name: str) -> tuple[Person, ...]:
        return tuple(named(person) for value in every(name) for person in people_in(value))

    sender = sender_in(first("from") or first("sender"))
    behind = (named(person) for name in _ORIGINAL_SENDER if (person := sender_in(first(name))))
    labels = next(csv.reader([decode_words(first("x-gmail-labels"), options)[: csv.field_size_limit()]]), [])
    return Heading(
        id=id_in(first("message-id")),
        sender=_author(named(sender), behind) if sender else None,
        to=people("to"),
        cc=people("cc"),
        bcc=people("bcc"),
        subject=decode_words(first("subject"), options),
        date=first("date"),
        deliveries=tuple(each.rpartition(";")[2] for each in message.get_all("received", []) if ";" in each),
        references=references_in(first("references"), first("in-reply-to")),
        labels=tuple(label.strip() for label in labels if label.strip()),
    )


def _author(sender: Person, behind: Iterable[Person]) -> Person:
    """Lists and services send many people's words from one address, which must not make them one person."""
    name, via, _ = sender.name.rpartition(" via ")
    if via:
        address = next((each.address for each in behind if each.address != sender.address), "")
        return Person(name.strip("'\" "), address)
    if _SERVICE.match(sender.address) and sender.name != sender.address:
        return Person(sender.name, f"{sender.name.lower()} <{sender.address}>")
    return sender


def unfolded(value: str, options: Options) -> str:
    """On one line. The parser leaves bytes beyond ASCII as surrogates."""
    if not value.isascii() or "\x1b" in value:
        charset = "iso-2022-jp" if "\x1b$" in value else ""
        value = decode(value.encode("utf-8", "surrogateescape"), charset, options)
    return " ".join(value.split())


def decode_words(text: str, options: Options) -> str:
    """An encoded word that is damaged stays as it is written."""

    def decoded(run: re.Match[str]) -> str:
        try:
            words = decode_header(run[0])
            return "".join(decode(word, (charset or "").partition("*")[0], options) for word, charset in words)
        except (HeaderParseError, WhilomError):
            return run[0]

    return " ".join(_ENCODED_WORDS.sub(decoded, text).split())


def id_in(value: str) -> str:
    return next(iter(_ids(_BRACKETED.findall(value) or [value.strip("<> ")])), "")


def references_in(references: str, in_reply_to: str) -> tuple[str, ...]:
    """The root of the thread and the nearest ancestors, which are enough to place a mail in any order of arrival."""
    ids = list(dict.fromkeys(_ids_in(references) + _ids_in(in_reply_to)[:1]))
    return (*ids[:1], *ids[1:][-_LATEST_REFERENCES:])


def _ids_in(value: str) -> list[str]:
    return _ids(_BRACKETED.findall(value) or [word for word in value.split() if "@" in word])


def _ids(spellings: Iterable[str]) -> list[str]:
    joined = ("".join(each.split()) for each in spellings)
    return [each if len(each.encode()) <= _LONGEST_ID else digest(each) for each in joined if each]
