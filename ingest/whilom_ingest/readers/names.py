"""Fits what a file calls things within the limit on names."""

from whilom.domain.identifiers import digest
from whilom.domain.limits import KIB


def shortened(text: str, size: int = KIB) -> str:
    """To that many bytes."""
    return text[:size].encode(errors="replace")[:size].decode(errors="ignore")


def short_id(name: str, size: int = KIB) -> str:
    """A long name keeps its start, and stays unlike any other."""
    mark = f"~{digest(name)}" if shortened(name, size) != name else ""
    return shortened(name, size - len(mark)) + mark
