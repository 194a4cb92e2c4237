"""Who is named, and who speaks."""

from collections.abc import Iterable
from dataclasses import dataclass

from whilom.domain.claims import IDENTITY
from whilom.domain.episodes import Passage
from whilom.domain.identifiers import digest
from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction
from whilom.graph.encoding import to_passage

_QUERIES = load_queries("people")


@dataclass(frozen=True, slots=True)
class Naming:
    name: str
    type: str
    handle: str
    speaks: bool
    passage: str


def named_near(tx: Transaction, space: Space, thread: str, first: int, last: int) -> list[Naming]:
    rows = tx.run(
        _QUERIES["named_near"], thread_uid=space.uid(digest(thread)), first=first, last=last, identity=list(IDENTITY)
    )
    return [Naming(**row) for row in rows]


def first_spoken(tx: Transaction, space: Space, handles: Iterable[str]) -> list[Naming]:
    """Those of these who speak anywhere. Its cost grows with the space's episodes."""
    return [Naming(**row) for row in tx.run_each(_QUERIES["first_spoken"], list(handles), space=space.key)]


def passages(tx: Transaction, space: Space, ids: Iterable[str]) -> list[Passage]:
    return [to_passage(row["passage"]) for row in tx.run_each(_QUERIES["passages"], [space.uid(each) for each in ids])]
