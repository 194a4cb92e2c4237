"""The commands that change, audit, erase and move a space, against a running service."""

import csv
import gzip
import io
import json
import subprocess
import sys

import pytest

from support.shapes import claim, lives
from whilom.tools.tables import REVISIONS
from whilom.v1.audit_pb2 import Revision


@pytest.fixture
def moved(whilom, file):
    """Mira lives in Porto at r1, and has moved to Ghent at r2."""
    whilom("assert", file(lives("Porto", "porto", valid_from="2018", said_at="2018-02")))
    whilom("assert", file(lives("Ghent", "ghent", valid_from="2022", said_at="2022-02")), "--actor", "ada")


def places(whilom, *flags, **where):
    rows = whilom("facts", "--predicate", "lives_in", *flags, "--json", **where).rows
    return [each["name"] for row in rows for each in row["participants"] if each["role"] == "place"]


def current_id(whilom):
    (fact,) = whilom("facts", "--json").rows
    return fact["id"]


def table(done):
    return list(csv.DictReader(io.StringIO(done.out, newline="")))


def is_refused(done, cause):
    return (done.status, done.out, done.err.count("\n")) == (1, "", 1) and cause in done.err


def test_retract_and_restore_are_logged_with_who_and_why(whilom, moved, monkeypatch):
    monkeypatch.setenv("WHILOM_ACTOR", "bo")
    assert whilom("retract", "ghent", "--reason", "a rumour", "--expect", "r2").out.endswith("Revision r3.\n")
    assert places(whilom) == ["Porto"]
    assert whilom("restore", "ghent", "--expect", "r2").status == 1
    assert whilom("restore", "ghent", "--json").rows[0]["revision"] == "4"
    assert places(whilom) == ["Ghent"]
    logged = [(row["number"], row["actor"], row["reason"]) for row in table(whilom("log", "--after", "r1", "--csv"))]
    assert logged == [("2", "ada", ""), ("3", "bo", "a rumour"), ("4", "bo", "")]


def test_the_log_as_csv_has_the_principal_beside_the_actor():
    written = io.StringIO()
    REVISIONS.write([Revision(number=1, principal="key:bot", actor="admin")], written)
    (row,) = csv.DictReader(written.getvalue().splitlines())
    assert (row["principal"], row["actor"]) == ("key:bot", "admin")


def test_a_dry_run_shows_the_facts_and_changes_nothing(whilom, moved, file):
    assert "- Mira lives in Ghent." in whilom("retract", "ghent", "--dry-run").out
    assert "+ Mira lives in Oslo." in whilom("assert", file(lives("Oslo", valid_from="2024")), "--dry-run").out
    assert "changed nothing" in whilom("ingest", file({"text": "Mira keeps bees."}), "--dry-run").out
    assert "Would erase" in whilom("erase", "ghent", "--dry-run").out
    assert len(whilom("log", "--json").rows) == 2


def test_correct_needs_to_be_told_what_is_wrong(whilom, moved):
    fact_id = current_id(whilom)
    assert fact_id in whilom("facts").out
    assert is_refused(whilom("correct", fact_id), "--never")
    assert is_refused(whilom("correct", fact_id, "--role", "Oslo"), "name=text")
    (done,) = whilom("correct", fact_id, "--role", "place=Oslo", "--json").rows
    assert places(whilom) == ["Oslo"]
    whilom("retract", done["id"])
    assert whilom("correct", current_id(whilom), "--never").status == 0
    assert "Ghent" not in places(whilom, "--all-time")


def test_merge_and_split(whilom, file):
    homes = lives("Porto", "a", valid_from="2018"), lives("Ghent", "b", person="M. Sol", valid_from="2022")
    whilom("assert", file(*homes))
    assert whilom("merge", "M. Sol", "Mira").status == 0
    assert places(whilom) == ["Ghent"]
    assert whilom("split", "Mira", "a", "--key", "other-mira").status == 0
    assert places(whilom) == ["Porto", "Ghent"]


