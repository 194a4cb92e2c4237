"""Checks a query's expressions against its patterns, before anything is read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.queries import QueryInput
from whilom.recall.matching.functions import AGGREGATES
from whilom.recall.matching.syntax import CONSTANT, ROW_PERIOD, VARIABLE, Node, listed, parse

_MOST_PATTERNS = 16


class Clause(NamedTuple):
    text: str
    node: Node
    label: str
    """A column's name, or an ordering's direction."""


class Plan:
    def __init__(self, query: QueryInput) -> None:
        if len(query.patterns) > _MOST_PATTERNS:
            raise WhilomError(Reason.LIMIT_EXCEEDED, f"the query has over {_MOST_PATTERNS} patterns; use fewer")
        self.query = query
        self._meanings = {name: Node(VARIABLE, text=name) for name in query.variables}
        self.columns = _each(listed(query.select) or query.variables, self._column)
        conditions = _each(query.where, lambda text: self._clause(text, "condition"))
        self.row_conditions = [each for each in conditions if not each.node.aggregates]
        self.group_conditions = [each for each in conditions if each.node.aggregates]
        self.orderings = _each(listed(query.order_by), self._ordering)
        self.group_by = [each.node for each in self.columns if not each.node.aggregates]
        after_grouping = [*self.columns, *self.group_conditions, *self.orderings]
        self.aggregates = list(dict.fromkeys(node for each in after_grouping for node in each.node.aggregates))
        self.clauses = [*self.row_conditions, *after_grouping]
        for clause in after_grouping if self.aggregates else ():
            if loose := next(self._ungrouped(clause.node), None):
                message = f"{loose} differs within a group; select it too, or use it in an aggregate such as max()"
                raise invalid(message).at(quoted(clause.text))

    @property
    def inspected(self) -> set[str]:
        """The variables whose entities' names matter. One that is only shown or counted needs none."""
        nodes = (node for each in self.clauses for node in each.node.walk() if node.operation != "count")
        wholes = (each.node for each in (*self.row_conditions, *self.orderings))
        operands = [*(each for node in nodes for each in node.arguments), *wholes]
        return {each.text for each in operands if each.operation == VARIABLE}

    @property
    def references(self) -> set[str]:
        """The constants that may be meant as an entity's name, key or id."""
        tests = (node for each in self.clauses for node in each.node.walk() if node.operation in ("=", "!=", "in"))
        sides = (node.arguments for node in tests if any(each.operation == VARIABLE for each in node.arguments))
        return {each.text for arguments in sides for each in arguments if each.operation == CONSTANT}

    def _clause(self, text: str, form: str) -> Clause:
        node, label = parse(text, form)
        return Clause(text, self._resolved(node), label)

    def _column(self, text: str) -> Clause:
        _, node, label = self._clause(text, "column")
        if label and self._meanings.setdefault(name := f"?{label.removeprefix('?')}", node) != node:
            raise invalid(f"{quoted(name)} already stands for something else; give the column another name")
        return Clause(text, node, (label or text).removeprefix("?") if label or text in self._meanings else text)

    def _ordering(self, text: str) -> Clause:
        clause = self._clause(text, "ordering")
        if not any(each.operation in (VARIABLE, ROW_PERIOD, *AGGREGATES) for each in clause.node.walk()):
            raise invalid("a constant orders nothing; name a variable or a column")
        return clause._replace(label=clause.label.lower())

    def _resolved(self, node: Node) -> Node:
        """With each column's name replaced by its expression."""
        if node.operation != VARIABLE:
            arguments = tuple(map(self._resolved, node.arguments))
            if node.operation in AGGREGATES and any(each.aggregates for each in arguments):
                raise invalid("one aggregate is inside another; ask in two queries")
            return replace(node, arguments=arguments)
        is_word = not node.text.startswith("?")
        # A bare word may name a column, but not a variable: `?kind = person` would test something else in silence.
        if (found := self._meanings.get(name := "?" * is_word + node.text)) and not (
            is_word and name in self.query.variables
        ):
            return found
        if is_word:
            raise invalid(f"{quoted(node.text)} is a bare word; put text in quotes, and start a variable with ?")
        known = ", ".join(self._meanings) or "none"
        raise invalid(f"{quoted(node.text)} is in no pattern, or only in an absent one; the variables are {known}")

    def _ungrouped(self, node: Node) -> Iterator[str]:
        if node in self.group_by or node.operation in AGGREGATES:
            return
        if node.operation in (VARIABLE, ROW_PERIOD):
            yield node.text or "period()"
        for each in node.arguments:
            yield from self._ungrouped(each)


def _each(texts: Iterable[str], read: Callable[[str], Clause]) -> list[Clause]:
    clauses = []
    for text in texts:
        try:
            clauses.append(read(text))
        except WhilomError as error:
            raise error.at(quoted(text)) from None
    return clauses
