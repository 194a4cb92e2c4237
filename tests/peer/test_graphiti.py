"""The real graphiti-core writes a graph on a Neo4j of its own, which is then imported, or set beside Whilom."""

import json
import uuid
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice

import pytest

from support.commands import run_command
from support.neo4j_server import quick_neo4j
from whilom.graph.database import Database
from whilom.graph.scope import Scope, within
from whilom.providers.embedder import DEFAULT_MODEL, LocalEmbedder
from whilom.server.settings import Settings
from whilom.tools.bench import world
from whilom.tools.bench.statements import LIVES, WORKS, Message, Statement
from whilom.tools.bench.stories import STORIES

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def at(year):
    return datetime(year, 3, 1, tzinfo=UTC)


def told(relation, what, year, person="Mira Sand"):
    return Message(f"{what}-{year}", "", at(year), (Statement(person, relation, what, at(year)),))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    with quick_neo4j(tmp_path_factory.mktemp("graphiti"), heap="512m", page_cache="64m") as connection:
        yield connection


@pytest.fixture(scope="module")
def peer(source):
    from whilom.tools.bench.peer import graphiti

    with graphiti(source, LocalEmbedder(DEFAULT_MODEL, Settings.load().cache)) as peer:
        yield peer


class Group:
    """Saves elements through Graphiti's public models."""

    def __init__(self, peer):
        self.peer, self.id = peer, uuid.uuid4().hex

    def entity(self, name, **fields):
        from graphiti_core.nodes import EntityNode

        return self.save(EntityNode(name=name, group_id=self.id, name_embedding=[1.0] * 384, **fields))

    def episode(self, content, year=2020):
        from graphiti_core.nodes import EpisodeType, EpisodicNode

        kind = {"source": EpisodeType.text, "source_description": "a note"}
        return self.save(EpisodicNode(name="note", group_id=self.id, content=content, valid_at=at(year), **kind))

    def edge(self, source, name, target, fact, **fields):
        from graphiti_core.edges import EntityEdge

        ends = {"source_node_uuid": source.uuid, "target_node_uuid": target.uuid, "fact_embedding": [1.0] * 384}
        return self.save(EntityEdge(name=name, fact=fact, group_id=self.id, created_at=at(2021), **ends, **fields))

    def saga(self, name, *episodes):
        from graphiti_core.edges import HasEpisodeEdge
        from graphiti_core.nodes import SagaNode

        own = {"source_node_uuid": self.save(SagaNode(name=name, group_id=self.id)).uuid, "group_id": self.id}
        for each in episodes:
            self.save(HasEpisodeEdge(target_node_uuid=each.uuid, created_at=at(2021), **own))

    def community(self):
        from graphiti_core.nodes import CommunityNode

        return self.save(CommunityNode(name="All", group_id=self.id, name_embedding=[1.0] * 384))

    def save(self, element):
        self.peer.run(element.save(self.peer.core.driver))
        return element


@pytest.fixture
def group(peer):
    return Group(peer)


@pytest.fixture
def bring(capsys, monkeypatch, source, services, llm_memory, name, group):
    monkeypatch.setenv("NEO4J_PASSWORD", source.password)

    def bring(*flags, uri=source.uri):
        where = ["--address", services.address, "--space", name, "--group", group.id]
        return run_command(capsys, "graphiti", "import", uri, *where, *flags)

    return bring


def last_commit(source):
    with closing(Database(source)) as database, within(scope := Scope()):
        database.read(lambda tx: tx.run("RETURN 1"))
    return scope.reached


