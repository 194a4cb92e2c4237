"""Threads that take jobs under leases, and decide what becomes of a job that fails."""

import logging
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Protocol

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.jobs import JobState, Stage
from whilom.graph import jobs
from whilom.graph.database import Database
from whilom.graph.jobs import Lease, Release
from whilom.graph.line import Line
from whilom.providers.failures import ModelError, QuotaError, RefusedError
from whilom.worker.bells import Bells
from whilom.worker.consolidating import Consolidator
from whilom.worker.housekeeping import HOUSEKEEPING_SECONDS, Housekeeping

log = logging.getLogger(__name__)

_POLL_SECONDS, _LOOKOUT_SECONDS = 0.5, 0.25
_LINED_UP_AT_ONCE = 500
_LONGEST_DELAY_SECONDS = 300
_GIL_SECONDS, _NICENESS = 0.0002, 15


class Step(Protocol):
    stage: Stage
    threads: int
    batch_size: int

    def run(self, leases: Sequence[Lease]) -> None:
        """Do the work of jobs of one space, and release them."""


@dataclass(frozen=True, slots=True)
class Patience:
    lease_seconds: float
    attempts: int
    first_delay_seconds: float
    drain_seconds: float = 0

    def delay(self, failures: int) -> float:
        """Jittered, so that jobs that failed together do not return together."""
        doubled = self.first_delay_seconds * 2.0 ** min(failures - 1, 20)
        return min(doubled, _LONGEST_DELAY_SECONDS) * random.uniform(1, 1.25)


class _Lane:
    """What the threads of one step share."""

    def __init__(self, step: Step, database: Database) -> None:
        self.step, self.line = step, Line(database, step.stage)
        self.woken, self.nudged = threading.Event(), threading.Event()
        """There may be jobs in line; there may be jobs to put there."""
        self.lookout = threading.Lock()
        """Held by the one idle thread that watches the line, so that the others cost no queries."""
        self.resumes = 0.0
        self.refused: Sequence[Lease] = ()
        self.refusals = 0


