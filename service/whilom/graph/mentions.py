"""Every passage that holds one of some names."""

from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet

from whilom.domain.episodes import Passage
from whilom.domain.identifiers import normal_name
from whilom.domain.spaces import View
from whilom.domain.terms import is_unspaced, terms, words
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import any_term_query, to_passage, view_parameters

_QUERIES = load_queries("mentions")
_BATCH = 1_000
_START = (-(2**62),)


def passages_naming(
    tx: Transaction,
    view: View,
    names: AbstractSet[str],
    quoted: AbstractSet[str],
    after: Sequence[int] = (),
    *,
    ever: bool = False,
) -> Iterator[tuple[list[int], Passage]]:
    """In the order said, each with its cursor. The passages whose ids are in `quoted` count whatever their words."""
    # The index knows no stop words, as in "Will", and no single characters of a script without spaces.
    is_indexed = all(terms(name) and not is_unspaced(name) for name in names)
    queries = [" ".join(f"+{term}" for term in any_term_query(view.space, terms(name)).split()) for name in names]
    search = {"queries": queries, "quoted": [view.space.uid(each) for each in quoted], "ever": ever, "limit": _BATCH}
    query, cursor = _QUERIES["by_terms" if is_indexed else "by_scan"], list(after or _START)
    while rows := tx.run(query, **view_parameters(view), **search, after=cursor):
        for row in rows:
            passage = to_passage(row["passage"])
            if passage.id in quoted or holds_a_name(f"{passage.episode.title}\n{passage.text}", names):
                yield row["order"], passage
        cursor = rows[-1]["order"]


def holds_a_name(text: str, names: AbstractSet[str]) -> bool:
    spaced = f" {' '.join(words(text))} "
    return any(
        normal_name(name) in normal_name(text)
        if is_unspaced(name) or not words(name)
        else f" {' '.join(words(name))} " in spaced
        for name in names
    )