def test_what_graphiti_read_comes_over_with_its_times_and_sources_and_lives_on(
    source, peer, group, bring, llm_memory, model
):
    for message in (told(LIVES, "Porto", 2019), told(WORKS, "Halden", 2020), told(LIVES, "Ghent", 2023)):
        peer.add(group.id, message)
    before = last_commit(source)

    ran = bring()

    assert (ran.status, model.calls) == (0, [])
    assert last_commit(source) == before
    group.entity("Oren")
    assert last_commit(source) != before
    assert "episodes 3, entities 4, facts 3" in ran.out
    assert "1 of the invalidated facts" in ran.out
    porto, ghent = llm_memory.facts(predicate="lives_in", all_time=True)
    assert [each.ToDatetime(UTC) for each in (porto.valid.start_time, porto.valid.end_time)] == [at(2019), at(2023)]
    assert [(each.role, each.name) for each in ghent.participants] == [("person", "Mira Sand"), ("place", "Ghent")]
    texts = {each.id: each.text for each in llm_memory.episodes()}
    assert texts[ghent.evidence[0].source_id] == "Mira Sand lives in Ghent from 2023-03-01."
    recalled = llm_memory.recall("Where does Mira Sand live?")
    assert recalled.facts[0].id == ghent.id
    assert ghent.evidence[0].passage_id in [each.id for each in recalled.passages]
    assert llm_memory.verify().intact

    move = {"predicate": "lives_in", "roles": {"person": "Mira Sand", "place": "Oslo"}, "valid_from": "2025"}
    llm_memory.assert_claims([move])
    assert [fact.participants[1].name for fact in llm_memory.facts(predicate="lives_in")] == ["Oslo"]


def test_a_second_run_adds_only_what_is_new_and_brings_back_nothing_erased(peer, group, bring, llm_memory):
    peer.add(group.id, told(LIVES, "Porto", 2019))
    peer.add(group.id, told(WORKS, "Halden", 2020))
    first = json.loads(bring("--json").out)["outcomes"]
    revision = llm_memory.verify().revision
    assert json.loads(bring("--json").out)["outcomes"] == {"unchanged": first["stored"]}
    assert llm_memory.verify().revision == revision

    (job,) = llm_memory.facts(predicate="works_at")
    llm_memory.erase(job.evidence[0].source_id)
    peer.add(group.id, told(LIVES, "Ghent", 2023))
    assert json.loads(bring("--json").out)["outcomes"]["erased"] == 2
    assert [
        (fact.participants[1].name, fact.valid.HasField("end_time")) for fact in llm_memory.facts(all_time=True)
    ] == [
        ("Porto", True),
        ("Ghent", False),
    ]


def test_entities_keep_their_types_attributes_summaries_and_identities(group, bring, llm_memory):
    attributes = {"shoeSize": 38, "shoe_size": 39, "languages": ["nl", "pt"], "lives_in": "a flat"}
    mira = group.entity("Mira", labels=["Customer", "Person"], attributes=attributes, summary="She keeps bees.")
    other, nickname, club = group.entity("mira"), group.entity("Mi"), group.entity("Chess Club")
    group.entity("Oren")
    group.edge(other, "FOUNDED", club, "Mira founded the club.", attributes={"with": "Bo", "subject": "chess"})
    group.edge(nickname, "IS_DUPLICATE_OF", mira, "Mi is Mira.")

    report = json.loads(bring("--json").out)

    assert (report["losses"], report["refusals"]) == ({"namesake": [other.uuid]}, {})
    own = llm_memory.facts(about="Mi")
    assert {(value.name, value.text) for fact in own for value in fact.values} == {
        ("shoe_size", "38"),
        ("its_shoe_size", "39"),
        ("languages", "nl, pt"),
        ("lives_in", "a flat"),
        ("type", "Person"),
        ("type", "entity"),
    }
    (founded,) = llm_memory.facts(about=other.uuid)
    assert {value.name: value.text for value in founded.values} == {"with": "Bo", "its_subject": "chess"}
    assert len(list(llm_memory.facts(about="Oren"))) == 1
    assert llm_memory.recall("Who keeps bees?").passages[0].text == "She keeps bees."
    assert bring().status == 0


