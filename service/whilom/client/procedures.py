"""Operations on rules, procedures and their runs."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from whilom.client.calls import Page, Steps, new_request_id
from whilom.client.keywords import Also, Change, as_json, change_message, other_spaces
from whilom.domain.errors import invalid
from whilom.v1 import procedures_pb2 as pb


def set_rule(
    space: str, /, name: str, text: str, *, when: str | Sequence[str] | Mapping[str, Any] = "", **change: Unpack[Change]
) -> Steps[pb.SetRuleResponse]:
    """Keep a standing rule, or with no text delete it. `when` is words, a pattern, a list of patterns, or a query."""
    rule = pb.Rule(name=name, text=text, when=when if isinstance(when, str) else as_json(when))
    response: pb.SetRuleResponse = yield pb.SetRuleRequest(space=space, rule=rule, change=change_message(change))
    return response


def rules(space: str, token: str, /) -> Steps[Page[pb.Rule, pb.ListRulesResponse]]:
    """Each with whether it applies now."""
    response = yield pb.ListRulesRequest(space=space, page_token=token)
    return Page(response.rules, response)


def set_procedure(
    space: str, /, definition: str | Mapping[str, Any], **change: Unpack[Change]
) -> Steps[pb.SetProcedureResponse]:
    """Keep a procedure, given as YAML or as its fields."""
    text = definition if isinstance(definition, str) else as_json(definition)
    response: pb.SetProcedureResponse = yield pb.SetProcedureRequest(
        space=space, definition=text, change=change_message(change)
    )
    return response


def delete_procedure(space: str, /, name: str, **change: Unpack[Change]) -> Steps[pb.SetProcedureResponse]:
    """Runs that follow it go on."""
    request = pb.SetProcedureRequest(space=space, delete=name, change=change_message(change))
    response: pb.SetProcedureResponse = yield request
    return response


def procedures(
    space: str, token: str, /, name: str = "", *, history: bool = False, also: Also = ()
) -> Steps[Page[pb.Procedure, pb.ListProceduresResponse]]:
    """Each with its `definition` and its `skill`; or the `history` of one."""
    response = yield pb.ListProceduresRequest(
        space=space, name=name, history=history, also=other_spaces(also), page_token=token
    )
    return Page(response.procedures, response)


def draft_procedure(space: str, /, episode_id: str, *, name: str = "") -> Steps[pb.DraftProcedureResponse]:
    """Have the service's LLM draw one from a stored document. Read its `definition` before you keep it."""
    response: pb.DraftProcedureResponse = yield pb.DraftProcedureRequest(space=space, episode_id=episode_id, name=name)
    return response


def get_run(space: str, /, thread: str, *, also: Also = ()) -> Steps[pb.GetRunResponse]:
    """Where a thread stands. `also` must name the procedure's space, if that is another."""
    response: pb.GetRunResponse = yield pb.GetRunRequest(space=space, thread=thread, also=other_spaces(also))
    return response


def advance(
    space: str,
    /,
    thread: str,
    step: str = "",
    *,
    start: str = "",
    stop: bool = False,
    also: Also = (),
    **change: Unpack[Change],
) -> Steps[pb.AdvanceRunResponse]:
    """Go to a `step`, `start` the procedure of that name, or `stop`. An impossible move raises."""
    moves: dict[str, Any] = {
        name: given for name, given in {"step": step, "start": start, "stop": stop}.items() if given
    }
    if len(moves) > 1:
        raise invalid(f"{' and '.join(moves)} exclude each other; make one move at a time")
    response: pb.AdvanceRunResponse = yield pb.AdvanceRunRequest(
        space=space,
        thread=thread,
        also=other_spaces(also),
        request_id=new_request_id(),
        change=change_message(change),
        **moves,
    )
    return response


def record_outcome(
    space: str,
    /,
    procedure: str,
    step: str,
    action: str,
    *,
    worked: bool,
    situation: str = "",
    lesson: str = "",
    also: Also = (),
    **change: Unpack[Change],
) -> Steps[pb.RecordOutcomeResponse]:
    """Say how an action went at a step. A `lesson` becomes a proposal."""
    response: pb.RecordOutcomeResponse = yield pb.RecordOutcomeRequest(
        space=space,
        procedure=procedure,
        step=step,
        action=action,
        worked=worked,
        situation=situation,
        lesson=lesson,
        also=other_spaces(also),
        request_id=new_request_id(),
        change=change_message(change),
    )
    return response


def proposals(space: str, token: str, /, *, also: Also = ()) -> Steps[Page[pb.Proposal, pb.ListProposalsResponse]]:
    """Those for this space's procedures that wait for a decision. `also` names where outcomes were recorded."""
    response = yield pb.ListProposalsRequest(space=space, also=other_spaces(also), page_token=token)
    return Page(response.proposals, response)


def decide(
    space: str, /, id: str, *, accept: bool, also: Also = (), **change: Unpack[Change]
) -> Steps[pb.DecideProposalResponse]:
    """Accept a proposal, which makes a new version of its procedure, or reject it."""
    response: pb.DecideProposalResponse = yield pb.DecideProposalRequest(
        space=space, id=id, accept=accept, also=other_spaces(also), change=change_message(change)
    )
    return response
