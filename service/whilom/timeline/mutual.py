"""States such as a marriage, which a rival on either side ends."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from whilom.timeline.ranks import derive_states
from whilom.timeline.types import Stretch, Telling


def derive_mutual(sides: Iterable[Sequence[Telling]]) -> list[Stretch]:
    """Each side is derived alone, and a statement holds where all of its sides say so."""
    views: dict[str, list[list[Stretch]]] = defaultdict(list)
    for tellings in sides:
        stretches = derive_states(tellings)
        for statement in {each.statement for each in tellings}:
            views[statement].append([each for each in stretches if each.statement == statement])
    shared = (stretch for statement in views for stretch in reduce(_shared, views[statement]))
    return sorted(shared, key=lambda each: (each.period.start.at, each.statement))


def _shared(ones: list[Stretch], others: list[Stretch]) -> list[Stretch]:
    found = []
    for pair in ((one, other) for one in ones for other in others):
        later, shorter = max(pair, key=lambda e: e.period.start.at), min(pair, key=lambda e: e.period.end_at)
        if later.period.start.at < shorter.period.end_at:
            supports = pair[0].supports & pair[1].supports or pair[0].supports | pair[1].supports
            found.append(replace(shorter, period=replace(later.period, end=shorter.period.end), supports=supports))
    return found
