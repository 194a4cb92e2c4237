"""Operations that read how a space came to believe what it does. Their valid time defaults to all time."""

from datetime import date
from typing import Unpack

from whilom.client.calls import PAGE_SIZE, Page, Steps
from whilom.client.keywords import Bounds, bounds_message, spelled_known_at
from whilom.v1 import audit_pb2 as pb
from whilom.v1.knowledge_pb2 import Passage


def history(
    space: str, token: str, /, about: str = "", *, predicate: str = "", fact_id: str = "", **bounds: Unpack[Bounds]
) -> Steps[Page[pb.FactVersion, pb.GetHistoryResponse]]:
    """Every version that was ever believed, of an entity's facts, of one slot, or of one fact's statement."""
    response = yield pb.GetHistoryRequest(
        space=space,
        about=about,
        predicate=predicate,
        fact_id=fact_id,
        bounds=bounds_message(bounds),
        page_size=PAGE_SIZE,
        page_token=token,
    )
    return Page(response.versions, response)


def why(space: str, /, fact_id: str, **bounds: Unpack[Bounds]) -> Steps[pb.ExplainFactResponse]:
    """A fact with all of the claims that support it, and what ended it."""
    request = pb.ExplainFactRequest(space=space, fact_id=fact_id, bounds=bounds_message(bounds), page_size=PAGE_SIZE)
    whole: pb.ExplainFactResponse = yield request
    while whole.next_page_token:
        request.page_token = whole.next_page_token
        page = yield request
        whole.claims.extend(page.claims)
        whole.next_page_token = page.next_page_token
    return whole


def diff(
    space: str, token: str, /, before: Bounds, after: Bounds, *, about: str = "", predicate: str = ""
) -> Steps[Page[pb.Difference, pb.DiffFactsResponse]]:
    """The facts that one of two views has and the other lacks, as in `diff({"known_at": 3}, {})`."""
    response = yield pb.DiffFactsRequest(
        space=space,
        before=bounds_message(before),
        after=bounds_message(after),
        about=about,
        predicate=predicate,
        page_size=PAGE_SIZE,
        page_token=token,
    )
    return Page(response.differences, response)


def mentions(
    space: str, token: str, /, entity: str, **bounds: Unpack[Bounds]
) -> Steps[Page[Passage, pb.ListMentionsResponse]]:
    """Every passage that holds one of an entity's names, or gave a claim about it."""
    response = yield pb.ListMentionsRequest(
        space=space, entity=entity, bounds=bounds_message(bounds), page_size=PAGE_SIZE, page_token=token
    )
    return Page(response.passages, response)


def conflicts(
    space: str, token: str, /, *, about: str = "", predicate: str = "", **bounds: Unpack[Bounds]
) -> Steps[Page[pb.Conflict, pb.ListConflictsResponse]]:
    """The pairs of claims that cannot both be true."""
    response = yield pb.ListConflictsRequest(
        space=space,
        about=about,
        predicate=predicate,
        bounds=bounds_message(bounds),
        page_size=PAGE_SIZE,
        page_token=token,
    )
    return Page(response.conflicts, response)


def log(
    space: str, token: str, /, after: int = 0, *, known_at: str | int | date | None = None
) -> Steps[Page[pb.Revision, pb.ListRevisionsResponse]]:
    """The revisions after one, oldest first."""
    response = yield pb.ListRevisionsRequest(
        space=space, after=after, known_at=spelled_known_at(known_at), page_size=PAGE_SIZE, page_token=token
    )
    return Page(response.revisions, response)


def verify(space: str, /, head: str = "") -> Steps[pb.VerifySpaceResponse]:
    """Recompute the chain of hashes, which must hold `head`, and the facts; see `intact` in the reply."""
    response: pb.VerifySpaceResponse = yield pb.VerifySpaceRequest(space=space, head=head)
    return response
