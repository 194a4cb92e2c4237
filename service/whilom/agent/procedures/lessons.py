"""Takes in outcomes, and turns their lessons into new versions of procedures once someone has accepted them."""

from typing import NamedTuple

from whilom.agent.procedures import outcomes
from whilom.agent.procedures.library import find_procedure, keep_procedures, procedures_in
from whilom.agent.reach import Reach
from whilom.domain.access import MemoryKind
from whilom.domain.claims import Ground
from whilom.domain.memos import Decision, Proposal
from whilom.domain.procedures import StepOutcome
from whilom.domain.writes import Written
from whilom.graph import memos
from whilom.ledger.memos import drop, keep, masked, not_found, require_room
from whilom.ledger.revision import Revision


class Proposed(NamedTuple):
    space: str
    proposal: Proposal


def record(revision: Revision, reach: Reach, outcome: StepOutcome, lesson: str) -> Written:
    """The result's `id` is the outcome's, and its `proposal_id` the lesson's."""
    procedure = find_procedure(reach, outcome.procedure).procedure
    if not procedure.step(outcome.step):
        raise not_found(
            "step", outcome.step, f"the procedure has {', '.join(each.id for each in procedure.steps[:20])}"
        )
    revision.add_claims([entry := outcomes.entry_of(revision, outcome)])
    if not lesson:
        return Written(id=entry.claim.id)
    proposal = Proposal(procedure=outcome.procedure, step=outcome.step, lesson=masked(revision, lesson))
    require_room(revision, [proposal], reach.limits, "max_claims")
    keep(revision, proposal, [Ground(entry.claim.id, revision.number, is_episode=False)])
    return Written(id=entry.claim.id, proposal_id=proposal.key)


def undecided(reach: Reach) -> list[Proposed]:
    """For the procedures of the call's own space."""
    own = reach.own(MemoryKind.PROCEDURES)
    names = {each.procedure.name for each in procedures_in(reach) if each.space == reach.home}
    found = {
        each.memo.key: Proposed(view.space.name, each.memo)
        for view in reversed(reach.of(MemoryKind.RUNS, MemoryKind.PROCEDURES))
        for each in memos.at_places(reach.tx, view, Proposal)
        if each.memo.procedure in names
    }
    decided = {each.memo.proposal for each in memos.at_places(reach.tx, own, Decision, found)} if own else set()
    return [found[key] for key in sorted(found.keys() - decided)]


def decide(revision: Revision, reach: Reach, id_: str, is_accepted: bool) -> Written:
    if not (proposal := next((each.proposal for each in undecided(reach) if each.proposal.key == id_), None)):
        raise not_found(
            "undecided proposal", id_, "name its space in `also` (--also); `whilom proposals list` shows them"
        )
    keep(revision, Decision(proposal=id_, is_accepted=is_accepted))
    drop(revision, [proposal.id])
    if is_accepted:
        procedure = find_procedure(reach, proposal.procedure).procedure
        keep_procedures(revision, [procedure.knowing(proposal.step, proposal.lesson)], reach.limits)
    return Written()
