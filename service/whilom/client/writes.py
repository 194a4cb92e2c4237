"""Operations that change a space."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, Unpack

from whilom.client.calls import Steps, batch_request_id, new_request_id
from whilom.client.keywords import Change, change_message, following
from whilom.domain.inputs import ClaimInput, EpisodeInput
from whilom.domain.limits import Limits
from whilom.domain.ontology import Ontology
from whilom.v1 import knowledge_pb2
from whilom.v1 import writes_pb2 as pb
from whilom.wire.batches import in_batches
from whilom.wire.inputs import claim_message, episode_message, ontology_message

_LIMITS = Limits()


def remember(
    space: str,
    /,
    text: str,
    *,
    id: str = "",
    thread: str = "",
    speaker: str | Mapping[str, str] = "",
    role: str = "",
    title: str = "",
    time: str | date = "",
    zone: str = "",
    tags: Sequence[str] = (),
    metadata: Mapping[str, Any] | None = None,
    **change: Unpack[Change],
) -> Steps[pb.AddEpisodesResponse]:
    """Store one episode. It is durable on return, and its facts follow; `wait` waits for them."""
    fields = {"text": text, "id": id, "thread": thread, "speaker": speaker, "role": role, "title": title}
    episode = EpisodeInput.of({**fields, "time": time, "zone": zone, "tags": tags, "metadata": metadata})
    return add_episodes(space, [episode], **change)


def add_episodes(
    space: str,
    /,
    episodes: Iterable[Mapping[str, Any] | EpisodeInput],
    *,
    allow_partial: bool = False,
    backfill: bool = False,
    already_read: bool = False,
    request_id: str = "",
    **change: Unpack[Change],
) -> Steps[pb.AddEpisodesResponse]:
    """Store episodes, given as in the file format; chat-completion messages will do.

    More than one request's worth is sent in several, each a revision of its own. A bad episode raises and
    stores nothing of its request, unless `allow_partial`, which lists it in `rejections`. A `backfill`, which a large
    request is anyway, is read after live messages, and waits here while the space's queue is full. No extractor reads
    episodes that are `already_read`: give their facts as claims with an `episode`.
    """
    total = pb.AddEpisodesResponse()
    for number, batch in enumerate(in_batches(episodes, _episode, _LIMITS.max_episodes, "episodes", allow_partial)):
        response = yield pb.AddEpisodesRequest(
            space=space,
            episodes=batch.messages,
            backfill=backfill,
            already_read=already_read,
            allow_partial=allow_partial,
            request_id=batch_request_id(request_id, number),
            change=change_message(change),
        )
        batch.add_to(total, response)
        change = following(change, response.revision)
    return total


def assert_claims(
    space: str,
    /,
    claims: Iterable[Mapping[str, Any] | ClaimInput],
    *,
    allow_partial: bool = False,
    request_id: str = "",
    **change: Unpack[Change],
) -> Steps[pb.AssertClaimsResponse]:
    """Store claims, given as in the file format, and derive their facts. Splits as `add_episodes` does."""
    total = pb.AssertClaimsResponse()
    for number, batch in enumerate(in_batches(claims, _claim, _LIMITS.max_claims, "claims", allow_partial)):
        response = yield pb.AssertClaimsRequest(
            space=space,
            claims=batch.messages,
            allow_partial=allow_partial,
            request_id=batch_request_id(request_id, number),
            change=change_message(change),
            default_said_at=total.default_said_at,
        )
        total.default_said_at = response.default_said_at
        batch.add_to(total, response)
        change = following(change, response.revision)
    return total


def set_ontology(
    space: str, /, ontology: Mapping[str, Any] | Ontology | knowledge_pb2.Ontology, **change: Unpack[Change]
) -> Steps[pb.SetOntologyResponse]:
    """Replace the space's own predicates, given as in the file format, or by `ontology_from_models`."""
    response: pb.SetOntologyResponse = yield pb.SetOntologyRequest(
        space=space, ontology=ontology_of(ontology), request_id=new_request_id(), change=change_message(change)
    )
    return response


def ontology_of(given: Mapping[str, Any] | Ontology | knowledge_pb2.Ontology) -> knowledge_pb2.Ontology:
    return given if isinstance(given, knowledge_pb2.Ontology) else ontology_message(Ontology.of(given))


def _episode(given: Mapping[str, Any] | EpisodeInput) -> knowledge_pb2.Episode:
    return episode_message(EpisodeInput.of(given))


def _claim(given: Mapping[str, Any] | ClaimInput) -> knowledge_pb2.Claim:
    return claim_message(ClaimInput.of(given))
