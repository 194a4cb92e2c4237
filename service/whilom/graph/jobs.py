"""The durable queue, as workers use it."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from whilom.domain.episodes import Window
from whilom.domain.jobs import JobState, Stage
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space
from whilom.graph import spaces
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.encoding import to_passage, to_space
from whilom.graph.usage import add_tokens
from whilom.telemetry import traces

_QUERIES = load_queries("jobs")
_NEVER = 2**53 - 1


@dataclass(frozen=True, slots=True)
class Lease:
    """A job that one worker holds for a time."""

    job_id: str
    token: str
    space: Space
    window: Window
    """For extraction, without the passages that have been replaced or retracted since it was queued."""
    attempts: int
    fresh: bool
    """A retry asked for it to be read past the cache."""
    revision: int
    """The one that queued it."""
    is_backfill: bool
    replaces: bool
    """Its passages have been read before."""
    trace: str
    """The `traceparent` of the call that queued it, if that was traced."""


@dataclass(frozen=True, slots=True)
class Release:
    """What becomes of a job when its lease ends."""

    state: JobState
    reason: str = ""
    delay_seconds: float | None = None
    """How soon it is due again, if it is."""
    stage: Stage | None = None
    attempts: int | None = None
    claims: int = 0
    dropped: Mapping[str, int] = field(default_factory=dict)


def create_jobs(
    tx: Transaction,
    space: Space,
    revision: int,
    windows: Sequence[Window],
    is_backfill: bool,
    first: int,
    principal: str,
) -> list[str]:
    """`first` is how many the revision has made already."""
    ids = [f"{revision:08d}-{first + index:05d}" for index in range(len(windows))]
    by_id = dict(zip(ids, windows, strict=True))
    _create(tx, space, revision, by_id, principal, replaces=False, is_backfill=is_backfill)
    return ids


def create_rereadings(tx: Transaction, space: Space, revision: int, windows: Sequence[Window], principal: str) -> None:
    """They make no revision of their own to be numbered by."""
    run = secrets.token_hex(4)
    by_id = {f"{revision:08d}.{run}-{index:05d}": window for index, window in enumerate(windows)}
    _create(tx, space, revision, by_id, principal, replaces=True, is_backfill=True)


def _create(
    tx: Transaction,
    space: Space,
    revision: int,
    windows: Mapping[str, Window],
    principal: str,
    replaces: bool,
    is_backfill: bool,
) -> None:
    rows = [
        {
            "uid": space.uid(id_),
            "id": id_,
            "episodes": list(dict.fromkeys(passage.episode.id for passage in window.passages)),
            "passages": [space.uid(passage.id) for passage in (*window.context, *window.passages)],
            "context": len(window.context),
        }
        for id_, window in windows.items()
    ]
    tx.run_each(
        _QUERIES["create"],
        rows,
        space=space.key,
        revision=revision,
        is_held=not space.name,
        never=_NEVER,
        kind="backfill" if is_backfill else "live",
        stage=(Stage.EXTRACT if replaces else Stage.EMBED).value,
        replaces=replaces,
        principal=principal,
        trace=traces.current_parent() or None,
    )


def line_up(tx: Transaction, stage: Stage, limit: int) -> int:
    """Put in line the jobs whose time has come."""
    uids = [row["uid"] for row in tx.run(_QUERIES["lock_due"], stage=stage.value, limit=limit)]
    tx.run_each(_QUERIES["line_up"], uids, never=_NEVER)
    return len(uids)


def first_in_line(
    tx: Transaction, stretches: list[tuple[str, str]], passed_over: Iterable[str], limit: int
) -> list[str]:
    """The first places in the first stretch that has any."""
    rows = tx.run_each(_QUERIES["first_in_line"], stretches, passed_over=list(passed_over), limit=limit)
    return next((row["places"] for row in rows if row["places"]), [])


def any_requeued(tx: Transaction, leases: Iterable[Lease]) -> bool:
    return bool(tx.run_each(_QUERIES["any_requeued"], [lease.space.uid(lease.job_id) for lease in leases]))


def take(tx: Transaction, stage: Stage, uids: Sequence[str], seconds: float) -> list[Lease]:
    """Those of these that are still in line."""
    tx.run_each(_QUERIES["lock"], [{"uid": uid} for uid in sorted(uids)])
    return _lease(tx, list(uids), seconds, stage=stage.value, is_answered=False)


def take_answered(tx: Transaction, space: Space, ids: Iterable[str], seconds: float) -> list[Lease]:
    """Those of these that await a batch."""
    uids = sorted(space.uid(each) for each in set(ids))
    tx.run_each(_QUERIES["lock"], [{"uid": uid} for uid in uids])
    return _lease(tx, uids, seconds, stage=None, is_answered=True)


def awaiting_batch(tx: Transaction, space: Space, after: str, limit: int) -> list[Lease]:
    """As they would be leased, with no token."""
    rows = tx.run(_QUERIES["awaiting_batch"], space=space.key, after=space.uid(after), limit=limit, open=OPEN)
    return [_to_lease(row, "") for row in rows]


def _lease(tx: Transaction, uids: list[str], seconds: float, stage: str | None, is_answered: bool) -> list[Lease]:
    token, wanted = secrets.token_hex(8), {"stage": stage, "is_answered": is_answered}
    rows = tx.run_each(_QUERIES["lease"], uids, **wanted, lease=token, milliseconds=1000 * seconds, open=OPEN)
    return [_to_lease(row, token) for row in rows]


def renew(tx: Transaction, leases: Sequence[Lease], seconds: float) -> None:
    rows = [_held(lease) for lease in leases]
    tx.run_each(_QUERIES["lock"], rows)
    tx.run_each(_QUERIES["renew"], rows, milliseconds=1000 * seconds)


def release(tx: Transaction, releases: Sequence[tuple[Lease, Release]]) -> list[set[str] | None]:
    """End leases. Returns for each the passages of its job that are live, or None if it was no longer held."""
    rows = [{**_held(lease), **_changes(outcome)} for lease, outcome in releases]
    tx.run_each(_QUERIES["lock"], rows)
    ended = tx.run_each(_QUERIES["release"], rows, open=OPEN, never=_NEVER)
    live = {(each["uid"], each["lease"]): set(each["live"]) for each in ended}
    return [live.get((row["uid"], row["lease"])) for row in rows]


def hold(tx: Transaction, releases: Sequence[tuple[Lease, Release]]) -> None:
    """Set jobs of one space aside because of its settings, unless those have changed since they were leased."""
    space = releases[0][0].space
    locked = spaces.lock(tx, space.key)
    is_stale = locked is not None and locked.space.settings != space.settings
    again = Release(JobState.QUEUED, delay_seconds=0, attempts=0)
    release(tx, [(lease, again if is_stale else outcome) for lease, outcome in releases])


def mark_read(tx: Transaction, space: Space, passages: Iterable[str], revision: int) -> None:
    """`revision` is the first that holds all of their claims."""
    tx.run_each(_QUERIES["mark_read"], [space.uid(each) for each in passages], revision=revision)


def count_tokens(tx: Transaction, lease: Lease, input_tokens: int, output_tokens: int) -> None:
    uid = lease.space.uid(lease.job_id)
    tx.run(_QUERIES["count_tokens"], uid=uid, input_tokens=input_tokens, output_tokens=output_tokens)
    add_tokens(tx, lease.space, input_tokens + output_tokens)


def cached_reading(tx: Transaction, lease: Lease, key: str) -> str | None:
    rows = tx.run(_QUERIES["cached_reading"], job=lease.space.uid(lease.job_id), uid=lease.space.uid(key))
    return rows[0]["body"] if rows else None


def cache_reading(tx: Transaction, lease: Lease, key: str, body: str) -> None:
    tx.run_each(_QUERIES["lock"], [_held(lease)])
    tx.run(
        _QUERIES["cache_reading"],
        job=lease.space.uid(lease.job_id),
        lease=lease.token,
        uid=lease.space.uid(key),
        body=body,
    )


def _held(lease: Lease) -> Row:
    return {"uid": lease.space.uid(lease.job_id), "lease": lease.token}


def _changes(outcome: Release) -> Row:
    changes: Row = {
        "state": outcome.state.value,
        "reason": outcome.reason,
        "claims": outcome.claims,
        "dropped": sum(outcome.dropped.values()),
        "drops": json.dumps(dict(outcome.dropped)),
    }
    if outcome.stage:
        changes["stage"] = outcome.stage.value
    if outcome.attempts is not None:
        changes["attempts"] = outcome.attempts
    return {
        "changes": changes,
        "delay": None if outcome.delay_seconds is None else 1000 * outcome.delay_seconds,
    }


def _to_lease(row: Row, token: str) -> Lease:
    passages = tuple(to_passage(passage) for is_context, passage in row["passages"] if not is_context)
    context = tuple(to_passage(passage) for is_context, passage in row["passages"] if is_context)
    job = row["job"]
    return Lease(
        job["id"],
        token,
        to_space(row["space"]),
        Window(passages, context),
        job["attempts"],
        job["fresh"],
        job["revision"],
        job["kind"] == "backfill",
        job["replaces"],
        job["trace"] or "",
    )
