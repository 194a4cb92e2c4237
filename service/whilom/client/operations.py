"""Operations on spaces, the queue and the service."""

import time
from collections.abc import Callable, Sequence
from typing import Unpack

from whilom.client.calls import Page, Steps
from whilom.client.keywords import Change, change_message, named_value, one_or_many
from whilom.domain.errors import Reason, WhilomError
from whilom.v1 import operations_pb2 as pb

_POLL_SECONDS = 1.0


def wait(
    space: str, /, *, timeout: float | None = None, on_progress: Callable[[pb.Ingestion], None] | None = None
) -> Steps[pb.WaitIngestionResponse]:
    """Wait until all that has been stored so far is read or has failed; see `ingestion.failed` in the reply."""
    started, revision = time.monotonic(), 0
    while True:
        left = _POLL_SECONDS if timeout is None else max(0.001, started + timeout - time.monotonic())
        request = pb.WaitIngestionRequest(space=space, revision=revision, timeout_seconds=min(left, _POLL_SECONDS))
        response: pb.WaitIngestionResponse = yield request
        if on_progress:
            on_progress(response.ingestion)
        if response.settled:
            return response
        if timeout is not None and time.monotonic() >= started + timeout:
            message = f"ingestion is still going after {timeout:g} s; wait again, or see why with `whilom status`"
            raise WhilomError(Reason.DEADLINE_EXCEEDED, message)
        revision = response.awaited_revision


def jobs(
    space: str, token: str, /, *, states: Sequence["pb.JobState | str"] = (), episode_ids: Sequence[str] = ()
) -> Steps[Page[pb.Job, pb.GetIngestionResponse]]:
    """The space's jobs, oldest first. A state is a word such as "failed", or the `state` of a job."""
    named = [
        named_value(pb.JobState, "JOB_STATE_", each) if isinstance(each, str) else each for each in one_or_many(states)
    ]
    response = yield pb.GetIngestionRequest(
        space=space, states=named, episode_ids=one_or_many(episode_ids), page_token=token
    )
    return Page(response.jobs, response)


def retry(
    space: str, /, *, episode_ids: Sequence[str] = (), include_no_facts: bool = False
) -> Steps[pb.RetryIngestionResponse]:
    """Queue failed and waiting jobs again. Nothing needs to be sent again."""
    request = pb.RetryIngestionRequest(
        space=space, episode_ids=one_or_many(episode_ids), include_no_facts=include_no_facts
    )
    response: pb.RetryIngestionResponse = yield request
    return response


def status(space: str, /) -> Steps[pb.GetStatusResponse]:
    """The extractor in use and the state of the queue. Raises unless the service is ready."""
    response: pb.GetStatusResponse = yield pb.GetStatusRequest(space=space)
    return response


def spaces(_: str, token: str, /) -> Steps[Page[pb.Space, pb.ListSpacesResponse]]:
    """The spaces that the caller may read, in order of name."""
    response = yield pb.ListSpacesRequest(page_token=token)
    return Page(response.spaces, response)


def update(
    space: str,
    /,
    *,
    zone: str | None = None,
    retention_days: int | None = None,
    legal_hold: bool | None = None,
    monthly_tokens: int | None = None,
    batch_backfills: bool | None = None,
    redact_secrets: bool | None = None,
    frozen: bool | None = None,
    consolidate: bool | None = None,
    fade_days: int | None = None,
    **change: Unpack[Change],
) -> Steps[pb.UpdateSpaceResponse]:
    """Set those that are given; `Space` in the protos says what each one means."""
    request = pb.UpdateSpaceRequest(
        space=space,
        zone=zone,
        retention_days=retention_days,
        monthly_tokens=monthly_tokens,
        fade_days=fade_days,
        change=change_message(change),
    )
    switches = {"legal_hold": legal_hold, "batch_backfills": batch_backfills, "redact_secrets": redact_secrets}
    for name, value in (switches | {"frozen": frozen, "consolidate": consolidate}).items():
        if value is not None:
            setattr(request, name, value)
    response: pb.UpdateSpaceResponse = yield request
    return response


def delete(space: str, /) -> Steps[pb.DeleteSpaceResponse]:
    """Delete the space with all of its history."""
    response: pb.DeleteSpaceResponse = yield pb.DeleteSpaceRequest(space=space)
    return response
