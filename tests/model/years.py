"""The rules for states in docs/time.md, applied to one year after another.

Every time is the instant at which a year begins, so no bound is coarse and rule 6 has nothing to do.
"""

from dataclasses import dataclass, replace
from math import inf

FOREVER = inf


@dataclass(frozen=True)
class Span:
    """A claim that a statement holds from `start`. It is firm before `loose_from`, and over at `end`."""

    source: str
    statement: tuple
    said: int
    start: int
    loose_from: float
    end: float = FOREVER
    stated_end: bool = False
    denied_from: float = FOREVER
    """It stops there, and its stated end still ends what it would have ended."""


@dataclass(frozen=True)
class Ending:
    statement: tuple
    said: int
    at: int


@dataclass(frozen=True)
class Denial:
    statement: tuple
    said: int
    start: int
    end: float


def span(source, statement, said, start=None, end=None, ongoing=False):
    """Rules 1 and 2. An open claim is firm at its last firm instant, and so loose only from the next year."""
    if start is None:
        start = said if end is None else min(said, end)
    if end is not None:
        return Span(source, statement, said, start, loose_from=end, end=end, stated_end=True)
    return Span(source, statement, said, start, loose_from=(max(start, said) if ongoing else start) + 1)


def stretches(spans, endings=(), denials=(), exclusive=True):
    """The facts of one slot, each as (statement, start, end, sources)."""
    spans = [each for each in spans if not any(_calls_off(ending, each) for ending in endings)]
    for denial in sorted(denials, key=lambda each: each.said):
        spans = [piece for each in spans for piece in _cut(each, denial, spans, endings)]
    if not spans:
        return []
    bounds = [each.start for each in spans] + [year for each in spans for year in (each.end, each.denied_from)]
    bounds += [each.at for each in endings]
    years = range(min(bounds), max(year for year in bounds if year != FOREVER) + 1)

    facts, running, alive = [], {}, []
    for year in years:
        starting = [each for each in spans if each.start == year and year < each.end]
        alive = [each for each in alive if not _is_ended(each, year, spans, endings)] + starting
        holding = alive
        if exclusive and alive:
            alive = _not_displaced(alive, year, by=starting)
            winner = max(alive, key=lambda each: (each.said, each.start))
            holding = [each for each in alive if each.statement == winner.statement]
            # A claim that is firm only at this instant is loose for the rest of the year, in which the rival wins.
            alive = _not_displaced(alive, year + 1, by=[winner])
        for statement in set(running) - {each.statement for each in holding}:
            start, sources = running.pop(statement)
            facts.append((statement, start, year, sources))
        for each in holding:
            running.setdefault(each.statement, (year, set()))[1].add(each.source)
    return facts + [(statement, start, FOREVER, sources) for statement, (start, sources) in running.items()]


def _not_displaced(spans, year, by):
    """Rule 4."""
    return [each for each in spans if year < each.loose_from or all(one.statement == each.statement for one in by)]


def _is_ended(claim, year, spans, endings):
    """Rule 5, for a claim that started before this year."""
    if year in (claim.end, claim.denied_from):
        return True
    # An ongoing claim counts as loose against an end at the very instant at which it was said.
    loose = not claim.stated_end and year >= claim.loose_from - 1
    by_ending = any(
        each.statement == claim.statement and each.at == year and (loose or each.said > claim.said) for each in endings
    )
    by_period = any(
        each.statement == claim.statement
        and each.stated_end
        and each.end == year
        and (loose or (each.said > claim.said and claim.start >= each.start))
        for each in spans
    )
    return by_ending or by_period


def _calls_off(ending, claim):
    return ending.statement == claim.statement and claim.said < ending.said < claim.start and ending.at <= claim.start


def _cut(claim, denial, spans, endings):
    """What is left of a claim, before and after a denied period."""
    overlaps = claim.start < denial.end and denial.start < claim.end
    if not (overlaps and claim.statement == denial.statement and claim.said < denial.said):
        return [claim]
    pieces = []
    if claim.start < denial.start:
        pieces.append(replace(claim, denied_from=min(claim.denied_from, denial.start)))
    is_firm_beyond = denial.end < min(claim.end, FOREVER if claim.stated_end else claim.loose_from - 1)
    if is_firm_beyond and not any(_is_ended(claim, y, spans, endings) for y in range(claim.start + 1, denial.end + 1)):
        pieces.append(replace(claim, start=denial.end))
    return pieces
