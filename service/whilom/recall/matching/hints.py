"""Says why nothing matched, or what may make an answer other than was meant."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.filters import NO_FILTER
from whilom.domain.queries import PatternInput, constant, is_variable
from whilom.recall.matching.catalogue import Catalogue
from whilom.recall.matching.data import Span
from whilom.recall.matching.join import Cause, Stall
from whilom.recall.matching.plan import Plan
from whilom.recall.matching.shelves import Shelf
from whilom.recall.matching.syntax import ROW_PERIOD, VARIABLE
from whilom.recall.matching.table import Row

_MOST_LISTED = 20
_FROM_START = ("start", "days", "months", "years", "year", "month")
_CAUSES = {
    Cause.NO_FACT: "no fact fits it",
    Cause.NO_PARTNER: "no fact fits both it and the other patterns",
    Cause.NEVER_TOGETHER: "its facts never held together with the others; set any_time on it if they need not",
    Cause.NOT_ABSENT: "it is absent from no match",
}


class Hints:
    def __init__(self, plan: Plan, shelves: Sequence[Shelf], catalogue: Catalogue) -> None:
        self._plan, self._shelves, self._catalogue = plan, shelves, catalogue

    def of_stall(self, stall: Stall) -> str:
        given = stall.pattern.given
        return self._at(given, next(self._slips(given), "") or self._cause(stall))

    def of_joins(self) -> Iterator[str]:
        if names := self._catalogue.joins.ambiguous_names():
            listed = ", ".join(map(quoted, names[:_MOST_LISTED]))
            yield f"{listed} did not join across spaces, since one has several of that name; merge them, or give keys"

    def of_rows(self, rows: Sequence[Row]) -> Iterator[str]:
        for given in self._plan.query.patterns:
            # A slip in an absent pattern lets every row through.
            if given.absent and (slip := next(self._slips(given), "")):
                yield self._at(given, f"it excludes nothing, since {slip}")
        for text in dict.fromkeys(text for given in self._plan.query.patterns for _, text in _constants(given)):
            if (count := len(self._catalogue.named(text))) > 1:
                yield f"{count} entities are called {quoted(text)}, and all of them match; give a key or id for one"
        if repeated := next(self._counted_twice(rows), ""):
            yield f"{repeated}() takes one fact more than once, as it is in several matches; drop what multiplies them"
        if self._rests_on_an_inferred_start(rows):
            yield "nobody said when some of these facts began, so they count from when they were first heard of"

    def _at(self, given: PatternInput, text: str) -> str:
        return f"pattern {self._plan.query.patterns.index(given) + 1}, {quoted(given.predicate)}: {text}"

    def _cause(self, stall: Stall) -> str:
        if stall.cause is not Cause.NO_FACT:
            return _CAUSES[stall.cause]
        if self._fits_at_another_time(stall):
            return "facts fit it only outside the period that was read; try all_time, or set any_time on it"
        view = self._shelves[0].view
        given = f" with the {' and '.join(stall.bound)} of the other patterns" if stall.bound else ""
        narrowed = "; the tags or the filter may hide some" if view.tags or view.filter != NO_FILTER else ""
        return _CAUSES[stall.cause] + given + narrowed

    def _fits_at_another_time(self, stall: Stall) -> bool:
        try:
            return not stall.pattern.given.any_time and bool(stall.pattern.fits(stall.bound, any_time=True))
        except WhilomError as error:
            # A query that was within its limits must not fail for the sake of a hint.
            if error.reason is not Reason.LIMIT_EXCEEDED:
                raise
            return False

    def _slips(self, given: PatternInput) -> Iterator[str]:
        """Words of a pattern that the spaces do not know."""
        usages = [(shelf, shelf.usage(given.predicate)) for shelf in self._shelves]
        used = sorted({name for _, usage in usages for name in usage.roles | usage.values})
        if not used:
            known = sorted({name for shelf in self._shelves for name in shelf.predicates()})
            listed = get_close_matches(given.predicate, known, n=3) or known[:_MOST_LISTED]
            yield "no claim has this predicate" + (f"; try {', '.join(listed)}" if listed else "")
        for name in (*given.roles, *given.values):
            if all(shelf.stored_names(given.predicate, name).isdisjoint(used) for shelf in self._shelves):
                yield f"{quoted(name)} seems to be none of its roles or values; try {', '.join(used[:_MOST_LISTED])}"
        for name, text in _constants(given):
            is_value = any(
                s.holds_values(given.predicate, s.stored_names(given.predicate, name)) for s in self._shelves
            )
            if not (is_value or self._catalogue.named(text)):
                yield f"no entity has the name, key or id {quoted(text)}; recall finds names that are close"

    def _rests_on_an_inferred_start(self, rows: Sequence[Row]) -> bool:
        calls = (node for each in self._plan.clauses for node in each.node.walk() if node.operation in _FROM_START)
        parts = {part for node in calls for part in node.walk() if part.operation in (VARIABLE, ROW_PERIOD)}
        data = (m.bindings.get(part.text, m.valid) for part in parts for row in rows for m in row.matches)
        return any(isinstance(each, Span) and each.period.start_inferred for each in data)

    def _counted_twice(self, rows: Sequence[Row]) -> Iterator[str]:
        present = [each for each in self._plan.query.patterns if not each.absent]
        for total in self._plan.aggregates:
            sources = [n for n, each in enumerate(present) if total.variables & {*each.variables, each.period}]
            if total.operation not in ("sum", "avg") or total.distinct or not sources:
                continue
            names = sorted(total.variables)
            for row in rows:
                taken = {(*(m.facts[n] for n in sources), *(m.bindings[name] for name in names)) for m in row.matches}
                if len(taken) < len(row.matches):
                    yield total.operation


def _constants(given: PatternInput) -> list[tuple[str, str]]:
    return [(name, constant(term)) for name, terms in given.roles.items() for term in terms if not is_variable(term)]
