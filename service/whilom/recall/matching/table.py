"""Makes rows of matches: it tests, groups, orders and cuts them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from whilom.domain.errors import quoted
from whilom.recall.joining import Located
from whilom.recall.matching.comparing import sort_keys, unlike
from whilom.recall.matching.data import Datum, Span, identity
from whilom.recall.matching.evaluation import Evaluator
from whilom.recall.matching.join import Match
from whilom.recall.matching.plan import Clause, Plan


@dataclass(frozen=True, slots=True)
class Row:
    cells: list[Datum]
    matches: list[Match]

    @property
    def facts(self) -> list[Located]:
        return list(dict.fromkeys(fact for each in self.matches for fact in each.facts))

    @property
    def valid(self) -> Span | None:
        return self.matches[0].valid if len({identity(each.valid) for each in self.matches}) == 1 else None


class Table:
    def __init__(self, plan: Plan, evaluator: Evaluator) -> None:
        self._plan, self._evaluator = plan, evaluator
        self.unmet: Clause | None = None
        """The condition that left nothing."""

    def rows(self, matches: Sequence[Match]) -> list[Row]:
        plan, value = self._plan, self._evaluator.value
        groups = self._meeting(plan.row_conditions, [[each] for each in matches])
        if plan.aggregates:
            groups = self._meeting(plan.group_conditions, self._grouped(groups))
        rows = [Row([value(each, group) for each in plan.columns], group) for group in self._ordered(groups)]
        return (_distinct(rows) if plan.query.distinct else rows)[: plan.query.limit]

    def _meeting(self, conditions: Sequence[Clause], groups: list[list[Match]]) -> list[list[Match]]:
        for condition in conditions:
            kept = [each for each in groups if self._evaluator.holds(condition, each)]
            if groups and not kept:
                self.unmet = condition
            groups = kept
        return groups

    def _grouped(self, singles: list[list[Match]]) -> list[list[Match]]:
        keys = [each for each in self._plan.columns if each.node in self._plan.group_by]
        groups = defaultdict[Hashable, list[Match]](list)
        for single in singles:
            groups[tuple(identity(self._evaluator.value(each, single)) for each in keys)] += single
        # With nothing to group by there is one row, even of no matches: their count is 0.
        return list(groups.values()) if groups or keys else [[]]

    def _ordered(self, groups: list[list[Match]]) -> list[list[Match]]:
        """Nothing comes last, in either direction."""
        orderings = self._plan.orderings
        data = [[self._evaluator.value(ordering, each) for each in groups] for ordering in orderings]
        keys, places = list(map(sort_keys, data)), list(range(len(groups)))
        for ordering, column in reversed(list(zip(orderings, keys, strict=True))):
            places.sort(key=column.__getitem__, reverse=ordering.label == "desc")
            places = [n for n in places if column[n][0]] + [n for n in places if not column[n][0]]
        for one, other in pairwise(places):
            # Unlike units may stand in one column if an earlier ordering keeps them apart.
            n = next((n for n, column in enumerate(keys) if column[one] != column[other]), None)
            if n is not None and len({keys[n][one][0], keys[n][other][0]} - {""}) > 1:
                raise unlike(data[n][one], data[n][other], "order").at(quoted(orderings[n].text))
        return [groups[n] for n in places]


def _distinct(rows: Sequence[Row]) -> list[Row]:
    merged: dict[Hashable, Row] = {}
    for row in rows:
        merged.setdefault(tuple(map(identity, row.cells)), Row(row.cells, [])).matches.extend(row.matches)
    return list(merged.values())
