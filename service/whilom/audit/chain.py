"""Reads a space's revisions with their inputs, and checks such a sequence against its hashes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from whilom.domain.chain import ClaimEntry, Input, RevisionEntry, link, sha256
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.spaces import Space
from whilom.graph import entries, revisions, snapshots
from whilom.graph.database import Database, Transaction
from whilom.graph.entries import StoredInput

_REVISIONS_AT_ONCE = 20


class BrokenError(Exception):
    """The first thing that differs."""


def stored_chain(database: Database, space: Space) -> Iterator[tuple[RevisionEntry, list[StoredInput]]]:
    for first in range(1, space.revision + 1, _REVISIONS_AT_ONCE):
        last = min(first + _REVISIONS_AT_ONCE - 1, space.revision)
        yield from database.read(partial(_read, space=space, first=first, last=last))


def require_undisturbed(database: Database, space: Space) -> None:
    """An erasure changes old revisions, so what was read across one is no single state."""
    if snapshots.settle_disturbance(database, space):
        raise WhilomError(Reason.STALE, "something was erased while the space was being read; start again")


def _read(tx: Transaction, space: Space, first: int, last: int) -> list[tuple[RevisionEntry, list[StoredInput]]]:
    inputs = defaultdict(list)
    for each in entries.inputs_added(tx, space, first, last):
        inputs[each.record_from].append(each)
    return [(entry, inputs[entry.revision]) for entry in revisions.revision_entries(tx, space, first, last)]


class ChainCheck:
    def __init__(self) -> None:
        self.last = RevisionEntry(revision=0, action="")
        self._missing: dict[str, int] = {}
        self._present: set[str] = set()
        self._erased: set[str] = set()
        self._redacted: list[RevisionEntry] = []

    def add(self, entry: RevisionEntry, inputs: Sequence[Input]) -> None:
        name = f"r{self.last.revision + 1}"
        if entry.revision != self.last.revision + 1:
            raise BrokenError(f"{name} is missing")
        if not entry.time or entry.hash != link(self.last.hash, entry.digest_of_fields(), entry.time):
            raise BrokenError(f"the log entry of {name} does not match its hash")
        if entry.reason_commitment and not entry.reason:
            self._redacted.append(entry)
        elif entry.reason_commitment != (sha256([entry.reason_salt, entry.reason]) if entry.reason else ""):
            raise BrokenError(f"the reason of {name} has been altered")
        expected = set(entry.added)
        for each in inputs:
            if (commitment := each.commitment) not in expected:
                raise BrokenError(f"{each.describe()} of {name} has been altered or added")
            expected.remove(commitment)
            self._present.add(commitment)
            if isinstance(each, ClaimEntry):
                expected.update(each.claim.erased_concerns)
        self._missing.update(dict.fromkeys(expected, entry.revision))
        self._erased.update(entry.erased, entry.erased_concerns)
        self.last = entry

    def finish(self) -> None:
        """What is absent must have been erased, and the reverse."""
        if lost := [number for commitment, number in self._missing.items() if commitment not in self._erased]:
            raise BrokenError(f"an input of r{min(lost)} is gone, and no erasure accounts for it")
        if self._present & self._erased:
            raise BrokenError("something that was erased is there again")
        for entry in self._redacted:
            if self._erased.isdisjoint((*entry.added, *entry.closed)):
                raise BrokenError(f"the reason of r{entry.revision} is gone, and no erasure accounts for it")
