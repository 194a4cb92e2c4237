"""How names are compared, and how ids are made from content."""

import hashlib
import json
import unicodedata

import regex

_DIGEST = regex.compile("[0-9a-f]{24}")
_WORD_START = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")


def digest(*parts: object) -> str:
    """A 96-bit id for JSON-like content. Stored ids depend on it, so it must never change."""
    encoded = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return hashlib.blake2b(encoded.encode(), digest_size=12).hexdigest()


def is_digest(text: str) -> bool:
    return bool(_DIGEST.fullmatch(text))


def normal_name(name: str) -> str:
    """The form in which two spellings of a name are the same name."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(folded.split())


def normal_label(label: str) -> str:
    """The stored form of a predicate, role or type: `worksAt` and `WORKS AT` are both `works_at`."""
    return normal_name(_WORD_START.sub(" ", label)).replace(" ", "_")
