import io
import json
import threading

import pytest

from support.scripted_model import fact, facts, three_words
from support.shapes import claim, eventually, lives, names, spells
from whilom.client import Reason, WhilomError
from whilom.domain.identifiers import digest
from whilom.graph import schema, snapshots, spaces
from whilom.graph.cypher import Query
from whilom.graph.facts import StoredFacts
from whilom.ledger.erasure import erase
from whilom.ledger.tombstones import Tombstones
from whilom.ledger.writer import Ledger
from whilom.server.models import choose_embedder
from whilom.server.settings import Settings
from whilom.v1 import writes_pb2


@pytest.fixture
def traces(database):
    """Every property of every node and relationship in Neo4j that holds some text, in any case."""

    def find(text):
        query = Query("MATCH (n) RETURN n {.*, vector: null} AS p UNION ALL MATCH ()-[r]->() RETURN properties(r) AS p")
        return [row for row in database.stream(query) if text in str(row["p"]).lower()]

    return find


def exported(memory):
    file = io.BytesIO()
    memory.export(file)
    return file.getvalue()


def test_erasure_is_whole_and_what_it_had_closed_reopens(model, llm_memory, traces):
    llm_memory.assert_claims([lives("Porto", valid_from="2020", said_at="2020")])
    model.always(facts(fact("I moved to Quillhaven", "lives_in", status="began", person="I", place="Quillhaven")))
    llm_memory.remember("I moved to Quillhaven.", id="m", speaker="Mira", time="2022", reason="from Quillhaven")
    revision = llm_memory.wait().revision
    llm_memory.correct(next(iter(llm_memory.facts())).id, valid_from="2021")
    llm_memory.remember("I moved to Quillhaven!", id="m", speaker="Mira", time="2022")
    llm_memory.wait()
    assert traces("quillhav")
    (receipt,) = llm_memory.erase("m", actor="dpo").receipt.spaces
    assert (receipt.episodes, traces("quillhav"), b"uillhav" in exported(llm_memory)) == (2, [], False)
    for known_at in (revision, None):
        assert spells(llm_memory.facts(all_time=True, known_at=known_at)) == [("Porto", "since 2020")]
    assert [(each.action, each.actor) for each in llm_memory.log(after=receipt.revision - 1)] == [("erase", "dpo")]
    assert ([each.reason for each in llm_memory.log()][1], llm_memory.verify().intact) == ("(erased)", True)
    again = llm_memory.remember("I moved to Quillhaven.", id="m")
    assert (again.receipts[0].outcome, traces("quillhav")) == (writes_pb2.OUTCOME_ERASED, [])


def test_a_statement_and_an_entity_that_stay_lose_the_erased_wording(memory, traces):
    mira = {"name": "Mira", "key": "m1"}
    memory.assert_claims(
        [
            lives(
                "Porto", "secret", person={**mira, "name": "Quillhaven"}, text="Quillhaven is in Porto.", said_at="2020"
            )
        ]
    )
    memory.assert_claims([lives("Porto", "plain", person=mira, said_at="2021")])
    memory.erase("secret")
    assert ([each.text for each in memory.recall("Porto").facts], traces("quillhav")) == (["Mira lives in Porto."], [])
    assert memory.verify().intact


def test_a_neighbours_claim_goes_if_it_names_what_only_the_erased_message_held(model, llm_memory, traces):
    model.always(
        facts(
            fact("She keeps bees", "keeps", message=2, who="Quillhaven", what="bees"),
            fact("Al likes tea", "likes", message=2, person="Al", thing="tea"),
        )
    )
    llm_memory.add_episodes(
        [
            {"id": id_, "thread": "t", "speaker": "Bo", "text": text}
            for id_, text in [("a", "Meet Quillhaven."), ("b", "She keeps bees. Al likes tea.")]
        ]
    )
    llm_memory.wait()
    llm_memory.erase("a")
    assert ([names(each) for each in llm_memory.facts()], traces("quillhav")) == ([["Al", "tea"]], [])
    assert llm_memory.verify().intact


