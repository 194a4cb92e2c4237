"""Makes the bench's space several times its size, far sooner than the ledger could. It is then fit only to be timed."""

from functools import partial
from string import ascii_lowercase

from whilom.graph import schema, spaces
from whilom.graph.cypher import load_queries, statements
from whilom.graph.database import Database, Transaction

_QUERIES = load_queries("multiplying")
_NOISE = 0.1
"""It leaves a copy's vector at a cosine of 0.87 from the original's, at 384 dimensions."""


def multiply(database: Database, name: str, times: int) -> None:
    space = database.read(partial(spaces.find_space, name=name))
    marks = [f"{letter}k" for letter in ascii_lowercase[: times - 1]]
    # Building an index at the end is quicker than keeping it up.
    database.write(_drop_indexes)
    for query in statements(_QUERIES["copy"]):
        list(database.stream(query, prefix=space.uid(""), marks=marks, noise=_NOISE))
    for migration in schema.MIGRATIONS:
        migration(database)
    schema.migrate(database)


def _drop_indexes(tx: Transaction) -> None:
    for row in tx.run(_QUERIES["indexes"]):
        tx.run(_QUERIES["drop_index"], name=row["name"])
