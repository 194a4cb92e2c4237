import socket

import pytest

from support.scripted_model import Reply, error
from support.shapes import lives
from whilom.client import Reason, WhilomError
from whilom.graph.cypher import Query
from whilom.providers.embedder import DEFAULT_MODEL
from whilom.server.service import run_service
from whilom.server.settings import Settings


@pytest.fixture
def silent_port():
    """Ours, and closed to connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_an_unreachable_database_is_named(services, silent_port):
    with pytest.raises(WhilomError, match=f"cannot reach Neo4j at bolt://127.0.0.1:{silent_port}") as refusal:
        services.start(neo4j_uri=f"bolt://127.0.0.1:{silent_port}")
    assert refusal.value.reason is Reason.DATABASE_UNAVAILABLE


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"neo4j_user": "nobody"}, "refused the login.*WHILOM_NEO4J_PASSWORD"),
        ({"neo4j_uri": "http://127.0.0.1:1"}, "neo4j://"),
        ({"neo4j_database": "missing"}, "WHILOM_NEO4J_DATABASE"),
        ({"listen": "7420"}, "HOST:PORT"),
    ],
)
def test_a_wrong_setting_is_named(services, setting, message):
    with pytest.raises(WhilomError, match=message):
        services.start(**setting)


def test_a_malformed_variable_is_named(services, monkeypatch):
    monkeypatch.setenv("WHILOM_MAX_DEPTH", "deep")
    with pytest.raises(WhilomError, match="WHILOM_MAX_DEPTH"):
        services.start()


def test_a_host_that_is_no_name_is_named():
    with pytest.raises(WhilomError, match="it is no host's name"), run_service(Settings.load(listen="127.0.0..1:0")):
        pass


def test_a_port_in_use_is_named(services, client):
    with pytest.raises(WhilomError, match="cannot listen"):
        services.start(listen=services.address)


def test_another_embedder_is_refused_while_there_are_vectors(services, memory, model):
    memory.assert_claims([lives("Porto")])
    model.always(error(500))
    with pytest.raises(WhilomError, match=f"WHILOM_EMBEDDER_MODEL to '{DEFAULT_MODEL}'"):
        services.start(embedder_model="other", embedder_base_url=model.url)


def test_a_remote_embedder_is_used_and_its_failure_is_named(services, model, name):
    def embed(call):
        texts = call.body["input"]
        data = [
            {"index": n, "embedding": [1.0, float("Porto" in text or "harbour" in text)] + [0.0] * 382}
            for n, text in enumerate(texts)
        ]
        return Reply({"data": data[::-1]})

    model.script = embed
    memory = services.start(embedder_base_url=model.url).space(name)
    memory.assert_claims([lives("Ghent", person="Al"), lives("Porto", person="Bo"), lives("Oslo", person="Cy")])
    assert memory.recall("harbour").facts[0].text == "Bo lives in Porto."
    model.always(error(401))
    with pytest.raises(WhilomError, match="WHILOM_EMBEDDER_API_KEY") as refusal:
        memory.recall("harbour")
    assert refusal.value.reason is Reason.EMBEDDER_UNAVAILABLE


def test_a_revision_that_a_crash_left_unpublished_is_published(services, memory, database, name):
    memory.assert_claims([lives("Porto")])
    services.stop()
    unpublish = """MATCH (s:Space {name: $name}), (r:Revision {space: s.key, number: 1})
        SET s.revision = 0, s.head = '', r.time = null"""
    database.write(lambda tx: tx.run(Query(unpublish), name=name))
    memory = services.start().space(name)
    assert memory.assert_claims([lives("Ghent", person="Oren")]).revision == 2
    assert len(list(memory.facts(known_at=1))) == 1
    assert memory.verify().intact
