"""A restore needs an empty store, so these tests have a Neo4j of their own, which they empty as they go."""

import gzip
import json
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from neo4j.exceptions import ServiceUnavailable

from support.commands import neo4j_settings, run_command
from support.neo4j_server import quick_neo4j
from support.scripted_model import embeddings, three_words
from support.shapes import claim, eventually, lives, names, shape
from whilom.audit import backup_file
from whilom.client import Client, WhilomError
from whilom.domain.errors import Reason
from whilom.graph import backup, copying, restoring, schema
from whilom.graph.cypher import Query
from whilom.graph.database import Database
from whilom.server.service import run_service
from whilom.server.settings import Settings
from whilom.v1.writes_pb2 import Outcome

VERSION_1 = Path(__file__).with_name("version-1.backup")
ADMIN_KEY = "an-admin-key-of-32-characters-or-more"


class Store:
    def __init__(self, data, database, settings, capsys):
        self.data, self.database, self.settings, self._capsys = data, database, settings, capsys

    def run(self, cypher, **parameters):
        return self.database.write(lambda tx: tx.run(Query(f"CYPHER 25 {cypher}"), **parameters))

    def empty(self):
        self.run("MATCH (n) DETACH DELETE n")

    def command(self, *arguments, **overrides):
        return run_command(self._capsys, "backup", *arguments, **self.settings | overrides)

    def must(self, *arguments, **overrides):
        result = self.command(*arguments, **overrides)
        assert result.status == 0, result.err
        return result.out

    @contextmanager
    def serving(self, **overrides):
        settings = Settings.load(listen="127.0.0.1:0", admin_key=ADMIN_KEY, **self.settings | overrides)
        with run_service(settings) as service, Client(service.address, token=ADMIN_KEY) as client:
            self.address = service.address
            yield client

    def contents(self):
        """Every node and relationship, read without the code under test. A time's text shows its zone."""
        whole = (
            "[labels({0}), [k IN keys({0}) | [k, valueType({0}[k]), coalesce(toStringOrNull({0}[k]), {0}[k])]]]".format
        )
        nodes = self.run(f"MATCH (n) RETURN elementId(n) AS id, {whole('n')} AS node")
        by_id = {row["id"]: repr((row["node"][0], sorted(row["node"][1]))) for row in nodes}
        links = self.run("MATCH (a)-[r]->(b) RETURN elementId(a) AS a, elementId(b) AS b, type(r) AS t, r {.*} AS p")
        return sorted(by_id.values()), sorted(
            (by_id[row["a"]], row["t"], repr(sorted(row["p"].items())), by_id[row["b"]]) for row in links
        )

    def visible(self):
        return self.run(
            "MATCH (n:Space|ApiKey|SpaceTemplate) RETURN n UNION ALL MATCH (n:Job WHERE n.due > 0) RETURN n"
        )


@pytest.fixture(scope="module")
def own_neo4j(tmp_path_factory):
    data = tmp_path_factory.mktemp("backup")
    with quick_neo4j(data) as connection, closing(Database(connection)) as database:
        yield data, connection, database


@pytest.fixture
def store(own_neo4j, model, capsys, unplanned):
    data, connection, database = own_neo4j
    model.script = answering(three_words)
    models = {"llm_model": "scripted", "llm_base_url": model.url, "llm_requests_per_minute": 1e6}
    models |= {"embedder_model": "small", "embedder_base_url": model.url, "job_retry_seconds": 0.05}
    store = Store(data, database, models | neo4j_settings(connection), capsys)
    store.empty()
    return store


@pytest.fixture
def file(tmp_path):
    return tmp_path / "monday.backup"


def answering(script):
    return lambda call: (embeddings(8) if call.path.endswith("/embeddings") else script)(call)