def test_conflicts_and_settle(whilom, file):
    period = {"valid_from": "2018", "valid_to": "2020"}
    whilom("assert", file(lives("Porto", "a", said_at="2021", **period), lives("Oslo", "b", said_at="2022", **period)))
    (conflict,) = table(whilom("conflicts", "--csv"))
    assert (conflict["winner_source_id"], conflict["loser_source_id"]) == ("b", "a")
    assert conflict["id"] in whilom("conflicts").out
    assert whilom("settle", conflict["id"], "--keep", "a").status == 0
    assert (places(whilom, "--valid-at", "2019"), whilom("conflicts", "--json").rows) == (["Porto"], [])


def test_history_draws_versions_that_are_no_longer_believed_differently(whilom, moved):
    bars = [line for line in whilom("history", "Mira").out.splitlines() if "lives in" in line]
    assert [("░" in bar, "█" in bar) for bar in bars] == [(True, False), (False, True), (False, True)]
    assert [row["record_to"] for row in table(whilom("history", "Mira", "--csv"))] == ["2", "", ""]


def test_why_names_the_claims_for_and_against(whilom, moved):
    (porto,) = whilom("facts", "--valid-at", "2019", "--json").rows
    shown = whilom("why", porto["id"]).out
    for expected in ("Supported by porto", "Ended by ghent", "stored in r2 by ada", "superseded"):
        assert expected in shown
    assert [row["source_id"] for row in table(whilom("why", porto["id"], "--csv"))] == ["porto", "ghent"]


def test_diff_on_each_clock(whilom, moved):
    def changes(*arguments):
        return sorted((row["change"], row["text"].split()[-1]) for row in table(whilom("diff", *arguments, "--csv")))

    learnt = [("added", "Ghent."), ("added", "Porto."), ("removed", "Porto.")]
    assert changes("r1") == changes("2019", "2023", "--said") == learnt
    assert changes("2019") == [("added", "Ghent."), ("removed", "Porto.")]
    assert changes("2019", "--known-at", "r1") == []


def test_said_by_gives_no_hindsight_and_an_early_known_at_points_to_it(whilom, moved):
    assert places(whilom, "--said-by", "2020", "--valid-at", "2023") == ["Porto"]
    assert "said" in whilom("facts", "--known-at", "2020").err


def test_mentions(whilom, file):
    whilom("ingest", file({"id": "n1", "text": "Mira keeps bees."}, {"id": "n2", "text": "Oren sails."}))
    assert [row["episode_id"] for row in whilom("mentions", "Mira", "--json").rows] == ["n1"]


def test_users_text_stays_text_in_a_spreadsheet(whilom, file):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", "  =1+1", "\tone", "\rtwo", 'plain, "quoted"\nand = long']
    whilom("ingest", file(*({"id": f"n{n}", "text": text} for n, text in enumerate(texts))), "--no-wait")
    guarded = [f"'{text}" for text in texts[:-1]]
    assert [row["text"] for row in table(whilom("episodes", "--csv"))] == [*guarded, texts[-1]]


