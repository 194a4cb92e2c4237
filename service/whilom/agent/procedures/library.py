"""Keeps and finds rules and procedures."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pydantic import JsonValue

from whilom.agent.procedures.conditions import require_answerable
from whilom.agent.reach import Reach
from whilom.domain.access import MemoryKind
from whilom.domain.errors import WhilomError, quoted
from whilom.domain.limits import Limits
from whilom.domain.memos import KeptProcedure, KeptRule
from whilom.domain.procedures import Procedure, Rule
from whilom.domain.writes import Written
from whilom.graph import memos
from whilom.ledger.memos import drop, keep_all, masked, not_found, require_room
from whilom.ledger.revision import Revision


class Found(NamedTuple):
    space: str
    version: int
    procedure: Procedure


def keep_rules(revision: Revision, rules: Sequence[Rule], limits: Limits) -> Written:
    for rule in rules:
        _require_answerable(rule.name, rule.when)
        limits.require("max_question_bytes", len(rule.model_dump_json().encode()), f"the rule {quoted(rule.name)}")
    return _keep(revision, [KeptRule(rule=each.reworded(partial(masked, revision))) for each in rules], limits)


def keep_procedures(revision: Revision, procedures: Sequence[Procedure], limits: Limits) -> Written:
    for procedure in procedures:
        size = len(procedure.model_dump_json(exclude_defaults=True).encode())
        limits.require("max_metadata_bytes", size, f"the procedure {quoted(procedure.name)}")
        limits.require("max_memos", len(procedure.conditions()), "the number of the procedure's conditions")
        for step, condition in procedure.conditions():
            _require_answerable(f"{procedure.name}: step {step}", condition)
    return _keep(
        revision, [KeptProcedure(procedure=each.reworded(partial(masked, revision))) for each in procedures], limits
    )


def delete(revision: Revision, kind: type[KeptRule | KeptProcedure], name: str) -> Written:
    if not memos.find(revision.tx, revision.view, kind, name):
        raise not_found(kind.kind, name, f"`whilom {kind.kind}s list` shows them")
    drop(revision, [kind.id_of(name)])
    return Written()


def rules_in(reach: Reach) -> list[tuple[str, Rule]]:
    """Each with its space."""
    views = reach.of(MemoryKind.PROCEDURES)
    return [(view.space.name, each.memo.rule) for view in views for each in memos.at_places(reach.tx, view, KeptRule)]


def procedures_in(reach: Reach) -> list[Found]:
    return [
        Found(view.space.name, each.version, each.memo.procedure)
        for view in reach.of(MemoryKind.PROCEDURES)
        for each in memos.at_places(reach.tx, view, KeptProcedure)
    ]


def find_procedure(reach: Reach, name: str) -> Found:
    """From the first space that has it."""
    known = procedures_in(reach)
    if found := next((each for each in known if each.procedure.name == name), None):
        return found
    names = ", ".join(sorted({each.procedure.name for each in known})[:10])
    if len(reach.of(MemoryKind.PROCEDURES)) < len(reach.views):
        raise not_found("procedure", name, "none that the caller may read; it needs the grant read.procedures")
    raise not_found("procedure", name, f"there are {names}" if names else "name its space in `also` (--also)")


def _require_answerable(place: str, condition: JsonValue) -> None:
    try:
        require_answerable(condition)
    except WhilomError as error:
        raise error.at(place) from None


def _keep(revision: Revision, new: Sequence[KeptRule | KeptProcedure], limits: Limits) -> Written:
    require_room(revision, new, limits)
    keep_all(revision, [(each, ()) for each in new])
    return Written()
