"""Brings a database to the schema that this version of Whilom needs."""

import random
import re
import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial

from neo4j.exceptions import Neo4jError

from whilom.domain.errors import Reason, WhilomError
from whilom.graph import vectors
from whilom.graph.cypher import Query, load_queries, statements
from whilom.graph.database import Database, Row, Transaction

_QUERIES = load_queries("schema")
_OLDEST_SERVER = "2026.08.1"
_LOCK_TRIES = 10

Migration = Callable[[Database], None]


def _run_script(name: str, database: Database) -> None:
    database.write(lambda tx: [tx.run(statement) for statement in statements(_QUERIES[name])])


MIGRATIONS: Sequence[Migration] = (partial(_run_script, "migration_1"),)
"""The schema's version is the number of these that have been applied."""


def prepare(database: Database, embedder: str) -> None:
    migrate(database)
    vectors.adopt_embedder(database, embedder)


def migrate(database: Database, migrations: Sequence[Migration] = MIGRATIONS) -> None:
    require_recent_server(database)

    def migrate_alone(tx: Transaction) -> None:
        """`tx` only holds the lock, since no transaction may change both the schema and data."""
        tx.run(_QUERIES["lock"])
        version = require_known_schema(database, len(migrations))
        for number, migration in enumerate(migrations[version:], start=version + 1):
            migration(database)
            database.write(partial(_record_version, version=number))

    if require_known_schema(database, len(migrations)) < len(migrations):
        _create_lock(database)
        database.write(migrate_alone)
    database.write(lambda tx: tx.run(_QUERIES["await_indexes"]))


def _create_lock(database: Database) -> None:
    """`IF NOT EXISTS` can still fail while another replica is creating the same."""
    for is_last in [False] * _LOCK_TRIES + [True]:
        try:
            database.write(lambda tx: tx.run(_QUERIES["create_lock"]))
            return
        except Neo4jError:
            if is_last:
                raise
            time.sleep(random.random())


def require_known_schema(database: Database, newest: int = len(MIGRATIONS)) -> int:
    """Returns its version, which is 0 if Whilom has not used the database yet."""
    version = int(database.read(_store).get("version", 0))
    if version > newest:
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"the database has schema version {version}, and this Whilom knows only {newest}; upgrade Whilom",
        )
    return version


def erasure_secret(database: Database) -> str:
    """Made on first use. No export holds it."""
    return str(database.write(lambda tx: tx.run(_QUERIES["erasure_secret"], new=secrets.token_hex(32)))[0]["secret"])


def _store(tx: Transaction) -> Row:
    return next(iter(tx.run(_QUERIES["read_store"])), {})


def _record_version(tx: Transaction, version: int) -> None:
    tx.run(_QUERIES["record_version"], version=version)


def require_recent_server(database: Database) -> str:
    """Returns its version."""
    # A server that is too old would refuse the language version before it could tell its own.
    query = Query(_QUERIES["server_version"].removeprefix("CYPHER 25\n"))
    version = database.read(lambda tx: tx.run(query))[0]["version"]
    if _numbers(version) < _numbers(_OLDEST_SERVER):
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"Neo4j {version} is too old; upgrade it to {_OLDEST_SERVER} or later, "
            "or unset WHILOM_NEO4J_URI to let Whilom run its own",
        )
    return str(version)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
