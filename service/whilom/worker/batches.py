"""Backfills that go out as a file of prompts, and come back as a file of replies."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from whilom.domain.access import Principal
from whilom.domain.errors import Reason
from whilom.domain.jobs import JobState
from whilom.domain.spaces import Space
from whilom.domain.writes import Rejection
from whilom.graph import jobs, spaces
from whilom.graph.database import Database, Transaction
from whilom.graph.jobs import Lease, Release
from whilom.ledger.writer import Ledger
from whilom.providers.batch_files import RecordedLlm, owner_of, request_line
from whilom.providers.failures import ModelError, Usage
from whilom.providers.observing import Use, count_request
from whilom.worker.results import Result, checked, commit, ontology_of
from whilom_ingest.llm import LlmExtractor
from whilom_ingest.llm.prompt import instructions, transcript
from whilom_ingest.llm.reply import Facts

_PAGE_BYTES = 3 * 1024 * 1024
_JOBS_AT_ONCE = 25
_LEASE_SECONDS = 300
_NO_REPLY = "it is not a line of a batch's output; each is a JSON object with the `custom_id` of its prompt"

_Replies = list[tuple[int, Any]]
"""Those to one job, each with the index of its line."""


@dataclass(slots=True)
class Answered:
    answered: int = 0
    unneeded: int = 0
    rejections: list[Rejection] = field(default_factory=list)


def prompts(
    tx: Transaction, space: Space, model: str, options: Mapping[str, Any], after: str, limit: int
) -> tuple[list[str], str | None]:
    """A page of lines, and the cursor of the next if there may be more."""
    waiting, lines, size = jobs.awaiting_batch(tx, space, after, limit), [], 0
    for job in waiting:
        prompt = instructions(ontology_of(tx, job)), transcript(job.window)
        lines.append(json.dumps(request_line(model, options, *prompt, Facts, owner=job.job_id)))
        if (size := size + len(lines[-1])) > _PAGE_BYTES:
            return lines, job.job_id
    return lines, waiting[-1].job_id if len(waiting) == limit else None


def answer(database: Database, ledger: Ledger, space: Space, lines: Sequence[str], principal: Principal) -> Answered:
    spaces.require_not_frozen(space)
    outcome, replies = Answered(), defaultdict[str, _Replies](list)
    for index, line in enumerate(lines):
        try:
            reply = json.loads(line)
            job = owner_of(reply["custom_id"])
            job.encode()  # JSON can spell half a surrogate pair, which cannot be sent to Neo4j.
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            job = ""
        if job:
            replies[job].append((index, reply))
        else:
            outcome.rejections.append(Rejection(index, Reason.INVALID_INPUT, _NO_REPLY))
    ids = sorted(replies)
    for some in (ids[first : first + _JOBS_AT_ONCE] for first in range(0, len(ids), _JOBS_AT_ONCE)):
        with _leased(database, space, some) as leases:
            read = (_read_any(database, lease, replies[lease.job_id], outcome) for lease in leases)
            if results := [each for each in read if each]:
                commit(ledger, results, principal)
        outcome.answered += len(results)
    outcome.unneeded = len(lines) - outcome.answered - len(outcome.rejections)
    outcome.rejections.sort(key=lambda each: each.index)
    return outcome


@contextmanager
def _leased(database: Database, space: Space, ids: Sequence[str]) -> Iterator[list[Lease]]:
    """Jobs that a failed or cancelled call left leased would pass for answered when it is made again."""
    leases = database.write(lambda tx: jobs.take_answered(tx, space, ids, _LEASE_SECONDS))
    try:
        yield leases
    except Exception:
        waiting = [(lease, Release(JobState.AWAITING_BATCH, attempts=0)) for lease in leases]
        if waiting:
            database.write(lambda tx: jobs.hold(tx, waiting))
        raise


def _read_any(database: Database, lease: Lease, replies: _Replies, outcome: Answered) -> Result | None:
    """The last that is sound. If none is, all are rejected, and the job awaits a batch again."""
    rejections = []
    for index, reply in reversed(replies):
        try:
            return _read(database, lease, reply)
        except ModelError as error:
            _count(database, lease, error.kind, error.usage)
            rejections.append(Rejection(index, Reason.INVALID_INPUT, str(error)))
    outcome.rejections += rejections
    waiting = Release(JobState.AWAITING_BATCH, rejections[0].message, attempts=0)
    database.write(lambda tx: jobs.hold(tx, [(lease, waiting)]))
    return None


def _read(database: Database, lease: Lease, reply: Any) -> Result:
    ontology, extractor = database.read(lambda tx: ontology_of(tx, lease)), LlmExtractor(RecordedLlm([reply]))
    reading = extractor.read(lease.window, ontology)
    _count(database, lease, "ok", Usage(reading.input_tokens, reading.output_tokens))
    return checked(lease, reading, ontology, extractor.name)


def _count(database: Database, lease: Lease, outcome: str, usage: Usage) -> None:
    count_request(Use.BATCH, outcome, usage)
    database.write(lambda tx: jobs.count_tokens(tx, lease, usage.input_tokens, usage.output_tokens))
