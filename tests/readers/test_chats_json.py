import io
import json

import pytest

from whilom.domain.errors import WhilomError
from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import EpisodeNamer
from whilom_ingest.readers.chats import conversation, read_json
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Failure, Found, Notice, Skipped

TALK = [{"role": "user", "content": "I live in Ghent."}, {"role": "assistant", "content": "Noted."}]


def read(given, **options):
    content = given if isinstance(given, bytes) else json.dumps(given).encode()
    return list(read_json(File("a.json", io.BytesIO(content), Options(**options))))


def episodes(given, **options):
    return [item.episode for item in read(given, **options) if isinstance(item, Found)]


def turn(role, *parts, **fields):
    return {"author": {"role": role}, "content": {"content_type": "text", "parts": list(parts)}, **fields}


def chatgpt(*messages):
    mapping = {"m0": {"message": None, "parent": None}}
    for number, message in enumerate(messages, start=1):
        mapping[f"m{number}"] = {"message": {"id": f"m{number}", **message}, "parent": f"m{number - 1}"}
    return {"id": "c", "title": "Home", "create_time": 1710406800, "mapping": mapping, "current_node": [*mapping][-1]}


def test_only_the_kept_branch_of_a_chatgpt_conversation_is_read():
    hidden = turn("user", "Be brief", metadata={"is_visually_hidden_from_conversation": True})
    export = chatgpt(
        hidden, turn("user", "Where?"), turn("assistant", ""), turn("assistant", "Ghent", create_time=1.8e9)
    )
    export["mapping"]["x"] = {"message": turn("assistant", "Porto"), "parent": "m2"}
    question, answer, skipped = read([export])
    assert question.episode == EpisodeInput(
        id="chatgpt/c/m2",
        thread="chatgpt/c",
        title="Home",
        role="user",
        text="Where?",
        time="2024-03-14T09:00:00+00:00",
        tags=("chat", "chatgpt"),
    )
    assert (answer.episode.text, answer.episode.time) == ("Ghent", "2027-01-15T08:00:00+00:00")
    assert skipped == Skipped(
        "a.json",
        "only some of its entries: empty messages (1), hidden and system messages (1), messages on other branches (1)",
    )


def test_code_and_what_is_said_to_or_by_a_tool_have_the_tool_role():
    export = chatgpt(
        turn("assistant", content={"content_type": "code", "text": "1 + 1"}),
        turn("tool", content={"content_type": "execution_output", "text": "2"}),
        turn("assistant", "Lives in Ghent", recipient="bio"),
    )
    assert [(each.role, each.text) for each in episodes(export)] == [
        ("tool", "1 + 1"),
        ("tool", "2"),
        ("tool", "Lives in Ghent"),
    ]


def test_the_search_results_on_an_answer_come_before_it_as_tool_text():
    page = {"title": "Ghent", "url": "https://a.example", "snippet": "A city."}
    answer = turn("assistant", "It is a city.", metadata={"search_result_groups": [{"entries": [page]}]})
    assert [(each.id, each.role, each.text) for each in episodes([chatgpt(answer)])] == [
        ("chatgpt/c/m1/results", "tool", "Ghent\nhttps://a.example\nA city."),
        ("chatgpt/c/m1", "assistant", "It is a city."),
    ]


def test_parts_are_joined_and_citations_removed():
    spoken = {"content_type": "audio_transcription", "text": "Where is this?"}
    answer = (
        'In \ue200entity\ue202["city","Ghent","Belgium"]\ue201 \ue200cite\ue202turn0search1\ue201, I think【3†source】.'
    )
    export = chatgpt(turn("user", {"content_type": "image_asset_pointer"}, spoken), turn("assistant", answer))
    assert [each.text for each in episodes([export])] == ["[image]\nWhere is this?", "In Ghent, I think."]


def test_a_damaged_tree_is_read_as_far_as_it_can_be():
    export = chatgpt(turn("user", "one"), turn("user", content={"content_type": "novel"})) | {"current_node": None}
    export["mapping"]["m0"]["parent"] = "m2"
    assert [type(item) for item in read([export, 7])] == [Notice, Found, Failure, Failure]


