"""Holds a database to the one embedder that its vectors come from."""

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.cypher import load_queries
from whilom.graph.database import Database

_QUERIES = load_queries("vectors")
_MOST_DIMENSIONS = 4_096


def adopt_embedder(database: Database, name: str) -> None:
    database.write(lambda tx: tx.run(_QUERIES["record_embedder"], embedder=name))
    require_embedder(database, name)


def require_embedder(database: Database, name: str) -> None:
    """It is free to change for as long as there is no space."""
    for stored in database.read(lambda tx: tx.run(_QUERIES["embedder"])):
        if stored["next"]:
            message = f"`whilom reembed` has not finished changing the embedder to {stored['next']!r}; run it again"
            raise WhilomError(Reason.MISCONFIGURED, message)
        if stored["is_used"] and stored["name"] != name:
            raise WhilomError(
                Reason.MISCONFIGURED,
                f"the stored vectors were made by {stored['name']!r} and cannot be compared with those of {name!r}; "
                f"set WHILOM_EMBEDDER_MODEL to {stored['name']!r}, or run `whilom reembed`",
            )


def require_adopted(database: Database, name: str) -> bool:
    """Of replicas that start on an empty database the last decides. Returns whether a space has made that final."""
    (stored,) = database.read(lambda tx: tx.run(_QUERIES["embedder"]))
    if stored["name"] != name:
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"another replica has set this database's embedder to {stored['name']!r}, and this one has {name!r}; "
            "give them all the same WHILOM_EMBEDDER_MODEL",
        )
    return bool(stored["is_used"])


def require_dimensions(database: Database, name: str, dimensions: int) -> None:
    """A server can put another model behind the same name."""
    require_indexable(name, dimensions)
    for stored in database.read(lambda tx: tx.run(_QUERIES["dimensions"])):
        if stored["dimensions"] != dimensions:
            raise WhilomError(
                Reason.MISCONFIGURED,
                f"the stored vectors have {stored['dimensions']} dimensions, and {name!r} now gives {dimensions}; "
                "restore the WHILOM_EMBEDDER_ settings and the model behind them, or run `whilom reembed`",
            )


def require_indexable(name: str, dimensions: int) -> None:
    if dimensions > _MOST_DIMENSIONS:
        raise WhilomError(
            Reason.MISCONFIGURED,
            f"{name!r} gives {dimensions} dimensions, and Neo4j indexes at most {_MOST_DIMENSIONS}; "
            "set dimensions in WHILOM_EMBEDDER_OPTIONS, or another WHILOM_EMBEDDER_MODEL",
        )
