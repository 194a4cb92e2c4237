"""What worked and what failed. Outcomes are facts, so that recall finds them, and each repeat is more evidence."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from whilom.domain.chain import ClaimEntry, new_salt
from whilom.domain.claims import RESERVED, Claim, Mention, Participant, Value
from whilom.domain.facts import Fact
from whilom.domain.identifiers import normal_name
from whilom.domain.moments import Moment
from whilom.domain.procedures import StepOutcome
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.graph.facts import StoredFacts
from whilom.ledger.memos import masked
from whilom.ledger.revision import Revision

WORKED, FAILED = "whilom:worked", "whilom:failed"
_MOST_READ, _MOST_TRIALS, _MOST_SITUATIONS = 200, 20, 3


@dataclass(frozen=True, slots=True)
class Trial:
    action: str
    situations: list[str]
    worked: int
    failed: int
    space: str
    fact: Fact
    """The latest."""

    @property
    def promise(self) -> float:
        """The chance that it works next time, by Laplace's rule."""
        return (self.worked + 1) / (self.worked + self.failed + 2)


def id_of(key: str) -> str:
    return f"{RESERVED}outcome:{key}"


def entry_of(revision: Revision, outcome: StepOutcome, id_: str = "") -> ClaimEntry:
    action, situation = (masked(revision, each) for each in (outcome.action, outcome.situation))
    id_, given = id_ or id_of(secrets.token_hex(8)), {"action": action, "situation": situation}
    where = f"at the step {outcome.step} of {outcome.procedure}" + (f" ({situation})" if situation else "")
    procedure = Mention(outcome.procedure, "procedure", key=f"{RESERVED}procedure:{outcome.procedure}")
    claim = Claim(
        id=id_,
        source_id=id_,
        predicate=WORKED if outcome.worked else FAILED,
        participants=(Participant("procedure", procedure), Participant("step", _step(outcome.procedure, outcome.step))),
        values=tuple(Value(name, text) for name, text in given.items() if text),
        text=f"{'This worked' if outcome.worked else 'Warning, this failed'} {where}: {action}",
        said=Moment.instant(revision.now, revision.space.zone),
    )
    return ClaimEntry(claim=claim, digest=id_, salt=new_salt())


def outcome_in(fact: Fact) -> StepOutcome | None:
    """None if it is none, as after a correction that took a part away."""
    parts = {role: entity.name for role, entity in fact.participants} | {each.name: each.text for each in fact.values}
    try:
        is_outcome = fact.predicate in (WORKED, FAILED)
        told = {"times": fact.evidence_count, "sources": [each.source_id for each in fact.evidence]}
        return StepOutcome.model_validate({"worked": fact.predicate == WORKED, **told, **parts}) if is_outcome else None
    except ValueError:
        return None


def facts_at(tx: Transaction, view: View, procedure: str, step: str, limit: int) -> list[tuple[Fact, StepOutcome]]:
    handle = _step(procedure, step).entity_id
    found = StoredFacts(tx, view).latest_about([handle], limit).get(handle, [])
    return [(fact, outcome) for fact in found if (outcome := outcome_in(fact))]


def trials_at(tx: Transaction, views: Sequence[View], procedure: str, step: str) -> list[Trial]:
    """The most promising first. Of many, the best and the worst."""
    by_action = defaultdict[str, list[tuple[str, Fact, StepOutcome]]](list)
    for view in views:
        for fact, outcome in facts_at(tx, view, procedure, step, _MOST_READ):
            by_action[normal_name(outcome.action).rstrip(".!")].append((view.space.name, fact, outcome))
    trials = sorted(map(_trial, by_action.values()), key=lambda each: -each.promise)
    half = _MOST_TRIALS // 2
    return trials if len(trials) <= _MOST_TRIALS else trials[:half] + trials[-half:]


def _trial(found: Sequence[tuple[str, Fact, StepOutcome]]) -> Trial:
    outcomes, (space, fact, latest) = [outcome for *_, outcome in found], found[0]
    worked, failed = (sum(each.times for each in outcomes if each.worked is result) for result in (True, False))
    return Trial(latest.action, _distinct(each.situation for each in outcomes), worked, failed, space, fact)


def _distinct(situations: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, situations)))[:_MOST_SITUATIONS]


def _step(procedure: str, step: str) -> Mention:
    return Mention(step, "step", key=f"{RESERVED}step:{procedure}:{step}")
