"""Says what a file is, as the suffix that it ought to have."""

import codecs

from whilom.domain.errors import invalid, quoted
from whilom_ingest.readers.archives import office_suffix
from whilom_ingest.readers.chats import is_whatsapp
from whilom_ingest.readers.documents import READERS
from whilom_ingest.readers.files import ZIP, File
from whilom_ingest.readers.mail import is_mail, is_mbox

HEAD_BYTES = 8 * 1024
KNOWN = {*READERS, ".eml", ".mbox", ".msg", ".json", ".jsonl", ".whatsapp", ".zip", ".gz"}
_SYNONYMS = {".ndjson": ".jsonl", ".mbx": ".mbox", ".emlx": ".eml", ".mail": ".eml", ".markdown": ".md"}


def named_type(name: str) -> str:
    """That of `--as`."""
    suffix = f".{name.strip().lower().removeprefix('.')}"
    if (suffix := _SYNONYMS.get(suffix, suffix)) not in KNOWN:
        raise invalid(f"{quoted(name)} is no type that is read; give one of {', '.join(sorted(k[1:] for k in KNOWN))}")
    return suffix


def type_of(file: File, stated: str = "") -> str:
    """Empty if it is of no type that is read. A suffix is trusted, unless it is one that many formats share."""
    head = file.stream.read(HEAD_BYTES)
    file.stream.seek(0)
    suffix = _SYNONYMS.get(file.suffix, file.suffix)
    if head.startswith(b"\x1f\x8b"):
        return ".gz"
    if head.startswith(ZIP) and (stated or suffix) != ".zip":
        return office_suffix(file) or (".zip" if not suffix else "")
    if stated:
        return stated
    if suffix in KNOWN and suffix not in (".txt", ".eml", ".msg"):
        return suffix
    return _by_content(head, suffix, file.stem.lower())


def _by_content(head: bytes, suffix: str, stem: str) -> str:
    if is_mbox(head):
        return ".mbox"
    if suffix == ".eml" or is_mail(head):
        return ".eml"
    if suffix == ".msg":
        return suffix
    if is_whatsapp(head) or (suffix == ".txt" and (stem == "_chat" or stem.startswith("whatsapp chat"))):
        return ".whatsapp"
    if head.startswith(b"%PDF-"):
        return ".pdf"
    if suffix:
        return suffix if suffix in KNOWN else ""
    opening = head.removeprefix(codecs.BOM_UTF8).lstrip()
    if opening.startswith(b"{"):
        return ".json" if opening.partition(b"\n")[0].strip() == b"{" else ".jsonl"
    if opening.startswith(b"[") and opening[1:].lstrip().startswith(b"{"):
        return ".json"
    return "" if b"\0" in head else ".txt"
