import json
import threading
from random import Random

import numpy
import pytest

from support.credentials import refusal
from support.scripted_model import content, error, facts
from support.shapes import claim, eventually
from whilom.agent.hierarchy.tree import Tree, clusters
from whilom.client import Reason
from whilom.domain.claims import Ground
from whilom.domain.episodes import Episode
from whilom.domain.memos import Layer
from whilom.domain.moments import parse_moment
from whilom.graph.hierarchy import Excerpt, Outline
from whilom.recall.layers import asks_about_the_whole
from whilom.v1.knowledge_pb2 import LAYER_CATEGORY, LAYER_DOMAIN, LAYER_EPISODE, LAYER_TRACE

TOPICS = {
    "honey": "The honey from hive {} was dark, and the bees were calm",
    "invoice": "Invoice {} is overdue, so send the customer a payment reminder",
    "dinghy": "On sailing day {} the dinghy capsized in a strong wind",
}


def episodes(numbers):
    return [{"id": f"{topic}{n}", "text": text.format(n) + "."} for topic, text in TOPICS.items() for n in numbers]


def walk(memory, node=""):
    for each in memory.unfold(node).children:
        yield each
        yield from () if each.layer == LAYER_EPISODE else walk(memory, each.id)


def summaries(memory):
    return {each.id: (each.title, each.text, each.size) for each in walk(memory) if each.layer != LAYER_EPISODE}


def is_summary(call):
    return "Summarised" in json.dumps(call.body["response_format"])


def repeating(call):
    """A model that keeps the last word of all that it is shown, so that any leak shows."""
    if not is_summary(call):
        return facts()
    (given,) = call.lines
    rows = [[given.get("summary", "")], *(given.get("texts") or given.get("summaries") or given["turns"])]
    words = [row[-1].split()[-1] if len(row) == 3 else row[-1] for row in rows]
    return content(json.dumps({"title": "Written", "text": " ".join(dict.fromkeys(" ".join(words).split()))}))


def test_episodes_are_arranged_in_four_layers_which_recall_uses(memory, client, copy_of):
    memory.add_episodes(episodes(range(9)))
    memory.wait()
    assert "--consolidate" in memory.unfold().hint
    before = memory.recall("Which invoice is overdue?", limit=27)
    memory.update(consolidate=True)
    memory.wait()
    nodes = list(walk(memory))
    assert [each.layer for each in nodes[:4]] == [LAYER_DOMAIN, LAYER_CATEGORY, LAYER_TRACE, LAYER_EPISODE]
    assert sorted(each.id for each in nodes if each.layer == LAYER_EPISODE) == sorted(
        e["id"] for e in episodes(range(9))
    )
    by_topic = {each.source_ids[0][:-1]: each for each in nodes if each.layer == LAYER_TRACE}
    for topic, trace in by_topic.items():
        assert sorted(trace.source_ids) == [f"{topic}{n}" for n in range(9)]
        assert all(word in TOPICS[topic].lower() for word in trace.title.split(", "))
        assert trace.text in [TOPICS[topic].format(n) + "." for n in range(9)]

    after = memory.recall("Which invoice is overdue?", limit=27, explain=True)
    assert {each.id for each in after.passages} == {each.id for each in before.passages}
    assert after.passages[0].score_parts["trace"] > 0
    assert after.summaries[0].id == by_topic["invoice"].id
    assert not memory.recall("Which invoice is overdue?", sources="document").summaries
    whole = memory.recall("What is this all about?")
    assert ([each.id for each in whole.summaries], whole.hint) == ([nodes[0].id, nodes[1].id], "")
    assert nodes[0].text in memory.context("Give me an overview").text

    copy = copy_of(client, memory)
    assert copy.wait().revision == memory.verify().revision
    assert summaries(copy) == summaries(memory)
    assert refusal(memory.unfold, "trace-000000000000").reason is Reason.MEMO_NOT_FOUND


