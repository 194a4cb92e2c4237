"""Ties the work in Neo4j to the call that asked for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from whilom.graph.database import Database
from whilom.server.calls import Call


@contextmanager
def database_scope(database: Database, call: Call) -> Iterator[None]:
    yield
