"""One revision in the making. It takes changes, and then stores the difference that they make to the facts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from whilom.domain.facts import Version
from whilom.domain.ontology import Ontology
from whilom.domain.spaces import Space
from whilom.graph import claims, revisions, things, versions
from whilom.graph.claims import NewClaim, StoredClaim
from whilom.graph.database import Transaction
from whilom.ledger.derivation import derive
from whilom.ledger.filing import Filing, file_claim


class Revision:
    def __init__(self, tx: Transaction, space: Space, number: int) -> None:
        self.tx, self.space, self.number = tx, space, number
        self.has_changes = False
        self._touched: list[Filing] = []

    @property
    def result(self) -> int:
        """The revision that a caller should be told of: a write that changes nothing makes none."""
        return self.number if self.has_changes else self.number - 1

    @cached_property
    def ontology(self) -> Ontology:
        return revisions.effective_ontology(self.tx, self.space, self.number)

    def add_claims(self, new: Sequence[NewClaim]) -> None:
        things.add_things(self.tx, self.space, self.number, [each.claim for each in new])
        self._file(claims.create_claims(self.tx, self.space, self.number, new))

    def retract_claims(self, refs: Sequence[str]) -> None:
        retracted = claims.close_claims(self.tx, self.number, refs)
        things.withdraw_names(self.tx, self.space, self.number, [each.claim for each in retracted])
        self._unfile(retracted)

    def set_ontology(self, own: Ontology) -> None:
        if own == revisions.own_ontology(self.tx, self.space, self.number):
            return
        effective = own.over_starter()
        affected = claims.claims_with_predicate(self.tx, self.space, self.ontology.derived_differently(effective))
        self._unfile(affected)
        revisions.store_ontology(self.tx, self.space, self.number, own)
        self.ontology, self.has_changes = effective, True
        self._file(affected)

    def settle_facts(self, embed: versions.Embed) -> None:
        """Derive the touched slots again. Close each version that no longer follows, and add the new ones."""
        slots = self._touched_slots()
        wanted = {version.content: version for version in self._derive(slots)}
        stored = {version.content: version for version in versions.current_versions(self.tx, self.space, slots)}
        gone = [version.id for content, version in stored.items() if content not in wanted]
        kept = [(version, wanted[content]) for content, version in stored.items() if content in wanted]
        added = [version for content, version in wanted.items() if content not in stored]
        versions.close_versions(self.tx, self.space, self.number, gone)
        versions.update_versions(self.tx, self.space, self.number, kept)
        versions.add_versions(self.tx, self.space, self.number, added, embed)

    def _file(self, stored: Iterable[StoredClaim]) -> None:
        refs: dict[tuple[str, str], list[str]] = defaultdict(list)
        for filing in self._touch(stored):
            refs[filing.slot, filing.predicate].append(filing.ref)
        claims.file_claims(self.tx, self.space, refs)

    def _unfile(self, stored: Iterable[StoredClaim]) -> None:
        claims.unfile_claims(self.tx, {filing.ref for filing in self._touch(stored)})

    def _touch(self, stored: Iterable[StoredClaim]) -> list[Filing]:
        filings = self._filings(stored)
        self._touched += filings
        self.has_changes |= bool(filings)
        return filings

    def _touched_slots(self) -> set[str]:
        patterns = {(f.predicate, f.identifying_entities) for f in self._touched if f.is_wide_end}
        own = {filing.slot for filing in self._touched if not filing.is_wide_end}
        return own | claims.slots_mentioning(self.tx, self.space, patterns)

    def _derive(self, slots: set[str]) -> list[Version]:
        filed = self._filed_in(slots)
        end_slots = {slot for filing in filed if not filing.claim.ends for slot in filing.end_slots}
        return derive(filed + self._filed_in(end_slots - slots))

    def _filed_in(self, slots: set[str]) -> list[Filing]:
        filings = self._filings(claims.claims_filed_in(self.tx, self.space, slots))
        return [filing for filing in filings if filing.slot in slots]

    def _filings(self, stored: Iterable[StoredClaim]) -> list[Filing]:
        return [filing for each in stored for filing in file_claim(each, self.ontology)]
