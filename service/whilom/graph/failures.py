"""Neo4j's failures, in Whilom's words."""

from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError, TransientError

from whilom.domain.errors import Reason, WhilomError

# The transaction was timed out or terminated, or could not begin or end. None is a fault of the query.
_INTERRUPTED = (
    "Neo.ClientError.Transaction.Terminated",
    "Neo.ClientError.Transaction.LockClientStopped",
    "Neo.ClientError.Transaction.TransactionTimedOut",
    "Neo.ClientError.Transaction.TransactionMarkedAsFailed",
    "Neo.ClientError.Transaction.InvalidBookmark",
    "Neo.DatabaseError.Transaction.",
)


def explained(error: Neo4jError | DriverError, uri: str, database: str) -> WhilomError | None:
    """None if the fault is Whilom's own."""
    if isinstance(error, AuthError):
        message = f"Neo4j at {uri} refused the login; check WHILOM_NEO4J_USER and WHILOM_NEO4J_PASSWORD"
        return WhilomError(Reason.MISCONFIGURED, message)
    if isinstance(error, ConfigurationError):
        message = "WHILOM_NEO4J_URI is not a Neo4j address; write it as neo4j://HOST:7687"
        return WhilomError(Reason.MISCONFIGURED, message)
    if isinstance(error, DriverError):
        message = f"cannot reach Neo4j at {uri}; check that it is running and that the address is right"
        return WhilomError(Reason.DATABASE_UNAVAILABLE, message)
    if error.code == "Neo.ClientError.Database.DatabaseNotFound":
        return WhilomError(Reason.MISCONFIGURED, f"Neo4j has no database {database!r}; check WHILOM_NEO4J_DATABASE")
    if isinstance(error, TransientError) or error.code.startswith(_INTERRUPTED):
        message = f"Neo4j at {uri} cannot take the request now ({error.code}); try again shortly"
        return WhilomError(Reason.DATABASE_UNAVAILABLE, message)
    return None
