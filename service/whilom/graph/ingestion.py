"""The durable queue, as callers see it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from whilom.domain.jobs import DEFERRED, HELD, PENDING, TROUBLED, Ingestion, Job, JobState
from whilom.domain.spaces import Space, View
from whilom.graph.cypher import load_queries
from whilom.graph.database import Row, Transaction
from whilom.graph.usage import month_tokens

_QUERIES = load_queries("ingestion")
_EXAMPLES_PER_STATE = 3
_MOST_AGED = 100_000


@dataclass(frozen=True, slots=True)
class Queue:
    """Over all spaces."""

    jobs: dict[JobState, int]
    age_seconds: float


def summarise(tx: Transaction, space: Space | None) -> Ingestion:
    """Over one space, or over all of them."""
    scope, key = ("", space.key) if space else ("_everywhere", None)
    totals = tx.run(_QUERIES[f"totals{scope}"], space=key)
    states = _names((*TROUBLED, JobState.NO_FACTS))
    examples = tx.run(_QUERIES[f"examples{scope}"], space=key, states=states, limit=_EXAMPLES_PER_STATE)
    sums = {name: sum(row[name] for row in totals) for name in ("claims", "dropped", "input_tokens", "output_tokens")}
    jobs = {JobState(row["state"]): row["jobs"] for row in totals}
    return Ingestion(
        jobs=jobs,
        examples=[_to_job(row) for row in examples],
        month_tokens=month_tokens(tx, space) if space else 0,
        **sums,
    )


def is_degraded(tx: Transaction) -> bool:
    return bool(tx.run(_QUERIES["any_in_states"], states=_names(TROUBLED))[0]["found"])


def queue(tx: Transaction) -> Queue:
    """It touches no job that has been read, of which there may be any number."""
    depths = tx.run(_QUERIES["depths"], states=_names((*PENDING, *HELD, JobState.FAILED)))
    (wait,) = tx.run(_QUERIES["longest_wait"], states=_names(PENDING), most=_MOST_AGED)
    return Queue({JobState(row["state"]): row["jobs"] for row in depths}, max(0, wait["milliseconds"] or 0) / 1000)


def is_settled(tx: Transaction, space: Space, revision: int) -> bool:
    """Whether all that was stored by `revision` has been read, or has failed."""
    return not tx.run(_QUERIES["any_pending"], space=space.key, states=_names(PENDING), revision=revision)[0]["found"]


def has_queued(tx: Transaction, space: Space, count: int) -> bool:
    return bool(
        tx.run(_QUERIES["count_up_to"], space=space.key, states=_names(PENDING), most=count)[0]["jobs"] == count
    )


def principal_has_queued(tx: Transaction, principal: str, count: int) -> bool:
    rows = tx.run(_QUERIES["count_of_principal_up_to"], principal=principal, states=_names(PENDING), most=count)
    return bool(rows[0]["jobs"] == count)


def backlog(tx: Transaction, view: View) -> tuple[int, int]:
    """How many of the view's episodes are unread, and how many have failed."""
    states = _names((*PENDING, *HELD, JobState.FAILED))
    rows = tx.run(_QUERIES["backlog"], space=view.space.key, states=states, revision=view.revision)
    counts = {row["failed"]: row["episodes"] for row in rows}
    return counts.get(False, 0), counts.get(True, 0)


def page_jobs(
    tx: Transaction, space: Space, states: Sequence[JobState], episodes: Sequence[str], after: str, limit: int
) -> tuple[list[Job], str | None]:
    """A page, and the cursor of the next one if there is more."""
    rows = tx.run(
        _QUERIES["page"],
        space=space.key,
        name=space.name,
        states=_names(states or JobState),
        episodes=list(episodes),
        after=space.uid(after),
        limit=limit + 1,
    )
    jobs = [_to_job(row) for row in rows[:limit]]
    return jobs, jobs[-1].id if len(rows) > limit else None


def requeue(tx: Transaction, space: Space, wanted: Iterable[JobState], episodes: Sequence[str] = ()) -> int:
    states = _names(wanted)
    locked = tx.run(_QUERIES["lock_for_retry"], space=space.key, states=states, episodes=list(episodes))
    return len(tx.run_each(_QUERIES["retry"], [row["uid"] for row in locked], states=states))


def _names(states: Iterable[JobState]) -> list[str]:
    return [state.value for state in states]


def _to_job(row: Row) -> Job:
    job = row["job"]
    state = JobState(job["state"])
    return Job(
        id=job["id"],
        space=row["space"],
        state=state,
        episode_ids=tuple(job["episodes"]),
        reason=job["reason"],
        attempts=job["attempts"],
        retry_time=datetime.fromtimestamp(job["due"] / 1000, UTC)
        if state in (*DEFERRED, JobState.OVER_BUDGET)
        else None,
        claims=job["claims"],
        dropped=json.loads(job["drops"]),
        input_tokens=job["input_tokens"],
        output_tokens=job["output_tokens"],
    )
