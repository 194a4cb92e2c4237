"""Says whether a condition is true, false or unknown.

It is true if its query has a row. Having none shows little, since a memory is never complete. So it is false only if
the facts say something else on the same matter: if a looser query has a row.
"""

from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from itertools import count

from pydantic import JsonValue

from whilom.agent.reach import Reach
from whilom.domain.access import MemoryKind
from whilom.domain.conditions import tests_of
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.queries import PatternInput, QueryInput, is_variable
from whilom.recall.matching.answer import Answer
from whilom.recall.matching.budget import Budget
from whilom.recall.matching.plan import Plan
from whilom.recall.matching.shelves import Shelf

_MOST_QUERIES = 200
_UNANSWERABLE = (Reason.INVALID_INPUT, Reason.IMPOSSIBLE_PERIOD, Reason.LIMIT_EXCEEDED)


class Truth(IntEnum):
    """In an order that makes `min` the conjunction."""

    FALSE = 0
    UNKNOWN = 1
    TRUE = 2


def require_answerable(condition: JsonValue) -> None:
    for test in tests_of(condition):
        Plan(test.query)


class Judge:
    """By the facts of all the spaces whose knowledge the caller may read. All together may cost what one Match may."""

    def __init__(self, reach: Reach) -> None:
        self._reach, self._views = reach, reach.of(MemoryKind.KNOWLEDGE)
        self._budget = Budget(reach.limits)
        self._shelves = [Shelf(reach.tx, view, self._budget) for view in self._views]
        self._answers: dict[str, bool] = {}

    def truth(self, *conditions: JsonValue) -> Truth:
        return min((self._truth(each) for each in conditions if each), default=Truth.TRUE)

    def _truth(self, condition: JsonValue) -> Truth:
        tests = tests_of(condition) if self._views else ()
        # Facts may turn out to be past a limit, or not to be comparable. One rule must not fail a whole context.
        with suppress(_UnanswerableError):
            return min((self._passes(test.query, test.is_denial) for test in tests), default=Truth.UNKNOWN)
        return Truth.UNKNOWN

    def _passes(self, query: QueryInput, is_denial: bool) -> Truth:
        if is_denial and self._has_row(query):
            return Truth.FALSE
        if is_denial or self._has_row(query):
            # A slip in what must be absent would otherwise open a guard.
            absent = (each for each in query.patterns if is_denial or each.absent)
            return Truth.TRUE if all(map(self._is_understood, absent)) else Truth.UNKNOWN
        return Truth.FALSE if self._has_row(self._loosened(query)) else Truth.UNKNOWN

    def _has_row(self, query: QueryInput) -> bool:
        reach, key = self._reach, query.model_dump_json()
        if key in self._answers:
            return self._answers[key]
        if len(self._answers) >= _MOST_QUERIES:
            raise _UnanswerableError
        try:
            answer = Answer(reach.tx, self._views, reach.pin.now, Plan(query), self._budget)
        except WhilomError as error:
            if error.reason in _UNANSWERABLE:
                raise _UnanswerableError from None
            raise
        self._answers[key] = answer.row_count > 0
        return self._answers[key]

    def _is_understood(self, pattern: PatternInput) -> bool:
        """Whether its words are those of the predicate's claims, or where it has none, those of the ontology."""
        usages = (shelf.usage(pattern.predicate) for shelf in self._shelves)
        known = {name for usage in usages for name in usage.roles | usage.values}
        rules = [each for shelf in self._shelves if (each := shelf.declared(pattern.predicate))]
        known = known or {name for each in rules for name in (*each.roles, *each.pair)}
        names = (*pattern.roles, *pattern.values)
        return bool(known) and all(
            any(s.stored_names(pattern.predicate, n) & known for s in self._shelves) for n in names
        )

    def _loosened(self, query: QueryInput) -> QueryInput:
        """At any time, with no expression and no absence, and with any rival in the place of a given one."""
        fresh = (f"?__{number}" for number in count())

        def loose(pattern: PatternInput) -> PatternInput:
            rivals = self._rival_names(pattern)
            freed = {
                part: {
                    name: tuple(next(fresh) if name in rivals and not is_variable(term) else term for term in terms)
                    for name, terms in getattr(pattern, part).items()
                }
                for part in ("roles", "values")
            }
            return pattern.model_copy(update={**freed, "any_time": True})

        return QueryInput(patterns=tuple(loose(each) for each in query.patterns if not each.absent))

    def _rival_names(self, pattern: PatternInput) -> Iterable[str]:
        """Where a predicate has one fact to a slot, its other roles and values."""
        names = [*pattern.roles, *pattern.values]
        for shelf in self._shelves:
            rules = shelf.declared(pattern.predicate)
            if rules and rules.one_per and rules.symmetric:
                return names[1:]
            if rules and rules.one_per:
                return [name for name in names if shelf.stored_names(pattern.predicate, name).isdisjoint(rules.one_per)]
        return ()


class _UnanswerableError(Exception):
    pass
