"""Documents, transcripts and chats, from their bytes to their versions."""

import json
import threading

from support.mails import upload, zipped
from support.scripted_model import fact, facts
from support.shapes import eventually, lives, names, spells


def handbook(parts=12, **changed):
    filler = "It is swept daily and the lamps are checked on Fridays. " * 12
    rooms = (f"## Room {n}\n\nRoom{n} seats {changed.get(f'room{n}', 10 + n)}. {filler}" for n in range(parts))
    return "---\ndate: 2024-01-05\n---\n# Handbook\n\n" + "\n\n".join(rooms)


def read_seats(call):
    lines = [(n, line) for n, text in enumerate(call.texts, 1) for line in text.split("\n") if " seats " in line]
    found = [(n, line.split(".")[0]) for n, line in lines]
    return facts(*(fact(text, "seats", message=n, room=text.split()[0], count=text.split()[2]) for n, text in found))


def test_a_changed_file_costs_only_its_changed_windows_and_loses_what_it_no_longer_says(model, llm_memory):
    model.script = read_seats
    upload(llm_memory, "h.md", handbook(40))
    first_revision, first_calls = llm_memory.wait().revision, len(model.calls)
    longer = "99. " + "A new wing has been added since. " * 25
    assert upload(llm_memory, "h.md", handbook(40, room3=longer).replace("2024-01-05", "2024-06-01")).replaced == 1
    llm_memory.wait()
    assert first_calls > 12 > 4 >= len(model.calls) - first_calls > 0
    assert len(list(llm_memory.facts())) == 40
    assert [names(each) for each in llm_memory.facts(about="Room3")] == [["Room3", "99"]]
    assert [names(each) for each in llm_memory.facts(about="Room3", known_at=first_revision)] == [["Room3", "13"]]


def test_f3_a_document_that_stalls_on_its_last_window_resumes_after_a_restart(model, services, name):
    released = threading.Event()
    model.script = lambda call: (("Room11 " in str(call.texts)) and released.wait(60) and None) or read_seats(call)
    settings = {"llm_timeout_seconds": 0.5, "job_attempts": 1000, "job_retry_seconds": 0.5}
    memory = services.with_model(model, **settings).space(name)
    upload(memory, "h.md", handbook())
    windows = len(list(memory.jobs()))
    eventually(lambda: (queue := memory.status().ingestion).done == windows - 1 and queue.retrying)
    assert any("no reply in" in job.reason for job in memory.jobs())
    services.stop()
    released.set()
    memory = services.with_model(model, **settings).space(name)
    assert (memory.wait().ingestion.done, len(list(memory.facts()))) == (windows, 12)
    assert sum("Room11 " not in str(call.texts) for call in model.calls) == windows - 1 >= 3


def test_a_passage_cites_its_section_and_the_episode_says_where_its_time_is_from(memory):
    upload(memory, "h.md", handbook(3))
    upload(memory, "flagged.md", "# Notes\n\nNothing much.", time="2023-05")
    assert memory.recall("Room2 seats").passages[0].section == "Handbook > Room 2"
    assert [(each.time, each.time_source, each.tags[0]) for each in memory.episodes()] == [
        ("2024-01-05", "document", "document"),
        ("2023-05", "flag", "document"),
    ]


def test_an_undated_file_is_reported_and_ranks_below_dated_sources(memory):
    memory.assert_claims([lives("Porto", valid_from="2020", said_at="2020")])
    (remark,) = upload(memory, "a.txt", "Mira lives in Ghent.").remarks
    upload(memory, "b.txt", "Bo keeps bees.")
    upload(memory, "c.txt", "Bo keeps bees.", time="2020")
    memory.wait()
    assert ("--time" in remark.message, spells(memory.facts(about="Mira"))) == (True, [("Porto", "since 2020")])
    assert [each.by_rank for each in memory.conflicts()] == [True]
    assert [each.episode_id for each in memory.recall("Who keeps bees?").passages][:2] == ["c.txt", "b.txt"]