def test_an_extraction_in_flight_cannot_bring_it_back(model, llm_memory, traces):
    released = threading.Event()
    leak = facts(fact("Al keeps bees", "keeps", message=2, who="Quillhaven", what="bees"))
    model.script = lambda call: (released.wait(30) and leak) if len(call.texts) == 2 else three_words(call)
    llm_memory.add_episodes([{"id": who, "thread": "t", "text": f"{who} keeps bees."} for who in ("Quillhaven", "Al")])
    eventually(lambda: model.calls)
    llm_memory.erase("Quillhaven")
    released.set()
    llm_memory.wait()
    eventually(lambda: next(iter(llm_memory.jobs())).input_tokens == 200)
    assert ([names(each) for each in llm_memory.facts()], traces("quillhav")) == ([["Al", "bees"]], [])


def test_resending_a_conversation_does_not_bring_back_an_erased_turn(memory):
    chat = [{"thread": "t", "role": "user", "content": text} for text in ("hi", "yes", "bye", "yes")]
    memory.erase(memory.add_episodes(chat[:3]).receipts[1].id)
    memory.add_episodes(chat)
    assert [each.text for each in memory.episodes()] == ["hi", "bye", "yes"]


def test_f24_erasing_one_space_leaves_another_searchable(client, new_name):
    erased, kept = client.space(new_name()), client.space(new_name())
    for memory in (erased, kept):
        memory.remember("Mira keeps bees.")
        memory.wait()
    before = list(kept.facts())
    erased.erase(whole_space=True)
    assert (list(erased.episodes()), list(erased.facts(all_time=True)), erased.verify().intact) == ([], [], True)
    assert (list(kept.facts()), len(kept.recall("bees").passages)) == (before, 1)


def test_a_person_is_erased_from_every_space_with_the_passages_that_only_name_them(client, new_name, traces):
    person = {"name": "Quillhaven", "key": "q@erased.example"}
    chat, crm, other = (client.space(new_name()) for _ in range(3))
    chat.add_episodes(
        [{"speaker": person, "text": "Hello."}, {"text": "Thanks, Quillhaven!"}, {"id": "stays", "text": "Lunch?"}]
    )
    crm.assert_claims([lives("Porto", person=person), lives("Porto")])
    other.remember("Hello.")
    chat.wait()
    assert len(client.erase(person_key="Q@erased.example").receipt.spaces) == 2
    assert (traces("quillhav"), traces("erased.example")) == ([], [])
    assert ([each.id for each in chat.episodes()], [names(each) for each in crm.facts()]) == (
        ["stays"],
        [["Mira", "Porto"]],
    )


def test_within_one_space_a_person_is_erased_by_name_and_nobody_is_an_error(client, memory):
    memory.add_episodes(
        [{"speaker": who, "text": text} for who, text in [("Ines", "Hi."), ("Bo", "Hi, Ines."), ("Bo", "Bye.")]]
    )
    for erase_nobody in (lambda: memory.erase(person_key="Nobody"), lambda: client.erase(person_key="Ines")):
        with pytest.raises(WhilomError, match="nobody"):
            erase_nobody()
    memory.erase(person_key="Ines")
    assert [each.text for each in memory.episodes()] == ["Bye."]


def test_a_short_key_and_a_name_that_is_also_a_word_take_nothing_else(memory):
    memory.assert_claims([lives("Porto", person={"name": "Will", "key": "42"})])
    memory.add_episodes([{"text": text} for text in ("Room 42 is free.", "We will ship it.", "Ask Will.")])
    memory.erase(person_key="42")
    assert [each.text for each in memory.episodes()] == ["Room 42 is free.", "We will ship it."]


def test_a_name_with_quotation_marks_is_found_in_a_claim_about_someone_else(memory):
    name = 'Robert "Bob" Aas'
    told = lives("Ghent", person="Ines") | {"text": f"Ines lives in Ghent, says {name}."}
    memory.assert_claims([lives("Porto", person={"name": name, "key": "42"}), told])
    memory.erase(person_key="42")
    assert not list(memory.facts())


