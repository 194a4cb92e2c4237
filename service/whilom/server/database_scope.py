"""Ties the work in Neo4j to the call that asked for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from whilom.graph.database import Database
from whilom.graph.scope import Scope, within
from whilom.server.calls import Call

_BOOKMARK = "whilom-bookmark"


@contextmanager
def database_scope(database: Database, call: Call) -> Iterator[None]:
    context = call.context
    # Ask stops itself between steps, and must still charge the tokens of a caller that has gone.
    scope = Scope() if call.method.name == "Ask" else Scope(context.is_active, context.time_remaining)
    scope.awaited = call.header(_BOOKMARK)
    with within(scope):
        yield
    context.set_trailing_metadata(tuple((_BOOKMARK, each) for each in scope.reached))