def test_what_an_undated_file_says_can_be_corrected(memory):
    upload(memory, "a.txt", "Mira lives in Ghent.")
    memory.wait()
    memory.correct(next(iter(memory.facts())).id)
    assert (list(memory.facts()), memory.verify().intact) == ([], True)


def test_a_copy_of_a_document_is_stored_once_until_it_differs_and_stays_erased(memory):
    outcomes = [upload(memory, name, "The shed code is 4471.").stored for name in ("a/notes.txt", "b/copy.txt")]
    assert (outcomes, upload(memory, "b/copy.txt", "Something else.").stored) == ([1, 0], 1)
    memory.erase("a/notes.txt")
    assert upload(memory, "c/moved.txt", "The shed code is 4471.").erased == 1


def test_a_transcripts_new_version_loses_the_turns_that_it_no_longer_has(memory):
    cues = [
        f"00:00:0{n}.000 --> 00:00:0{n}.900\n<v {who}>{text}"
        for n, (who, text) in enumerate([("Mira", "I live in Porto."), ("Oren", "I live in Oslo.")])
    ]
    for kept in (cues, cues[:1]):
        upload(memory, "call.vtt", "\n\n".join(["WEBVTT", *kept]), time="2024-03-01T10:00:00Z")
        memory.wait()
    assert ([each.speaker for each in memory.episodes()], list(map(names, memory.facts()))) == (
        ["Mira"],
        [["Mira", "Porto"]],
    )


def export(*messages):
    lists = {"users.json": [{"id": "U1", "real_name": "Mira"}], "channels.json": [{"id": "C1", "name": "ops"}]}
    return zipped({name: json.dumps(each) for name, each in {**lists, "ops/2024-03-01.json": messages}.items()})


def test_a_slack_message_joins_its_replies_when_a_later_export_has_some(memory):
    asked = {"type": "message", "user": "U1", "text": "Who has rope?", "ts": "1709280000.000100"}
    answered = {**asked, "text": "Found some.", "ts": "1709280060.000100", "thread_ts": asked["ts"]}
    early, late = export(asked), export({**asked, "thread_ts": asked["ts"], "reply_count": 1}, answered)
    assert [upload(memory, "slack.zip", each).failed for each in (early, late)] == [0, 0]
    revision = memory.wait().revision
    assert [upload(memory, "slack.zip", each).revision for each in (early, late)] == [revision] * 2
    assert [each.thread for each in memory.episodes()] == [f"slack/ops/{asked['ts']}"] * 2


def test_the_latest_edit_of_a_slack_message_stays_whichever_export_comes_last(memory):
    said = {"type": "message", "user": "U1", "text": "It costs 5.", "ts": "1709280000.000100"}
    exports = {
        "jan.zip": export(said),
        "feb.zip": export({**said, "text": "It costs 6.", "edited": {"ts": "1709290000"}}),
    }
    assert [upload(memory, name, exports[name]).unchanged for name in [*exports, *exports]] == [0, 0, 1, 1]
    assert [each.text for each in memory.episodes()] == ["It costs 6."]


def test_a_slack_channel_can_be_left_out(memory):
    done = upload(
        memory, "s.zip", export({"type": "message", "user": "U1", "text": "Hi", "ts": "1709280000.1"}), exclude="ops"
    )
    assert (done.stored, [each.place for each in done.remarks]) == (0, ["s.zip/ops"])


def test_a_time_that_was_given_outlasts_a_plain_run_until_the_file_changes(memory):
    upload(memory, "a.txt", "Mira lives in Ghent.", time="2024")
    assert [upload(memory, "a.txt", f"Mira lives in {place}.").replaced for place in ("Ghent", "Oslo")] == [0, 1]
    memory.wait()
    assert [each.evidence[0].undated for each in memory.facts()] == [True]
