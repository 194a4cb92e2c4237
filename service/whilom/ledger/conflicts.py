"""The claims of a view that cannot both be true."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from whilom.domain.claims import Kind
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.facts import Period
from whilom.domain.identifiers import digest
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.ledger.derivation import Endings, by_slot, rivalries, tellings_of
from whilom.ledger.filing import Filing
from whilom.ledger.recollection import Recollection
from whilom.timeline import find_clashes


@dataclass(frozen=True, slots=True)
class Conflict:
    winner: Filing
    loser: Filing
    period: Period
    by_rank: bool

    @property
    def id(self) -> str:
        """It starts with an entity's id, so that it can be found again without deriving the whole space."""
        sides = self.winner.slot, self.winner.claim.id, self.loser.claim.id, self.period.start.at.isoformat()
        return f"{min(self.winner.all_entities)}.{digest(sides)[:12]}"

    @property
    def order(self) -> str:
        return f"{self.period.start.at.isoformat(timespec='microseconds')} {self.id}"


def list_conflicts(tx: Transaction, view: View, about: Sequence[str] | None, predicate: str) -> list[Conflict]:
    """In order of start."""
    recollection = Recollection(tx, view)
    if about is not None:
        filings = recollection.about(about, predicate)
    else:
        exclusive = [name for name, rules in recollection.rules.ontology.predicates.items() if rules.one_per]
        filings = [f for name in exclusive if predicate in ("", name) for f in recollection.of_predicate(name)]
    return sorted((each for each in _conflicts(filings) if _is_wanted(each, view, about)), key=lambda each: each.order)


def find_conflict(tx: Transaction, view: View, conflict_id: str) -> Conflict:
    for conflict in list_conflicts(tx, view, [conflict_id.partition(".")[0]], ""):
        if conflict.id == conflict_id:
            return conflict
    message = f"there is no open conflict {quoted(conflict_id)}; `whilom conflicts` shows the ids"
    raise WhilomError(Reason.FACT_NOT_FOUND, message)


def _conflicts(filings: list[Filing]) -> Iterator[Conflict]:
    endings = Endings(filings)
    slots = by_slot(filing for filing in filings if filing.has_rivals)
    for filed in (each for slot in slots.values() for each in rivalries(slot)):
        by_ref = {filing.ref: filing for filing in filed}
        for clash in find_clashes(tellings_of(filed, Kind.STATE, endings)):
            yield Conflict(by_ref[clash.winner], by_ref[clash.loser], clash.period, clash.by_rank)


def _is_wanted(conflict: Conflict, view: View, about: Sequence[str] | None) -> bool:
    sides = conflict.winner, conflict.loser
    takes_part = about is None or any(side.all_entities.intersection(about) for side in sides)
    is_tagged = any(set(view.tags) <= set(side.claim.tags) for side in sides)
    return takes_part and is_tagged and view.shows(conflict.period, Kind.STATE)
