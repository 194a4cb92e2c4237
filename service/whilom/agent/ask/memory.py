"""The model's reads. The caller's request gives their spaces, bounds and filter; the model can only narrow them."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import zip_longest
from typing import Any

from whilom.agent.ask.items import Item, fact_item, passage_item
from whilom.agent.ask.masking import holds_secret, mask
from whilom.agent.ask.rows import row_items
from whilom.domain.errors import invalid
from whilom.domain.moments import Moment
from whilom.domain.queries import QueryInput
from whilom.domain.spaces import View
from whilom.recall.matching.plan import Plan
from whilom.v1.ask_pb2 import AskRequest, AskStep
from whilom.v1.knowledge_pb2 import Fact
from whilom.v1.match_pb2 import MatchRequest, MatchResponse
from whilom.v1.reads_pb2 import Bounds, OtherSpace, RecallRequest, RecallResponse
from whilom.wire.queries import query_message
from whilom_ingest.redaction import redact

_MOST_RESULTS = 25


@dataclass(frozen=True, slots=True)
class Readers:
    recall: Callable[[RecallRequest], RecallResponse]
    match: Callable[[MatchRequest], MatchResponse]
    most_results: int


@dataclass(frozen=True, slots=True)
class Reading:
    items: Sequence[Item] = ()
    """Best first."""
    hint: str = ""
    is_partial: bool = False
    """A Match has further rows."""


@dataclass(frozen=True, slots=True)
class Memory:
    readers: Readers
    request: AskRequest
    views: Sequence[View]
    now: datetime
    """The valid time of a read that names none."""
    asked_at: Moment

    @property
    def revisions(self) -> dict[str, int]:
        return {view.space.name: view.revision for view in self.views}

    @property
    def fixed_time(self) -> str:
        """The caller's bound on valid time, if it gave one."""
        bounds = self.request.bounds
        return bounds.valid_at or bounds.during or ".." * bounds.all_time

    def masked(self, text: str) -> str:
        return redact(text) if self._redacting else text

    def read(self, step: AskStep) -> Reading:
        return self._matched(step) if step.match else self._recalled(step)

    def _matched(self, step: AskStep) -> Reading:
        query = QueryInput.of(json.loads(step.match))
        if self.fixed_time not in ("", "..") and any(p.any_time for p in query.patterns):
            raise invalid('any_time would reach past "as_of"; leave it out')
        request = MatchRequest(query=query_message(query), page_size=self._limit, **self._scope(step))
        response = self.readers.match(request)
        rows = list(row_items(step.number, Plan(query).columns, response, self._is_secret))
        return Reading(rows, self.masked(response.hint), is_partial=bool(response.next_page_token))

    def _recalled(self, step: AskStep) -> Reading:
        response = self._recall(step)
        for passage in response.passages:
            passage.space = passage.space or self.request.space
            if passage.space in self._redacting:
                mask(passage)
        passages = ([passage_item(each)] for each in response.passages)
        facts = (list(self._with_replaced(each)) for each in response.facts)
        return Reading([item for pair in zip_longest(passages, facts) for items in pair for item in items or ()])

    @property
    def _limit(self) -> int:
        return min(_MOST_RESULTS, self.readers.most_results)

    @property
    def _redacting(self) -> set[str]:
        return {view.space.name for view in self.views if view.space.settings.redact_secrets}

    def _with_replaced(self, fact: Fact) -> Iterator[Item]:
        for each in (fact, *fact.replaced):
            each.space = each.space or fact.space or self.request.space
            if not self._is_secret(each):
                yield fact_item(each, is_superseded=each is not fact)

    def _is_secret(self, fact: Fact) -> bool:
        return fact.space in self._redacting and holds_secret(fact)

    def _recall(self, step: AskStep) -> RecallResponse:
        # No floor: a question of several parts scores low on each, and the model can tell what is beside the point.
        request = RecallRequest(
            question=step.question, limit=self._limit, floor=0, asked_at=str(self.asked_at), **self._scope(step)
        )
        if self.fixed_time or step.during:
            return self.readers.recall(request)
        # Only with no valid time does recall follow the question's own dates. A revision's number would then move
        # "now" back to when it was written, so the revision is named by its time, which a write under way can upset.
        unbounded = RecallRequest()
        unbounded.CopyFrom(request)
        unbounded.bounds.ClearField("valid")
        if not request.bounds.said_by:
            unbounded.bounds.known_at = self.now.isoformat()
        response = self.readers.recall(unbounded)
        return response if response.revision == self.views[0].revision else self.readers.recall(request)

    def _scope(self, step: AskStep) -> dict[str, Any]:
        first, *others = self.views
        bounds = Bounds()
        bounds.CopyFrom(self.request.bounds)
        bounds.known_at = f"r{first.revision}"
        bounds.tags.extend(step.tags)
        if step.during:
            bounds.during = step.during
        elif not self.fixed_time:
            bounds.valid_at = self.now.isoformat()
        also = [OtherSpace(space=each.space.name, known_at=f"r{each.revision}") for each in others]
        return {"space": self.request.space, "bounds": bounds, "filter": self.request.filter, "also": also}
