"""A fact version on the record clock: when it was believed, and when it cited what."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from whilom.domain.facts import Version
from whilom.domain.identifiers import digest

OPEN = 2**53 - 1
"""The `record_to` of what is still believed. A vector index cannot filter on "null or greater"."""


class Citation(NamedTuple):
    ref: str
    record_from: int
    record_to: int
    end_rule: str
    """Empty if the claim supports the fact, and does not end it."""


@dataclass(slots=True)
class Recorded:
    version: Version
    record_from: int
    record_to: int = OPEN
    _open: dict[tuple[str, str], int] = field(default_factory=dict)
    _closed: list[Citation] = field(default_factory=list)

    @classmethod
    def starting(cls, version: Version, revision: int) -> "Recorded":
        recorded = cls(version, revision)
        recorded.revise(revision, version)
        return recorded

    @property
    def id(self) -> str:
        return digest(self.version.content, self.record_from)

    def cite(self, revision: int, refs: Iterable[str]) -> None:
        self._open.update(((ref, ""), revision) for ref in refs)

    def revise(self, revision: int, version: Version) -> None:
        """Take the citations and slot of a version with the same content."""
        wanted = {(ref, "") for ref in version.supports}
        if version.ended_by:
            wanted.add((version.ended_by, str(version.end_rule)))
        for ref, rule in self._open.keys() - wanted:
            self._closed.append(Citation(ref, self._open.pop((ref, rule)), revision, rule))
        self._open.update((link, revision) for link in wanted - self._open.keys())
        self.version = version

    def open_supports(self) -> set[str]:
        return {ref for ref, rule in self._open if not rule}

    def citations(self) -> list[Citation]:
        return sorted([*self._closed, *(Citation(ref, since, OPEN, rule) for (ref, rule), since in self._open.items())])
