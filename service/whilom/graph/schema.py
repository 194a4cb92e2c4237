"""Brings a database to the schema that this version of Whilom needs."""

import re
import secrets
from collections.abc import Callable, Sequence
from functools import partial

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.cypher import Query, load_queries, statements
from whilom.graph.database import Database, Row, Transaction

_QUERIES = load_queries("schema")
_OLDEST_SERVER = "2026.08.1"

Migration = Callable[[Database], None]


def _run_script(name: str, database: Database) -> None:
    database.write(lambda tx: [tx.run(statement) for statement in statements(_QUERIES[name])])


MIGRATIONS: Sequence[Migration] = (partial(_run_script, "migration_1"),)
"""The schema's version is the number of these that have been applied."""


def prepare(database: Database, embedder: str, migrations: Sequence[Migration] = MIGRATIONS) -> None:
    _require_recent_server(database)
    version = database.read(_store).get("version", 0)
    if version > len(migrations):
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"the database has schema version {version}, and this Whilom knows only {len(migrations)}; upgrade Whilom",
        )
    for number, migrate in enumerate(migrations[version:], start=version + 1):
        migrate(database)
        database.write(partial(_record_version, version=number))
    database.write(lambda tx: tx.run(_QUERIES["await_indexes"]))
    _require_embedder(database, embedder)


def stored_embedder(database: Database) -> str:
    return str(database.read(_store).get("embedder", ""))


def erasure_secret(database: Database) -> str:
    """Made on first use. No export holds it."""
    return str(database.write(lambda tx: tx.run(_QUERIES["erasure_secret"], new=secrets.token_hex(32)))[0]["secret"])


def _store(tx: Transaction) -> Row:
    return next(iter(tx.run(_QUERIES["read_store"])), {})


def _record_version(tx: Transaction, version: int) -> None:
    tx.run(_QUERIES["record_version"], version=version)


def _require_recent_server(database: Database) -> None:
    # A server that is too old would refuse the language version before it could tell its own.
    query = Query(_QUERIES["server_version"].removeprefix("CYPHER 25\n"))
    version = database.read(lambda tx: tx.run(query))[0]["version"]
    if _numbers(version) < _numbers(_OLDEST_SERVER):
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"Neo4j {version} is too old; upgrade it to {_OLDEST_SERVER} or later, "
            "or unset WHILOM_NEO4J_URI to let Whilom run its own",
        )


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _require_embedder(database: Database, embedder: str) -> None:
    database.write(lambda tx: tx.run(_QUERIES["record_embedder"], embedder=embedder))
    stored = database.read(_store)["embedder"]
    if stored != embedder:
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"the stored vectors were made by {stored!r} and cannot be compared with those of {embedder!r}; "
            f"set WHILOM_EMBEDDER_MODEL to {stored!r}",
        )
