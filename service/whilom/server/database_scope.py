"""Ties the work in Neo4j to the call that asked for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from whilom.graph.scope import Scope, within
from whilom.server.calls import Call
from whilom.wire.service import BOOKMARK


@contextmanager
def database_scope(call: Call) -> Iterator[None]:
    context = call.context
    scope = Scope(context.is_active, context.time_remaining, awaited=call.header(BOOKMARK))
    with within(scope):
        yield
    context.set_trailing_metadata(tuple((BOOKMARK, each) for each in scope.reached))
