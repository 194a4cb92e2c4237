"""The entities of a space that may be one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from whilom.domain.claims import SPLIT
from whilom.domain.facts import Entity
from whilom.domain.likeness import Likeness, Spelled, likeness
from whilom.domain.spaces import View
from whilom.graph import claims, things
from whilom.graph.database import Transaction

# A word that so many names share says nothing.
_LARGEST_BUCKET = 100
_RANKS = {why: rank for rank, why in enumerate(Likeness)}


@dataclass(frozen=True, slots=True)
class Duplicate:
    entity: Entity
    into: Entity
    reasons: tuple[str, ...]


def find_duplicates(tx: Transaction, view: View) -> list[Duplicate]:
    """The likeliest first. What a caller has split is not proposed."""
    named = things.all_named(tx, view)
    entities = {entity.id: entity for entity, _, _ in named}
    weight = {entity.id: (bool(entity.key), degree, len(entity.name), entity.id) for entity, _, degree in named}
    splits = [e.claim.handles for e in claims.identity_claims(tx, view) if e.claim.predicate == SPLIT]
    best: dict[tuple[str, str], Likeness] = {}
    for (one, other), why in _alike([(entity.id, Spelled(name)) for entity, names, _ in named for name in names]):
        pair = (one, other) if weight[one] < weight[other] else (other, one)
        if _could_be_one(entities[one], entities[other], why) and not any({one, other} <= each for each in splits):
            best[pair] = min(why, best.get(pair, why), key=_RANKS.__getitem__)
    rivals = Counter(entity for entity, _ in best)
    found = [
        Duplicate(entities[one], entities[into], (why.value, *_doubts(entities[one], entities[into], rivals[one])))
        for (one, into), why in sorted(best.items(), key=lambda item: (_RANKS[item[1]], item[0]))
    ]
    return sorted(found, key=lambda each: len(each.reasons))


def _alike(names: list[tuple[str, Spelled]]) -> Iterator[tuple[tuple[str, str], Likeness]]:
    buckets = defaultdict(list)
    for index, (_, name) in enumerate(names):
        for bucket in name.buckets():
            buckets[bucket].append(index)
    pairs = {pair for each in buckets.values() if len(each) <= _LARGEST_BUCKET for pair in combinations(each, 2)}
    for (one, its), (other, theirs) in ((names[first], names[second]) for first, second in pairs):
        if one != other and (why := likeness(its, theirs)):
            yield (one, other), why


def _could_be_one(one: Entity, other: Entity, why: Likeness) -> bool:
    """Against two keys or two types, only the very name counts."""
    types = {one.type, other.type}
    # New York is not York, and only people's names are clipped.
    if (why is Likeness.PART and "place" in types) or (why is Likeness.CLIPPED and "person" not in types):
        return False
    differs = (one.key and other.key) or len(types - {"", "thing"}) > 1
    return not differs or why in (Likeness.SAME, Likeness.SPELLING, Likeness.ORDER)


def _doubts(one: Entity, into: Entity, candidates: int) -> Iterator[str]:
    if one.key and into.key:
        yield "but they have different keys"
    if one.type and into.type and one.type != into.type:
        yield "but they have different types"
    if candidates > 1:
        yield f"but the first is like {candidates:,} entities"
