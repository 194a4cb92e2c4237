"""Answers one exact question."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from whilom.domain.errors import quoted
from whilom.domain.facts import Fact
from whilom.domain.moments import Moment
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.recall.joining import Located
from whilom.recall.matching.budget import Budget
from whilom.recall.matching.catalogue import Catalogue
from whilom.recall.matching.evaluation import Evaluator
from whilom.recall.matching.hints import Hints
from whilom.recall.matching.join import Join
from whilom.recall.matching.patterns import Pattern
from whilom.recall.matching.plan import Plan
from whilom.recall.matching.shelves import Shelf
from whilom.recall.matching.table import Row, Table

_FACTS_AT_ONCE = 200


class Answer:
    """All of its rows are worked out at once. Names and evidence are loaded for those that are shown."""

    def __init__(self, tx: Transaction, views: Sequence[View], now: datetime, plan: Plan, budget: Budget) -> None:
        first = views[0]
        self._shelves = shelves = [Shelf(tx, view, budget) for view in views]
        self._catalogue = catalogue = Catalogue(tx, shelves, budget)
        join = Join([Pattern(each, shelves, catalogue, budget) for each in plan.query.patterns], first, budget)
        matches = join.run()
        budget.step(len(matches) * sum(each.node.size for each in plan.clauses))
        catalogue.load(each.bindings[name] for name in plan.inspected for each in matches)
        for reference in plan.references if matches else ():
            catalogue.named(reference)
        table = Table(plan, Evaluator(Moment.instant(first.until if first.past_events else now, first.space.zone)))
        self._rows = table.rows(matches)
        self.row_count = len(self._rows)
        hints = Hints(plan, shelves, catalogue)
        if join.stall:
            found = [hints.of_stall(join.stall)]
        elif table.unmet:
            found = [f"the patterns matched, but nothing meets the condition {quoted(table.unmet.text)}"]
        else:
            found = list(hints.of_rows(self._rows))
        self.hint = ". Also, ".join([*found, *hints.of_joins()])

    def rows(self, start: int, count: int) -> list[Row]:
        rows = self._rows[start : start + count]
        self._catalogue.load(cell for row in rows for cell in row.cells)
        return rows

    def facts(self, wanted: Sequence[Located]) -> Iterator[tuple[int, Fact]]:
        """In order, each with the place of its space."""
        for start in range(0, len(wanted), _FACTS_AT_ONCE):
            batch, loaded = wanted[start : start + _FACTS_AT_ONCE], dict[Located, Fact]()
            for space, shelf in enumerate(self._shelves):
                facts = shelf.load([each.id for each in batch if each.space == space])
                loaded |= {Located(space, each.id): each for each in facts}
            yield from ((each.space, loaded[each]) for each in batch)
