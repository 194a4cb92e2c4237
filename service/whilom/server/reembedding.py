"""Changes the embedder of a store whose services are stopped."""

from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.identifiers import digest
from whilom.graph import schema, spaces, vectors
from whilom.graph.database import Connection, Database
from whilom.graph.managed.folder import require_store
from whilom.graph.reembedding import Reembedding
from whilom.providers.failures import ModelError
from whilom.server.matched_embedder import MatchedEmbedder
from whilom.server.models import choose_embedder
from whilom.server.settings import Settings
from whilom.server.store import managed_neo4j, users_neo4j
from whilom.worker import Patience
from whilom.worker.reembedding import Progress, reembed


def reembed_store(settings: Settings, on_progress: Progress) -> int:
    """Returns how many vectors it has."""
    try:
        return _reembed_store(settings, on_progress)
    except ModelError as error:
        message = f"the embedder failed: {error}; then run `whilom reembed` again"
        raise WhilomError(Reason.EMBEDDER_UNAVAILABLE, message) from error


def _reembed_store(settings: Settings, on_progress: Progress) -> int:
    neo4j, embedder = _neo4j(settings), choose_embedder(settings)
    # Before the store is touched, so that a mistyped setting leaves it fit to serve.
    dimensions = len(embedder.embed(["none"])[0])
    vectors.require_indexable(embedder.name, dimensions)
    patience = Patience(settings.job_lease_seconds, settings.job_attempts, settings.job_retry_seconds)
    with neo4j as connection, closing(Database(connection)) as database:
        schema.migrate(database)
        # The text of a deleted space must not go to an endpoint.
        spaces.finish_deletions(database)
        walk = Reembedding(database, embedder.name, digest(embedder.name, dimensions, settings.embedder_options))
        return reembed(walk, MatchedEmbedder(embedder, partial(_require_same, dimensions)), patience, on_progress)


def _neo4j(settings: Settings) -> AbstractContextManager[Connection]:
    if settings.neo4j_uri:
        return nullcontext(users_neo4j(settings))
    require_store(settings.data)
    return managed_neo4j(settings)


def _require_same(first: int, name: str, dimensions: int) -> None:
    if dimensions != first:
        message = f"{name!r} gave {first} dimensions and now gives {dimensions}; run `whilom reembed` again"
        raise WhilomError(Reason.MISCONFIGURED, message)
