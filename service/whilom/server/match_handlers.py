"""The Match RPC."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import NonNegativeInt

from whilom.domain.limits import Limits
from whilom.domain.spaces import View
from whilom.graph.database import Database, Transaction
from whilom.recall.matching.answer import Answer
from whilom.recall.matching.budget import Budget
from whilom.recall.matching.plan import Plan
from whilom.recall.scopes import Scope, read_scope
from whilom.recall.views import Pin, UtcTime, hint
from whilom.server import match_replies, replies
from whilom.server.paging import Page, foreign_token
from whilom.server.requests import Requests
from whilom.v1 import match_pb2 as pb
from whilom.v1 import reads_pb2
from whilom.wire.queries import query_input


class _Cursor(NamedTuple):
    revisions: list[NonNegativeInt]
    now: UtcTime
    row: NonNegativeInt


class MatchHandlers:
    def __init__(self, database: Database, requests: Requests, limits: Limits) -> None:
        self._database, self._requests, self._limits = database, requests, limits

    def match(self, request: pb.MatchRequest) -> pb.MatchResponse:
        scope, size = self._requests.scope(request), self._requests.results(request.page_size, default=100)
        plan = Plan(query_input(request.query))
        page: Page[_Cursor | None] = Page(request, _Cursor, None)
        after = page.after

        def work(tx: Transaction, views: list[View], pin: Pin) -> pb.MatchResponse:
            now, start = (after.now, after.row) if after else (pin.now, 0)
            answer = Answer(tx, views, now, plan, Budget(self._limits))
            backlogs = [replies.backlog(tx, each) for each in views]
            response = pb.MatchResponse(
                revision=views[0].revision,
                revisions={each.space.name: each.revision for each in views},
                period=replies.valid_range(views[0]),
                columns=[each.label for each in plan.columns],
                backlog=reads_pb2.Backlog(
                    unread=sum(b.unread for b in backlogs), failed=sum(b.failed for b in backlogs)
                ),
                hint=hint(views[0], scope.bounds) or answer.hint,
            )
            match_replies.fill(response, answer, list(scope.spaces), start, size)
            if (end := start + len(response.rows)) < answer.row_count:
                response.next_page_token = page.next_token(_Cursor([each.revision for each in views], now, end))
            return response

        return read_scope(self._database, _as_at_first(scope, after) if after else scope, work)


def _as_at_first(scope: Scope, cursor: _Cursor) -> Scope:
    """The revisions and the moment that the first page read."""
    if len(cursor.revisions) != len(scope.spaces):
        raise foreign_token()
    spaces = {name: f"r{revision}" for name, revision in zip(scope.spaces, cursor.revisions, strict=True)}
    bounds = scope.bounds if scope.bounds.bounds_valid_time else replace(scope.bounds, valid_at=cursor.now.isoformat())
    return replace(scope, spaces=spaces, bounds=bounds)