@pytest.mark.parametrize(
    ("given", "threads"),
    [
        (TALK, ["a.json"] * 2),
        ({"messages": TALK}, ["a.json"] * 2),
        ([{"messages": TALK}] * 2, ["a.json#1"] * 2 + ["a.json#2"] * 2),
        ([TALK[0] | {"thread": "own"}, TALK[1]], ["own", "a.json"]),
        ([{"messages": [TALK[0] | {"id": 1}]}] * 2, ["a.json#1", "a.json#2"]),
    ],
)
def test_each_conversation_is_a_thread_with_ids_of_its_own(given, threads):
    found = episodes(given)
    assert [(each.thread, each.tags) for each in found] == [(thread, ("chat",)) for thread in threads]
    assert len({each.id for each in found} - {""}) == len(threads)


def test_a_providers_fields_are_kept_as_metadata():
    message = {"role": "Human", "content": ["a", {"type": "text", "text": "b"}], "tokenCount": 3, "timestamp": 1.8e12}
    [episode] = episodes({"messages": [message], "title": "Home", "model": "m"})
    assert (episode.role, episode.text, episode.title) == ("user", "a\nb", "Home")
    assert episode.time == "2027-01-15T08:00:00+00:00"
    assert episode.metadata == {"tokenCount": 3, "timestamp": 1.8e12, "conversation": {"model": "m"}}


def test_tool_calls_and_their_results_are_kept():
    calls = [{"function": {"name": "weather"}}]
    result = {"type": "tool_result", "content": [{"type": "text", "text": "rain"}]}
    call, answer = episodes(
        [{"role": "assistant", "content": None, "tool_calls": calls}, {"role": "user", "content": [result]}]
    )
    assert (call.text, call.metadata) == ("[tool calls]", {"tool_calls": calls})
    assert (answer.role, answer.text) == ("tool", "rain")


def test_a_conversation_on_one_line_reports_each_message_at_its_place():
    fields = {"messages": [TALK[0], 7, {"role": "assistant", "content": ""}]}
    items = conversation("a.jsonl#3", "a.jsonl:3", fields, Options())
    assert [(type(item), item.place) for item in items] == [
        (Found, "a.jsonl:3:1"),
        (Failure, "a.jsonl:3:2"),
        (Skipped, "a.jsonl:3"),
    ]


def test_episodes_are_only_named_and_a_misspelt_one_costs_only_itself():
    given = {"text": "hello", "speaker": "Mira", "role": "user"}
    expected = EpisodeInput.of(given | {"id": EpisodeNamer().name(EpisodeInput.of(given))})
    failure, found = read([{"text": "hello", "speeker": "Mira"}, given])
    assert "did you mean 'speaker'" in failure.message
    assert [found.episode] == episodes(given) == [expected]


@pytest.mark.parametrize(
    "given",
    [
        7,
        [[1, 2]],
        {"name": "package", "version": "1"},
        [{"name": "Mira", "role": "user"}],
        [{"id": 1, "text": "a ticket", "status": "open"}],
        {"messages": [{"from": "Mira", "date": "2024-03-14", "text": "hello"}]},
    ],
)
def test_other_json_is_refused_with_the_flag_for_records(given):
    with pytest.raises(WhilomError, match=r"ChatGPT.*--mapping"):
        read(given)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty or cut short"),
        (b'{"text": "a"}\n{"text": "b"}', r"\.jsonl"),
        (b'[{"text": "caf\xe9"}]', "--encoding"),
        (b'{"text": "a", "text": "b"}', "given twice"),
        ('[{"text": "a"}]'.encode("utf-16") + b"\0\xd8a\0", "--encoding"),
        (b"[" * 5000, "nested"),
        (b"[" + b"1" * 5000 + b"]", "overflow"),
    ],
)
def test_damaged_json_is_refused_with_its_cause(content, cause):
    with pytest.raises(WhilomError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("encoding", "flag"), [("utf-8-sig", ""), ("utf-8-sig", "cp1252"), ("utf-16", ""), ("cp1252", "cp1252")]
)
def test_other_encodings_are_read(encoding, flag):
    assert episodes('{"text": "café"}'.encode(encoding), encoding=flag)[0].text == "café"


def test_the_first_message_comes_before_the_file_is_read():
    stream = io.BytesIO(json.dumps([chatgpt(turn("user", "hello"))] * 5000).encode())
    assert next(read_json(File("a.json", stream))).episode.text == "hello"
    assert stream.tell() < len(stream.getvalue()) / 10


def test_messages_before_a_cut_are_read():
    items = read_json(File("a.json", io.BytesIO(json.dumps(TALK).encode()[:-9])))
    assert next(items).episode.text == "I live in Ghent."
    with pytest.raises(WhilomError, match="cut short"):
        list(items)
