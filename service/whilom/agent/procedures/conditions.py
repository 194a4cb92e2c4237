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
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.procedures import tests_of
from whilom.domain.queries import PatternInput, QueryInput, is_variable
from whilom.recall.matching.answer import Answer
from whilom.recall.matching.budget import Budget
from whilom.recall.matching.plan import Plan
from whilom.recall.matching.shelves import Shelf


class Truth(IntEnum):
    """In an order that makes `min` the conjunction."""

    FALSE = 0
    UNKNOWN = 1
    TRUE = 2


def require_answerable(condition: JsonValue) -> None:
    for test in tests_of(condition):
        Plan(test.query)


class Judge:
    """By the facts of all the spaces whose knowledge the caller may read."""

    def __init__(self, reach: Reach) -> None:
        self._reach, self._views = reach, reach.of(MemoryKind.KNOWLEDGE)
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
        if is_denial:
            return Truth.FALSE if self._has_row(query) else Truth.TRUE
        if self._has_row(query):
            return Truth.TRUE
        return Truth.FALSE if self._has_row(self._loosened(query)) else Truth.UNKNOWN

    def _has_row(self, query: QueryInput) -> bool:
        reach, key = self._reach, query.model_dump_json()
        try:
            if key not in self._answers:
                self._answers[key] = (
                    Answer(reach.tx, self._views, reach.pin.now, Plan(query), reach.limits).row_count > 0
                )
        except WhilomError as error:
            if error.reason in (Reason.INVALID_INPUT, Reason.LIMIT_EXCEEDED):
                raise _UnanswerableError from None
            raise
        return self._answers[key]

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
        for view in self._views:
            shelf = Shelf(self._reach.tx, view, Budget(self._reach.limits))
            rules = shelf.ontology.predicates.get(shelf.ontology.canonical(pattern.predicate))
            if rules and rules.one_per and rules.symmetric:
                return names[1:]
            if rules and rules.one_per:
                return [name for name in names if shelf.stored_names(pattern.predicate, name).isdisjoint(rules.one_per)]
        return ()


class _UnanswerableError(Exception):
    pass
