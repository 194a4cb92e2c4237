"""A batch run over a folder."""

import json
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from support.mails import mail, mbox, zipped
from support.shapes import eventually
from whilom.cli.ingesting.destination import RemoteDestination
from whilom.cli.ingesting.finding import find
from whilom.cli.ingesting.journal import DONE, Journal
from whilom.client import Reason, WhilomError
from whilom.loading import loader
from whilom_ingest.readers.folders import Selection


@pytest.fixture
def archive(tmp_path):
    files = {
        "mail/all.mbox": mbox(*(mail(f"m{n}@x", f"Note{n} is here.") for n in range(6))),
        "docs [old]/plan.md": b"---\ndate: 2024-01-05\n---\nMira plans rope.",
        "docs [old]/more.zip": zipped({"undated.txt": "Oren keeps bees."}),
        "broken.pdf": b"%PDF-1.4",
        "song.xyz": b"\0",
        ".git/config": b"",
    }
    for name, content in files.items():
        (tmp_path / "archive" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "archive" / name).write_bytes(content)
    return tmp_path / "archive"


def counts(done, *names):
    return [done.rows[0][name] for name in names]


def test_a_folder_is_read_whole_and_a_second_run_makes_no_call_and_no_revision(model, services, whilom, archive):
    services.with_model(model)
    first = whilom("ingest", archive, "--tag", "x", "--json")
    assert (first.status, counts(first, "stored", "skipped", "failed")) == (1, [8, 1, 2])
    for expected in ("broken.pdf: ", "song.xyz: it is of no type", "undated.txt: it has no date"):
        assert expected in first.err
    assert {tuple(each["tags"]) for each in whilom("episodes", "--json").rows} == {
        ("mail", "x"),
        ("document", "markdown", "x"),
        ("document", "text", "x"),
    }
    calls, second = len(model.calls), whilom("ingest", archive / "docs [old]", archive / "**/*.mbox", "--tag", "x")
    assert (second.status, len(model.calls)) == (0, calls)
    assert second.out.startswith(f"0 stored, 8 unchanged. Revision r{first.rows[0]['revision']}.")


def test_a_dry_run_counts_and_estimates_and_stores_nothing(model, services, whilom, archive):
    services.with_model(model)
    tried = whilom("ingest", archive, "--exclude", "*.xyz", "--exclude", "broken*", "--dry-run", "--json")
    assert (tried.status, counts(tried, "stored", "skipped"), whilom("episodes").status) == (0, [8, 3], 1)
    whilom("ingest", archive)
    schema = json.dumps(model.calls[0].body["response_format"]["json_schema"]["schema"], separators=(",", ":"))
    sent = sum(len(schema) + sum(len(each["content"]) for each in call.body["messages"]) for call in model.calls) / 4
    assert int(tried.rows[0]["estimated_tokens"]) == pytest.approx(sent, rel=0.05)


@pytest.fixture
def interrupted(whilom, archive, monkeypatch):
    add, sent = RemoteDestination.add_episodes, []

    def until_the_third_batch(self, episodes):
        sent.append(len(episodes))
        if len(sent) == 3:
            raise KeyboardInterrupt
        return add(self, episodes)

    monkeypatch.setattr(loader, "_MOST_ITEMS", 2)
    monkeypatch.setattr(RemoteDestination, "add_episodes", until_the_third_batch)
    assert whilom("ingest", archive).status == 130


@pytest.mark.usefixtures("interrupted")
def test_an_interrupted_run_goes_on_where_it_was_and_still_reports_what_failed(whilom, archive):
    assert counts(whilom("ingest", archive, "--json"), "stored", "unchanged", "failed") == [4, 0, 2]
    assert counts(whilom("ingest", archive, "--json"), "stored", "unchanged", "failed") == [0, 8, 2]


@pytest.mark.usefixtures("interrupted")
def test_an_interrupted_run_starts_again_if_its_space_has_gone(whilom, archive, name):
    whilom("spaces", "delete", name, "--yes")
    assert counts(whilom("ingest", archive, "--json"), "stored") == [8]


def test_a_run_starts_again_if_the_log_cannot_vouch_for_its_work(tmp_path, monkeypatch):
    monkeypatch.setenv("WHILOM_CACHE", str(tmp_path))
    space = Mock(**{"log.side_effect": WhilomError(Reason.PERMISSION_DENIED, "no grant to audit")})
    journal = Journal(space, "key")
    journal.reached("file", DONE)
    journal.save(3)
    assert Journal(space, "key").resume() == ({}, [])


def test_the_expected_revision_holds_until_a_batch_is_taken():
    space = Mock(**{"add_episodes.side_effect": [WhilomError(Reason.SERVICE_UNAVAILABLE, "down"), None, None]})
    destination = RemoteDestination(space, {"expected_revision": 3}, {})
    with pytest.raises(WhilomError):
        destination.add_episodes([])
    destination.add_episodes([])
    destination.add_episodes([])
    assert [call.kwargs["expected_revision"] for call in space.add_episodes.mock_calls] == [3, 3, None]


def test_a_missing_name_that_starts_with_a_tilde_is_one_failure():
    (failure,) = find([Path("~$plan.docx")], Selection())
    assert (failure.place, "no such file" in failure.message) == ("~$plan.docx", True)


def test_a_table_and_its_mapping_are_one_command(whilom, file):
    mapping = file(
        b"id: id",
        b"claims: {predicate: lives_in, roles: {person: name, place: city}, valid_from: since}",
        name="hr.yaml",
    )
    table = file(b"id,name,city,since", b"7,Mira,Porto,01/02/2020", name="hr.csv")
    refused = whilom("ingest", table, "--mapping", mapping)
    assert (refused.status, "--date-order" in refused.err) == (1, True)
    assert whilom("ingest", table, "--mapping", mapping, "--date-order", "dmy").status == 0
    assert "Mira lives in Porto. [since 2020-02-01]" in whilom("facts").out
    assert (whilom("mappings", "list").out, whilom("mappings", "get", "hr").out[:7]) == ("hr\n", "id: id\n")
    assert [whilom("mappings", "delete", "hr").status for _ in range(2)] == [0, 1]


@pytest.fixture
def command(client, services, name):
    return [sys.executable, "-m", "whilom", "ingest", "--address", services.address, "--space", name, "--json"]


def test_standard_input_is_known_by_its_content(command, memory):
    for piped in (mbox(mail("a@x", "Hello.")), b"One note.", b"Another note."):
        assert json.loads(subprocess.run([*command, "-"], input=piped, capture_output=True, check=True).stdout)[
            "stored"
        ]
    assert [(each.title, each.text.strip()) for each in memory.episodes()] == [
        ("Rope", "Hello."),
        ("", "One note."),
        ("", "Another note."),
    ]


def test_watch_stores_what_is_added_and_what_changes(command, memory, tmp_path):
    def texts():
        return [each.text for each in memory.episodes()]

    memory.remember("Before.")
    expected = f"r{memory.wait().revision}"
    watch = [*command, "--watch", "--expect", expected, tmp_path]
    with subprocess.Popen(watch, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            assert "watching" in watcher.stderr.readline()
            for text in ("First words.", "Other words now."):
                (tmp_path / "note.txt").write_text(text)
                eventually(lambda text=text: texts() == ["Before.", text])
        finally:
            watcher.terminate()
    assert watcher.returncode == 0


def test_an_empty_folder_is_a_failure_unless_it_is_to_be_watched(tmp_path):
    (failure,) = find([tmp_path], Selection())
    assert "holds no files" in failure.message
    assert list(find([tmp_path], Selection(), may_be_empty=True)) == []
