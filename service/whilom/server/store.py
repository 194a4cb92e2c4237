"""The Neo4j that the settings name: the user's, or Whilom's own."""

from whilom.domain.errors import Reason, WhilomError
from whilom.graph.database import Connection
from whilom.graph.managed import ManagedNeo4j
from whilom.graph.managed.compaction import compact
from whilom.server.settings import Settings


def managed_neo4j(settings: Settings) -> ManagedNeo4j:
    heap, page_cache = settings.neo4j_heap, settings.neo4j_page_cache
    return ManagedNeo4j(settings.data, settings.cache, mirror=settings.maven_mirror, heap=heap, page_cache=page_cache)


def compact_store(settings: Settings) -> None:
    """Rebuild the managed store, so that erased bytes leave the disk."""
    if settings.neo4j_uri:
        message = "WHILOM_NEO4J_URI is set, and compact is for Whilom's own Neo4j; export and import your spaces"
        raise WhilomError(Reason.MISCONFIGURED, message)
    compact(settings.data, lambda data: managed_neo4j(settings.model_copy(update={"data": data})))


def users_neo4j(settings: Settings) -> Connection:
    password = settings.neo4j_password.get_secret_value()
    return Connection(settings.neo4j_uri, settings.neo4j_user, password, settings.neo4j_database)
