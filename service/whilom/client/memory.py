"""Operations on what an agent reads before a turn: its context, its core memory and its hierarchies."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, Unpack

from whilom.client.calls import PAGE_SIZE, Page, Steps, new_request_id
from whilom.client.keywords import (
    Also,
    Change,
    change_message,
    named_value,
    one_or_many,
    other_spaces,
    require_known,
    spelled,
)
from whilom.domain.errors import invalid
from whilom.v1 import blocks_pb2, context_pb2, feedback_pb2, hierarchy_pb2


def context(
    space: str,
    /,
    question: str = "",
    *,
    thread: str = "",
    budget: int = 0,
    user: str = "",
    without: Sequence[str] = (),
    also: Also = (),
) -> Steps[context_pb2.ContextResponse]:
    """Prompt-ready `text` of at most `budget` (1,500) tokens. The question defaults to the thread's latest turn.

    `without` leaves parts out: blocks, rules, step, pages, outcomes, profile, summary, facts, passages or turns.
    """
    parts = [named_value(context_pb2.ContextPart, "CONTEXT_PART_", each) for each in one_or_many(without)]
    response: context_pb2.ContextResponse = yield context_pb2.ContextRequest(
        space=space, question=question, thread=thread, budget=budget, user=user, without=parts, also=other_spaces(also)
    )
    return response


def blocks(
    space: str, token: str, /, name: str = "", *, thread: str = "", history: bool = False
) -> Steps[Page[blocks_pb2.Block, blocks_pb2.ListBlocksResponse]]:
    """The blocks of core memory, with a thread's working notes; or the `history` of one."""
    response = yield blocks_pb2.ListBlocksRequest(
        space=space, name=name, thread=thread, history=history, page_token=token
    )
    return Page(response.blocks, response)


class BlockEdit(Change, total=False):
    """Give at most one of the first six. `EditBlockRequest` in the protos says what each one means."""

    text: str
    append: str
    replace: tuple[str, str]
    """The old text and the new."""
    page_in: str
    page_out: str
    delete: bool
    thread: str
    description: str | None
    limit: int | None
    expires: str | date | timedelta | None
    expected_version: int | None
    overwrite: bool


def edit_block(space: str, /, name: str, **edit: Unpack[BlockEdit]) -> Steps[blocks_pb2.EditBlockResponse]:
    """Change a block in one step, as in `edit_block("user", append="Likes tea.")`."""
    require_known(edit, BlockEdit)
    given: dict[str, Any] = {key: value for key, value in edit.items() if value is not None and value is not False}
    if len(actions := given.keys() & {"text", "append", "replace", "page_in", "page_out", "delete"}) > 1:
        raise invalid(f"{' and '.join(sorted(actions))} exclude each other; make one edit at a time")
    change: Any = {key: given.pop(key) for key in Change.__annotations__ if key in given}
    if "replace" in given:
        given["replace"] = dict(zip(("old_text", "new_text"), given["replace"], strict=True))
    if expires := given.get("expires"):
        given["expires"] = spelled(datetime.now(UTC) + expires if isinstance(expires, timedelta) else expires)
    response: blocks_pb2.EditBlockResponse = yield blocks_pb2.EditBlockRequest(
        space=space, name=name, request_id=new_request_id(), change=change_message(change), **given
    )
    return response


def unfold(space: str, /, node: str = "", *, predicate: str = "") -> Steps[hierarchy_pb2.UnfoldResponse]:
    """A node with all of its children: a group's id, an entity's name, or by default the top."""
    request = hierarchy_pb2.UnfoldRequest(space=space, node=node, predicate=predicate, page_size=PAGE_SIZE)
    whole: hierarchy_pb2.UnfoldResponse = yield request
    while whole.next_page_token:
        request.page_token = whole.next_page_token
        page = yield request
        whole.children.extend(page.children)
        whole.next_page_token = page.next_page_token
    return whole


def feedback(
    space: str, /, ids: Sequence[str], verdict: str, **change: Unpack[Change]
) -> Steps[feedback_pb2.GiveFeedbackResponse]:
    """Say of facts or episodes that they "helped" or were "wrong"; or "pin" or "unpin" them."""
    response: feedback_pb2.GiveFeedbackResponse = yield feedback_pb2.GiveFeedbackRequest(
        space=space,
        ids=one_or_many(ids),
        verdict=named_value(feedback_pb2.Verdict, "VERDICT_", verdict),
        request_id=new_request_id(),
        change=change_message(change),
    )
    return response
