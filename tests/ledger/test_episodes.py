"""Episodes on their way in, read by the local extractor."""

from datetime import UTC, datetime

import pytest

from support.shapes import names, shape, sources
from whilom.client import Reason, WhilomError
from whilom.v1 import writes_pb2


def texts(memory):
    return [episode.text for episode in memory.episodes()]


def test_an_episode_comes_back_as_it_was_sent(memory):
    sent = {
        "id": "m7",
        "text": " Two\nlines. ",
        "thread": "t",
        "role": "user",
        "title": "Hi",
        "time": "2025-03-04T09:12:00+01:00",
    }
    memory.remember(
        **sent, speaker={"name": "Mira", "key": "m@x.example"}, tags=["a"], metadata={"n": [1, {"b": None}]}
    )
    (episode,) = memory.episodes()
    assert {field: getattr(episode, field) for field in sent} == sent
    assert (episode.speaker, episode.speaker_key, list(episode.tags), episode.metadata["n"][0]) == (
        "Mira",
        "m@x.example",
        ["a"],
        1,
    )


def test_f8_a_new_fact_does_not_retire_an_unrelated_one(memory):
    memory.remember("Mira is an engineer at Norvik.", id="jan", time="2024-01-10")
    memory.remember("Mira runs Norvik's chess club.", id="mar", time="2024-03-10")
    memory.wait()
    assert {source for fact in memory.facts() for source in sources(fact)} == {"jan", "mar"}
    assert list(memory.facts()) == list(memory.facts(all_time=True))


def test_f17_a_batch_and_single_writes_both_give_one_fact_with_two_sources(client, new_name):
    notes = [{"id": day, "time": day, "text": "Norvik supplies Halden."} for day in ("2024-01-01", "2024-02-01")]
    batched, singly = client.space(new_name()), client.space(new_name())
    batched.add_episodes(notes)
    for note in notes:
        singly.add_episodes([note])
    batched.wait()
    singly.wait()
    assert [sources(fact) for fact in batched.facts()] == [["2024-01-01", "2024-02-01"]]
    assert shape(singly.facts()) == shape(batched.facts())


def test_f18_relative_dates_count_from_when_they_were_said(memory):
    started = datetime.now(UTC)
    memory.remember("I signed the lease yesterday.", speaker="Mira", time="2020-03-10")
    memory.wait()
    assert [fact.valid.text for fact in memory.facts()] == ["2020-03-09"]
    assert list(memory.facts(known_at=started)) == []


def test_yesterday_is_the_speakers_yesterday(memory):
    memory.remember("I joined Halden yesterday.", speaker="Mira", time="2025-03-04T00:12:00+01:00")
    memory.wait()
    assert [fact.valid.start_time.ToJsonString() for fact in memory.facts()] == ["2025-03-02T23:00:00Z"]


def test_f23_time_filters_use_valid_time_and_not_insertion_time(memory):
    memory.remember("Oren moved on 2016-05-02.")
    memory.wait()
    assert [names(fact) for fact in memory.facts(during="2016-05")] == [["Oren"]]
    assert [passage.text for passage in memory.recall("Oren", during="2016-05").passages] == [
        "Oren moved on 2016-05-02."
    ]
    assert list(memory.facts(known_at="2016", all_time=True)) == []
    assert not memory.recall("Oren", known_at="2016").passages


def test_a_new_version_retracts_what_the_old_one_said(memory):
    memory.remember("Mira lives in Porto.", id="d1", time="2020")
    before = memory.wait().revision
    assert (
        memory.remember("Mira lives in Ghent.", id="d1", time="2020").receipts[0].outcome == writes_pb2.OUTCOME_REPLACED
    )
    memory.wait()
    assert [names(fact)[1] for fact in memory.facts(all_time=True)] == ["Ghent"]
    assert [passage.text for passage in memory.recall("Where does Mira live?").passages] == ["Mira lives in Ghent."]
    assert [passage.text for passage in memory.recall("Where does Mira live?", known_at=before).passages] == [
        "Mira lives in Porto."
    ]
    assert [episode.text for episode in memory.episodes(known_at=before)] == ["Mira lives in Porto."]


def test_an_id_in_another_thread_or_twice_in_a_request_is_a_clash(memory):
    memory.remember("One", id="a", thread="first")
    for clashing in (
        [{"id": "a", "thread": "second", "text": "One"}],
        [{"id": "b", "text": "x"}, {"id": "b", "text": "y"}],
    ):
        with pytest.raises(WhilomError) as refusal:
            memory.add_episodes(clashing)
        assert refusal.value.reason is Reason.ID_CLASH
    assert texts(memory) == ["One"]


def test_a_whole_conversation_can_be_sent_again_at_each_turn(memory):
    chat = [{"role": "user", "content": text, "thread": "t"} for text in ("yes", "go on", "yes", "done")]
    for length in (1, 2, 2, 4, 4):
        memory.add_episodes(chat[:length])
    memory.add_episodes(chat[-2:])
    assert texts(memory) == ["yes", "go on", "yes", "done"]


def test_a_message_said_again_later_is_another_message(memory):
    for text in ("yes", "are you sure?", "yes"):
        memory.remember(text, thread="t")
    assert texts(memory) == ["yes", "are you sure?", "yes"]


def test_the_later_of_two_undated_messages_wins(memory):
    memory.add_episodes([{"role": "user", "content": f"I live in {city}."} for city in ("Porto", "Ghent", "Lisbon")])
    memory.wait()
    assert [names(fact) for fact in memory.facts()] == [["User", "Lisbon"]]


def test_mending_an_undated_message_does_not_make_it_the_latest_word(memory):
    memory.add_episodes([{"id": city, "speaker": "Mira", "text": f"I live in {city}."} for city in ("Porto", "Ghent")])
    memory.remember("I live in Porto!", id="Porto", speaker="Mira")
    memory.wait()
    assert [names(fact)[1] for fact in memory.facts()] == ["Ghent"]


def test_a_long_conversation_can_be_sent_again_in_parts(memory):
    chat = [{"thread": "t", "text": f"Line {n}"} for n in range(20)]
    for part in (chat[:10], chat[10:], chat[:10], chat[10:]):
        memory.add_episodes(part)
    assert texts(memory) == [message["text"] for message in chat]


def test_chat_completion_messages_go_in_as_they_are(memory):
    call = {"role": "assistant", "content": None, "tool_calls": [{"id": "1", "type": "function"}]}
    memory.add_episodes([{"role": "user", "content": [{"type": "text", "text": "Hi"}]}, call])
    assert texts(memory) == ["Hi", "[tool calls]"]


def test_a_long_text_is_split_into_passages_that_know_their_place(memory):
    text = (
        "\n\n".join(f"Paragraph {n} is about née nothing much. " * 12 for n in range(8)) + "\n\nThe shed code is 4471."
    )
    memory.remember(text, id="doc")
    (passage,) = memory.recall("shed code", limit=1).passages
    assert "4471" in passage.text
    assert len(passage.text) < len(text) / 3
    assert text[passage.offset :].startswith(passage.text)


def test_resending_a_conversation_leaves_a_retracted_turn_retracted(memory):
    chat = [{"thread": "t", "text": text} for text in ("Hello.", "I live in Ghent.", "Thanks.", "Bye.")]
    memory.retract(memory.add_episodes(chat[:3]).receipts[1].id)
    memory.add_episodes(chat)
    assert [each.text for each in memory.episodes()] == ["Hello.", "Thanks.", "Bye."]
