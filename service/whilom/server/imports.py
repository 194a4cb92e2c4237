"""Checks what an imported file holds. Its hashes show only that it is as its maker left it, and anyone can make one."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from datetime import datetime, timedelta
from math import isfinite

from pydantic import BaseModel

from whilom.audit.chain import BrokenError
from whilom.audit.export_file import Step, read_steps, write_lines
from whilom.domain.chain import ClaimEntry, EpisodeEntry, Input, RevisionEntry
from whilom.domain.claims import Claim
from whilom.domain.errors import WhilomError
from whilom.domain.identifiers import is_digest
from whilom.domain.limits import LONGEST_KEY_BYTES
from whilom.domain.memos import memo_in
from whilom.domain.moments import FOREVER, Moment, time_zone
from whilom.ledger.configuration import require_valid

_LARGEST_INTEGER = 2**63 - 1
_LAST_PLACE = 2**53
"""Of an episode in its thread or its space. Those that come after it must have room."""


def sound_export(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same file, up to the first revision that no Whilom could have written."""
    return write_lines(map(_Check().step, read_steps(pieces)))


class _Check:
    def __init__(self) -> None:
        self._live: dict[str, tuple[str, str]] = {}
        """The kind and id of each episode and claim, by its commitment."""
        self._taken: set[tuple[str, str]] = set()

    def step(self, step: Step) -> Step:
        entry, inputs = step
        self._taken.difference_update(self._live.pop(each) for each in entry.closed if each in self._live)
        try:
            _require_plain((entry, *inputs))
            _require_revision(entry)
            for each in inputs:
                self._input(each)
        except (WhilomError, ValueError) as error:
            cause = "text that is not Unicode" if isinstance(error, UnicodeError) else str(error).partition(";")[0]
            raise BrokenError(f"r{entry.revision} holds what no export does ({cause})") from None
        return step

    def _input(self, entry: Input) -> None:
        if isinstance(entry, ClaimEntry):
            claim = entry.claim
            _require(0 < len(claim.predicate.encode()) <= LONGEST_KEY_BYTES, "a predicate that is empty or too long")
            least = 2 if claim.is_about_identity else int(claim.gives_facts)
            _require(len(claim.participants) >= least, "a claim with too few participants")
            _require(not entry.passage or is_digest(entry.passage), "a bad id of a passage")
            _require(not claim.is_memo or _holds_its_memo(claim), "a memo that cannot be read")
            self._live[entry.commitment] = self._take("claim", claim.id)
        elif isinstance(entry, EpisodeEntry):
            _require(len(entry.digest.encode()) <= LONGEST_KEY_BYTES, "too long a digest")
            places = entry.sequence, entry.episode.position, *(offset for offset, _ in entry.episode.sections)
            _require(all(0 <= each < _LAST_PLACE for each in places), "a place that is out of range")
            for id_, offset, length in entry.spans:
                _require(is_digest(id_), "a bad id of a passage")
                _require(0 <= offset <= offset + length <= len(entry.episode.whole_text), "a passage outside its text")
                self._take("passage", id_)
            self._live[entry.commitment] = self._take("episode", entry.episode.id)

    def _take(self, kind: str, id_: str) -> tuple[str, str]:
        _require(bool(id_) and (kind, id_) not in self._taken, f"a {kind} with no id of its own")
        self._taken.add((kind, id_))
        return kind, id_


def _holds_its_memo(claim: Claim) -> bool:
    try:
        return memo_in(claim).id == claim.id and not claim.participants
    except ValueError:
        return False


def _require_revision(entry: RevisionEntry) -> None:
    _require(all(map(is_digest, entry.tombstones)), "a bad tombstone")
    _require(not entry.time or entry.time.year < FOREVER.year, "a time that leaves no room for later revisions")
    if entry.settings:
        require_valid(entry.settings)


def _require_plain(value: object) -> None:
    """That Neo4j and protobuf can hold all of it."""
    parts: Iterable[object] = ()
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, int | float):
        _require(isfinite(value) if isinstance(value, float) else abs(value) <= _LARGEST_INTEGER, "too large a number")
    elif isinstance(value, datetime):
        _require(value.utcoffset() == timedelta(), "a time that is not in UTC")
    elif isinstance(value, dict):
        parts = (*value, *value.values())
    elif isinstance(value, list | tuple):
        parts = value
    elif isinstance(value, BaseModel):
        parts = vars(value).values()
    elif is_dataclass(value):
        parts = [getattr(value, each.name) for each in fields(value)]
    for part in parts:
        _require_plain(part)
    if isinstance(value, Moment):
        time_zone(value.zone)
        _require(value.start <= value.end, "a time that ends before it starts")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
