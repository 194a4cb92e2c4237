"""The embedder is recorded for a whole database, so these tests have a Neo4j of their own."""

import signal
import threading
from contextlib import ExitStack, closing, contextmanager

import pytest

from support.commands import neo4j_settings, run_command
from support.mails import mail, upload
from support.neo4j_server import quick_neo4j
from support.scripted_model import ScriptedModel, embeddings, error
from support.shapes import lives
from whilom.client import Client, WhilomError
from whilom.graph import spaces
from whilom.graph.cypher import Query
from whilom.graph.database import Database
from whilom.server.service import run_service
from whilom.server.settings import Settings

NOTES = ["Mira keeps bees.", "Oren repairs clocks.", "Ines sails boats."]


class OwnNeo4j:
    """Starts when it is needed, so that one test can stop it and hand its folder to the command."""

    def __init__(self, data):
        self.data, self._running, self._connection = data, ExitStack(), None

    def connection(self):
        self._connection = self._connection or self._running.enter_context(quick_neo4j(self.data))
        return self._connection

    def stop(self):
        self._connection = self._running.close()


@pytest.fixture(scope="module")
def own_neo4j(tmp_path_factory):
    neo4j = OwnNeo4j(tmp_path_factory.mktemp("reembed"))
    yield neo4j
    neo4j.stop()


@pytest.fixture
def own_database(own_neo4j):
    with closing(Database(own_neo4j.connection())) as database:
        yield database
    with closing(Database(own_neo4j.connection())) as database:
        for space in database.read(lambda tx: spaces.list_spaces(tx, "", 1000)):
            spaces.delete_space(database, space.name)


@pytest.fixture
def endpoint():
    with ScriptedModel() as endpoint:
        endpoint.script = embeddings(8)
        yield endpoint


@pytest.fixture
def common(endpoint, model):
    llm = {"llm_model": "scripted", "llm_base_url": model.url, "llm_requests_per_minute": 1e6}
    return {**llm, "embedder_model": "small", "embedder_base_url": endpoint.url, "job_retry_seconds": 0.01}


@pytest.fixture
def settings(common, own_neo4j, own_database, unplanned):
    return common | neo4j_settings(own_neo4j.connection())


@contextmanager
def serving(settings, **overrides):
    with (
        run_service(Settings.load(listen="127.0.0.1:0", **settings | overrides)) as service,
        Client(service.address) as client,
    ):
        yield client


def refusal(settings, **overrides):
    with pytest.raises(WhilomError) as raised, serving(settings, **overrides):
        pass
    return str(raised.value)


def vectors(database):
    query = Query("MATCH (n:Passage|Statement) RETURN n.uid AS uid, n.vector AS vector")
    return {row["uid"]: row["vector"] for row in database.stream(query)}


def texts_sent(endpoint):
    return [text for call in endpoint.calls for text in call.body["input"] if text not in ("none", "")]


def fill(settings, count):
    with serving(settings) as client:
        client.space("s").assert_claims(lives("Porto", person=f"Person {n}") for n in range(count))


def test_f31_a_managed_store_changes_its_embedder_with_no_llm_call(
    settings, own_neo4j, endpoint, model, tmp_path, capsys
):
    def reembed(data):
        return run_command(capsys, "reembed", **settings | {"data": data, "neo4j_uri": ""})

    assert "there is no store" in reembed(tmp_path).err
    with serving(settings) as client:
        memory = client.space("s")
        memory.add_episodes([{"text": text} for text in NOTES])
        memory.wait()
        facts, head = list(memory.facts()), memory.verify().head
        assert "another Whilom is using" in reembed(own_neo4j.data).err

    def meanings(call):
        call.body["input"] = [text.replace("apiculture", NOTES[0]) for text in call.body["input"]]
        return embeddings(16)(call)

    endpoint.script, settings["embedder_model"] = meanings, "large"
    assert "or run `whilom reembed`" in refusal(settings)
    own_neo4j.stop()
    result = reembed(own_neo4j.data)
    assert (result.status, result.out) == (0, "Embedded 6 passages and statements with large.\n")
    with serving(settings | neo4j_settings(own_neo4j.connection())) as client:
        memory = client.space("s")
        assert (len(facts), list(memory.facts()), memory.verify(head=head).intact) == (3, facts, True)
        found = memory.recall("apiculture")
        assert (found.facts[0].text, found.passages[0].text) == (NOTES[0], NOTES[0])
    assert len(model.calls) == 3


