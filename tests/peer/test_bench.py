from contextlib import closing
from itertools import islice

import pytest

from support.neo4j_server import quick_neo4j
from whilom.graph.database import Database
from whilom.graph.multiplying import multiply
from whilom.tools.bench import world
from whilom.tools.bench.endpoint import scripted_endpoint
from whilom.tools.bench.figures import Figure, Findings, Measure
from whilom.tools.bench.ours import Whilom
from whilom.tools.bench.statements import statements_in
from whilom.tools.bench.stories import STORIES
from whilom.tools.bench.system import ModelUse


@pytest.fixture
def ours(services):
    use = ModelUse()
    with scripted_endpoint(use) as url:
        yield Whilom(services.start(llm_model="scripted", llm_base_url=url, llm_requests_per_minute=1e6), use)


def test_whilom_tells_every_story_rightly(ours, new_name):
    assert {title: story(ours, new_name()) for title, story in STORIES.items()} == dict.fromkeys(STORIES, "")


def test_a_story_catches_a_system_that_cannot_undo(ours, name):
    ours.undo = lambda *_: None
    assert STORIES["The last message, undone"](ours, name) == "Oslo in 2022, for Porto"


def test_the_data_has_a_hub_a_long_history_and_the_evidence_of_every_question():
    told = [each for message in islice(world.messages(), 500) for each in statements_in(message.text)]
    people = world.people_within(1_000)
    assert len(told) == 1_000
    assert sum(each.object == world.HUB for each in told) > people / 10
    assert max(len(world.life(each)) for each in range(people)) > 100
    asked = [*islice(world.questions(people, 1), 300), *islice(world.questions_at_the_hub(people, 1), 50)]
    assert {each for question in asked for each in question.evidence} <= {each.sentence for each in told}
    assert len({world.name(each) for each in range(50_000)}) == 50_000


def test_findings_are_a_table_and_a_plot(tmp_path):
    figures = [Figure(1_000, Measure.RECALL_P50, "Whilom", 21.4), Figure(1_000, Measure.BACKFILL, "Graphiti", 0.873)]
    findings = Findings(figures, {"Whilom": {"Late": ""}, "Graphiti": {"Late": "nowhere in 2022, for Oslo"}})
    assert {
        "| 1,000 facts | Whilom | Graphiti |",
        "| Recall, p50, ms | 21 |  |",
        "| Backfill, messages a second |  | 0.87 |",
        "| Late | right | nowhere in 2022, for Oslo |",
    } < set(findings.lines())
    findings.plot(tmp_path / "bench.png")
    assert (tmp_path / "bench.png").read_bytes().startswith(b"\x89PNG")


def test_a_multiplied_space_has_more_people_at_the_same_hub_and_still_answers(services, tmp_path, unplanned):
    """On a store of its own, since every index is built again."""
    with quick_neo4j(tmp_path) as own, closing(Database(own)) as database:
        client = services.start(neo4j_uri=own.uri, neo4j_user=own.user, neo4j_password=own.password, role="api")
        ours, memory = Whilom(client, ModelUse()), client.space("large")
        ours.load("large", list(islice(world.messages(), 50)))
        asked = next(world.questions_at_the_hub(world.people_within(100), seed=1))
        facts, staff = len(list(memory.facts(all_time=True))), len(list(memory.facts(about=world.HUB)))

        multiply(database, "large", 3)

        assert len(list(memory.facts(all_time=True, predicate="works_at", about=world.HUB))) == 3 * staff
        assert len(list(memory.facts(all_time=True))) == 3 * facts
        assert ours.search("large", asked.text)[0] == asked.evidence[0]
        reply = memory.recall(asked.text.replace("sen ", "senbk "))
        assert reply.facts[0].text == asked.evidence[0].replace("sen ", "senbk ")
        assert reply.facts[0].text in reply.passages[0].text
        services.stop()