def fill(client):
    """Something of every label and relationship that a space can hold."""
    memory = client.space("mira")
    memory.set_ontology({"predicates": {"keeps": {"roles": {"subject": {}, "object": {}}}}})
    notes = ["Mira keeps bees.", "Øren repairs clocks\u2028and 時計.", "Ines sails boats."]
    memory.add_episodes([{"id": str(n), "thread": "t", "time": "2020", "text": t} for n, t in enumerate(notes)])
    memory.remember("Quillhaven sells rope.")
    memory.wait()
    memory.assert_claims([lives("Porto", "a", valid_from="2019"), lives("Ghent", "b", valid_from="2021")])
    memory.assert_claims([claim("knows", "c", person="M. Voss", other="Ines")])
    memory.assert_claims([claim("doubts", "d", who="Ines", what={"claim": "a"})])
    memory.merge("M. Voss", "Mira")
    memory.feedback("0", "pin")
    memory.erase(memory.remember("Quillhaven sells rope.").receipts[0].id)
    client.space("oren").assert_claims([lives("Bergen", person="Oren")])
    memory.wait()
    return memory


def grant_access(admin):
    admin.set_template("team-", zone="Europe/Lisbon")
    kept, revoked = (admin.create_key(name, ["read:mira"], expires="2999").token for name in ("kept", "revoked"))
    admin.revoke_key(revoked)
    return kept, revoked


def seen(memory):
    recalled = memory.recall("Who keeps bees?")
    verdict = memory.verify()
    assert verdict.intact
    assert recalled.facts
    found = [each.text for each in (*recalled.facts, *recalled.passages)]
    return list(memory.facts(all_time=True)), list(memory.facts(valid_at="2021")), found, verdict.head


def test_a_restored_store_is_the_same_store(store, model, file, monkeypatch):
    monkeypatch.setattr(backup, "_PAGE", 2)
    monkeypatch.setattr(copying, "_BATCH", 7)
    with store.serving() as client:
        before, (kept, revoked) = seen(fill(client)), grant_access(client)
    contents = store.contents()
    present = store.run("MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN DISTINCT labels(n)[0] AS label, type(r) AS type")
    assert {row["label"] for row in present} == set(backup.LABELS)
    assert {row["type"] for row in present} - {None} == set(backup.TYPES)
    # As a user would for a service that is running its own Neo4j.
    assert "Backed up 2 spaces" in store.must("create", file, "--data", store.data, neo4j_uri="")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert b"Quillhaven" not in gzip.decompress(file.read_bytes())

    store.empty()
    store.must("restore", file)
    assert store.contents() == contents
    with store.serving() as client:
        memory = client.space("mira")
        assert seen(memory) == before
        # Only the first store's secret can recognise this text's tombstone.
        assert memory.remember("Quillhaven sells rope.").receipts[0].outcome == Outcome.OUTCOME_ERASED
        with Client(store.address, token=kept) as reader:
            assert list(reader.space("mira").facts(all_time=True)) == before[0]
        with Client(store.address, token=revoked) as stranger, pytest.raises(WhilomError) as raised:
            list(stranger.space("mira").facts())
        assert raised.value.reason is Reason.UNAUTHENTICATED


def test_jobs_that_were_waiting_or_running_finish_after_a_restore(store, model, file):
    asked, answer = threading.Event(), threading.Event()
    model.script = answering(lambda call: asked.set() or (answer.wait(600) and three_words(call)))
    with store.serving(llm_concurrency=1, job_lease_seconds=2) as client:
        client.space("s").add_episodes([{"text": f"{who} keeps bees."} for who in ("Al", "Bo", "Cy")])
        assert asked.wait(600)
        store.must("create", file)
        answer.set()
    store.empty()
    store.must("restore", file)
    assert {row["state"] for row in store.run("MATCH (j:Job) RETURN j.state AS state")} == {"queued", "running"}
    with store.serving() as client:
        client.space("s").wait()
        assert sorted(names(fact)[0] for fact in client.space("s").facts()) == ["Al", "Bo", "Cy"]