def test_every_vector_is_made_from_the_text_that_the_service_used(settings, endpoint, own_database, capsys):
    def turn(who, verb="keeps"):
        return {"id": who, "thread": "t", "speaker": who, "text": f"{who} {verb} bees."}

    with serving(settings) as client:
        chat, papers = client.space("chat"), client.space("papers")
        chat.add_episodes([turn(who) for who in ("Al", "Bo", "Cy", "Di", "Ed", "Flo")])
        chat.wait()
        chat.add_episodes([turn("Al", "sells")])
        chat.erase("Cy")
        chat.retract("Flo")
        chat.add_episodes([turn("Gus"), turn("Bo", "paints")])
        papers.add_episodes([{"title": "Hives", "text": "Bees make honey in summer. " * 100}])
        upload(papers, "a.eml", mail("a@x", "Oren sells rope.\n\nOn 1 Feb 2024, Oren Lee wrote:\n> Rope costs more."))
        papers.assert_claims([lives("Porto", "home")])
        papers.assert_claims([lives("Ghent", "home")])
        chat.wait()
        papers.wait()
    before = vectors(own_database)
    endpoint.script = embeddings(16)
    assert run_command(capsys, "reembed", **settings).status == 0
    assert {vector and len(vector) for vector in vectors(own_database).values()} == {16, None}
    endpoint.script = embeddings(8)
    assert run_command(capsys, "reembed", **settings).status == 0
    assert vectors(own_database) == before


def test_an_interrupted_run_bars_the_service_and_goes_on_from_where_it_was(settings, endpoint, own_database, capsys):
    def interrupt_the_second_batch(call):
        if len(texts_sent(endpoint)) > 100:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGTERM)
        return embeddings(16)(call)

    fill(settings, 250)
    endpoint.calls.clear()
    endpoint.script = interrupt_the_second_batch
    result = run_command(capsys, "reembed", **settings | {"embedder_model": "large"})
    assert (result.status, "again" in result.err) == (130, True)
    endpoint.script = embeddings(16)
    for name in ("small", "large"):
        assert "`whilom reembed` has not finished" in refusal(settings, embedder_model=name)
    left = sum(len(vector) == 8 for vector in vectors(own_database).values())
    endpoint.calls.clear()
    assert run_command(capsys, "reembed", **settings | {"embedder_model": "large"}).status == 0
    assert 0 < len(texts_sent(endpoint)) == left < 250
    with serving(settings, embedder_model="large") as client:
        assert client.space("s").recall("anything").facts


def test_going_back_after_a_failed_run_starts_afresh(settings, endpoint, own_database, capsys):
    fill(settings, 150)
    before = vectors(own_database)
    endpoint.calls.clear()
    endpoint.script = lambda call: error(401) if len(endpoint.calls) > 2 else embeddings(16)(call)
    result = run_command(capsys, "reembed", **settings | {"embedder_model": "large"})
    assert (result.status, "WHILOM_EMBEDDER_API_KEY" in result.err) == (1, True)
    troubles = [None, error(429, retry_after="0.01"), error(500)]
    endpoint.script = lambda call: (troubles and troubles.pop(0)) or embeddings(8)(call)
    assert run_command(capsys, "reembed", **settings).status == 0
    assert vectors(own_database) == before


@pytest.mark.parametrize("script", [lambda call: error(404), embeddings(4097)], ids=["absent", "too wide"])
def test_an_embedder_that_cannot_be_used_leaves_the_store_fit_to_serve(settings, endpoint, capsys, script):
    fill(settings, 1)
    endpoint.script = script
    assert run_command(capsys, "reembed", **settings | {"embedder_model": "other"}).status == 1
    endpoint.script = embeddings(8)
    fill(settings, 2)


def test_another_dimension_under_the_same_name_is_a_mismatch_whenever_it_shows(settings, endpoint, own_database):
    fill(settings, 1)
    endpoint.script = embeddings(16)
    assert "have 8 dimensions, and 'small' now gives 16" in refusal(settings)
    endpoint.always(error(500))
    with serving(settings) as client:
        endpoint.script = embeddings(16)
        with pytest.raises(WhilomError, match="whilom reembed"):
            client.space("s").assert_claims([lives("Ghent")])
    assert [len(vector) for vector in vectors(own_database).values()] == [8]
