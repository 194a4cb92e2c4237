"""The tokens that a space has used in this calendar month, in UTC."""

from whilom.domain.moments import now
from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import Transaction

_QUERIES = load_queries("usage")


def add_tokens(tx: Transaction, space: Space, tokens: int) -> None:
    tx.run(_QUERIES["add"], uid=_uid(space), tokens=tokens)


def month_tokens(tx: Transaction, space: Space) -> int:
    return sum(row["tokens"] for row in tx.run(_QUERIES["read"], uid=_uid(space)))


def _uid(space: Space) -> str:
    return space.uid(f"{now():%Y-%m}")
