"""Tamper evidence, and export and import."""

import hashlib
import io
import json
from pathlib import Path

import pytest

from support.scripted_model import error, three_words
from support.shapes import lives, spells
from whilom.client import Reason, WhilomError
from whilom.graph.cypher import Query


@pytest.fixture
def client(services, model):
    return services.with_model(model)


@pytest.fixture
def story(memory):
    memory.update(zone="Europe/Lisbon")
    memory.set_ontology({"predicates": {"keeps": {"one_per": ["subject"]}}})
    memory.assert_claims([lives("Porto", "a", valid_from="2020", metadata={"n": 1.5})], reason="from the CRM")
    memory.remember("Mira keeps bees.", id="m", thread="t", time="2021")
    memory.wait()
    memory.correct(next(iter(memory.facts(predicate="lives_in"))).id, roles={"place": "Ghent"})
    memory.assert_claims([lives("Oslo", "b", person="Oren"), lives("Bern", "c", person="Cy")])
    memory.retract("b")
    memory.erase("c")
    return memory


def exported(memory):
    file = io.BytesIO()
    memory.export(file)
    return file.getvalue()


TAMPERING = {
    "claim": (
        "MATCH (n:Claim {space: $key, id: 'a'}) SET n.body = replace(n.body, 'Porto', 'Paris')",
        "claim 'a' of r3",
    ),
    "passage": ("MATCH (n:Passage {space: $key}) SET n.text = 'Mira keeps hens.'", "episode 'm' of r4"),
    "deleted claim": ("MATCH (n:Claim {space: $key, id: 'b'}) DETACH DELETE n", "input of r7 is gone"),
    "revived claim": ("MATCH (n:Claim {space: $key, id: 'b'}) SET n.record_to = 99", "retracted by r8"),
    "passage's time": ("MATCH (n:Passage {space: $key}) SET n.said_at = datetime()", "episode 'm' of r4"),
    "hold": ("MATCH (n:Space {key: $key}) SET n.retention_days = 99999", "settings"),
    "tombstone": ("MATCH (n:Tombstone) WHERE n.uid STARTS WITH $key DELETE n", "tombstone of r9"),
    "actor": ("MATCH (n:Revision {space: $key, number: 2}) SET n.actor = 'eve'", "log entry of r2"),
    "time": ("MATCH (n:Revision {space: $key, number: 3}) SET n.time = n.time - duration('P1D')", "log entry of r3"),
    "reason": ("MATCH (n:Revision {space: $key, number: 3}) SET n.reason = ''", "reason of r3"),
    "fact": ("MATCH (n:Fact {space: $key, predicate: 'keeps'}) SET n.valid_to = n.valid_from", "valid_to"),
    "deleted fact": ("MATCH (n:Fact {space: $key, predicate: 'keeps'}) DETACH DELETE n", "is missing"),
    "name": ("MATCH (:Thing {space: $key})-[:NAMED]->(n {name: 'Ghent'}) SET n.name = 'Ghant'", "the name 'Gh"),
}


def test_verify_names_the_first_thing_that_was_tampered_with(story, client, database, new_name):
    file = exported(story)
    for label, (tampering, expected) in TAMPERING.items():
        copy = client.space(name := new_name())
        copy.import_(io.BytesIO(file))
        query = Query("MATCH (s:Space {name: $name}) WITH s.key AS key " + tampering.replace("$key", "key"))
        database.write(lambda tx, query=query, name=name: tx.run(query, name=name))
        verdict = copy.verify()
        assert (verdict.intact, expected in verdict.difference) == (False, True), (label, verdict.difference)


def test_a_head_that_was_kept_elsewhere_shows_a_rewritten_log(story, client, new_name):
    head = story.verify().head
    story.assert_claims([lives("Rome")])
    forged = client.space(new_name())
    forged.assert_claims([lives("Porto", "a")])
    assert (story.verify(head=head).intact, forged.verify().intact, forged.verify(head=head).intact) == (
        True,
        True,
        False,
    )


def test_f32_an_import_gives_the_same_answers_at_every_revision_with_no_model_call(story, client, model, new_name):
    copy, calls = client.space(new_name()), len(model.calls)
    imported = copy.import_(io.BytesIO(exported(story)))
    copy.wait()
    for revision in range(imported.revision + 1):
        assert list(copy.facts(all_time=True, known_at=revision)) == list(story.facts(all_time=True, known_at=revision))
        assert list(copy.episodes(known_at=revision)) == list(story.episodes(known_at=revision))
    assert list(copy.history(about="Mira")) == list(story.history(about="Mira"))
    assert [(r.time, r.hash, r.reason) for r in copy.log()] == [(r.time, r.hash, r.reason) for r in story.log()]
    assert copy.recall("apiculture", floor=0).passages[0].episode_id == "m"
    assert (len(model.calls), copy.verify(head=imported.head).intact) == (calls, True)
    copy.assert_claims([lives("Bern", "c", person="Cy"), lives("Rome", person="Di")])
    assert (list(copy.facts(about="Cy")), copy.verify().intact) == ([], True)


def test_a_file_of_version_1_opens_whole(memory):
    """The file is what the first release wrote, and must never change."""
    file = Path(__file__).with_name("version-1.export.jsonl").read_bytes()
    memory.import_(io.BytesIO(file))
    assert memory.verify(head="88246a18a6f76c62a78d5a93c305e366fda6e33d43fb3870b4dd8e6ce2457c5c").intact
    assert spells(memory.facts(about="Mira", all_time=True)) == [
        ("Ghent", "since 2020"),
        ("bees", "since at least 2021"),
        ("Halden", "since 2022-03"),
    ]
    assert spells(memory.facts(known_at=3, all_time=True)) == [("Porto", "since 2020")]
    assert [each.text for each in memory.episodes(all_time=True)] == ["Mira keeps bees.", "Oren sells rope."]
    assert [each.text for each in (*memory.blocks(), *memory.rules())] == ["Likes tea.", "Be kind."]
    assert list(memory.get_mappings().definitions) == ["crm"]


def with_new_checksum(file):
    *lines, _ = file.splitlines()
    return b"\n".join([*lines, json.dumps({"sha256": hashlib.sha256(b"".join(lines)).hexdigest()}).encode()])


def test_a_truncated_or_altered_file_changes_nothing(story, client, database, new_name):
    def nodes():
        return list(database.stream(Query("MATCH (n) RETURN count(n) AS n")))

    file, before, target = exported(story), nodes(), client.space(new_name())
    altered = file.replace(b"Porto", b"Paris")
    without_last_line = b"".join(file.splitlines(keepends=True)[:-1])
    for damaged in (
        b"",
        b"hello\n",
        file[: len(file) // 2],
        without_last_line,
        altered,
        with_new_checksum(altered),
        file + file,
    ):
        with pytest.raises(WhilomError) as refusal:
            target.import_(io.BytesIO(damaged))
        assert refusal.value.reason is Reason.DAMAGED_FILE
    assert nodes() == before
    with pytest.raises(WhilomError, match="not empty"):
        story.import_(io.BytesIO(file))
    assert target.import_(io.BytesIO(b"\xef\xbb\xbf" + file.replace(b"\n", b"\r\n"))).head == story.verify().head


def test_what_was_unread_when_it_was_exported_is_read_after_the_import(model, client, new_name):
    model.always(error(400))
    original, copy = client.space(new_name()), client.space(new_name())
    original.remember("Mira keeps bees.")
    original.wait()
    model.script = three_words
    copy.import_(io.BytesIO(exported(original)))
    copy.wait()
    assert [each.predicate for each in copy.facts()] == ["keeps"]
