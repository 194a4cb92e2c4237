"""Derives the facts of every revision again, in memory, from claims with their record intervals.

Verification compares the result with what is stored, and erasure stores it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from whilom.domain.facts import Version
from whilom.domain.recorded import Recorded
from whilom.domain.spaces import Space
from whilom.graph import claims, revisions
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Transaction
from whilom.ledger.derivation import Derived, Endings, by_slot, continue_slot, derive
from whilom.ledger.filing import Filing, Rules
from whilom.ledger.identity import Identity, Link
from whilom.timeline.horizon import EARLIER, Horizon

RulesHistory = dict[int, Rules]
"""By the revision from which they apply, starting with 0."""


def rules_history(tx: Transaction, space: Space, until: int) -> RulesHistory:
    identity = claims.identity_history(tx, space)
    ontologies = {0, *revisions.ontology_changes(tx, space)}
    links = sorted(((Link.of(each.claim), each) for each in identity), key=itemgetter(0))
    history: RulesHistory = {}
    for number in sorted(ontologies.union(*((each.record_from, each.record_to) for each in identity))):
        if number in ontologies:
            ontology = revisions.effective_ontology(tx, space, number)
        if number <= until:
            live = (link for link, each in links if each.record_from <= number < each.record_to)
            history[number] = Rules(ontology, Identity(live))
    return history


def predicate_families(predicates: Iterable[str], history: RulesHistory) -> list[set[str]]:
    """Groups that can be replayed alone: each holds the predicates that were ever aliases of one another."""
    families: dict[str, set[str]] = {}
    for predicate in predicates:
        names = {predicate, *(rules.ontology.canonical(predicate) for rules in history.values())}
        family = names.union(*(families.get(name, ()) for name in names))
        families.update(dict.fromkeys(family, family))
    return list({id(family): family for family in families.values()}.values())


def steps(
    stored: Sequence[StoredClaim], history: RulesHistory, until: int
) -> Iterator[tuple[int, list[StoredClaim], list[StoredClaim]]]:
    """Each revision in which the claims or the rules changed, with the claims that it added and closed."""
    added, closed = defaultdict(list), defaultdict(list)
    for each in stored:
        added[each.record_from].append(each)
        closed[each.record_to].append(each)
    for number in sorted({*added, *closed, *history}):
        if number <= until:
            yield number, added[number], closed[number]


def replay_facts(stored: Sequence[StoredClaim], history: RulesHistory, until: int) -> list[Recorded]:
    replay, rules = _Replay(), history[0]
    live: dict[str, StoredClaim] = {}
    for number, added, closed in steps(stored, history, until):
        for each in closed:
            del live[each.ref]
        before, rules = rules, history.get(number, rules)
        refiled = _read_differently(live.values(), before, rules) if rules is not before else []
        replay.step(number, before.file(closed + refiled), rules.file(added + refiled))
        live.update((each.ref, each) for each in added)
    return replay.recorded


def _read_differently(live: Iterable[StoredClaim], before: Rules, after: Rules) -> list[StoredClaim]:
    if before.ontology is not after.ontology:
        return list(live)
    moved = before.identity.resolved_differently(after.identity)
    return [each for each in live if not moved.isdisjoint(each.claim.handles)] if moved else []


class _Replay:
    def __init__(self) -> None:
        self.recorded: list[Recorded] = []
        self._filed: dict[str, dict[str, Filing]] = defaultdict(dict)
        self._current: dict[str, dict[str, Recorded]] = defaultdict(dict)
        self._tails: dict[str, tuple[Horizon | None, Recorded | None]] = {}
        self._slots_near: dict[str, set[str]] = defaultdict(set)
        """For the slot of a wide ending, the slots that hold a statement which it might match."""

    def step(self, number: int, removed: list[Filing], added: list[Filing]) -> None:
        for filing in removed:
            del self._filed[filing.slot][filing.ref]
        for filing in added:
            self._filed[filing.slot][filing.ref] = filing
            for end_slot in () if filing.claim.ends else filing.end_slots:
                self._slots_near[end_slot].add(filing.slot)
        wide = [filing for filing in (*removed, *added) if filing.is_wide_end]
        afresh = {*by_slot(removed), *(slot for filing in wide for slot in self._slots_near[filing.slot])}
        for slot, new in by_slot(added).items():
            if slot in afresh or not self._continue(number, slot, new):
                afresh.add(slot)
        self._derive(number, afresh)

    def _continue(self, number: int, slot: str, new: list[Filing]) -> bool:
        horizon, last = self._tails.get(slot, (None, None))
        derived = horizon and continue_slot(horizon, last.version if last else None, new, Endings(self._wide_ends(new)))
        if not derived:
            return False
        for version in derived.versions:
            if last and EARLIER in version.supports:
                supports = version.supports - {EARLIER}
                if version.content == last.version.content:
                    last.cite(number, supports)
                    continue
                version = replace(
                    version, supports=supports | last.open_supports(), text=version.text or last.version.text
                )
                self._current[slot].pop(last.version.content).record_to = number
            self._add(number, version)
        self._remember_tail(slot, derived, last)
        return True

    def _derive(self, number: int, slots: set[str]) -> None:
        filings = [filing for slot in slots for filing in self._filed[slot].values()]
        derived = derive(filings + self._wide_ends(filings))
        stored = {content: each for slot in slots for content, each in self._current.pop(slot, {}).items()}
        for version in (version for each in derived.values() for version in each.versions):
            if kept := stored.pop(version.content, None):
                kept.revise(number, version)
                self._current[version.slot][version.content] = kept
            else:
                self._add(number, version)
        for gone in stored.values():
            gone.record_to = number
        for slot in slots:
            self._remember_tail(slot, derived.get(slot, Derived([], None)), None)

    def _add(self, number: int, version: Version) -> None:
        recorded = Recorded.starting(version, number)
        self.recorded.append(recorded)
        self._current[version.slot][version.content] = recorded

    def _remember_tail(self, slot: str, derived: Derived, last: Recorded | None) -> None:
        if latest := max(derived.versions, key=lambda version: (version.period.end_at, version.order), default=None):
            last = self._current[slot][latest.content]
        self._tails[slot] = derived.horizon, last

    def _wide_ends(self, filings: Iterable[Filing]) -> list[Filing]:
        slots = {slot for filing in filings for slot in filing.end_slots}
        return [ending for slot in slots for ending in self._filed.get(slot, {}).values()]
