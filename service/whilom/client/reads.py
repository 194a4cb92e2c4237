"""Operations that read a space."""

from collections.abc import Sequence
from datetime import date
from typing import TypedDict, Unpack

from whilom.client.calls import Page, Steps
from whilom.domain.errors import invalid
from whilom.v1 import knowledge_pb2
from whilom.v1 import reads_pb2 as pb

_PAGE_SIZE = 500


class Bounds(TypedDict, total=False):
    """Which facts a read may see. Give at most one of the first three; the default is what is true now."""

    valid_at: str | date | None
    during: str | None
    all_time: bool
    known_at: str | int | date | None
    """A revision, as its number or as "r42", or a time."""
    tags: Sequence[str]


def recall(
    space: str, /, question: str, *, limit: int = 0, depth: int = 0, **bounds: Unpack[Bounds]
) -> Steps[pb.RecallResponse]:
    """The best `limit` (10) facts and passages, along chains of up to `depth` (2) facts."""
    request = pb.RecallRequest(space=space, question=question, limit=limit, depth=depth, bounds=_message(bounds))
    response: pb.RecallResponse = yield request
    return response


def facts(
    space: str, token: str, /, *, about: str = "", predicate: str = "", **bounds: Unpack[Bounds]
) -> Steps[Page[knowledge_pb2.Fact]]:
    """Every matching fact, exactly, all from one revision."""
    response = yield pb.ListFactsRequest(
        space=space,
        about=about,
        predicate=predicate,
        bounds=_message(bounds),
        page_size=_PAGE_SIZE,
        page_token=token,
    )
    return Page(list(response.facts), response.next_page_token)


def episodes(
    space: str, token: str, /, *, thread: str = "", **bounds: Unpack[Bounds]
) -> Steps[Page[knowledge_pb2.Episode]]:
    """What was stored, in order of arrival."""
    response = yield pb.ListEpisodesRequest(
        space=space, thread=thread, bounds=_message(bounds), page_size=_PAGE_SIZE, page_token=token
    )
    return Page(list(response.episodes), response.next_page_token)


def neighbourhood(
    space: str, /, entity: str, *, depth: int = 0, limit: int = 0, **bounds: Unpack[Bounds]
) -> Steps[pb.GetNeighbourhoodResponse]:
    """Up to `limit` (100) facts within `depth` (1) hops of an entity, given by name, key or id."""
    request = pb.GetNeighbourhoodRequest(space=space, entity=entity, depth=depth, limit=limit, bounds=_message(bounds))
    response: pb.GetNeighbourhoodResponse = yield request
    return response


def paths(
    space: str, /, source: str, target: str, *, depth: int = 0, limit: int = 0, **bounds: Unpack[Bounds]
) -> Steps[pb.FindPathsResponse]:
    """Up to `limit` (10) of the shortest chains of at most `depth` (4) facts between two entities."""
    response: pb.FindPathsResponse = yield pb.FindPathsRequest(
        space=space, source=source, target=target, depth=depth, limit=limit, bounds=_message(bounds)
    )
    return response


def get_ontology(space: str, /, *, with_starter: bool = False) -> Steps[pb.GetOntologyResponse]:
    """The space's own predicates, or all that apply to it."""
    response: pb.GetOntologyResponse = yield pb.GetOntologyRequest(space=space, with_starter=with_starter)
    return response


def _message(bounds: Bounds) -> pb.Bounds:
    if unknown := bounds.keys() - Bounds.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if sum(bool(bounds.get(name)) for name in ("valid_at", "during", "all_time")) > 1:
        raise invalid("valid_at, during and all_time exclude each other; give one")
    known_at, tags = bounds.get("known_at"), bounds.get("tags") or ()
    message = pb.Bounds(
        valid_at=_spelled(bounds.get("valid_at")),
        during=bounds.get("during") or None,
        known_at=f"r{known_at}" if isinstance(known_at, int) else _spelled(known_at),
        tags=[tags] if isinstance(tags, str) else tags,
    )
    if bounds.get("all_time"):
        message.all_time = True
    return message


def _spelled(time: str | date | None) -> str | None:
    return time.isoformat() if isinstance(time, date) else time or None
