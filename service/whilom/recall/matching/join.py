"""Joins patterns on their shared variables and on time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from whilom.domain.claims import Kind
from whilom.domain.facts import Period
from whilom.domain.spaces import View
from whilom.recall.joining import Located
from whilom.recall.matching.budget import Budget
from whilom.recall.matching.data import Member, Span, Thing
from whilom.recall.matching.patterns import Bound, Fit, Pattern
from whilom.recall.matching.periods import ALWAYS, common, without

_LARGE = 5_000
"""Patterns with more claims than this are all alike to the choice of which to read first."""


@dataclass(frozen=True, slots=True)
class Match:
    bindings: dict[str, Member | Span]
    facts: tuple[Located, ...]
    """One for each pattern that is present, as they were written."""
    valid: Span | None


class Cause(Enum):
    NO_FACT = auto()
    NO_PARTNER = auto()
    NEVER_TOGETHER = auto()
    NOT_ABSENT = auto()


class Stall(NamedTuple):
    """Where the last match was lost."""

    pattern: Pattern
    cause: Cause
    bound: Bound


class _Partial(NamedTuple):
    bindings: dict[str, Member]
    fits: tuple[Fit, ...]
    together: Period
    """Of the facts that must hold together."""


class Join:
    def __init__(self, patterns: Sequence[Pattern], view: View, budget: Budget) -> None:
        self._patterns, self._view, self._budget = patterns, view, budget
        self._joined: list[Pattern] = []
        self._rows = [_Partial({}, (), ALWAYS)]
        self.stall: Stall | None = None

    def run(self) -> list[Match]:
        """In order of their facts' starts."""
        present = [each for each in self._patterns if not each.given.absent]
        for pattern in self._in_order(present):
            if not self._add(pattern):
                return []
        if not all(self._exclude(each) for each in self._patterns if each.given.absent):
            return []
        places = [self._joined.index(each) for each in present]
        rows = [row._replace(fits=tuple(row.fits[n] for n in places)) for row in self._rows]
        rows.sort(key=lambda row: ([fit.period.start.at for fit in row.fits], [fit.fact for fit in row.fits]))
        return [_finished(row, present) for row in rows]

    def _in_order(self, patterns: Sequence[Pattern]) -> Iterator[Pattern]:
        """One that is reached through entities; else the smallest, of those that share a value if there are any."""
        left = list(patterns)
        while left:
            sharing = [each for each in left if self._shared(each)]
            choices = [each for each in sharing if self._bound(each)][:1] or sharing or left
            chosen = min(choices, key=lambda each: each.estimate(_LARGE)) if len(choices) > 1 else choices[0]
            left.remove(chosen)
            yield chosen

    def _add(self, pattern: Pattern) -> bool:
        bound, any_time = self._bound(pattern), pattern.given.any_time
        fits = pattern.fits(bound, any_time)
        pairs, rows = self._partners(pattern, fits), []
        for row, partners in pairs:
            for fit in partners:
                is_free = any_time or (self._view.past_events and fit.kind is Kind.EVENT)
                if together := row.together if is_free else common(row.together, fit.period):
                    rows.append(_Partial(fit.bindings | row.bindings, (*row.fits, fit), together))
            self._budget.hold(len(rows))
        if not rows:
            has_partners = any(partners for _, partners in pairs)
            cause = Cause.NEVER_TOGETHER if has_partners else Cause.NO_PARTNER if fits else Cause.NO_FACT
            self.stall = Stall(pattern, cause, bound)
        self._rows = rows
        self._joined.append(pattern)
        return bool(rows)

    def _exclude(self, pattern: Pattern) -> bool:
        """States of every time are read, since a row's period is not cut to the request's."""
        shows, rows = self._view.shows, list[_Partial]()
        is_timed = not all(each.given.any_time for each in self._joined)
        for row, partners in self._partners(pattern, pattern.fits(self._bound(pattern), any_time=True)):
            if any(pattern.given.any_time or (p.kind is Kind.EVENT and shows(p.period, p.kind)) for p in partners):
                continue
            states = (each.period for each in partners if each.kind is Kind.STATE)
            pieces = [each for each in without(row.together, states) if shows(each, Kind.STATE)]
            # Rows that show no period would only repeat each other.
            rows += [row._replace(together=each) for each in (pieces if is_timed else pieces[:1])]
            self._budget.hold(len(rows))
        if not rows:
            self.stall = Stall(pattern, Cause.NOT_ABSENT, {})
        self._rows = rows
        return bool(rows)

    def _partners(self, pattern: Pattern, fits: list[Fit]) -> list[tuple[_Partial, list[Fit]]]:
        shared, index = self._shared(pattern), defaultdict[tuple[Member, ...], list[Fit]](list)
        for fit in fits:
            index[tuple(fit.bindings[name] for name in shared)].append(fit)
        pairs = [(row, index[tuple(row.bindings[name] for name in shared)]) for row in self._rows]
        self._budget.step(sum(len(partners) or 1 for _, partners in pairs))
        return pairs

    def _shared(self, pattern: Pattern) -> list[str]:
        return [name for name in pattern.given.variables if name in self._rows[0].bindings]

    def _bound(self, pattern: Pattern) -> Bound:
        members = {name: {row.bindings[name] for row in self._rows} for name in self._shared(pattern)}
        things = {name: {each for each in found if isinstance(each, Thing)} for name, found in members.items()}
        return {name: found for name, found in things.items() if len(found) == len(members[name])}


def _finished(row: _Partial, patterns: Sequence[Pattern]) -> Match:
    bindings, kinds = dict[str, Member | Span](row.bindings), set()
    valid: Period | None = row.together
    for pattern, fit in zip(patterns, row.fits, strict=True):
        if pattern.given.period:
            bindings[pattern.given.period] = Span(fit.period, fit.kind)
        if not pattern.given.any_time:
            kinds.add(fit.kind)
            valid = valid and (common(valid, fit.period) if fit.kind is Kind.EVENT else valid)
    span = Span(valid, Kind.EVENT if Kind.EVENT in kinds else Kind.STATE) if valid and kinds else None
    return Match(bindings, tuple(fit.fact for fit in row.fits), span)