class WorkerPool:
    def __init__(
        self,
        database: Database,
        steps: Sequence[Step],
        patience: Patience,
        housekeeping: Housekeeping | None = None,
        consolidator: Consolidator | None = None,
    ) -> None:
        self._housekeeping, self._consolidator = housekeeping, consolidator
        self._database, self._patience = database, patience
        self._lanes = [_Lane(step, database) for step in steps]
        self._stopping, self._drained = threading.Event(), threading.Event()
        self._held: dict[int, Sequence[Lease]] = {}
        self._threads: list[threading.Thread] = []
        self._workers: list[threading.Thread] = []
        self.bells = Bells()

    def __enter__(self) -> "WorkerPool":
        if self._housekeeping:
            keep_house = partial(self._keep_house, self._housekeeping)
            self._threads.append(self._every(HOUSEKEEPING_SECONDS, keep_house, self._stopping))
        if self._consolidator:
            self._threads.append(self._every(0, partial(self._consolidate, self._consolidator), self._stopping))
            self._every(self._patience.lease_seconds / 4, self._consolidator.renew, self._drained)
        self._threads += [self._every(0, partial(self._line_up, lane), self._stopping) for lane in self._lanes]
        for worker, lane in enumerate(each for each in self._lanes for _ in range(each.step.threads)):
            self._workers.append(self._every(0, partial(self._take_turn, lane, worker), self._stopping))
            # One heartbeat each: a renewal waits while its job commits, and must not hold up the others.
            self._every(self._patience.lease_seconds / 4, partial(self._renew, worker), self._drained)
        self._threads += self._workers
        return self

    def __exit__(self, *_: object) -> None:
        self.drain()
        self._drained.wait()

    def give_way(self) -> None:
        """Let the rest of this process go first. Only Linux has a priority for each thread."""
        # The driver lets go of the GIL a dozen times in a query, and by default then waits 5 ms to have it back.
        sys.setswitchinterval(_GIL_SECONDS)
        for thread in self._workers if sys.platform == "linux" else ():
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, thread.native_id or 0, _NICENESS)

    def drain(self) -> None:
        """Take no more jobs. It returns at once, and leaving the context waits for those under way."""
        if not self._stopping.is_set():
            self._stopping.set()
            self.wake()
            threading.Thread(target=self._finish_or_hand_back, name="whilom-drain", daemon=True).start()

    def _finish_or_hand_back(self) -> None:
        """So that no other worker need wait for their leases to run out."""
        deadline = time.monotonic() + self._patience.drain_seconds
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))
        if held := self._held_leases():
            handed_back = partial(Release, JobState.QUEUED, delay_seconds=0)
            releases = [(lease, handed_back(attempts=lease.attempts - 1)) for lease in held]
            self._survive(partial(self._release, releases))
        self._drained.set()

    def wake(self, after_quota: bool = False) -> None:
        """Spare new jobs the wait for the next poll. Other replicas' workers find them by polling."""
        for lane in self._lanes:
            if after_quota:
                lane.resumes = 0
            lane.nudged.set()
            lane.woken.set()

    def expect_new_jobs(self) -> None:
        """As `wake`, for jobs that are in line for their first stage. The other threads then cost no queries."""
        self._wake_lane(0)

    def _wake_lane(self, place: int) -> None:
        for lane in self._lanes[place : place + 1]:
            lane.woken.set()

    def _every(self, seconds: float, task: Callable[[], None], until: threading.Event) -> threading.Thread:
        def loop() -> None:
            while not until.is_set():
                until.wait(seconds if self._survive(task) else 1)

        thread = threading.Thread(target=loop, name="whilom-worker", daemon=True)
        thread.start()
        return thread

    def _survive(self, task: Callable[[], None]) -> bool:
        """No failure may end a worker's thread. Leases that it could not release run out by themselves."""
        try:
            task()
        except WhilomError as error:
            log.warning("%s", error)
        except Exception:
            log.exception("A worker met an unexpected error")
        else:
            return True
        return False

    def _keep_house(self, housekeeping: Housekeeping) -> None:
        for chore in housekeeping.chores():
            if not self._stopping.is_set():
                self._survive(chore)

    def _consolidate(self, consolidator: Consolidator) -> None:
        if not consolidator.take_turn(lambda: not self._stopping.is_set()):
            self._stopping.wait(_POLL_SECONDS)

    def _line_up(self, lane: _Lane) -> None:
        """In a thread of its own, since a job whose lease has run out may be locked by a long commit."""
        lane.nudged.clear()
        # Someone may have asked for a retry through another replica.
        if time.monotonic() < lane.resumes and self._database.read(lambda tx: jobs.any_requeued(tx, lane.refused)):
            lane.resumes = 0
        is_paused = time.monotonic() < lane.resumes
        if not is_paused and self._database.write(lambda tx: jobs.line_up(tx, lane.step.stage, _LINED_UP_AT_ONCE)):
            lane.woken.set()
        elif not self._stopping.is_set():
            lane.nudged.wait(_POLL_SECONDS)

    def _take(self, lane: _Lane) -> list[Lease]:
        """Empty if there was nothing to do for a while, or another worker was quicker."""
        with ExitStack() as offered:
            with lane.lookout:
                lane.woken.clear()
                is_open = time.monotonic() >= lane.resumes and not self._stopping.is_set()
                if not (uids := is_open and offered.enter_context(lane.line.turn(lane.step.batch_size))):
                    lane.woken.wait(0 if self._stopping.is_set() else _LOOKOUT_SECONDS)
                    return []
            seconds = self._patience.lease_seconds
            return self._database.write(partial(jobs.take, stage=lane.step.stage, uids=uids, seconds=seconds))

    def _take_turn(self, lane: _Lane, worker: int) -> None:
        if not (leases := self._take(lane)):
            return
        self._held[worker] = leases
        try:
            for _, group in groupby(sorted(leases, key=self._group), key=self._group):
                self._attempt(lane, list(group))
        finally:
            del self._held[worker]
        self._wake_lane(self._lanes.index(lane) + 1)
        self.bells.ring(each.space.key for each in leases)

    def _group(self, lease: Lease) -> tuple[str, str]:
        """A job that has failed before runs alone, so that it cannot take others down with it."""
        return lease.space.key, lease.job_id if lease.attempts > 1 else ""

    def _attempt(self, lane: _Lane, leases: list[Lease]) -> None:
        if leases[0].attempts > self._patience.attempts:
            reason = "each worker that took it stopped before it finished; see the service's log, then retry"
            self._release([(lease, Release(JobState.FAILED, reason)) for lease in leases])
            return
        try:
            lane.step.run(leases)
        except QuotaError as error:
            self._await_quota(lane, leases, error)
        except Exception as error:
            if len(leases) == 1:
                self._release([(leases[0], self._after_failure(leases[0], error))])
                return
            for lease in leases:
                self._attempt(lane, [lease])
        else:
            lane.refusals = 0

    def _await_quota(self, lane: _Lane, leases: list[Lease], error: QuotaError) -> None:
        """The limit is the provider's, so the whole lane waits. Waiting uses up no attempt."""
        lane.refusals += 1
        delay = error.retry_after or self._patience.delay(lane.refusals)
        lane.refused, lane.resumes = leases, time.monotonic() + delay
        log.warning("Waiting %.0f s on quota", delay)
        waiting = partial(Release, JobState.WAITING_ON_QUOTA, str(error), delay)
        self._release([(lease, waiting(attempts=lease.attempts - 1)) for lease in leases])

    def _after_failure(self, lease: Lease, error: Exception) -> Release:
        reason = str(error)
        if not isinstance(error, ModelError | WhilomError):
            log.error("Job %s met an unexpected error", lease.space.uid(lease.job_id), exc_info=error)
            reason = f"a fault in Whilom ({type(error).__name__}); the service's log has the details"
        delay = self._patience.delay(lease.attempts)
        if isinstance(error, WhilomError) and error.reason is Reason.DATABASE_UNAVAILABLE:
            return Release(JobState.RETRYING, reason, delay, attempts=lease.attempts - 1)
        if isinstance(error, RefusedError) or lease.attempts >= self._patience.attempts:
            log.warning("Job %s failed", lease.space.uid(lease.job_id))
            return Release(JobState.FAILED, reason)
        return Release(JobState.RETRYING, reason, delay)

    def _release(self, releases: Sequence[tuple[Lease, Release]]) -> None:
        self._database.write(lambda tx: jobs.release(tx, releases))

    def _renew(self, worker: int) -> None:
        if held := self._held.get(worker):
            self._database.write(lambda tx: jobs.renew(tx, held, self._patience.lease_seconds))

    def _held_leases(self) -> list[Lease]:
        return [lease for leases in list(self._held.values()) for lease in leases]
