"""Brings the stored facts of some slots into line with their claims."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from whilom.domain.facts import Version
from whilom.domain.spaces import Space
from whilom.graph import claims, slots, versions
from whilom.graph.database import Transaction
from whilom.graph.versions import CurrentVersion
from whilom.ledger.derivation import Endings, by_slot, continue_slot, derive
from whilom.ledger.filing import Filing, Rules
from whilom.timeline.horizon import EARLIER, Horizon


@dataclass(slots=True)
class _Difference:
    gone: list[str] = field(default_factory=list)
    kept: list[tuple[CurrentVersion, Version]] = field(default_factory=list)
    added: list[Version] = field(default_factory=list)
    horizons: dict[str, Horizon | None] = field(default_factory=dict)


class Settlement:
    def __init__(self, tx: Transaction, space: Space, revision: int, rules: Rules) -> None:
        self._tx, self._space, self._revision, self._rules = tx, space, revision, rules
        self._difference = _Difference()

    def settle(self, removed: list[Filing], added: list[Filing], embed: versions.Embed) -> tuple[list[str], list[str]]:
        """Close each version that no longer follows, and add the new ones. Returns the ids of added and closed."""
        tx, space, difference = self._tx, self._space, self._difference
        refile(tx, space, removed, added)
        afresh = {*by_slot(removed), *self._slots_ended_by(f for f in (*removed, *added) if f.is_wide_end)}
        growing = {slot: new for slot, new in by_slot(added).items() if slot not in afresh}
        self._derive(afresh | (growing.keys() - self._continue(growing)))
        versions.close_versions(tx, space, self._revision, difference.gone)
        versions.update_versions(tx, space, self._revision, difference.kept)
        added_ids = versions.add_versions(tx, space, self._revision, difference.added, embed)
        slots.set_horizons(tx, space, difference.horizons)
        return added_ids, difference.gone

    def _slots_ended_by(self, endings: Iterable[Filing]) -> set[str]:
        handles = self._rules.identity.handles
        patterns = {(f.predicate, frozenset(frozenset(handles([e])) for e in f.slot_entities)) for f in endings}
        return slots.slots_mentioning(self._tx, self._space, patterns)

    def _continue(self, growing: dict[str, list[Filing]]) -> set[str]:
        """Take the short cut wherever it applies, and return those slots."""
        tails = slots.tails(self._tx, self._space, growing)
        endings = Endings(self._wide_ends(filing for slot in tails for filing in growing[slot]))
        for slot, tail in tails.items():
            if derived := continue_slot(tail.horizon, tail.last, growing[slot], endings):
                self._difference.horizons[slot] = derived.horizon
                for version in derived.versions:
                    self._carry_on(tail, version)
        return set(self._difference.horizons)

    def _carry_on(self, tail: slots.Tail, version: Version) -> None:
        difference, supports = self._difference, version.supports - {EARLIER}
        if not tail.last or EARLIER not in version.supports:
            difference.added.append(version)
        elif version.content == tail.last.content:
            uncited = CurrentVersion(tail.last_id, version.content, version.slot, frozenset(), "", "")
            difference.kept.append((uncited, replace(version, supports=supports, ended_by="", end_rule=None)))
        else:
            difference.gone.append(tail.last_id)
            earlier = versions.supports_of(self._tx, self._space, tail.last_id)
            difference.added.append(replace(version, supports=supports | earlier))

    def _derive(self, afresh: set[str]) -> None:
        filed = self._filed_in(afresh)
        derived = derive(filed + self._wide_ends(filed))
        wanted = {version.content: version for each in derived.values() for version in each.versions}
        stored = {version.content: version for version in versions.current_versions(self._tx, self._space, afresh)}
        difference = self._difference
        difference.gone += [version.id for content, version in stored.items() if content not in wanted]
        difference.kept += [(version, wanted[content]) for content, version in stored.items() if content in wanted]
        difference.added += [version for content, version in wanted.items() if content not in stored]
        difference.horizons |= {slot: derived[slot].horizon if slot in derived else None for slot in afresh}

    def _wide_ends(self, filings: Iterable[Filing]) -> list[Filing]:
        return self._filed_in({slot for filing in filings if not filing.claim.ends for slot in filing.end_slots})

    def _filed_in(self, wanted: set[str]) -> list[Filing]:
        filings = self._rules.file(claims.claims_filed_in(self._tx, self._space, wanted))
        return [filing for filing in filings if filing.slot in wanted]


def refile(tx: Transaction, space: Space, removed: Iterable[Filing], added: Iterable[Filing]) -> None:
    slots.unfile_claims(tx, {filing.ref for filing in removed})
    refs: dict[tuple[str, str], list[str]] = defaultdict(list)
    for filing in added:
        refs[filing.slot, filing.predicate].append(filing.ref)
    slots.file_claims(tx, space, refs)
