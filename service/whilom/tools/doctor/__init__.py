"""Tries what the settings name, in this process, and says what is wrong."""

from collections.abc import Iterator
from contextlib import closing

from whilom.domain.errors import WhilomError
from whilom.graph import schema, vectors
from whilom.graph.database import Database
from whilom.providers.failures import ModelError
from whilom.server.models import choose_embedder
from whilom.server.settings import Settings
from whilom.server.store import users_neo4j
from whilom.tools.doctor.extraction import examine_extraction
from whilom.tools.doctor.findings import Finding, State

__all__ = ["Finding", "State", "examine"]


def examine() -> Iterator[Finding]:
    try:
        settings = Settings.load()
    except WhilomError as error:
        yield Finding("settings", State.WRONG, str(error))
        return
    finding, dimensions = _embedder(settings)
    yield finding
    yield _neo4j(settings, dimensions)
    yield from examine_extraction(settings)


def _embedder(settings: Settings) -> tuple[Finding, int | None]:
    name = settings.embedder_model
    try:
        # Two, since some servers answer a list with one vector.
        dimensions = len(choose_embedder(settings).embed(["Mira lives in Porto.", "The crane was sold."])[0])
        vectors.require_indexable(name, dimensions)
    except (ModelError, WhilomError) as error:
        return Finding("embedder", State.WRONG, str(error)), None
    return Finding("embedder", State.OK, f"{name}, {dimensions} dimensions"), dimensions


def _neo4j(settings: Settings, dimensions: int | None) -> Finding:
    if not settings.neo4j_uri:
        return Finding("neo4j", State.SKIPPED, "WHILOM_NEO4J_URI is not set, so `whilom serve` runs its own")
    try:
        with closing(Database(users_neo4j(settings))) as database:
            version = schema.require_recent_server(database)
            schema.require_known_schema(database)
            vectors.require_embedder(database, settings.embedder_model)
            if dimensions:
                vectors.require_dimensions(database, settings.embedder_model, dimensions)
    except WhilomError as error:
        return Finding("neo4j", State.WRONG, str(error))
    return Finding("neo4j", State.OK, f"{version} at {settings.neo4j_uri}")
