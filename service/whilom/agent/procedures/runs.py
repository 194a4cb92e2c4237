"""Where a thread stands in a procedure, and where it may go."""

from dataclasses import dataclass

from whilom.agent.procedures.conditions import Judge, Truth
from whilom.agent.procedures.library import Found, find_procedure
from whilom.agent.procedures.outcomes import Trial, trials_at
from whilom.agent.reach import Reach
from whilom.domain.access import MemoryKind
from whilom.domain.conditions import spelled_condition
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.memos import KeptProcedure, Run
from whilom.domain.procedures import Branch, Step
from whilom.graph import memos
from whilom.ledger.memos import drop, keep, not_found
from whilom.ledger.revision import Revision

_LONGEST_PATH = 100


@dataclass(frozen=True, slots=True)
class Option:
    step: Step
    when: str
    truth: Truth


@dataclass(frozen=True, slots=True)
class Position:
    found: Found
    step: Step
    path: tuple[str, ...]
    options: list[Option]
    trials: list[Trial]

    @property
    def knowledge(self) -> tuple[str, ...]:
        return *self.step.knowledge, *self.found.procedure.knowledge


def position_of(reach: Reach, thread: str) -> Position | None:
    run = _run_of(reach, thread)
    return _position(reach, _followed(reach, run), run.path) if run else None


def start(revision: Revision, reach: Reach, thread: str, name: str) -> Position:
    found = find_procedure(reach, name)
    _require_possible(_option(Judge(reach), found, Branch(to=found.procedure.steps[0].id)))
    return _move(revision, reach, thread, found, (found.procedure.steps[0].id,))


def advance(revision: Revision, reach: Reach, thread: str, step: str) -> Position:
    run = _require_run(reach, thread)
    found, at = _followed(reach, run), run.path[-1]
    branches = found.procedure.branches(at)
    if not (branch := next((each for each in branches if each.to == step), None)):
        fix = f"it leads to {', '.join(each.to for each in branches)}" if branches else "it ends the procedure"
        raise WhilomError(Reason.IMPOSSIBLE_MOVE, f"the step {quoted(at)} does not lead to {quoted(step)}; {fix}")
    _require_possible(_option(Judge(reach), found, branch))
    return _move(revision, reach, thread, found, (*run.path, step)[-_LONGEST_PATH:])


def stop(revision: Revision, reach: Reach, thread: str) -> None:
    drop(revision, [_require_run(reach, thread).id])


def _run_of(reach: Reach, thread: str) -> Run | None:
    view = reach.own(MemoryKind.RUNS)
    kept = view and memos.find(reach.tx, view, Run, thread, thread)
    return kept.memo if kept else None


def _require_run(reach: Reach, thread: str) -> Run:
    if run := _run_of(reach, thread):
        return run
    raise not_found("run in the thread", thread, "start a procedure first")


def _followed(reach: Reach, run: Run) -> Found:
    """The version that the run began with, even if it has been replaced or deleted."""
    name = run.space or reach.home
    if not (view := next((each for each in reach.of(MemoryKind.PROCEDURES) if each.space.name == name), None)):
        fix = "name that in `also` (--also), if it is another, and have the grant read.procedures"
        raise WhilomError(Reason.MEMO_NOT_FOUND, f"the run follows a procedure of the space {quoted(name)}; {fix}")
    for kept in memos.versions(reach.tx, view.space, KeptProcedure, run.procedure, run.version, limit=1):
        if kept.version == run.version and kept.memo.procedure.step(run.path[-1]):
            return Found(name, kept.version, kept.memo.procedure)
    raise WhilomError(Reason.MEMO_NOT_FOUND, "the run's procedure has been erased; start another, or stop the run")


def _move(revision: Revision, reach: Reach, thread: str, found: Found, path: tuple[str, ...]) -> Position:
    space = "" if found.space == reach.home else found.space
    keep(revision, Run(thread=thread, procedure=found.procedure.name, space=space, version=found.version, path=path))
    return _position(reach, found, path)


def _position(reach: Reach, found: Found, path: tuple[str, ...]) -> Position:
    procedure, judge = found.procedure, Judge(reach)
    step = procedure.step(path[-1])
    assert step
    options = [_option(judge, found, each) for each in procedure.branches(step.id)]
    return Position(found, step, path, options, trials_at(reach.tx, reach.of(MemoryKind.RUNS), procedure.name, step.id))


def _option(judge: Judge, found: Found, branch: Branch) -> Option:
    step = found.procedure.step(branch.to)
    assert step
    when = " and ".join(spelled_condition(each) for each in (branch.when, step.when) if each)
    return Option(step, when, judge.truth(branch.when, step.when))


def _require_possible(option: Option) -> None:
    if option.truth is Truth.FALSE:
        message = f"the step {quoted(option.step.id)} needs {quoted(option.when)}, and the facts say otherwise"
        raise WhilomError(Reason.IMPOSSIBLE_MOVE, f"{message}; take another, or correct them")