def test_a_backup_taken_among_writers_holds_whole_revisions_and_all_that_was_acknowledged(store, file, monkeypatch):
    monkeypatch.setattr(backup, "_PAGE", 5)
    acknowledged, done = [], threading.Event()

    def write(memory):
        while not done.is_set():
            n = len(acknowledged)
            memory.assert_claims([lives(f"Town {n}", f"c{n}", valid_from=str(1900 + n))])
            memory.add_episodes([{"id": f"e{n}", "text": f"Pump{n} feeds Tank{n}."}])
            acknowledged.append(n)

    with store.serving(job_lease_seconds=2) as client, ThreadPoolExecutor(1) as pool:
        writer = pool.submit(write, client.space("s"))
        try:
            eventually(lambda: len(acknowledged) >= 3 or writer.done(), 600)
            before = len(acknowledged)
            store.must("create", file)
        finally:
            done.set()
        writer.result()
    store.empty()
    store.must("restore", file)
    with store.serving() as client:
        memory = client.space("s")
        eventually(lambda: store.run("MATCH (s:Space) WHERE s.revision = s.written RETURN s"))
        memory.wait()
        assert memory.verify().intact
        episodes = len(list(memory.episodes()))
        assert len(list(memory.facts(predicate="feeds"))) == episodes >= before
        assert len(list(memory.facts(predicate="lives_in", all_time=True))) in (episodes, episodes + 1)
    assert not store.run("MATCH (p:Passage) WHERE p.vector IS NULL RETURN p")


def test_a_worker_cannot_change_a_job_while_its_space_is_copied(store):
    """A job that is read after its embedding, with a passage that was read before, would never get a vector."""
    store.must("restore", VERSION_1)
    changes = []

    class Sink:
        def draft(self, nodes):
            if next(iter(nodes)).properties.get("name") == "oren":
                changes.append(
                    pool.submit(store.run, "MATCH (j:Job {state: 'queued'}) SET j.stage = 'extract' RETURN 1")
                )
                eventually(lambda: store.run("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"))

        def keep(self):
            pass

    with ThreadPoolExecutor(1) as pool:
        assert backup.back_up(store.database, Sink(), lambda _: None) == 2
    assert [len(each.result()) for each in changes] == [1]


def test_a_space_is_written_once_if_its_transaction_is_run_again(store, file, monkeypatch):
    store.must("restore", VERSION_1)
    contents, draft, failures = store.contents(), backup._draft_space, [ServiceUnavailable("a new leader")]

    def fail_once(*arguments, **keywords):
        drafted = draft(*arguments, **keywords)
        if failures:
            raise failures.pop()
        return drafted

    monkeypatch.setattr(backup, "_draft_space", fail_once)
    store.must("create", file)
    store.empty()
    store.must("restore", file)
    assert (store.contents(), failures) == (contents, [])


def test_what_is_not_whilom_s_is_neither_backed_up_nor_disturbed(store, file):
    store.must("restore", VERSION_1)
    own = store.contents()
    strangers = """
        UNWIND $labels + ['Entity', 'Restoring'] AS label
        CREATE (:$(label) {name: 'theirs', id: 'theirs', uid: 'theirs', space: 'theirs'})"""
    store.run(strangers, labels=list(backup.LABELS))
    store.run("""
        MATCH (t:Thing WHERE t.uid <> 'theirs'), (e:Entity)
        SET t:Theirs CREATE (t)-[:NEXT]->(e), (e)-[:OF]->(t), (t)-[:THEIRS]->(t)""")
    store.run("CREATE (:DeletedSpace {key: 'theirs0'}), (:Space {key: 'theirs1', written: 0})")
    store.must("create", file)
    assert b"theirs" not in gzip.decompress(file.read_bytes()).lower()

    store.empty()
    store.run(strangers, labels=list(backup.LABELS))
    theirs = store.contents()[0]
    store.must("restore", file)
    assert store.contents() == (sorted(own[0] + theirs), own[1])


def test_an_interrupted_restore_shows_nothing_and_can_be_run_again(store, file, monkeypatch):
    store.must("restore", VERSION_1)
    contents = store.contents()
    store.empty()
    with monkeypatch.context() as patch:

        def interrupt(*_):
            raise KeyboardInterrupt

        patch.setattr(restoring, "_reveal", interrupt)
        assert store.command("restore", VERSION_1).status == 130
    assert store.run("MATCH (f:Fact) RETURN f")
    assert not store.visible()
    assert "has not finished" in store.command("create", file).err
    assert list(file.parent.iterdir()) == []
    with pytest.raises(WhilomError, match="has not finished"), store.serving():
        pass
    store.must("restore", VERSION_1)
    restoring.require_finished(store.database)
    assert store.contents() == contents


