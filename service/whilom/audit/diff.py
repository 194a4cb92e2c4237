"""The facts that one of two views has and the other lacks."""

from collections.abc import Iterator
from heapq import merge
from itertools import groupby, islice

from whilom.domain.facts import Fact
from whilom.domain.spaces import View
from whilom.graph.database import Transaction
from whilom.recall.exact import Subject
from whilom.recall.sources import Facts, facts_of

_BATCH = 5_000


def diff(
    tx: Transaction, before: View, after: View, wanted: Subject, cursor: str, limit: int
) -> tuple[list[tuple[bool, Fact]], str | None]:
    """A page of facts, each with whether it was added; and the cursor of the next page if there is more.

    Facts are compared by content, so one that was retracted and restored in between is no difference.
    """
    sides = {False: facts_of(tx, before), True: facts_of(tx, after)}
    filters = {False: wanted.resolve(tx, before), True: wanted.resolve(tx, after)}
    both = merge(*(_in_order(sides[side], side, *filters[side], cursor) for side in sides))
    groups = (list(group) for _, group in groupby(both, key=lambda item: item[0]))
    found = list(islice((group[0] for group in groups if len(group) == 1), limit + 1))
    page = found[:limit]
    facts = {
        (side, fact.id): fact
        for side, source in sides.items()
        for fact in source.load([id_ for _, is_added, id_ in page if is_added == side])
    }
    return [(side, facts[side, id_]) for _, side, id_ in page], page[-1][0] if len(found) > limit else None


def _in_order(
    source: Facts, side: bool, about: list[str] | None, predicate: str, after: str
) -> Iterator[tuple[str, bool, str]]:
    while batch := source.page(about, predicate, after, _BATCH):
        yield from ((order, side, id_) for order, id_ in batch.items())
        after = max(batch)
