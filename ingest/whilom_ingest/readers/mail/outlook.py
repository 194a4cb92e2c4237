"""Outlook's .msg files (MS-OXMSG)."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from email.parser import HeaderParser
from functools import partial

from olefile import OleFileIO  # type: ignore[import-untyped]
from oxmsg.domain import constants as tags
from oxmsg.domain.encodings import encoding_from_codepage
from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from whilom.domain.errors import invalid, quoted
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.items import Failure, Skipped
from whilom_ingest.readers.mail.charsets import decode
from whilom_ingest.readers.mail.enclosures import SHOWN_IMAGE
from whilom_ingest.readers.mail.headers import heading_of, id_in, references_in
from whilom_ingest.readers.mail.letters import ENCRYPTED, Enclosure, Heading, Letter, Person, Remark
from whilom_ingest.readers.mail.markup import content_ids, html_lines
from whilom_ingest.readers.mail.mime import RAW_HEADERS, mime_letter
from whilom_ingest.readers.mail.plain import plain_lines

# How many bytes come before the properties of each kind of object.
_TOP, _EMBEDDED, _MEMBER = 32, 24, 8
_EMBEDDED_MESSAGE = "__substg1.0_3701000D"
_SENT_REPRESENTING_SMTP_ADDRESS = 0x5D02
_TO, _CC, _BCC = 1, 2, 3
_ONLY_RTF = Remark(Failure, "its body is only in rich text format; save it from outlook as .eml or html")


def outlook_letter(content: bytes, options: Options) -> Letter:
    with _as_damage(), OleFileIO(io.BytesIO(content)) as compound:
        sizes = (entry.size for entry in compound.direntries if entry and entry is not compound.root)
        if sum(sizes) > len(content):  # Streams that share sectors would fill the memory.
            raise ValueError
        storage = Storage.from_ole(compound)
    return _letter(storage, _TOP, options)


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (UnrecognizedCodePageError, UnsupportedEncodingError):
        raise invalid("its code page is not known; save it again from outlook in the unicode message format") from None
    except (OSError, ValueError, LookupError, OverflowError, RecursionError, struct.error):
        raise invalid("it is damaged or is not an outlook message; save it again from outlook") from None


class _Object:
    """A message, recipient or attachment. The library would read the last two's 8-bit text as Latin-9."""

    def __init__(self, storage: Storage, header_size: int, options: Options, charset: str = "") -> None:
        self.storage, self.options = storage, options
        self.properties = Properties(storage, header_size)
        self._streams = {stream.name.upper(): stream.bytes_ for stream in storage.streams}
        self.charset = charset or self.charset_in(tags.PID_MESSAGE_CODEPAGE, tags.PID_INTERNET_CODEPAGE)

    def member(self, storage: Storage) -> "_Object":
        return _Object(storage, _MEMBER, self.options, self.charset)

    def charset_in(self, *ids: int) -> str:
        page = next(filter(None, map(self.properties.int_prop_value, ids)), None)
        return encoding_from_codepage(page) if page else ""

    def binary(self, tag: int, kind: int = tags.PTYP_BINARY) -> bytes | None:
        return self._streams.get(f"__SUBSTG1.0_{tag:04X}{kind:04X}")

    def text(self, *ids: int) -> str:
        """The first of those properties that says something."""
        for tag in ids:
            wide = (self.binary(tag, tags.PTYP_STRING) or b"").decode("utf-16-le", "replace").replace("\0", "")
            narrow = self.binary(tag, tags.PTYP_STRING8) or b""
            if text := (wide.replace("\r\n", "\n") or decode(narrow, self.charset, self.options)).strip():
                return text
        return ""

    def person(self, name_id: int, *address_ids: int) -> Person | None:
        """Exchange's own addresses, which have no @, match nothing outside it."""
        address = next((each for each in map(self.text, address_ids) if "@" in each), "")
        name = self.text(name_id).strip("'") or address
        return Person(name, address.lower()) if name else None


def _letter(storage: Storage, header_size: int, options: Options) -> Letter:
    with _as_damage():
        message = _Object(storage, header_size, options)
        letter = Letter(_heading(message))
        attachments = [message.member(each) for each in storage.iter_attachment_storages()]
        kind = message.text(tags.PID_MESSAGE_CLASS).lower()
        if kind.endswith(".multipartsigned") and attachments:
            signed = mime_letter(attachments[0].binary(tags.PID_ATTACH_DATA_BINARY) or b"", options)
            return replace(signed, heading=letter.heading)
        if kind.endswith(".smime") or "rpmsg" in kind:
            return replace(letter, remarks=[ENCRYPTED])
        html = _html(message)
        text = message.text(tags.PID_BODY)
        letter.lines.extend(plain_lines(text) if text else html_lines(html))
        if not text and not html and message.binary(tags.PID_RTF_COMPRESSED):
            letter.remarks.append(_ONLY_RTF)
        shown = content_ids(html)
        for attachment in attachments:
            _enclose(attachment, letter, shown)
        return letter


