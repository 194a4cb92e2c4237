from contextlib import contextmanager
from types import SimpleNamespace

import grpc
import neo4j
import pytest

from support.commands import neo4j_settings
from support.scripted_model import ScriptedModel
from whilom.client import Client
from whilom.graph.cypher import Query
from whilom.server.service import run_service
from whilom.server.settings import Settings
from whilom.v1.service_pb2_grpc import WhilomServiceStub


@pytest.fixture(scope="module")
def replicas(connection, database):
    """API replicas take no jobs, so a module can share them. One is direct, and two use routing as in a cluster."""
    address = connection.uri.partition("://")[2]

    @contextmanager
    def replica(scheme, model):
        own = {"neo4j_uri": f"{scheme}://{address}", "llm_model": "scripted", "llm_base_url": model.url}
        settings = Settings.load(role="api", listen="127.0.0.1:0", **neo4j_settings(connection) | own)
        with run_service(settings) as up, Client(up.address) as client, grpc.insecure_channel(up.address) as channel:
            yield SimpleNamespace(client=client, stub=WhilomServiceStub(channel), model=model)

    with (
        ScriptedModel() as model,
        replica("bolt", model) as direct,
        replica("neo4j", model) as routed,
        replica("neo4j", model) as other,
    ):
        yield {"direct": direct, "routed": routed, "other": other}


@pytest.fixture
def space(replicas, services, name):
    """`services` deletes it afterwards."""
    return replicas["direct"].client.space(name)


@pytest.fixture
def transactions(database):
    """Whilom's, that have not been ended."""
    query = Query("SHOW TRANSACTIONS YIELD * WHERE metaData.whilom_number IS NOT NULL RETURN status, currentQuery")
    return lambda text: [
        row
        for row in database.stream(query)
        if text in row["status"] + row["currentQuery"] and not row["status"].startswith("Terminated")
    ]


@pytest.fixture
def locked(connection):
    """Holds a space's lock, as another writer would."""

    @contextmanager
    def locked(name):
        with (
            neo4j.GraphDatabase.driver(connection.uri, auth=(connection.user, connection.password)) as driver,
            driver.session(database=connection.database) as session,
            session.begin_transaction() as tx,
        ):
            tx.run("MATCH (s:Space {name: $name}) SET s.lock = true REMOVE s.lock", name=name).consume()
            yield

    return locked
