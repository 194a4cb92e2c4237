"""The names of attached files, and which are left out."""

import mimetypes
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from whilom_ingest.readers.items import Skipped
from whilom_ingest.readers.mail.letters import Enclosure, Remark
from whilom_ingest.readers.names import shortened

SHOWN_IMAGE = Remark(Skipped, "an image shown within the text, such as a logo, is not read")
SIGNATURE = Remark(Skipped, "a digital signature is not read")

_OFFICE = "application/vnd.openxmlformats-officedocument"
_TYPES = mimetypes.MimeTypes()  # Python's own table, since the machine's would make ids differ between machines.
_SUFFIXES = {
    f"{_OFFICE}.wordprocessingml.document": ".docx",
    f"{_OFFICE}.presentationml.presentation": ".pptx",
    f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
    "application/vnd.ms-outlook": ".msg",
    "application/x-zip-compressed": ".zip",
    "application/gzip": ".gz",
    "text/calendar": ".ics",
    "text/markdown": ".md",
}
_SUFFIXED = re.compile(r"(.*)(\.(?=\d*[a-z])[a-z\d]{1,10})", re.IGNORECASE)
_UNFIT = re.compile(r"[/\\\x00-\x1f]")
_LONGEST_STEM = 200


def is_signature(enclosure: Enclosure) -> bool:
    return enclosure.content_type.endswith(("pkcs7-signature", "pgp-signature")) or enclosure.name == "smime.p7s"


def file_names(enclosures: Iterable[Enclosure]) -> Iterator[str]:
    """One for each, with a suffix, and unlike the others."""
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    for enclosure in enclosures:
        stem, suffix = _stem_and_suffix(enclosure)
        name = plain = stem + suffix
        while name in taken:
            copies[plain] += 1
            name = f"{stem} ({copies[plain] + 1}){suffix}"
        taken.add(name)
        yield name


def _stem_and_suffix(enclosure: Enclosure) -> tuple[str, str]:
    name, kind = _UNFIT.sub("_", enclosure.name).strip(), enclosure.content_type
    if named := _SUFFIXED.fullmatch(name):
        stem, suffix = named.groups()
    else:
        unknown = ".txt" if kind.startswith("text/") else ".bin"
        stem, suffix = name, _SUFFIXES.get(kind) or _TYPES.guess_extension(kind, strict=False) or unknown
    return shortened(stem, _LONGEST_STEM) or "attachment", suffix
