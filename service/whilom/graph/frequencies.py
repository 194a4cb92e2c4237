"""How many passages a space has, and how many of them have a term."""

import threading
from collections.abc import Sequence

from cachetools import TTLCache

from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import field_query

_MOST_HITS = 1_000
_MOST_PASSAGES = 20_000
_QUERIES = load_queries("frequencies")
_EVERY = ""

_known: TTLCache[int, int] = TTLCache(maxsize=50_000, ttl=300)
"""Counting what is common costs more than searching for it. Keys are hashed, so that it holds no erased word."""
_lock = threading.Lock()


def frequencies(tx: Transaction, space: Space, wanted: Sequence[str]) -> tuple[int, list[int]]:
    """Each is counted up to a cap, past which more would say next to nothing."""
    caps = {_EVERY: _MOST_PASSAGES, **dict.fromkeys(wanted, _MOST_HITS)}
    with _lock:
        known = {term: _known.get(_key(space, term, True)) or _known.get(_key(space, term, False)) for term in caps}
    counts = {term: count for term, count in known.items() if count is not None}
    if len(counts) < len(caps):
        counted = _count(tx, space, [term for term in caps if term not in counts])
        with _lock:
            _known.update({_key(space, term, count == caps[term]): count for term, count in counted.items()})
        counts |= counted
    return counts[_EVERY], [counts[term] for term in wanted]


def _key(space: Space, term: str, is_capped: bool) -> int:
    """A count is good for one revision. One at its cap is kept until it expires, even past an erasure."""
    return hash((space.key, term, None if is_capped else space.revision))


def _count(tx: Transaction, space: Space, wanted: Sequence[str]) -> dict[str, int]:
    terms = [term for term in wanted if term != _EVERY]
    caps = {"most": _MOST_HITS, "most_passages": _MOST_PASSAGES if _EVERY in wanted else 0}
    (row,) = tx.run(_QUERIES["count"], space=space.key, rows=[field_query(space, "terms", [t]) for t in terms], **caps)
    counts = {_EVERY: row["passages"], **dict(zip(terms, row["hits"], strict=True))}
    return {term: counts[term] for term in wanted}
