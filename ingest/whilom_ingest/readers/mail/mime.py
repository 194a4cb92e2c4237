"""Internet mail: the tree of MIME parts, as a body and what is enclosed."""

import re
from collections.abc import Iterator
from email import errors, message_from_bytes
from email.message import Message
from email.policy import Compat32
from functools import partial
from typing import cast

from whilom.domain.errors import WhilomError, invalid
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.items import Failure, Notice, Skipped
from whilom_ingest.readers.mail.charsets import decode
from whilom_ingest.readers.mail.enclosures import SHOWN_IMAGE
from whilom_ingest.readers.mail.headers import decode_words, heading_of, unfolded
from whilom_ingest.readers.mail.letters import ENCRYPTED, Enclosure, Letter, Line, Remark
from whilom_ingest.readers.mail.markup import content_ids, html_lines
from whilom_ingest.readers.mail.plain import flowed_lines, plain_lines

_BODY_TYPES = ("text/plain", "text/html", "text/rfc822-headers")
_ENRICHED = ("text/enriched", "text/richtext")
_HTML_VARIANTS = ("text/x-amp-html", "text/watch-html")
_ENRICHMENT = re.compile(r"<param>[^<]*+</param>|<(<)|</?[\w-]{1,60}>")
_WORDS_FIRST = re.compile(r"\s*+\S{1,30} \S{1,30} \S")
_STUB_WORDS = 40
_ELSEWHERE_WORDS = re.compile(r"\bhtml\b.{0,60}(view|read|client|support)|(view|read).{0,60}\b(html|browser)\b", re.I)
_CUT_SHORT = Remark(Notice, "it ends before its last part does, so it may be cut short; export it again")
_DAMAGED = Remark(Notice, "a part's base64 is damaged, so it may be garbled; export the mail again")
_NOT_BASE64 = Remark(Notice, "a part is labelled as base64 and is not, so it was read as it stands")
_ELSEWHERE = Remark(Skipped, "a part only points to a file elsewhere, which is not fetched")
_SEALED = Remark(Failure, "its body is sealed in an s/mime signature; save an unsigned copy and ingest that")


class _Part(Message):
    """Keeps the parser out of enclosed messages, whose transfer encoding it would ignore."""

    def get_content_maintype(self) -> str:
        kind = super().get_content_maintype()
        return "application" if kind == "message" else kind

    def get_content_type(self) -> str:
        kind = super().get_content_type()
        return "text/plain" if kind in ("message/delivery-status", "message/disposition-notification") else kind