def test_what_cannot_be_kept_is_named_and_the_rest_is_kept(group, bring, llm_memory):
    mira, oren, porto, ghent = map(group.entity, ("Mira", "Oren", "Porto", "Ghent"))
    blank, note = group.episode(""), group.episode("They talked twice.")
    budgets = group.edge(mira, "TALKED_TO", oren, "They talked of budgets.", episodes=[note.uuid, blank.uuid, "gone"])
    group.edge(mira, "TALKED_TO", oren, "They talked of hiring.", episodes=[note.uuid])
    backwards = group.edge(oren, "OWNED", porto, "Oren owned Porto.", valid_at=at(2020), invalid_at=at(2018))
    bygone = group.edge(oren, "RAN", ghent, "Oren used to run Ghent.", invalid_at=at(2020), episodes=[note.uuid])
    homes = [
        group.edge(mira, "LIVES_IN", place, f"Mira lives in {place.name}.", valid_at=at(year))
        for place, year in ((porto, 2019), (ghent, 2020))
    ]
    dawn = group.edge(oren, "SAW", ghent, "Oren saw Ghent.", invalid_at=datetime.min.replace(tzinfo=UTC))
    group.edge(mira, "LIKES", porto, "Mira likes Porto.", reference_time=at(2018))
    lemon = group.edge(mira, "LIKES", porto, "Mira likes Porto's lemons.", expired_at=at(2022))
    group.save(lemon.model_copy(update={"created_at": at(2022)}))
    nameless = group.edge(mira, "KNOWS", group.entity(" "), "Mira knows someone.")
    community = group.community()

    ran = bring("--json")

    report = json.loads(ran.out)
    assert report["losses"] == {
        "rival": sorted(each.uuid for each in homes),
        "one_statement": [lemon.uuid],
        "no_end": [lemon.uuid],
        "no_text": [blank.uuid],
        "no_source": [budgets.uuid],
        "no_start": sorted([backwards.uuid, bygone.uuid, dawn.uuid]),
        "community": [community.uuid],
    }
    assert (ran.status, list(report["refusals"])) == (1, [nameless.uuid])
    assert {fact.text: fact.valid.HasField("end_time") for fact in llm_memory.facts(all_time=True)} == {
        "They talked of budgets.": False,
        "They talked of hiring.": False,
        "Oren owned Porto.": True,
        "Mira likes Porto's lemons.": False,
        "Oren used to run Ghent.": True,
        "Mira lives in Porto.": True,
        "Mira lives in Ghent.": False,
    }


def test_a_fact_whose_episode_comes_and_goes_between_runs_is_erased_with_it(group, bring, llm_memory):
    edge = group.edge(group.entity("Mira"), "KNOWS", group.entity("Oren"), "Mira knows Oren.")
    bring()
    edge.episodes = [(episode := group.episode("Mira has met Oren.")).uuid]
    group.save(edge)
    bring()
    group.peer.run(episode.delete(group.peer.core.driver))
    bring()
    assert [each.quote for fact in llm_memory.facts() for each in fact.evidence] == ["Mira has met Oren."]
    llm_memory.erase(*edge.episodes)
    assert not list(llm_memory.facts(all_time=True))


def test_a_saga_is_a_thread_and_an_episode_may_join_one_between_runs(group, bring, llm_memory):
    early = group.episode("Early.")
    bring()
    group.saga("Trip", early, group.episode("Late."))
    assert bring().status == 0
    assert {each.text: each.thread for each in llm_memory.episodes()} == {"Early.": "", "Late.": "Trip"}


def test_a_mistake_in_the_command_is_named(group, bring, monkeypatch):
    group.entity("Mira")
    assert "there is no group 'nobody'" in bring("--group", "nobody").err
    assert "no Neo4j address" in bring(uri="http://127.0.0.1:1").err
    assert "--database" in bring("--database", "elsewhere").err
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    assert "refused the login" in bring().err


def test_the_script_lets_graphiti_tell_a_plain_story_rightly(peer, group):
    assert STORIES["Three moves, told in order"](peer, group.id) == ""


def test_graphiti_finds_what_the_bench_loads_and_backfills(peer, group):
    loaded, backfilled = world.in_batches(islice(world.messages(), 10), 5)
    peer.load(group.id, loaded)
    peer.backfill(group.id, backfilled)
    for person in (1, 3):
        job = world.life(person)[-3]
        for search in peer.searches().values():
            assert job.sentence in search(group.id, f"Where does {job.person} work?")
