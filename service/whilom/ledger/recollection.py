"""Files afresh the claims that a view can see, for what the stored facts cannot answer."""

from collections.abc import Iterable
from functools import cached_property

from whilom.domain.spaces import View
from whilom.graph import claims
from whilom.graph.database import Transaction
from whilom.ledger.filing import Filing, Rules


class Recollection:
    """Each result holds all that is filed in its slots, and every ending that matches any of that."""

    def __init__(self, tx: Transaction, view: View, rules: Rules | None = None) -> None:
        self._tx, self._view = tx, view
        self.rules = rules or Rules.of(tx, view)

    def about(self, entities: Iterable[str], predicate: str = "") -> list[Filing]:
        """The slots in which one of the entities takes part, or which hold a claim that one of them stands for."""
        wanted = set(entities)
        own = self._mentioning(wanted, self._spellings({predicate}) if predicate else None)
        own = [f for f in own if not f.claim.ends and wanted & f.all_entities]
        own += self.rules.file(claims.claims_stood_for(self._tx, self._view, wanted))
        slots, predicates = {f.slot for f in own}, self._spellings({f.predicate for f in own})
        anchors = {min(f.slot_entities & wanted or f.slot_entities) for f in own if f.slot_entities}
        nearby = self._mentioning(anchors, predicates) + self._with({f.predicate for f in own if not f.slot_entities})
        filed = {(f.ref, f.slot): f for f in nearby if f.slot in slots}
        endings = self._mentioning({e for f in filed.values() for e in f.all_entities}, predicates, only_ends=True)
        return [*filed.values(), *(f for f in endings if f.is_wide_end)]

    def of_predicate(self, predicate: str = "") -> list[Filing]:
        """With no predicate, the whole space."""
        return self._with({predicate} if predicate else set(self._canonical.values()))

    @cached_property
    def _canonical(self) -> dict[str, str]:
        return {name: self.rules.ontology.canonical(name) for name in claims.predicates(self._tx, self._view.space)}

    def _spellings(self, predicates: set[str]) -> list[str]:
        return [name for name, canonical in self._canonical.items() if canonical in predicates]

    def _with(self, predicates: set[str]) -> list[Filing]:
        return self.rules.file(claims.claims_with_predicate(self._tx, self._view, self._spellings(predicates)))

    def _mentioning(self, entities: set[str], predicates: list[str] | None, only_ends: bool = False) -> list[Filing]:
        handles = self.rules.identity.handles(entities)
        return self.rules.file(claims.claims_mentioning(self._tx, self._view, handles, predicates, only_ends))