class _RawHeaders(Compat32):
    """`email.policy.default` takes several times as long as all the rest of the reading."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        if name.lower().startswith("content-"):
            return " ".join(value[:4096].split())  # Parameters are parsed in quadratic time.
        return value


RAW_HEADERS = _RawHeaders(message_factory=_Part)


def mime_letter(content: bytes, options: Options) -> Letter:
    try:
        message = message_from_bytes(content.lstrip(b"\r\n"), policy=RAW_HEADERS)
        if not message.keys():
            raise invalid("it has no headers, so it is not a mail; if it is a document, give it the suffix of its kind")
        letter = Letter(heading_of(message, options))
        letter.lines.extend(_Unpacker(message, letter, options).lines_of(message))
    except RecursionError:
        raise invalid("its parts are nested too deeply to read; save the parts that you need as files") from None
    except (TypeError, ValueError):  # What `email` raises for some malformed RFC 2231 parameters.
        raise invalid("the headers of one of its parts are damaged; export the mail again") from None
    return letter


class _Unpacker:
    """Returns the lines of each part, and adds all else that it holds to the letter."""

    def __init__(self, message: Message, letter: Letter, options: Options) -> None:
        self._message, self._letter, self._options = message, letter, options
        self._shown: set[str] | None = None

    def lines_of(self, part: Message) -> list[Line]:
        kind = part.get_content_type()
        if kind == "multipart/encrypted":
            self._letter.remarks.append(ENCRYPTED)
        elif part.is_multipart():
            if any(isinstance(defect, errors.CloseBoundaryNotFoundDefect) for defect in part.defects):
                self._letter.remarks.append(_CUT_SHORT)
            if kind == "multipart/alternative":
                return self._one_of(part)
            return [line for each in _children(part) for line in (*self.lines_of(each), Line(0, ""))]
        elif self._is_body(part):
            return self._text_of(part)
        else:
            self._enclose(part)
        return []

    def _one_of(self, part: Message) -> list[Line]:
        """Plain text, unless it is a stub such as "view this in a browser". Any version may hold attachments."""
        versions = [each for each in _children(part) if each.get_content_type() not in _HTML_VARIANTS]
        chosen: list[Line] = []
        for version in sorted(versions, key=lambda each: each.get_content_type() != "text/plain"):
            words = _words(chosen)
            if words < _STUB_WORDS or not self._is_body(version):
                lines = self.lines_of(version)
                if words < _STUB_WORDS and _words(lines) > (0 if _points_elsewhere(chosen) else 3 * words):
                    chosen = lines
        return chosen

    def _is_body(self, part: Message) -> bool:
        """A multipart is text here when its boundary never appears."""
        kind = part.get_content_type()
        is_text = kind in _BODY_TYPES or kind.startswith("multipart/") or (kind in _ENRICHED and part is self._message)
        if not is_text or part.is_multipart() or part.get_content_disposition() == "attachment":
            return False
        return part is self._message or not self._name_of(part)

    def _text_of(self, part: Message) -> list[Line]:
        kind = part.get_content_type()
        try:
            text = decode(self._bytes_of(part), _parameter(part, "charset"), self._options, kind == "text/html")
        except WhilomError as error:
            self._letter.remarks.append(Remark(Failure, f"part of its body cannot be read: {error}"))
            return []
        if kind == "text/html":
            return html_lines(text)
        if _parameter(part, "format") == "flowed":
            return flowed_lines(text, deletes_space=_parameter(part, "delsp") == "yes")
        return plain_lines(_ENRICHMENT.sub(r"\1", text) if kind in _ENRICHED else text)

    def _enclose(self, part: Message) -> None:
        kind, name = part.get_content_type(), self._name_of(part)
        if kind in ("message/rfc822", "message/global", "message/news"):
            self._letter.forwards.append(partial(mime_letter, self._bytes_of(part), self._options))
        elif kind == "message/external-body":
            self._letter.remarks.append(_ELSEWHERE)
            self._letter.enclosures.append(Enclosure(f"{name or 'pointer'}.txt", "text/plain", self._bytes_of(part)))
        elif kind.endswith("pkcs7-mime") and name.lower() in ("", "smime.p7m"):
            self._letter.remarks.append(_SEALED if _parameter(part, "smime-type") == "signed-data" else ENCRYPTED)
        elif kind.startswith("image/") and part.get("content-id", "").strip("<> ") in self._shown_ids():
            self._letter.remarks.append(SHOWN_IMAGE)
        else:
            self._letter.enclosures.append(Enclosure(name, kind, self._bytes_of(part)))

    def _shown_ids(self) -> set[str]:
        if self._shown is None:
            pages = (each for each in self._message.walk() if each.get_content_type() == "text/html")
            self._shown = content_ids(" ".join(_payload(page).decode("latin-1") for page in pages))
        return self._shown

    def _name_of(self, part: Message) -> str:
        name = part.get_param("filename", "", "content-disposition") or part.get_param("name", "")
        if isinstance(name, tuple):  # RFC 2231, with one character for each byte.
            return decode(name[2].encode("latin-1", "surrogateescape"), name[0] or "", self._options)
        return decode_words(unfolded(name, self._options), self._options)

    def _bytes_of(self, part: Message) -> bytes:
        if _is_mislabelled(part):
            self._letter.remarks.append(_NOT_BASE64)
            del part["content-transfer-encoding"]
        content = _payload(part)
        lossy = (errors.InvalidBase64LengthDefect, errors.InvalidBase64CharactersDefect)
        if any(isinstance(defect, lossy) for defect in part.defects):
            self._letter.remarks.append(_DAMAGED)
        return content


def _is_mislabelled(part: Message) -> bool:
    is_base64 = part.get("content-transfer-encoding", "").lower() == "base64"
    return is_base64 and bool(_WORDS_FIRST.match(str(part.get_payload())))


def _children(part: Message) -> Iterator[Message]:
    return iter(cast(list[Message], part.get_payload()))


def _payload(part: Message) -> bytes:
    return cast(bytes, part.get_payload(decode=True) or b"")


def _parameter(part: Message, name: str) -> str:
    value = part.get_param(name, "")
    return (value[2] if isinstance(value, tuple) else value).lower()


def _points_elsewhere(lines: list[Line]) -> bool:
    return any(_ELSEWHERE_WORDS.search(line.text) for line in lines)


def _words(lines: list[Line]) -> int:
    return sum(len(line.text.split()) for line in lines)
