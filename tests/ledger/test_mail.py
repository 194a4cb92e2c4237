"""Mail, from its bytes to its threads and facts."""

import io
from itertools import permutations

import pytest

from support.mails import mail, mbox, upload
from support.shapes import names, shape, spells

OREN = "Oren Lee <oren@norvik.example>"
CHAIN = [
    mail("a@x", "Mira sells rope."),
    mail("b@x", "Oren buys rope.", sender=OREN, day=2, in_reply_to="<a@x>", attach=[("order.txt", b"Bo packs rope.")]),
    mail("c@x", "Ada ships rope.", day=3, in_reply_to="<b@x>"),
]


def test_a_thread_is_the_same_in_any_order_of_arrival_and_nothing_is_read_twice(model, services, new_name):
    client, results = services.with_model(model), []
    for order in permutations(CHAIN):
        space, calls = client.space(new_name()), len(model.calls)
        for message in order:
            upload(space, "m.eml", message)
            space.wait()
        assert ({each.thread for each in space.episodes()}, len(model.calls) - calls) == ({"a@x"}, 4)
        results.append(shape(space.facts(all_time=True)))
    assert (len(results[0]), all(each == results[0] for each in results)) == (7, True)
    assert ([each.thread for each in space.episodes(known_at=1)], space.verify().intact) == (["b@x"], True)


def test_a_mail_that_is_met_twice_is_stored_once_and_another_with_its_id_is_kept(memory):
    copy = mail("a@x", "Mira sells rope.\n\n____\nThe rope list", subject="[rope] Rope", x_gmail_labels="Inbox")
    impostor = mail("a@x", "Something else.", day=9, attach=[("note.txt", b"Of the second.")])
    first, second = (upload(memory, "all.mbox", mbox(CHAIN[0], copy, impostor)) for _ in range(2))
    assert [(each.stored, each.unchanged) for each in (first, second)] == [(3, 1), (0, 4)]
    one, other, note = memory.episodes()
    assert (one.id, other.text.strip(), note.carrier.id) == ("a@x", "Something else.", other.id)


def test_headers_are_one_fact_with_no_model_call(model, llm_memory):
    upload(llm_memory, "m.eml", mail("a@x", "", cc="Ada <ada@x.example>, bo@x.example"))
    (fact,) = llm_memory.facts(about="oren@norvik.example", during="2024-03-01")
    assert sorted((each.role, each.name) for each in fact.participants) == [
        ("copied", "Ada"),
        ("copied", "bo@x.example"),
        ("recipient", "Oren Lee"),
        ("sender", "Mira Sand"),
    ]
    assert (fact.valid.text, fact.values[0].text, model.calls) == ("2024-03-01T09:00:00+01:00", "Rope", [])
    assert llm_memory.recall("Who wrote to Oren about rope?").facts[0].id == fact.id


def test_f15_namesakes_are_two_people_and_their_bare_name_shows_both(memory):
    welder = mail("a@x", "I am a welder.", sender="Sam Reed <sam@norvik.example>")
    lawyer = mail("b@x", "I am a lawyer.", sender="Sam Reed <sam@halden.example>")
    upload(memory, "all.mbox", mbox(welder, lawyer))
    memory.wait()
    both = list(memory.facts(about="Sam Reed", predicate="has_title"))
    assert len({each.participants[0].entity_id for each in both}) == 2
    assert [each.values[0].text for each in memory.facts(about="sam@norvik.example", predicate="has_title")] == [
        "welder"
    ]


def test_quoted_history_is_found_and_not_read_and_gives_way_to_its_original(model, llm_memory):
    history = "On 1 March 2024, Mira Sand <mira@halden.example> wrote:\n> Mira keeps a kestrel."
    upload(llm_memory, "b.eml", mail("b@x", f"Oren likes birds.\n\n{history}", sender=OREN, in_reply_to="<a@x>"))
    llm_memory.wait()
    best = llm_memory.recall("kestrel").passages[0]
    assert (best.quoted, "kestrel" in best.text, [call.texts for call in model.calls]) == (
        True,
        True,
        [["Oren likes birds."]],
    )
    upload(llm_memory, "a.eml", mail("a@x", "Mira keeps a kestrel."))
    llm_memory.wait()
    assert [each.episode_id for each in llm_memory.recall("kestrel").passages if "kestrel" in each.text] == ["a@x"]
    assert llm_memory.verify().intact


