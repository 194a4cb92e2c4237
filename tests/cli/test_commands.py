"""The command line, against a running service."""

import socket
import sys

import pytest

from support.scripted_model import error
from support.shapes import lives
from whilom.cli import main


def test_ingest_then_read_as_json(whilom, file):
    message = {
        "id": "m7",
        "thread": "standup",
        "speaker": "Mira",
        "time": "2025-03-04T09:12:00+01:00",
        "text": "I joined Halden yesterday.",
    }
    (written,) = whilom("ingest", file(message), "--json").rows
    assert {name: value for name, value in written.items() if value not in (0, "0", [])} == {
        "revision": "2",
        "stored": 1,
    }
    (fact,) = whilom("facts", "--about", "Mira", "--json").rows
    assert (fact["predicate"], fact["valid"]["start_time"], "end_time" in fact["valid"]) == (
        "works_at",
        "2025-03-02T23:00:00Z",
        False,
    )
    (reply,) = whilom("recall", "Where does Mira work?", "--json").rows
    assert (reply["facts"][0]["id"], reply["passages"][0]["episode_id"]) == (fact["id"], "m7")
    (listed,) = whilom("episodes", "--json").rows
    assert {field: listed[field] for field in message} == message
    assert whilom("ingest", file(listed)).status == 0


def test_bad_lines_are_reported_by_place_and_the_rest_is_stored(whilom, file):
    path = file(
        b"\xef\xbb\xbf" + b'{"text": "One"}',
        b"",
        b"{oops",
        {"text": "Two", "time": "soon"},
        b'{"text": "caf\xe9"}',
        {"text": "Three"},
    )
    done = whilom("ingest", path, "missing.jsonl")
    assert (done.status, done.out.split(".")[0]) == (1, "2 stored, 4 failed")
    for expected in (
        f"{path}:3: not JSON",
        f"{path}:4: 'soon' is not a time",
        f"{path}:5: this line is not UTF-8",
        "missing.jsonl: cannot read",
    ):
        assert expected in done.err
    assert [row["text"] for row in whilom("episodes", "--json").rows] == ["One", "Three"]


def test_a_file_sent_twice_stores_nothing_twice_and_keeps_its_repeated_messages(whilom, file):
    path = file(*({"thread": "t", "text": text} for text in ("ok", "ok", "well", "ok")))
    assert [whilom("ingest", path.parent, "--json").rows[0]["stored"] for _ in range(2)] == [4, 0]


def test_assert_ontology_and_the_readable_reads(whilom, file):
    ontology = file(b"predicates:", b"  rents:", b"    roles: [tenant, on]", b"    one_per: tenant", name="o.yaml")
    assert whilom("ontology", "set", ontology).status == 0
    assert whilom("ontology", "set", file(whilom("ontology", "get").out.encode(), name="p.yaml")).out.endswith("r1.\n")
    claims = file(
        lives("Porto", valid_from="2018", valid_to="2019"),
        lives("Oslo", valid_from="2021", valid_to="2020"),
        lives("Porto", person="Oren", valid_from="2010"),
    )
    done = whilom("assert", claims)
    assert (done.status, done.out, f"{claims}:2:" in done.err) == (
        1,
        "Claims: 2 stored, 1 failed. Revision r2.\n",
        True,
    )
    assert "Mira lives in Porto. [2018 to 2019]" in whilom("facts", "--all-time").out
    assert "reached from 1, through Porto" in whilom("recall", "Who is near Mira?", "--valid-at", "2019").out
    assert "Oren lives in Porto." in whilom("paths", "Mira", "Oren", "--during", "2019").out
    assert "Oren lives in Porto." in whilom("neighbourhood", "Porto").out
    questions = file(
        {"question": "Mira?", "valid_at": "2019"}, {"question": "Mira?", "valid_at": "2001"}, name="q.jsonl"
    )
    assert [len(row["facts"]) for row in whilom("recall", "--questions", questions, "--json").rows] == [2, 0]


def test_users_text_cannot_drive_the_terminal(whilom, file):
    whilom("ingest", file({"id": "\x1b[2J", "text": "a\x1b]0;title\x07 [bold]b[/bold]\nwhilom: fake"}))
    shown = whilom("episodes").out + whilom("recall", "title").out + whilom("jobs").out
    assert "\x1b" not in shown
    assert "[bold]b[/bold] whilom: fake" in shown


def test_failures_show_in_ingest_and_status(whilom, services, model, file):
    services.with_model(model)
    model.always(error(401))
    done = whilom("ingest", file({"id": "n1", "text": "Mira keeps bees."}))
    assert (done.status, "WHILOM_LLM_API_KEY" in done.err) == (1, True)
    status = whilom("status")
    assert status.status == 0
    for expected in ("degraded", "LLM scripted", "1 failed", "failed: n1", "refused the key"):
        assert expected in status.out
    model.in_turn()
    assert (whilom("retry").status, whilom("wait").status) == (0, 0)


def test_spaces(whilom, name):
    unknown = whilom("facts")
    assert (unknown.status, unknown.out, unknown.err.count("\n")) == (1, "", 1)
    whilom("spaces", "set", "--zone", "Europe/Lisbon")
    assert f"{name}  r1  Europe/Lisbon" in whilom("spaces", "list").out
    assert "--yes" in whilom("spaces", "delete", name).err
    assert whilom("spaces", "delete", name, "--yes").status == 0
    assert name not in whilom("spaces", "list").out


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["facts", "--about", "caf\udce9"], 1, "is not UTF-8"),
        (["retract", "caf\udce9"], 1, "is not UTF-8"),
        (["export", "x" * 300], 1, "cannot use it"),
        (["protos", "plain/protos"], 1, "cannot use it"),
        (["batch", "export", "--limit", "9" * 30], 2, "2147483647"),
        (["eval", "recall", ".", "--context", "--budget", str(2**31)], 2, "2147483647"),
    ],
)
def test_a_bad_argument_is_named_before_any_call(arguments, status, cause, tmp_path, monkeypatch, capsys):
    (tmp_path / "plain").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["whilom", *arguments])
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("WHILOM_ADDRESS", f"127.0.0.1:{held.getsockname()[1]}")
        with pytest.raises(SystemExit) as exited:
            main()
    assert exited.value.code == status
    assert cause in capsys.readouterr().err


def test_a_service_is_ready_before_the_first_write_to_the_space(whilom):
    status = whilom("status")
    assert (status.status, "is ready." in status.out, "there is no space" in status.err) == (0, True, True)
    assert whilom("status", "--json").rows[0]["ingestion"]["done"] == 0
