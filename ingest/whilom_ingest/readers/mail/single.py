"""Files that hold one mail."""

import codecs
import re
from collections.abc import Iterator
from email.parser import BytesHeaderParser

from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Item
from whilom_ingest.readers.mail.charsets import UTF16_MARKS, decode
from whilom_ingest.readers.mail.episodes import items_of
from whilom_ingest.readers.mail.mime import RAW_HEADERS, mime_letter
from whilom_ingest.readers.mail.outlook import outlook_letter

_EMLX_LENGTH = re.compile(rb"(\d{1,12}) *\r?\n")
_RFC_DATE = re.compile(r"\d\d? [A-Za-z]{3} \d{2,4} \d\d?:\d\d(:\d\d)? ([+-]\d{4}|[A-Z]{2,3}T?)\b(?<![AP]M)")
_MACHINE_HEADERS = ("message-id", "received", "return-path", "delivered-to", "mime-version", "content-type")


def read_eml(file: File) -> Iterator[Item]:
    """Also a file of a Maildir, or Apple's .emlx."""
    content = file.content()
    if content.startswith(UTF16_MARKS):
        content = decode(content, "", file.options).encode()
    yield from items_of(mime_letter(_unwrapped(content), file.options), file.name, file.options)


def read_msg(file: File) -> Iterator[Item]:
    yield from items_of(outlook_letter(file.content(), file.options), file.name, file.options)


def is_mail(head: bytes) -> bool:
    """A memo has From, To, Date and Subject too, but nothing that only a program would write."""
    headers = BytesHeaderParser(policy=RAW_HEADERS).parsebytes(_unwrapped(head).lstrip(b"\r\n"))
    written_by_machine = sum(name in headers for name in _MACHINE_HEADERS)
    if "@" in headers.get("from", ""):
        return bool(written_by_machine or _RFC_DATE.search(headers.get("date", "")))
    # The trace of a long journey can fill the head before the sender is named.
    is_traced = any(";" in each and _RFC_DATE.search(each) for each in headers.get_all("received", []))
    return is_traced or "@" in headers.get("message-id", "")


def _unwrapped(content: bytes) -> bytes:
    """Apple puts a mail's length before it, and its flags after it."""
    content = content.removeprefix(codecs.BOM_UTF8)
    length = _EMLX_LENGTH.match(content)
    return content[length.end() : length.end() + int(length[1])] if length else content