def test_the_llm_writes_only_what_has_changed_and_no_summary_outlives_a_source(model, llm_memory, traces):
    memory, model.script = llm_memory, repeating
    memory.update(consolidate=True)
    special = [{"id": word, "text": TOPICS["honey"].format(1) + f" at {word}"} for word in ("Quillhaven", "Zanzibar")]
    memory.add_episodes([*episodes(range(8)), *special])
    memory.wait()
    first = summaries(memory)
    assert [title for title, text, _ in first.values() if "Quillhaven" in text] == ["Written"] * 3
    asked = sum(map(is_summary, model.calls))
    assert (asked, memory.status().ingestion.month_tokens >= 110 * asked) == (4, True)

    memory.remember(TOPICS["dinghy"].format(99), id="late")
    memory.wait()
    assert (summaries(memory), sum(map(is_summary, model.calls))) == (first, asked)
    (trace,) = [each for each in walk(memory) if "dinghy0" in each.source_ids]
    assert "late" in [each.id for each in memory.unfold(trace.id).children]

    memory.update(consolidate=False)
    memory.retract("Zanzibar")
    assert "Zanzibar" not in str(summaries(memory))
    memory.erase("Quillhaven")
    assert not traces("quillhaven")
    memory.update(consolidate=True)
    memory.wait()
    assert summaries(memory).keys() == first.keys()
    assert all(title == "Written" and "Zanzibar" not in text for title, text, _ in summaries(memory).values())
    assert sum(map(is_summary, model.calls)) == asked + 2
    assert memory.verify().intact


def test_a_source_that_is_erased_while_the_llm_reads_it_leaves_nothing(model, llm_memory, traces):
    is_reading, let_go = threading.Event(), threading.Event()

    def slowly(call):
        if is_summary(call):
            is_reading.set()
            let_go.wait(60)
        return repeating(call)

    model.script = slowly
    llm_memory.update(consolidate=True)
    llm_memory.add_episodes([{"id": "a", "text": "We met at Quillhaven"}, {"id": "b", "text": "We met at noon"}])
    assert is_reading.wait(60)
    llm_memory.erase("a")
    let_go.set()
    llm_memory.wait()
    assert ({text for _, text, _ in summaries(llm_memory).values()}, traces("quillhaven")) == ({"We met at noon"}, [])


def test_a_long_thread_has_a_rolling_summary_and_an_llm_that_fails_gives_way_to_extracts(model, llm_memory):
    def say(numbers):
        llm_memory.add_episodes({"id": f"m{n}", "thread": "t", "role": "user", "text": f"It is w{n}"} for n in numbers)
        llm_memory.wait()

    def rolling():
        lines = llm_memory.context(thread="t").text.splitlines()
        return next((each.split(": ")[1].split() for each in lines if "Earlier in this thread" in each), None)

    model.script = repeating
    llm_memory.update(consolidate=True)
    say(range(21))
    assert rolling() == [f"w{n}" for n in range(13)]
    say(range(21, 33))
    assert rolling() == [f"w{n}" for n in range(25)]
    assert [len(c.lines[0]["turns"]) for c in model.calls if is_summary(c) and "turns" in c.lines[0]] == [13, 12]
    llm_memory.erase("m2")
    llm_memory.wait()
    assert rolling() == [f"w{n}" for n in range(25) if n != 2]

    model.always(error(400))
    llm_memory.retract("m3")
    llm_memory.wait()
    assert (rolling(), "From earlier turns" in llm_memory.context(thread="t").text) == (None, True)
    assert all(text for _, text, _ in summaries(llm_memory).values())


def test_an_api_replica_leaves_consolidation_to_a_worker(services, name):
    memory = services.start(role="api").space(name)
    memory.update(consolidate=True)
    memory.add_episodes(episodes([1]))
    assert refusal(memory.wait, timeout=0.3).reason is Reason.DEADLINE_EXCEEDED
    services.start()
    assert len(eventually(lambda: memory.wait() and summaries(memory))) == 3