def _html(message: _Object) -> str:
    charset = message.charset_in(tags.PID_INTERNET_CODEPAGE)
    content = message.binary(tags.PID_HTML) or b""
    return decode(content, charset, message.options, is_html=True) or message.text(tags.PID_BODY_HTML)


def _heading(message: _Object) -> Heading:
    """A mail that was received keeps its internet headers, and only they have the sender's offset."""
    headers = message.text(tags.PID_TRANSPORT_MESSAGE_HEADERS)
    if headers.startswith("Microsoft Mail Internet Headers"):
        headers = headers.partition("\n")[2]
    sent = heading_of(HeaderParser(policy=RAW_HEADERS).parsestr(headers), message.options)
    submitted, delivered = map(
        message.properties.date_prop_value, (tags.PID_CLIENT_SUBMIT_TIME, tags.PID_MESSAGE_DELIVERY_TIME)
    )
    references = references_in(message.text(tags.PID_INTERNET_REFERENCES), message.text(tags.PID_IN_REPLY_TO_ID))
    return Heading(
        id=sent.id or id_in(message.text(tags.PID_INTERNET_MESSAGE_ID)),
        sender=sent.sender or _sender(message),
        to=sent.to or _recipients(message, _TO),
        cc=sent.cc or _recipients(message, _CC),
        bcc=sent.bcc or _recipients(message, _BCC),
        subject=sent.subject or " ".join(message.text(tags.PID_SUBJECT).split()),
        date=sent.date or (submitted.isoformat() if submitted else ""),
        deliveries=(*sent.deliveries, *([delivered.isoformat()] if delivered else [])),
        references=sent.references or references,
    )


def _sender(message: _Object) -> Person | None:
    author = message.person(
        tags.PID_SENT_REPRESENTING_NAME, _SENT_REPRESENTING_SMTP_ADDRESS, tags.PID_SENT_REPRESENTING_EMAIL_ADDRESS
    )
    sender = message.person(tags.PID_SENDER_NAME, tags.PID_SENDER_SMTP_ADDRESS, tags.PID_SENDER_EMAIL_ADDRESS)
    return sender if not author or (sender and sender.name == author.name and sender.address) else author


def _recipients(message: _Object, kind: int) -> tuple[Person, ...]:
    everyone = map(message.member, message.storage.iter_recipient_storages())
    # The higher bits of the type are flags.
    chosen = (each for each in everyone if (each.properties.int_prop_value(tags.PID_RECIPIENT_TYPE) or _TO) & 3 == kind)
    people = (each.person(tags.PID_DISPLAY_NAME, tags.PID_SMTP_ADDRESS, tags.PID_EMAIL_ADDRESS) for each in chosen)
    return tuple(person for person in people if person)


def _enclose(attachment: _Object, letter: Letter, shown: set[str]) -> None:
    name = attachment.text(tags.PID_ATTACH_LONG_FILENAME, tags.PID_ATTACH_FILENAME, tags.PID_DISPLAY_NAME)
    kind = attachment.text(tags.PID_ATTACH_MIME_TAG).lower()
    content = attachment.binary(tags.PID_ATTACH_DATA_BINARY)
    inner = next((each for each in attachment.storage.storages if each.name == _EMBEDDED_MESSAGE), None)
    if inner and any(stream.name == "__properties_version1.0" for stream in inner.streams):
        letter.forwards.append(partial(_letter, inner, _EMBEDDED, attachment.options))
    elif inner:
        letter.remarks.append(Remark(Failure, f"{quoted(name)} is an embedded object; save it from outlook as a file"))
    elif content is None:
        letter.remarks.append(Remark(Skipped, f"{quoted(name)} is a link to a file elsewhere, which is not fetched"))
    elif attachment.text(tags.PID_ATTACH_CONTENT_ID) in shown and (not kind or kind.startswith("image/")):
        letter.remarks.append(SHOWN_IMAGE)
    else:
        letter.enclosures.append(Enclosure(name, kind, content))
