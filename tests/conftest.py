"""Every test of the service runs against a real Neo4j, over real gRPC. Only a model's endpoint is scripted."""

import os
import uuid
from contextlib import ExitStack, closing
from functools import partial

import pytest
from hypothesis import settings as hypothesis_settings

from support.neo4j_server import real_neo4j
from support.scripted_model import ScriptedModel
from whilom.client import Client
from whilom.domain.chain import SpaceSettings
from whilom.graph import spaces, templates
from whilom.graph.database import Database
from whilom.server.service import run_service
from whilom.server.settings import Settings
from whilom.server.warm_up import warm_up

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# A test's Neo4j does not live long enough to repay the optimising compiler, a parallel collector, or growing its heap.
os.environ.setdefault(
    "JAVA_TOOL_OPTIONS",
    "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xms500m -Xmn300m -XX:MetaspaceSize=512m "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote",
)

SPACE_PREFIX = f"test-{uuid.uuid4().hex[:8]}-"


def pytest_make_parametrize_id(val, argname):
    """An archive's bytes hold the time at which it was made, and the workers must agree on the tests' names."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def connection(tmp_path_factory):
    with real_neo4j(tmp_path_factory.mktemp("neo4j")) as connection:
        yield connection


@pytest.fixture(scope="session")
def database(connection):
    with closing(Database(connection)) as database:
        yield database


@pytest.fixture(autouse=True)
def _no_stray_settings(request, monkeypatch):
    """A developer's own settings must not send the tests' text to a hosted model."""
    kept = ("WHILOM_NEO4J_", "WHILOM_CACHE", "WHILOM_MAVEN_MIRROR")
    if not request.node.get_closest_marker("real_model"):
        for name in [name for name in os.environ if name.startswith("WHILOM_") and not name.startswith(kept)]:
            monkeypatch.delenv(name)


class Services:
    """Starts services on the shared Neo4j. Their workers share its queue, so each test stops its own."""

    def __init__(self, connection):
        self._connection, self._running = connection, ExitStack()
        self.address = None

    def start(self, **overrides):
        connection = self._connection
        neo4j = {f"neo4j_{name}": getattr(connection, name) for name in ("uri", "user", "password", "database")}
        quick = {"job_retry_seconds": 0.02, "drain_seconds": 4}
        settings = Settings.load(**{"listen": "127.0.0.1:0", **quick, **neo4j, **overrides})
        self.address = self._running.enter_context(run_service(settings)).address
        return self._running.enter_context(Client(self.address))

    def with_model(self, model, **overrides):
        llm = {"llm_model": "scripted", "llm_base_url": model.url, "llm_requests_per_minute": 1e6}
        return self.start(**{**llm, **overrides})

    def stop(self):
        self._running.close()


@pytest.fixture
def services(connection, database):
    services = Services(connection)
    yield services
    services.stop()
    for space in database.read(lambda tx: spaces.list_spaces(tx, SPACE_PREFIX, 1000)):
        if space.name.startswith(SPACE_PREFIX):
            database.write(partial(spaces.set_settings, space=space, settings=SpaceSettings()))
            spaces.delete_space(database, space.name)
    for prefix, _ in database.read(lambda tx: templates.list_templates(tx, [SPACE_PREFIX], "", 1000)):
        database.write(partial(templates.delete_template, prefix=prefix))


@pytest.fixture
def unplanned(monkeypatch):
    """For tests that empty or index a store, after which Neo4j plans every query anew. They use few of a recall's."""
    monkeypatch.setattr("whilom.server.service.warm_up", lambda *given, **_: warm_up(*given, serves_reads=False))


@pytest.fixture
def new_name():
    return lambda: SPACE_PREFIX + uuid.uuid4().hex[:8]


@pytest.fixture
def name(new_name):
    return new_name()


@pytest.fixture
def client(services):
    return services.start()


@pytest.fixture
def memory(client, name):
    """An empty space, with the local extractor."""
    return client.space(name)


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def llm_memory(model, services, name):
    """An empty space, read by the scripted model."""
    return services.with_model(model).space(name)
