"""Finds the spaces that need looking after, for one worker at a time."""

from dataclasses import dataclass

from whilom.domain.moments import now
from whilom.domain.spaces import Space
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database, Row, Transaction
from whilom.graph.encoding import to_space

_QUERIES = load_queries("housekeeping")


@dataclass(frozen=True, slots=True)
class Findings:
    unpublished: list[Space]
    with_old_episodes: list[Space]
    may_need_sweeping: bool
    """A deletion or an import is under way, or was cut short."""


def patrol(database: Database, seconds: float, limit: int) -> Findings | None:
    """The next `limit` spaces. None if any worker has begun a patrol in the last `seconds`."""

    def take_turn(tx: Transaction) -> list[Row]:
        tx.run(_QUERIES["lock"])
        return tx.run(_QUERIES["take_turn"], milliseconds=1000 * seconds, limit=limit)

    if not (stretch := database.write(take_turn)):
        return None
    rows = database.read(lambda tx: tx.run(_QUERIES["patrol"], now=now(), **stretch[0]))
    named = [row for row in rows if "name" in row["space"]]
    return Findings(
        [to_space(row["space"]) for row in named if row["is_unpublished"]],
        [to_space(row["space"]) for row in named if row["has_old"]],
        len(named) < len(rows) or database.read(lambda tx: tx.run(_QUERIES["any_deleted"]))[0]["found"],
    )
