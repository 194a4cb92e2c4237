"""Ends the transactions that nobody waits for: this process's whose callers have gone, and a stalled process's.

A time limit could not tell a paused process that holds a space's lock from an honest long write. So while a process
has a write that is not quick, it keeps a fresh transaction open beside it, as a pulse. One whose newest transaction
has grown old has stalled. Those whom it holds up have slow writes themselves, so they are the ones that look.
"""

import itertools
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from whilom.graph.cypher import load_queries

log = logging.getLogger(__name__)

_QUERIES = load_queries("watchdog")
_GLANCE_SECONDS, _LONGEST_BEAT_SECONDS = 0.1, 1.0
_FAILURES = (Neo4jError, DriverError, OSError, ValueError)


@dataclass(frozen=True, slots=True)
class _Open:
    began: float
    is_write: bool
    is_wanted: Callable[[], bool]


class Watchdog:
    def __init__(
        self,
        driver: neo4j.Driver,
        uri: str,
        database: str,
        connect: Callable[[str], neo4j.Driver],
        patience_seconds: float,
    ) -> None:
        self._uri = urlsplit(uri)
        self._driver, self._database, self._connect = driver, database, connect
        self._process, self._numbers = secrets.token_hex(8), itertools.count()
        self._metadata = {"whilom_process": self._process, "whilom_patience": patience_seconds}
        self._beat_seconds = min(patience_seconds / 4, _LONGEST_BEAT_SECONDS)
        self._open: dict[int, _Open] = {}
        self._members: dict[str, neo4j.Driver] = {}
        self._pulse, self._suspects = ExitStack(), set[str]()
        self._closing = threading.Event()
        tasks = ((_GLANCE_SECONDS, self._end_unwanted), (self._beat_seconds, self._beat))
        self._threads = [
            threading.Thread(target=self._repeat, args=each, name="whilom-watchdog", daemon=True) for each in tasks
        ]
        for thread in self._threads:
            thread.start()

    def label(self, is_write: bool) -> dict[str, Any]:
        """The metadata that a transaction must carry."""
        return {**self._metadata, "whilom_number": next(self._numbers), "whilom_writes": is_write}

    @contextmanager
    def watching(self, label: dict[str, Any], is_wanted: Callable[[], bool]) -> Iterator[None]:
        """Only once the transaction has begun: a pulse beside a slow login that is wrong would lock the user out."""
        number = label["whilom_number"]
        self._open[number] = _Open(time.monotonic(), label["whilom_writes"], is_wanted)
        try:
            yield
        finally:
            del self._open[number]

    def close(self) -> None:
        self._closing.set()
        for thread in self._threads:
            thread.join()
        with suppress(*_FAILURES):
            self._pulse.close()
        for member in self._members.values():
            member.close()

    def _repeat(self, seconds: float, task: Callable[[], None]) -> None:
        began = time.monotonic()
        # A pulse that Neo4j was slow to answer is already old, so the next follows at once.
        while not self._closing.wait(began + seconds - time.monotonic()):
            began = time.monotonic()
            try:
                task()
            except _FAILURES as error:
                log.debug("The watchdog cannot use Neo4j: %s", type(error).__name__)

    def _end_unwanted(self) -> None:
        if numbers := [number for number, each in self._open.copy().items() if not each.is_wanted()]:
            for server in self._servers():
                with suppress(*_FAILURES), self._session(server, neo4j.READ_ACCESS) as session:
                    session.run(_QUERIES["terminate_numbered"], process=self._process, numbers=numbers).consume()

    def _servers(self) -> list[neo4j.Driver]:
        """Each member of a cluster knows only its own transactions."""
        if not isinstance(self._driver, neo4j.Neo4jDriver):
            return [self._driver]
        with self._session(self._driver, neo4j.READ_ACCESS) as session:
            context = {**dict(parse_qsl(self._uri.query)), "address": str(self._driver.initial_addresses[0])}
            addresses = session.run(_QUERIES["members"], context=context, database=self._database).value()
        for gone in self._members.keys() - addresses:
            self._members.pop(gone).close()
        scheme = self._uri.scheme.replace("neo4j", "bolt")
        self._members |= {each: self._connect(f"{scheme}://{each}") for each in addresses if each not in self._members}
        return list(self._members.values())

    def _beat(self) -> None:
        suspects, self._suspects = self._suspects, set()
        slow = time.monotonic() - self._beat_seconds
        with self._pulse.pop_all():
            if not any(each.is_write and each.began < slow for each in self._open.copy().values()):
                return
            # As a writer, so that in a cluster it is on the leader, where the locks are.
            session = self._pulse.enter_context(self._session(self._driver, neo4j.WRITE_ACCESS))
            pulse = session.begin_transaction(self._metadata)
            found = pulse.run(_QUERIES["silent_processes"], process=self._process)
            self._suspects = {process for process, is_silent in found if is_silent}
            # Twice running, since after a pause of Neo4j's own everyone looks silent.
            if stalled := list(suspects & self._suspects):
                log.warning("Ending the transactions of %d stalled processes, which hold locks", len(stalled))
                pulse.run(_QUERIES["terminate_processes"], processes=stalled).consume()

    def _session(self, driver: neo4j.Driver, mode: str) -> neo4j.Session:
        return driver.session(database=self._database, default_access_mode=mode)