def test_a_correction_or_merge_keeps_nothing_of_an_erased_claim(memory, traces):
    memory.assert_claims(
        [claim("earns", "pay", who={"name": "Quillhaven", "key": "k"}, values={"pay": "ninetyk"}, said_at="2020")]
    )
    memory.assert_claims([lives("Porto", person={"name": "M", "key": "k"}), lives("Ghent", person="Mira")])
    memory.merge("k", "Mira")
    memory.correct(next(iter(memory.facts(predicate="earns"))).id, valid_from="2019")
    memory.erase("pay")
    assert (traces("quillhav"), traces("ninetyk"), memory.verify().intact) == ([], [], True)


def test_a_receipt_erases_again_after_a_restore(client, memory, new_name):
    memory.assert_claims([lives("Porto", "kept", valid_from="2020"), lives("Quillhaven", "gone", valid_from="2022")])
    backup, receipt = exported(memory), memory.erase("gone").receipt
    restored = client.space(new_name())
    restored.import_(io.BytesIO(backup))
    restored.erase(receipt=receipt)
    assert "uillhav" not in str(receipt)
    assert (spells(restored.facts(all_time=True)), restored.verify().intact) == ([("Porto", "since 2020")], True)


def test_a_dry_run_lists_what_would_go(memory):
    memory.assert_claims([lives("Porto", "a", valid_from="2020"), lives("Ghent", "b", valid_from="2022")])
    (would,) = memory.erase("b", dry_run=True).receipt.spaces
    assert (list(would.source_ids), spells(would.effect.added), would.effect.removed_count) == (
        ["b"],
        [("Porto", "since 2020")],
        2,
    )
    assert len(list(memory.facts(all_time=True))) == 2


def test_retention_expires_old_episodes_and_a_hold_blocks_it_and_erasure(services, new_name):
    client, held, free = services.start(), *sorted([new_name(), new_name()])
    for name in (held, free):
        client.space(name).add_episodes(
            [{"id": "old", "text": "Mira keeps bees.", "time": "2001"}, {"id": "new", "text": "Hi"}]
        )
        client.space(name).assert_claims([claim("p", "asserted", a="A", said_at="2001")])
        client.space(name).wait()
        client.space(name).update(retention_days=30, legal_hold=name == held)
    services.stop()
    client = services.start()
    eventually(lambda: [each.id for each in client.space(free).episodes()] == ["new"])
    assert [each.predicate for each in client.space(free).facts()] == ["p"]
    assert len(list(client.space(held).episodes())) == 2
    for forbidden in (lambda: client.space(held).erase("old"), client.space(held).delete):
        with pytest.raises(WhilomError) as refusal:
            forbidden()
        assert refusal.value.reason is Reason.LEGAL_HOLD
    client.space(held).update(legal_hold=False)


def test_retention_can_be_tried_first(memory):
    memory.add_episodes([{"text": "Old.", "time": "2001"}, {"text": "New."}])
    tried = memory.update(retention_days=30, dry_run=True)
    assert (tried.expiring, [each.action for each in memory.log() if each.action.startswith("set")]) == (1, [])


def test_no_hash_that_is_kept_confirms_a_guess_of_erased_text(client, memory, new_name, traces):
    def chat(pin):
        return [{"thread": "t", "text": text} for text in ("Your PIN?", f"It is {pin}.", "Thanks.")]

    _, secret, after = (each.id for each in memory.add_episodes(chat(4471)).receipts)
    memory.add_episodes([*chat(4471), {"thread": "t", "text": "Bye."}])
    receipt = memory.erase(secret).receipt
    memory.add_episodes([*chat(4471), {"text": "Something new."}])
    kept = f"{receipt} {exported(memory)}"
    assert [each for each in (secret, digest(secret)) if each in kept or traces(each)] == []
    assert client.space(new_name()).add_episodes(chat(1234)).receipts[2].id == after


def test_a_receipt_needs_no_secret_to_find_what_a_backup_brought_back(services, name, new_name):
    memory = services.start(erasure_secret="one").space(name)
    secret = memory.remember("The shed code is 4471.").receipts[0].id
    backup, receipt = exported(memory), memory.erase(secret).receipt
    services.stop()
    restored = services.start(erasure_secret="another").space(new_name())
    restored.import_(io.BytesIO(backup))
    restored.erase(receipt=receipt)
    again = restored.remember("The shed code is 4471.")
    assert (list(restored.episodes()), again.receipts[0].outcome) == ([], writes_pb2.OUTCOME_ERASED)