@pytest.fixture
def forwarded(llm_memory):
    original = mail("old@x", "Ada owns Brekka.", sender="Ada <ada@x.example>", day=2)
    upload(
        llm_memory, "m.eml", mail("fwd@x", "Oren reads this.", day=20, attach=[original, ("n.txt", b"Bo has keys.")])
    )
    llm_memory.wait()
    return llm_memory


def test_a_forward_keeps_its_author_and_date_and_counts_from_when_it_was_passed_on(forwarded):
    (fact,) = forwarded.facts(predicate="owns")
    (evidence,) = fact.evidence
    assert (evidence.speaker, evidence.said_at[:10]) == ("Ada", "2024-03-02")
    assert (evidence.carrier.sender, list(evidence.carrier.recipients), evidence.carrier.time[:10]) == (
        "Mira Sand",
        ["Oren Lee"],
        "2024-03-20",
    )
    early = forwarded.recall("Who owns Brekka?", said_by="2024-03-10")
    assert (list(early.facts), list(early.passages), list(forwarded.episodes(said_by="2024-03-10"))) == ([], [], [])
    assert spells(forwarded.facts(predicate="owns", said_by="2024-03-21")) == spells([fact])


def test_what_a_mail_carried_is_retracted_restored_and_erased_with_it(forwarded):
    before = shape(forwarded.facts(all_time=True))
    assert [(each.time_source, each.thread) for each in forwarded.episodes()][-1] == ("carrier", "fwd@x")
    forwarded.retract("fwd@x")
    assert (list(forwarded.episodes()), list(forwarded.facts(all_time=True))) == ([], [])
    forwarded.restore("fwd@x")
    assert shape(forwarded.facts(all_time=True)) == before
    forwarded.erase("fwd@x")
    again = upload(forwarded, "m.eml", mail("fwd@x", "Oren reads this.", day=20, attach=[("new.txt", b"Bo has more.")]))
    assert (again.erased, list(forwarded.episodes()), forwarded.verify().intact) == (2, [], True)


def test_erasing_one_mail_leaves_the_headers_of_the_others(memory):
    upload(memory, "all.mbox", mbox(mail("a@x", "Hello Oren Lee."), mail("b@x", "Again.", day=2, references="<a@x>")))
    memory.erase("a@x")
    assert [names(each) for each in memory.facts(predicate="wrote_to")] == [["Mira Sand", "Oren Lee"]]


def test_mail_is_exported_and_imported_whole(client, memory, new_name):
    for message in reversed([*CHAIN, mail("d@x", "Yes.\n\n> Rope?", day=4, references="<a@x>")]):
        upload(memory, "m.eml", message)
    memory.wait()
    memory.export(file := io.BytesIO())
    copy = client.space(new_name())
    copy.import_(io.BytesIO(file.getvalue()))
    assert (list(copy.episodes()), copy.verify().intact) == (list(memory.episodes()), True)
    assert shape(copy.facts(all_time=True)) == shape(memory.facts(all_time=True))


def test_a_copy_may_have_a_footer_or_another_offset_but_not_other_words(memory):
    first, other = (mail("a@x", f"Hi Bo,\n\nPay {amount}.") for amount in (5, 9000))
    copy = mail("a@x", "Hi Bo,\n\nPay 5.\n\nThis mail is confidential.", date="1 Mar 2024 08:00:00 +0000")
    assert [upload(memory, "m.eml", each).stored for each in (first, copy, other, other)] == [1, 0, 1, 0]
    memory.erase(list(memory.episodes())[1].id)
    memory.retract("a@x")
    assert upload(memory, "m.eml", other).erased == 1


def test_an_attached_transcript_is_in_its_mails_thread(memory):
    call = b"WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n<v Bo>Hello."
    upload(memory, "m.eml", mail("a@x", "The call.", attach=[("call.vtt", call)]))
    assert [(each.thread, each.speaker) for each in memory.episodes()] == [("a@x", "Mira Sand"), ("a@x", "Bo")]
