"""The connection to Neo4j, its transactions, and its failures in Whilom's words."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import neo4j
from neo4j.exceptions import (
    AuthError,
    ClientError,
    ConfigurationError,
    DriverError,
    TransientError,
)

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.cypher import Query, parameter_names

T = TypeVar("T")
U = TypeVar("U")
Row = dict[str, Any]
_Start = Callable[[Callable[[], Any]], Future[Any]]


@dataclass(frozen=True, slots=True)
class Connection:
    uri: str
    user: str
    password: str = field(repr=False)
    database: str = "neo4j"


_second_session: ContextVar[neo4j.Session | None] = ContextVar("second_session", default=None)


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction, start: _Start | None = None) -> None:
        self._transaction, self._start = transaction, start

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

    def run(self, query: Query, /, **parameters: object) -> list[Row]:
        """The driver spends far longer on each record than on its contents. So a query with many results
        may collect them into one column named `rows`, whose maps are then the rows."""
        used = {name: parameters[name] for name in parameter_names(query) & parameters.keys()}
        result = (_second_session.get() or self._transaction).run(query, used)
        keys = result.keys()
        rows = [dict(zip(keys, record, strict=True)) for record in result]
        return rows[0]["rows"] if list(keys) == ["rows"] else rows

    def run_each(self, query: Query, rows: list[Any], /, **parameters: object) -> list[Row]:
        """Run a query that unwinds `$rows`, unless there are none."""
        return self.run(query, rows=rows, **parameters) if rows else []


class Database:
    """Work is passed as a function, because the driver runs it again after a deadlock or a failover."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        with self._translated():
            self._driver = neo4j.GraphDatabase.driver(
                connection.uri,
                auth=(connection.user, connection.password),
                connection_timeout=5,
                # Threads bound the connections. An erasure needs a second one while writers queue behind it.
                max_connection_pool_size=-1,
                max_transaction_retry_time=3,
                initial_retry_delay=0.05,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        # In a cluster, this makes each read wait for the writes that this process has made.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self._seconds = ThreadPoolExecutor(thread_name_prefix="whilom-read")

    def read(self, work: Callable[[Transaction], T]) -> T:
        # With routing, a second connection could reach a server that does not have the read's revision yet.
        start = self._start_second if self._connection.uri.startswith("bolt") else None
        with self._session() as session:
            return session.execute_read(lambda transaction: work(Transaction(transaction, start)))

    def write(self, work: Callable[[Transaction], T]) -> T:
        with self._session() as session:
            return session.execute_write(lambda transaction: work(Transaction(transaction)))

    def stream(self, query: Query) -> Iterator[Row]:
        """For a result that does not fit in memory. It is not run again after a failure."""
        with self._translated(), self._driver.session(database=self._connection.database) as session:
            yield from map(dict, session.run(query))

    def close(self) -> None:
        self._seconds.shutdown()
        self._driver.close()

    def _start_second(self, work: Callable[[], T]) -> Future[T]:
        return self._seconds.submit(lambda: self._on_second_session(work))

    def _on_second_session(self, work: Callable[[], T]) -> T:
        """Its failures are left as they are, for the first session to retry."""
        name = self._connection.database
        with self._driver.session(database=name, fetch_size=-1, default_access_mode=neo4j.READ_ACCESS) as session:
            token = _second_session.set(session)
            try:
                return work()
            finally:
                _second_session.reset(token)

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        name = self._connection.database
        with (
            self._translated(),
            self._driver.session(database=name, fetch_size=-1, bookmark_manager=self._bookmarks) as session,
        ):
            yield session

    @contextmanager
    def _translated(self) -> Iterator[None]:
        uri = self._connection.uri
        try:
            yield
        except AuthError as error:
            message = f"Neo4j at {uri} refused the login; check WHILOM_NEO4J_USER and WHILOM_NEO4J_PASSWORD"
            raise WhilomError(Reason.MISCONFIGURED, message) from error
        except ConfigurationError as error:
            message = "WHILOM_NEO4J_URI is not a Neo4j address; write it as neo4j://HOST:7687"
            raise WhilomError(Reason.MISCONFIGURED, message) from error
        except ClientError as error:
            if error.code != "Neo.ClientError.Database.DatabaseNotFound":
                raise
            message = f"Neo4j has no database {self._connection.database!r}; check WHILOM_NEO4J_DATABASE"
            raise WhilomError(Reason.MISCONFIGURED, message) from error
        except TransientError as error:
            message = f"Neo4j at {uri} cannot take the request now ({error.code}); try again shortly"
            raise WhilomError(Reason.DATABASE_UNAVAILABLE, message) from error
        except DriverError as error:
            message = f"cannot reach Neo4j at {uri}; check that it is running and that the address is right"
            raise WhilomError(Reason.DATABASE_UNAVAILABLE, message) from error