def test_a_read_that_an_erasure_overtakes_starts_again(memory, monkeypatch):
    memory.assert_claims([lives("Porto", "a", valid_from="2020"), lives("Ghent", "b", valid_from="2022")])
    load, pending = StoredFacts.load, ["b"]

    def erase_between_two_queries(self, ids):
        if pending:
            memory.erase(pending.pop())
        return load(self, ids)

    monkeypatch.setattr(StoredFacts, "load", erase_between_two_queries)
    assert spells(memory.facts(all_time=True)) == [("Porto", "since 2020")]


def test_an_erasure_that_was_announced_and_never_committed_holds_up_no_read(memory, name, database):
    memory.assert_claims([lives("Porto")])
    snapshots.announce_erasure(database, database.read(lambda tx: spaces.find_space(tx, name)), revision=2)
    assert len(list(memory.facts())) == 1


def test_the_log_names_the_sources_of_each_revision_until_they_are_erased(memory):
    memory.assert_claims([lives("Porto", "a"), lives("Ghent", "b")])
    assert [memory.retract("b").unchanged for _ in range(2)] == [False, True]
    assert [list(each.source_ids) for each in memory.log()] == [["a", "b"], ["b"]]
    memory.erase("b")
    assert [list(each.source_ids) for each in memory.log()] == [["a"], [], []]


def test_an_erased_turn_stays_erased_when_the_thread_opens_with_a_message_that_has_an_id(memory):
    chat = [{"thread": "t", "id": "s", "text": "Be kind."}, *({"thread": "t", "text": text} for text in "ABCD")]
    ids = [memory.add_episodes(part).receipts[-1].id for part in (chat[:3], chat[3:4], chat[4:])]
    memory.erase(ids[1])
    memory.add_episodes(chat)
    assert [each.text for each in memory.episodes()] == ["Be kind.", "A", "B", "D"]


def test_a_receipt_spares_another_correction_of_the_same_number(client, memory, new_name):
    memory.assert_claims([lives("Porto")])
    backup, fact_id = exported(memory), next(iter(memory.facts())).id
    receipt = memory.erase(memory.correct(fact_id, roles={"place": "Quillhaven"}).id).receipt
    restored = client.space(new_name())
    restored.import_(io.BytesIO(backup))
    restored.correct(fact_id, roles={"place": "Ghent"})
    restored.erase(receipt=receipt)
    assert [names(each) for each in restored.facts()] == [["Mira", "Ghent"]]


def test_a_receipt_for_several_spaces_follows_each_to_a_new_name(client, new_name):
    first, second, restored = (client.space(new_name()) for _ in range(3))
    for memory in (first, second):
        memory.assert_claims([lives("Porto", "c", person={"name": "Q", "key": "q@renamed.example"})])
    backup, receipt = exported(second), client.erase(person_key="q@renamed.example").receipt
    for memory in (first, second):
        memory.delete()
    restored.import_(io.BytesIO(backup))
    with pytest.raises(WhilomError, match="another name"):
        client.erase(receipt=receipt)
    restored.erase(receipt=receipt)
    assert list(restored.facts()) == []


def turns(*texts):
    return [{"thread": "t", "text": text} for text in texts]


@pytest.mark.parametrize("resent", ["C", "BC", "CD", "BCD", "CDE", "ABCDE"])
@pytest.mark.parametrize("through", ["call", "file"])
def test_an_erased_turn_stays_erased_whichever_part_of_its_thread_comes_again(memory, resent, through):
    memory.erase(memory.add_episodes(turns(*"ABCD")).receipts[2].id)
    if through == "call":
        memory.add_episodes(turns(*resent))
        assert "".join(each.text for each in memory.episodes()) == "ABD" + "E" * ("E" in resent)
    else:
        memory.upload(io.BytesIO("\n".join(map(json.dumps, turns(*resent))).encode()), "chat.jsonl")
        assert "C" not in [each.text for each in memory.episodes()]