def test_watch_prints_at_once_and_stops_quietly(moved, services, name):
    command = [sys.executable, "-m", "whilom", "watch", "--after", "r1", "--json"]
    where = ["--address", services.address, "--space", name]
    with subprocess.Popen([*command, *where], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert json.loads(process.stdout.readline())["number"] == "2"
            # Not SIGINT, which a process inherits as ignored when the tests run in the background.
            process.terminate()
            assert process.wait(30) == 0
        finally:
            process.kill()


def test_verify_against_a_kept_head(whilom, moved):
    (verified,) = whilom("verify", "--json").rows
    assert verified["head"] in whilom("verify", "--head", verified["head"]).out
    other = whilom("verify", "--head", "0" * len(verified["head"]))
    assert (other.status, "Not intact" in other.out) == (1, True)


def test_an_erasure_holds_and_its_receipt_applies_to_a_restored_copy(whilom, moved, file, tmp_path, new_name):
    backup, receipt, copy = tmp_path / "backup.jsonl", tmp_path / "receipt.json", new_name()
    whilom("export", backup)
    assert is_refused(whilom("erase", "ghent"), "--yes")
    assert is_refused(whilom("erase", "ghent", "--yes", "--save-receipt", tmp_path / "no" / "r.json"), "cannot write")
    done = whilom("erase", "ghent", "--yes", "--save-receipt", receipt, "--json")
    assert (done.rows[0]["revision"], places(whilom, "--known-at", "r2")) == ("3", ["Porto"])
    assert is_refused(whilom("erase", "porto", "--yes", "--save-receipt", receipt), "exists")
    assert "1 erased" in whilom("assert", file(lives("Ghent", "ghent", valid_from="2022", said_at="2022-02"))).out
    whilom("import", backup, space=copy)
    for kept in (receipt, file(done.rows[0], name="printed.json")):
        assert whilom("erase", "--receipt", kept, "--yes", space=copy).status == 0
        assert places(whilom, space=copy) == ["Porto"]


def test_a_person_is_erased_from_every_space_unless_one_is_named(whilom, file, name, new_name):
    spaces, key = [name, new_name(), new_name()], f"{name}@example.com"
    for space in spaces:
        whilom("assert", file(lives("Porto", person={"name": "Mira", "key": key})), space=space)
    whilom("erase", "--person", key, "--yes")
    assert [places(whilom, space=space) for space in spaces] == [[], ["Porto"], ["Porto"]]
    whilom("erase", "--person", key, "--yes", space=None)
    assert [places(whilom, space=space) for space in spaces] == [[], [], []]


def test_a_hold_blocks_erasure(whilom, moved):
    assert (
        "under a legal hold  keeps episodes for 30 days"
        in whilom("spaces", "set", "--hold", "--retention-days", "30").out
    )
    assert is_refused(whilom("erase", "--everything", "--yes"), "hold")
    whilom("spaces", "set", "--no-hold")
    assert whilom("erase", "--everything", "--yes").status == 0
    assert places(whilom, "--all-time") == []


@pytest.mark.parametrize(("suffix", "magic"), [("", b"{"), (".gz", b"\x1f\x8b"), (".bz2", b"BZh"), (".xz", b"\xfd7z")])
def test_export_and_import_compress_as_the_name_says(whilom, moved, tmp_path, new_name, suffix, magic):
    path, copy = tmp_path / f"mira.jsonl{suffix}", new_name()
    whilom("export", path)
    assert path.read_bytes().startswith(magic)
    assert whilom("import", path, "--json", space=copy).rows[0]["revision"] == "2"
    assert places(whilom, "--all-time", space=copy) == ["Porto", "Ghent"]


def test_a_failed_export_or_import_leaves_all_as_it_was(whilom, moved, tmp_path, new_name):
    path, other = tmp_path / "out" / "mira.jsonl.gz", new_name()
    path.parent.mkdir()
    whilom("export", path)
    assert whilom("export", path, space=other).status == 1
    assert list(path.parent.iterdir()) == [path]
    assert gzip.decompress(path.read_bytes()).decode() == whilom("export", "-").out
    path.write_bytes(path.read_bytes()[:-4])
    assert is_refused(whilom("import", path, space=other), "damaged")
    assert whilom("log", space=other).out == ""


def test_every_bad_line_is_named(whilom, file):
    done = whilom("assert", file(*[b"{oops"] * 150, claim("keeps", keeper="Mira", kept="bees")))
    assert (done.status, len(done.err.splitlines())) == (1, 150)


def test_compact_refuses_a_store_that_is_not_its_own(monkeypatch, tmp_path, connection):
    monkeypatch.setenv("WHILOM_NEO4J_URI", connection.uri)
    command = [sys.executable, "-m", "whilom", "compact", "--data", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n"), "WHILOM_NEO4J_URI" in done.stderr) == (1, 1, True)
