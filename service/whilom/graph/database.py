"""The connection to Neo4j, and its transactions."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from whilom.graph.bookmarks import Bookmarks
from whilom.graph.cypher import Query, parameter_names, with_lists_boxed, without_options
from whilom.graph.failures import explained
from whilom.graph.scope import Scope, abandoned, current_scope
from whilom.graph.watchdog import Watchdog

T = TypeVar("T")
U = TypeVar("U")
Row = dict[str, Any]
_Start = Callable[[Callable[[], Any]], Future[Any]]
_Run = Callable[[Query, Row], neo4j.Result]

_SHORTEST_TIMEOUT_SECONDS, _LONGEST_TIMEOUT_SECONDS = 0.001, 86_400

# In an outage the driver logs an error for each try at a connection. It raises too, and that is reported.
for _chatty in ("neo4j.pool", "neo4j.io"):
    logging.getLogger(_chatty).setLevel(logging.CRITICAL)


@dataclass(frozen=True, slots=True)
class Connection:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str = "neo4j"


_second_session: ContextVar[_Run | None] = ContextVar("second_session", default=None)


class Transaction:
    def __init__(self, run: _Run, is_wanted: Callable[[], bool], start: _Start | None) -> None:
        self._run, self._is_wanted, self._start = run, is_wanted, start
        self.has_written = False

    def both(self, first: Callable[[], T], second: Callable[[], U]) -> tuple[T, U]:
        """At once if it can, so that Python works on one's rows while Neo4j finds the other's. They must share nothing
        that changes. The second's queries may go over another connection: a read's revision, and not its transaction,
        is what keeps it consistent."""
        if not self._start:
            return first(), second()
        started = self._start(second)
        try:
            result = first()
        finally:
            # If no thread has been free for it, this one is.
            is_left = started.cancel()
            wait([] if is_left else [started])
        return result, second() if is_left else started.result()

    def run(self, query: Query, /, **parameters: Any) -> list[Row]:
        """The driver spends far longer on each record than on its contents. So a query with many results
        may collect them into one column named `rows`, whose maps are then the rows.

        The parameter `lacking` names the options whose conditions can be left out."""
        if not self._is_wanted():
            raise abandoned()
        query = without_options(query, parameters.get("lacking", frozenset()))
        used = {name: parameters[name] for name in parameter_names(query) & parameters.keys()}
        result = (_second_session.get() or self._run)(*with_lists_boxed(query, used))
        keys = result.keys()
        rows = [dict(zip(keys, record, strict=True)) for record in result]
        self.has_written = self.has_written or result.consume().counters.contains_updates
        return rows[0]["rows"] if list(keys) == ["rows"] else rows

    def run_each(self, query: Query, rows: list[Any], /, **parameters: object) -> list[Row]:
        """Run a query that unwinds `$rows`, unless there are none."""
        return self.run(query, rows=rows, **parameters) if rows else []


class Database:
    """Work is passed as a function, because the driver runs it again after a deadlock or a failover.

    Work that is done for a caller stops when the caller goes. But once a call has committed, its writes are seen
    through: those that follow a commit publish it, or clear up after it.
    """

    def __init__(self, connection: Connection, patience_seconds: float = 15) -> None:
        """If this process stalls for `patience_seconds` while it holds locks, others may end its transactions."""
        self._connection = connection
        self._is_routed = connection.uri.startswith("neo4j")
        with self._translated(Scope()):
            self._driver = self._connect(connection.uri)
        self._watchdog = Watchdog(self._driver, connection.uri, connection.database, self._connect, patience_seconds)
        self._bookmarks = Bookmarks(self._ask_leader)
        self._seconds = ThreadPoolExecutor(thread_name_prefix="whilom-read")
        self._patience_seconds, self._users, self._users_changed = patience_seconds, 0, threading.Condition()

    def read(self, work: Callable[[Transaction], T]) -> T:
        scope = current_scope()
        if self._is_routed and scope.awaited:
            self._bookmarks.catch_up(scope.awaited)
            scope.awaited = ()
        result, scope.reached = self._transact(work, scope, is_write=False)
        return result

    def write(self, work: Callable[[Transaction], T]) -> T:
        scope = current_scope()
        (result, has_written), scope.reached = self._transact(
            lambda tx: (work(tx), tx.has_written), Scope() if scope.has_committed else scope, is_write=True
        )
        # A write that changes nothing is a way to read from a cluster's leader.
        scope.has_committed |= has_written
        return result

    def stream(self, query: Query, /, **parameters: Any) -> Iterator[Row]:
        """For a result that does not fit in memory. It is not run again after a failure."""
        with self._translated(Scope()), self._driver.session(database=self._connection.database) as session:
            yield from map(dict, session.run(query, parameters))

    def close(self) -> None:
        """The driver cannot safely close a connection that is in use, as by a worker that has outlasted a drain."""
        with self._users_changed:
            self._users_changed.wait_for(lambda: not self._users, self._patience_seconds)
            self._seconds.shutdown()
            self._watchdog.close()
            self._driver.close()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._users_changed:
            self._users += 1
        try:
            yield
        finally:
            with self._users_changed:
                self._users -= 1
                self._users_changed.notify_all()

    def _connect(self, uri: str) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(
            uri,
            auth=(self._connection.user, self._connection.password),
            connection_timeout=5,
            # Threads bound the connections. An erasure needs a second one while writers queue behind it.
            max_connection_pool_size=-1,
            max_transaction_retry_time=3,
            initial_retry_delay=0.05,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    def _transact(self, work: Callable[[Transaction], T], scope: Scope, is_write: bool) -> tuple[T, list[str]]:
        """Also gives the bookmarks that it reached."""
        if not scope.is_wanted():
            raise abandoned()
        metadata = self._watchdog.label(is_write)
        name, manager = self._connection.database, self._bookmarks.manager if self._is_routed else None
        with (
            self._in_use(),
            self._translated(scope),
            ExitStack() as watched,
            self._driver.session(database=name, fetch_size=-1, bookmark_manager=manager) as session,
        ):
            # With routing, a second connection could reach a server that does not have the read's revision yet.
            start = None if is_write or self._is_routed else partial(self._start_second, metadata, scope)

            @neo4j.unit_of_work(metadata, _timeout(scope))
            def attempt(transaction: neo4j.ManagedTransaction) -> T:
                watched.close()
                watched.enter_context(self._watchdog.watching(metadata, scope.is_wanted))
                return work(Transaction(transaction.run, scope.is_wanted, start))

            result = (session.execute_write if is_write else session.execute_read)(attempt)
            reached = list(session.last_bookmarks().raw_values)
        if self._is_routed:
            self._bookmarks.note(reached)
        return result, reached

    def _ask_leader(self) -> None:
        self.write(lambda tx: tx.run(Query("RETURN 1")))

    def _start_second(self, metadata: Row, scope: Scope, work: Callable[[], T]) -> Future[T]:
        return self._seconds.submit(copy_context().run, lambda: self._on_second_session(work, metadata, scope))

    def _on_second_session(self, work: Callable[[], T], metadata: Row, scope: Scope) -> T:
        """Its failures are left as they are, for the first session to retry."""
        name = self._connection.database
        with self._driver.session(database=name, fetch_size=-1, default_access_mode=neo4j.READ_ACCESS) as session:
            _second_session.set(lambda text, used: session.run(neo4j.Query(text, metadata, _timeout(scope)), used))
            return work()

    @contextmanager
    def _translated(self, scope: Scope) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            if isinstance(error, Neo4jError) and "Bookmark" in error.code:
                self._bookmarks.forget()
            # A query that is terminated inside a procedure may fail with any code.
            if not scope.is_wanted():
                raise abandoned() from error
            if failure := explained(error, self._connection.uri, self._connection.database):
                raise failure from error
            raise


def _timeout(scope: Scope) -> float | None:
    """Neo4j then keeps the deadline even if this process cannot. gRPC gives a call that has none a far one."""
    left = scope.seconds_left()
    return None if left is None or left > _LONGEST_TIMEOUT_SECONDS else max(left, _SHORTEST_TIMEOUT_SECONDS)
