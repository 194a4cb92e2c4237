"""Operations that read a space."""

from datetime import date
from typing import Unpack

from whilom.client.calls import PAGE_SIZE, Page, Steps
from whilom.client.keywords import Bounds, Scope, bounds_message, scope_fields, spelled
from whilom.v1 import knowledge_pb2
from whilom.v1 import reads_pb2 as pb


def recall(
    space: str,
    /,
    question: str,
    *,
    limit: int = 0,
    depth: int = 0,
    asked_at: str | date | None = None,
    floor: float | None = None,
    explain: bool = False,
    with_faded: bool = False,
    **scope: Unpack[Scope],
) -> Steps[pb.RecallResponse]:
    """The best `limit` (10) facts and passages, along chains of up to `depth` (2) facts."""
    response: pb.RecallResponse = yield pb.RecallRequest(
        space=space,
        question=question,
        limit=limit,
        depth=depth,
        asked_at=spelled(asked_at),
        floor=floor,
        explain=explain,
        with_faded=with_faded,
        **scope_fields(scope),
    )
    return response


def facts(
    space: str, token: str, /, *, about: str = "", predicate: str = "", **bounds: Unpack[Bounds]
) -> Steps[Page[knowledge_pb2.Fact, pb.ListFactsResponse]]:
    """Every matching fact, exactly, all from one revision."""
    response = yield pb.ListFactsRequest(
        space=space,
        about=about,
        predicate=predicate,
        bounds=bounds_message(bounds),
        page_size=PAGE_SIZE,
        page_token=token,
    )
    return Page(response.facts, response)


def episodes(
    space: str, token: str, /, *, thread: str = "", **bounds: Unpack[Bounds]
) -> Steps[Page[knowledge_pb2.Episode, pb.ListEpisodesResponse]]:
    """What was stored, in order of arrival."""
    response = yield pb.ListEpisodesRequest(
        space=space, thread=thread, bounds=bounds_message(bounds), page_size=PAGE_SIZE, page_token=token
    )
    return Page(response.episodes, response)


def neighbourhood(
    space: str, /, entity: str, *, depth: int = 0, limit: int = 0, **bounds: Unpack[Bounds]
) -> Steps[pb.GetNeighbourhoodResponse]:
    """Up to `limit` (100) facts within `depth` (1) hops of an entity, given by name, key or id."""
    request = pb.GetNeighbourhoodRequest(
        space=space, entity=entity, depth=depth, limit=limit, bounds=bounds_message(bounds)
    )
    response: pb.GetNeighbourhoodResponse = yield request
    return response


def paths(
    space: str, /, source: str, target: str, *, depth: int = 0, limit: int = 0, **bounds: Unpack[Bounds]
) -> Steps[pb.FindPathsResponse]:
    """Up to `limit` (10) of the shortest chains of at most `depth` (4) facts between two entities."""
    response: pb.FindPathsResponse = yield pb.FindPathsRequest(
        space=space, source=source, target=target, depth=depth, limit=limit, bounds=bounds_message(bounds)
    )
    return response


def get_ontology(space: str, /, *, with_starter: bool = False) -> Steps[pb.GetOntologyResponse]:
    """The space's own predicates, or all that apply to it."""
    response: pb.GetOntologyResponse = yield pb.GetOntologyRequest(space=space, with_starter=with_starter)
    return response