def test_a_restore_gives_way_to_a_later_one(store):
    def overtaken(parts):
        yield next(parts)
        store.must("restore", VERSION_1)
        yield from parts

    with VERSION_1.open("rb") as file, pytest.raises(WhilomError, match="taken over"):
        restoring.restore(store.database, 1, overtaken(backup_file.parts(file)))
    contents = store.contents()
    store.empty()
    store.must("restore", VERSION_1)
    assert store.contents() == contents


def test_a_key_that_the_store_has_revoked_stays_revoked(store):
    store.must("restore", VERSION_1)
    store.run("MATCH (k:ApiKey) SET k.revoked = datetime()")
    store.run("MATCH (t:SpaceTemplate) SET t.body = '{}'")
    contents = store.contents()
    # As a deletion does, whose sweep is then cut short.
    store.run("MATCH (s:Space) REMOVE s:Space, s.name SET s:DeletedSpace")
    store.must("restore", VERSION_1)
    assert store.contents() == contents


def test_a_store_with_a_space_is_left_as_it_was(store):
    store.must("restore", VERSION_1)
    store.run("MATCH (s:Space) SET s.name = 'my-' + s.name")
    contents = store.contents()
    assert "the store has spaces" in store.command("restore", VERSION_1).err
    assert store.contents() == contents


def test_a_file_that_is_altered_after_it_was_checked_shows_nothing(store, file):
    file.write_bytes(gzip.compress(gzip.decompress(VERSION_1.read_bytes()).replace(b"Porto", b"Paris")))
    assert "checksum" in store.command("restore", file).err
    assert store.contents() == ([], [])
    with file.open("rb") as altered, pytest.raises(WhilomError, match="checksum"):
        restoring.restore(store.database, 1, backup_file.parts(altered))
    assert not store.visible()


def test_a_failed_backup_leaves_the_one_before_it(store, file):
    file.write_bytes(b"last week's")
    assert "--force" in store.command("create", file).err
    assert "never used this database" in store.command("create", file, "--force").err
    store.must("restore", VERSION_1)
    store.run("MATCH (t:Thing) SET t.seen = date()")
    assert "another program" in store.command("create", file, "--force").err
    store.run("MATCH (s:Store) SET s.reembedding_with = 'large'")
    assert "reembed" in store.command("create", file, "--force").err
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"last week's"]


def test_a_backup_of_version_1_opens_and_is_migrated(store, monkeypatch):
    """The file is never made again. It holds `fill`, some keys and a template, and one more episode that is queued."""

    def later_migration(database):
        migrated.append(len(store.run("MATCH (s:Space) RETURN s")))

    migrated, migrate, later = [], schema.migrate, (*schema.MIGRATIONS, later_migration)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", later)
        patch.setattr(schema, "migrate", lambda database, steps=later: migrate(database, steps))
        store.must("restore", VERSION_1)
    assert migrated == [2]

    store.empty()
    store.must("restore", VERSION_1)
    head = json.loads(VERSION_1.with_suffix(".json").read_text())["head"]
    with store.serving() as client:
        mira, oren = client.space("mira"), client.space("oren")
        assert mira.verify(head=head).intact
        assert mira.recall("Who keeps bees?").facts[0].text == "Mira keeps bees."
        assert [names(fact) for fact in mira.facts(predicate="lives_in", valid_at="2020")] == [["Mira", "Porto"]]
        assert sorted(key.name for key in client.api_keys()) == ["kept", "revoked"]
        assert [each.zone for each in client.templates()] == ["Europe/Lisbon"]
        oren.wait()
        assert [predicate for predicate, *_ in shape(oren.facts())] == ["lives_in", "mends"]
