"""Works out an expression, for one match or for a group of them."""

from collections.abc import Sequence
from functools import cache, partial

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom.domain.moments import Moment
from whilom.recall.matching.data import Datum, Literal, described, identity, scalar
from whilom.recall.matching.functions import AGGREGATES, FUNCTIONS, OPERATORS
from whilom.recall.matching.join import Match
from whilom.recall.matching.plan import Clause
from whilom.recall.matching.syntax import CONSTANT, ROW_PERIOD, VARIABLE, Node

_APPLIED = FUNCTIONS | OPERATORS


class Evaluator:
    def __init__(self, now: Moment) -> None:
        self._now, self._scalar = now, cache(partial(scalar, zone=now.zone))

    def value(self, clause: Clause, group: Sequence[Match]) -> Datum:
        """What is outside an aggregate is the same for the whole group, so its first match gives it."""
        try:
            return self._value(clause.node, group)
        except WhilomError as error:
            raise error.at(quoted(clause.text)) from None

    def holds(self, clause: Clause, group: Sequence[Match]) -> bool:
        if isinstance(found := self.value(clause, group), bool | None):
            return bool(found)
        raise _no_condition(found).at(quoted(clause.text))

    def _value(self, node: Node, group: Sequence[Match]) -> Datum:
        operation = node.operation
        if operation == VARIABLE:
            bound = group[0].bindings[node.text]
            return self._scalar(bound.text) if isinstance(bound, Literal) else bound
        if operation == CONSTANT:
            return self._scalar(node.text)
        if function := _APPLIED.get(operation):
            arguments = [self._value(each, group) for each in node.arguments]
            return None if any(each is None for each in arguments) else function.apply(self._now, *arguments)
        if operation in AGGREGATES:
            return self._aggregate(node, group)
        return group[0].valid if operation == ROW_PERIOD else self._logic(node, group)

    def _aggregate(self, node: Node, group: Sequence[Match]) -> Datum:
        data = (self._value(node.arguments[0], (each,)) if node.arguments else True for each in group)
        column: list[Datum] = [each for each in data if each is not None]
        return AGGREGATES[node.operation](list({identity(e): e for e in column}.values()) if node.distinct else column)

    def _logic(self, node: Node, group: Sequence[Match]) -> bool | None:
        """From the left, and no further than is needed. Nothing is neither true nor false."""
        decisive, truths = node.operation == "or", []
        for each in node.arguments:
            if not isinstance(truth := self._value(each, group), bool | None):
                raise _no_condition(truth)
            if node.operation == "not":
                return None if truth is None else not truth
            if truth is decisive:
                return decisive
            truths.append(truth)
        return None if None in truths else not decisive


def _no_condition(datum: Datum) -> WhilomError:
    return invalid(f"{described(datum)} is neither true nor false; compare it with something")