def test_an_asserted_hierarchy_unfolds_with_its_notes(memory):
    memory.set_ontology({"predicates": {"inside": {"roles": ["item", "box"], "inverses": ["holds"]}}})
    parts = [("api", "app"), ("store", "app"), ("db.py", "store"), ("cache.py", "store")]
    memory.assert_claims(
        [
            *(claim("part_of", part=part, whole=whole) for part, whole in parts),
            claim("part_of", part="old.py", whole="store", valid_from="2020", valid_to="2021"),
            claim("noted", file="db.py", text="db.py retries deadlocks."),
            claim("holds", subject="Crate", object="Jar"),
            claim("inside", item="Pen", box="Drawer"),
        ]
    )
    top = memory.unfold()
    assert (top.node.title, [(each.title, each.size) for each in top.children]) == ("app", [("api", 0), ("store", 2)])
    files = [(each.title, [note.text for note in each.notes]) for each in memory.unfold(top.children[1].id).children]
    assert files == [("cache.py", []), ("db.py", ["db.py retries deadlocks."])]
    assert [each.text for each in memory.unfold("DB.py").node.notes] == ["db.py retries deadlocks."]
    assert [each.title for each in memory.unfold(predicate="inside").children] == ["Crate", "Drawer"]
    assert [each.title for each in memory.unfold("Crate", predicate="inside").children] == ["Jar"]
    assert refusal(memory.unfold, "nowhere").reason is Reason.ENTITY_NOT_FOUND


class Store:
    """Keeps a tree's moves as the graph would."""

    def __init__(self):
        self.members, self.excerpts, self.sizes = {}, {}, {}

    def children(self, trace):
        return [self.excerpts[each.child] for each in self.members.values() if each.parent == trace]

    def grow(self, vectors):
        groups, counts = {}, {}
        for each in self.members.values():
            if each.is_group:
                groups.setdefault(each.parent, []).append(each.child)
            else:
                counts[each.parent] = counts.get(each.parent, 0) + 1
        tree = Tree(Outline(groups, counts, self.sizes), lambda ids: {each: self.children(each) for each in ids})
        placed = [each for each in self.members.values() if not each.is_group]
        known = numpy.array([self.excerpts[each.child].vectors[0] for each in placed])
        tree.grow([(self._excerpt(v), placed[numpy.argmax(known @ v)].parent if placed else "") for v in vectors])
        self.members = {id_: each for id_, each in self.members.items() if id_ not in tree.moves.dropped}
        self.members |= {id_: member for id_, (member, _) in tree.moves.placed.items()}
        every = [id_ for layer in Layer for id_ in tree.groups(layer)]
        written = {id_: tree.size(id_) for id_ in every if tree.needs_summary(id_)}
        self.sizes = {id_: self.sizes.get(id_) for id_ in every} | written
        return tree, len(written)

    def _excerpt(self, vector):
        id_ = f"e{len(self.excerpts)}"
        self.excerpts[id_] = Excerpt(
            Episode(id=id_, text="", said=parse_moment("2024")), Ground(id_, 1), False, [vector]
        )
        return self.excerpts[id_]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_tree_stays_whole_and_narrow_and_one_more_in_a_hundred_redoes_few_summaries(seed):
    random, store = numpy.random.default_rng(seed), Store()
    topics = random.normal(size=(40, 16))

    def vectors(count):
        made = topics[random.integers(40, size=count)] + random.normal(scale=0.5, size=(count, 16))
        return list(made / numpy.linalg.norm(made, axis=1, keepdims=True))

    for count in (1, 5, 30, 700, 264, 500):
        store.grow(vectors(count))
    assert sum(store.grow([each])[1] for each in vectors(15)) <= 0.05 * len(store.sizes)
    for id_ in Random(seed).sample(sorted(store.members), 300):
        del store.members[id_]
    tree, _ = store.grow([])
    assert tree.size("") == sum(not each.is_group for each in store.members.values())
    assert all(0 < len(store.children(each)) <= 18 for each in tree.groups(Layer.TRACE))
    assert all(
        0 < len(tree.children(each)) <= 12 for layer in (Layer.CATEGORY, Layer.DOMAIN) for each in tree.groups(layer)
    )
    assert not store.grow([])[0].moves.placed


def test_only_a_question_that_asks_for_the_whole_is_about_the_whole():
    whole = "What is this all about?", "Summarize our conversation", "What do you know?", "What are the main topics?"
    other = "Why?", "Who are you?", "How big is it?", "\N{THUMBS UP SIGN}", "Summarize the invoices", "What about Mira?"
    assert [each for each in (*whole, *other) if asks_about_the_whole(each)] == list(whole)


def test_texts_that_are_all_the_same_make_full_groups():
    assert [len(each) for each in clusters([numpy.ones(4)] * 30, 12)] == [12, 12, 6]
