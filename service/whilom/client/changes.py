"""Operations that change a space's mind."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Unpack

from pydantic import Field

from whilom.client.calls import Steps, new_request_id
from whilom.client.keywords import Change, change_message, one_or_many, spelled
from whilom.domain.errors import invalid
from whilom.domain.forms import DistinctLabels, Form, Label
from whilom.domain.inputs import Members, ValueText
from whilom.v1 import changes_pb2 as pb
from whilom.v1.knowledge_pb2 import Mention, Value


class _Replacements(Form):
    """As in a claim, but that it may have no role."""

    roles: Annotated[dict[Label, Members], DistinctLabels] = Field(default_factory=dict)
    values: Annotated[dict[Label, ValueText], DistinctLabels] = Field(default_factory=dict)


def retract(
    space: str, /, *ids: str, threads: Sequence[str] = (), except_ids: Sequence[str] = (), **change: Unpack[Change]
) -> Steps[pb.RetractResponse]:
    """Stop believing episodes, claims or threads. Earlier revisions keep them."""
    response: pb.RetractResponse = yield pb.RetractRequest(
        space=space,
        sources=_sources(ids, threads, except_ids),
        request_id=new_request_id(),
        change=change_message(change),
    )
    return response


def restore(
    space: str, /, *ids: str, threads: Sequence[str] = (), **change: Unpack[Change]
) -> Steps[pb.RestoreResponse]:
    """Believe retracted episodes, claims or threads again."""
    response: pb.RestoreResponse = yield pb.RestoreRequest(
        space=space, sources=_sources(ids, threads), request_id=new_request_id(), change=change_message(change)
    )
    return response


def correct(
    space: str,
    /,
    fact_id: str,
    *,
    roles: Mapping[str, Any] | None = None,
    values: Mapping[str, Any] | None = None,
    valid_from: str | date | None = None,
    valid_to: str | date | None = None,
    ongoing: bool = False,
    during: str | None = None,
    **change: Unpack[Change],
) -> Steps[pb.CorrectFactResponse]:
    """Give a fact other roles, values (both as in the file format) or dates. Retract the reply's `id` to undo it.

    `during` corrects only that part of its period. With nothing to put in its place, the fact was never so.
    """
    given = _Replacements.of({"roles": roles, "values": values})
    response: pb.CorrectFactResponse = yield pb.CorrectFactRequest(
        space=space,
        fact_id=fact_id,
        mentions=[Mention(role=role, **dict(each)) for role, members in given.roles.items() for each in members],
        values=[Value(name=name, text=text) for name, text in given.values.items()],
        valid_from=spelled(valid_from),
        valid_to=spelled(valid_to),
        ongoing=ongoing,
        during=during,
        request_id=new_request_id(),
        change=change_message(change),
    )
    return response


def merge(space: str, /, entity: str, into: str, **change: Unpack[Change]) -> Steps[pb.MergeEntitiesResponse]:
    """Make two entities one. Each is a name, key or id. Retract the reply's `id` to undo it."""
    response: pb.MergeEntitiesResponse = yield pb.MergeEntitiesRequest(
        space=space, entity=entity, into=into, request_id=new_request_id(), change=change_message(change)
    )
    return response


def split(
    space: str, /, entity: str, source_ids: Sequence[str], *, key: str = "", **change: Unpack[Change]
) -> Steps[pb.SplitEntityResponse]:
    """Move these sources' mentions of an entity to a new one. Retract the reply's `id` to undo it."""
    response: pb.SplitEntityResponse = yield pb.SplitEntityRequest(
        space=space,
        entity=entity,
        source_ids=one_or_many(source_ids),
        key=key,
        request_id=new_request_id(),
        change=change_message(change),
    )
    return response


def settle(space: str, /, conflict_id: str, keep: str, **change: Unpack[Change]) -> Steps[pb.SettleConflictResponse]:
    """Decide a conflict for the side with this claim id or source id. Retract the reply's `id` to undo it."""
    response: pb.SettleConflictResponse = yield pb.SettleConflictRequest(
        space=space, conflict_id=conflict_id, keep=keep, request_id=new_request_id(), change=change_message(change)
    )
    return response


def erase(
    space: str,
    /,
    *ids: str,
    threads: Sequence[str] = (),
    person_key: str = "",
    whole_space: bool = False,
    receipt: pb.ErasureReceipt | None = None,
    **change: Unpack[Change],
) -> Steps[pb.EraseResponse]:
    """Remove sources, a person, everything, or what a receipt lists, from every revision. It cannot be undone."""
    if not space:
        # The service would take it to mean every space.
        raise invalid("the space's name is empty; give one")
    if sum((bool(ids or threads), bool(person_key), whole_space, receipt is not None)) != 1:
        raise invalid("give exactly one of: ids or threads, person_key, whole_space, receipt")
    request = pb.EraseRequest(
        space=space,
        sources=_sources(ids, threads) if ids or threads else None,
        person_key=person_key or None,
        receipt=receipt,
        change=change_message(change),
    )
    if whole_space:
        request.whole_space = True
    response: pb.EraseResponse = yield request
    return response


def erase_everywhere(
    _: str, /, *, person_key: str = "", receipt: pb.ErasureReceipt | None = None, **change: Unpack[Change]
) -> Steps[pb.EraseResponse]:
    """Erase a person from every space, or apply a receipt to the spaces that it names. It cannot be undone."""
    if bool(person_key) == (receipt is not None):
        raise invalid("give either person_key or receipt")
    request = pb.EraseRequest(person_key=person_key or None, receipt=receipt, change=change_message(change))
    response: pb.EraseResponse = yield request
    return response


def _sources(ids: Sequence[str], threads: Sequence[str], except_ids: Sequence[str] = ()) -> pb.Sources:
    return pb.Sources(ids=ids, threads=one_or_many(threads), except_ids=one_or_many(except_ids))