def test_expired_turns_do_not_come_back_with_a_window_of_their_thread_and_may_be_said_again(memory, name, database):
    memory.add_episodes(turns("Hi", "yes", "Fine"))
    old = {each.id for each in memory.episodes()}
    memory.add_episodes(turns("Fine", "Next"))
    space = database.read(lambda tx: spaces.find_space(tx, name))
    ledger = Ledger(database, choose_embedder(Settings.load()), Tombstones([schema.erasure_secret(database)]))
    ledger.revise(space, "expire", lambda revision: erase(revision, old, is_expiry=True))
    memory.add_episodes(turns("yes", "Fine", "Next", "More"))
    memory.add_episodes(turns("Hi", "yes"))
    assert [each.text for each in memory.episodes()] == ["Next", "More", "Hi", "yes"]


def test_a_person_is_erased_from_a_space_that_only_has_their_full_name_unless_it_is_a_namesakes(client, new_name):
    crm, notes, other = (client.space(new_name()) for _ in range(3))
    crm.assert_claims([lives("Porto", person={"name": "Ysolde Quill", "key": "y@named.example"})])
    other.assert_claims([lives("Riga", person={"name": "Ysolde Quill", "key": "y@other.example"})])
    for memory in (notes, other):
        memory.add_episodes([{"text": "Ysolde Quill lives in Ghent."}, {"text": "Ysolde is a fine name."}])
        memory.wait()
    notes.add_episodes([{"speaker": "Ysolde Quill", "text": "Hello."}])
    client.erase(person_key="y@named.example")
    assert [each.text for each in notes.episodes()] == ["Ysolde is a fine name."]
    assert len(list(other.episodes())) == 2


def test_what_stays_keeps_no_id_that_was_made_from_erased_content(client, memory, new_name, traces):
    secret = memory.assert_claims([lives("Porto", text="PIN 4471", said_at="2020")]).receipts[0].id
    memory.assert_claims([lives("Porto", "plain", said_at="2021"), claim("likes", "other", person="Mira", thing="tea")])
    memory.assert_claims([claim("doubts", "doubt", who="Bo", what={"claim": secret})])
    memory.correct(next(iter(memory.facts(predicate="lives_in"))).id, valid_from="2019")
    memory.split("Mira", [secret, "other"])
    head = memory.verify().head
    memory.erase(secret)
    restored = client.space(new_name())
    restored.import_(io.BytesIO(exported(memory)))
    assert (traces(secret), traces(digest(secret))) == ([], [])
    for space in (memory, restored):
        assert (spells(space.facts(predicate="lives_in")), space.verify(head).intact) == (
            [("Porto", "since 2019")],
            True,
        )


def test_words_that_were_erased_twice_never_come_back(memory):
    ids = [each.id for each in memory.add_episodes(turns(*"ACBXC")).receipts]
    memory.erase(ids[1], ids[3], ids[4])
    memory.add_episodes(turns(*"ACBXC"))
    assert [each.text for each in memory.episodes()] == ["A", "B"]


def test_a_new_turn_beside_erased_words_is_not_taken_for_an_old_one(memory):
    memory.erase(memory.add_episodes(turns("hi", "ok", "no", "bye")).receipts[2].id)
    memory.add_episodes(turns("hi", "no"))
    assert [each.text for each in memory.episodes()] == ["hi", "ok", "bye", "hi"]


def test_masking_secrets_brings_back_nothing_and_doubles_nothing(memory):
    note, chat = {"text": "Al is ill, password: hunter2"}, turns("Hi", "password: hunter2", "Bye")
    memory.erase(memory.add_episodes([note, *chat]).receipts[0].id)
    memory.update(redact_secrets=True)
    for more in ([], ["More"], ["More", "Last"]):
        memory.add_episodes([note, *chat, *turns(*more)])
    assert [each.text for each in memory.episodes()] == ["Hi", "password: [secret]", "Bye", "More", "Last"]


def test_erasing_a_correction_spares_the_merge_of_an_entity_that_was_split_off(memory):
    memory.assert_claims([lives("Oslo", "a", person="Bo", valid_from="2020"), claim("p", "b", who="Ann")])
    memory.merge("Ann", memory.split("Bo", ["a"]).entity_id)
    memory.erase(memory.correct(next(iter(memory.facts(predicate="lives_in"))).id, valid_from="2019").id)
    assert (len(list(memory.facts(about="Ann"))), memory.verify().intact) == (2, True)
