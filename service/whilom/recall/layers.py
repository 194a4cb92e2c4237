"""The summaries that a recall returns: those over its best passages, or for a question about the whole, the domains."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from whilom.domain.filters import NO_FILTER
from whilom.domain.memos import Layer, Member, Summary
from whilom.domain.spaces import View
from whilom.domain.terms import terms
from whilom.graph import memos
from whilom.graph.database import Transaction
from whilom.graph.memos import Kept
from whilom.recall.passages.results import RankedPassage

_MOST_TRACES = 3
_CUE = re.compile(
    r"(?i)\b(about\W*$|overview|overall|summar|sum \w* ?up|recap|gist|big picture|topics|themes|subjects|so far"
    r"|you (know|remember)\W*$|we (discuss|cover))"
)
_OF_THE_WHOLE = frozenset(
    terms(
        """anything big conversation chat cover discuss everything far general gist give going happen knowledge know
        main memory overall overview picture please recap remember short space stored subject sum summarise summarize
        summary talk tell theme thing topic up us"""
    )
)


class Overview(NamedTuple):
    space: int
    summary: Kept[Summary]


def asks_about_the_whole(question: str) -> bool:
    return bool(_CUE.search(question)) and _OF_THE_WHOLE.issuperset(terms(question))


def overviews(
    tx: Transaction, views: Sequence[View], question: str, passages: Sequence[RankedPassage], limit: int
) -> list[Overview]:
    """None under tags, a filter or `said_by`, since a summary may tell of what they leave out."""
    if views[0].tags or views[0].filter != NO_FILTER or views[0].said_by:
        return []
    if asks_about_the_whole(question):
        return _from_the_top(tx, views, limit)
    best = list(dict.fromkeys((each.space, each.trace) for each in passages if each.trace))[: min(limit, _MOST_TRACES)]
    found = {
        (space, each.memo.group): Overview(space, each)
        for space, view in enumerate(views)
        for each in memos.at_places(tx, view, Summary, (trace for own, trace in best if own == space))
    }
    return [found[each] for each in best if each in found]


def _from_the_top(tx: Transaction, views: Sequence[View], limit: int) -> list[Overview]:
    """The largest domains, and then, while there is room, the largest categories."""
    found: list[Overview] = []
    groups = [[Layer.TOP.new_group()] if view.space.settings.consolidate else [] for view in views]
    for _ in (Layer.DOMAIN, Layer.CATEGORY):
        groups = [
            [each.memo.child for each in memos.at_places(tx, view, Member, own)]
            for view, own in zip(views, groups, strict=True)
        ]
        layer = [
            Overview(space, each)
            for space, view in enumerate(views)
            for each in memos.at_places(tx, view, Summary, groups[space])
        ]
        found += sorted(layer, key=lambda each: (-each.summary.memo.size, each.summary.memo.title))
        if len(found) >= limit:
            break
    return found[:limit]
