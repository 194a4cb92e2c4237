"""Any file finds its reader, or a message that says why not."""

import gzip
import io
import json

import pytest

from support.mails import mail, mbox, zipped
from whilom.domain.inputs import ClaimInput, QuestionInput
from whilom.domain.limits import Limits
from whilom_ingest.readers.dispatch import Reader
from whilom_ingest.readers.files import Options
from whilom_ingest.readers.folders import Selection
from whilom_ingest.readers.items import Checkpoint, Failure, Found, Notice, Skipped
from whilom_ingest.readers.json_lines import read_lines_as

LETTER = bytes(mail("a@x", "Hello."))
BOX = mbox(mail("a@x", "Hello."), mail("b@x", "Again."))


def read(name, content, start=0, **settings):
    return list(Reader(**settings).read(name, io.BytesIO(content), start=start))


def ids(items):
    return [each.episode.id for each in items if isinstance(each, Found)]


def of(kind, items):
    return {each.place: each.message for each in items if isinstance(each, kind)}


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("Inbox", BOX, ["a@x", "b@x"]),
        ("2024-March.txt.gz", gzip.compress(BOX), ["a@x", "b@x"]),
        ("ALL.MBOX", gzip.compress(BOX), ["a@x", "b@x"]),
        ("saved.txt", LETTER, ["a@x"]),
        ("README", b"Plain words.", ["README"]),
        ("notes.md.gz", gzip.compress(b"# Notes\n\nWords."), ["notes.md"]),
        ("piped", b'{"id": "m", "text": "Hi"}\n', ["m"]),
        ("piped", b'[\n{"id": "m", "text": "Hi"}]', ["m"]),
        ("a.zip", zipped({"in/b.zip": zipped({"c.txt": "Words."})}), ["a.zip/in/b.zip/c.txt"]),
    ],
)
def test_a_file_is_known_by_its_name_or_its_content(name, content, expected):
    assert ids(read(name, content)) == expected


def test_an_unknown_type_names_the_flag_that_settles_it():
    assert "--as" in of(Failure, read("plan.xyz", b"Words."))["plan.xyz"]
    assert ids(read("plan.xyz", b"Words.", type=".txt")) == ["plan.xyz"]


@pytest.mark.parametrize(
    ("name", "content", "type_", "expected"),
    [
        ("old.bak", zipped({"a.txt": "Words.", "m.eml": LETTER}), ".zip", ["old.bak/a.txt", "a@x"]),
        ("old.bak.gz", gzip.compress(zipped({"m.eml": LETTER})), ".zip", ["a@x"]),
        ("old.bak", gzip.compress(BOX), ".gz", ["a@x", "b@x"]),
        ("old.zip", zipped({"plan.xyz": "Words."}), ".txt", ["old.zip/plan.xyz"]),
    ],
)
def test_a_named_type_reaches_into_an_archive_unless_it_is_the_archives(name, content, type_, expected):
    assert ids(read(name, content, type=type_)) == expected


def test_one_bad_member_costs_only_itself_and_nothing_is_left_out_in_silence():
    members = {
        "a.pdf": b"%PDF-1.4 rubbish",
        "b.zip": b"PK\x03\x04 rubbish",
        "c.mbox.gz": gzip.compress(BOX + mbox(mail("c@x", "Lost.\n" * 5_000)))[:-9],
        "d.txt": b"Words.",
        ".DS_Store": b"\0",
        "Mail/.Sent/cur/1709280000.M1P2.host.txt:2,S": bytes(mail("sent@x", "Sent.")),
        "Mail/.Sent/dovecot.index": b"\0",
        "Mail/cur/1709280000.M1P3.host": bytes(mail("in@x", "Received.")),
        "Mail/tmp/1709280000.M1P4.host": b"From: half",
    }
    items = read("z.zip", zipped(members))
    assert ids(items) == ["a@x", "b@x", "z.zip/d.txt", "sent@x", "in@x"]
    assert list(of(Failure, items)) == ["z.zip/a.pdf", "z.zip/b.zip", "z.zip/c.mbox.gz"]
    assert len(of(Skipped, items)) == 3


def test_patterns_match_names_and_folders_in_any_case_and_attachments_can_be_excluded():
    letter = bytes(mail("a@x", "Hello.", attach=[("logo.PNG", b"\x89PNG"), ("n.txt", b"Words.")]))
    archive = zipped({"keep/a.EML": letter, "keep/b.txt": "No.", "old/drafts/c.eml": LETTER})
    items = read("z.zip", archive, selection=Selection(["*.eml"], ["drafts", "*.png"]))
    assert (ids(items), len(of(Skipped, items)), of(Failure, items)) == (["a@x", "a@x/n.txt"], 3, {})


def test_an_attached_archive_or_mail_stays_linked_to_the_mail_that_brought_it():
    inner = bytes(mail("old@x", "Earlier.", attach=[("n.txt", b"Words.")]))
    outer = mail("a@x", "Hello.", day=9, attach=[("b.zip", zipped({"old.eml": inner})), ("s.mp3", b"\0\1")])
    items = read("m.eml", bytes(outer))
    _, old, note = (each.episode for each in items if isinstance(each, Found))
    assert (old.carrier.id, note.carrier.id, note.carrier.time[:10]) == ("a@x", old.id, "2024-03-09")
    assert (old.id != "old@x", list(of(Skipped, items))) == (True, ["m.eml, a@x/s.mp3"])


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.zip", zipped({"a.txt": b"a " * 60_000}), "MAX_UNPACKED_BYTES"),
        ("a.mbox.gz", gzip.compress(BOX + b"a\n" * 60_000), "MAX_UNPACKED_BYTES"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "Words."})})}), "MAX_ARCHIVE_DEPTH"),
        ("a.gz", gzip.compress(gzip.compress(gzip.compress(b"Words."))), "MAX_ARCHIVE_DEPTH"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": " " * 300_000}), "MAX_FILE_BYTES"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_unpacks_too_far_is_refused_with_the_limits_name(name, content, limit):
    limits = Limits(max_unpacked_bytes=100_000, max_archive_depth=2, max_file_bytes=200_000)
    (message,) = of(Failure, read(name, content, options=Options(limits=limits))).values()
    assert f"WHILOM_{limit}" in message


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_mailbox_goes_on_from_a_checkpoint(pack):
    first = next(each for each in read("a.mbox", pack(BOX)) if isinstance(each, Checkpoint))
    assert ids(read("a.mbox", pack(BOX), start=first.offset)) == ["b@x"]


def test_an_encoding_that_had_to_be_assumed_is_reported():
    content, dated = "Привет, мир".encode("cp1251"), {"time": "2024"}
    assert "--encoding" in of(Notice, read("a.txt", content, options=Options(**dated)))["a.txt"]
    (found,) = read("a.txt", content, options=Options(encoding="cp1251", **dated))
    assert found.episode.text == "Привет, мир"


@pytest.mark.parametrize("spelled", ["2024-05-21", "21/05/2024", "5/21/2024", "21.05.2024", "21 May 2024"])
@pytest.mark.parametrize("layout", ['{"text": "Hi", "time": "%s"}', '[\n{"text": "Hi", "time": "%s"}\n]'])
def test_a_date_that_can_be_read_only_one_way_is_read(spelled, layout):
    (found,) = read("a.jsonl", (layout % spelled).encode())
    assert found.episode.time == "2024-05-21"


def test_each_time_of_a_question_may_be_spelled_out():
    times = ("valid_at", "known_at", "asked_at")
    content = json.dumps({"question": "Who?", **dict.fromkeys(times, "21 May 2024")}).encode()
    (line,) = read_lines_as(io.BytesIO(content), QuestionInput)
    assert [getattr(line.content, name) for name in times] == ["2024-05-21"] * 3


def test_only_an_end_is_taken_for_never():
    content = b'{"predicate": "p", "roles": {"a": "Ada"}, "valid_from": "present", "valid_to": "present"}'
    (line,) = read_lines_as(io.BytesIO(content), ClaimInput)
    assert (line.content.valid_from, line.content.valid_to) == ("present", "9999-12-31")


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("layout", ['[{"text": "Hi", %s}]', '{"messages": [{"role": "user", "content": "Hi", %s}]}'])
def test_the_zone_and_the_order_of_dates_apply_to_episodes_in_any_json(name, layout):
    content = (layout % '"time": "02/05/2024 09:30"').encode()
    (found,) = read(name, content, options=Options(zone="Asia/Tokyo", date_order="dmy"))
    assert (found.episode.time, found.episode.zone) == ("2024-05-02T09:30:00", "Asia/Tokyo")


@pytest.mark.parametrize(
    ("headers", "name", "key"),
    [
        ({"sender": "'Kai Dahl' via Ops <ops@x.example>", "reply_to": "kai@y.example"}, "Kai Dahl", "kai@y.example"),
        ({"sender": "Kai Dahl via Ops <ops@x.example>", "reply_to": "ops@x.example"}, "Kai Dahl", ""),
        ({"sender": "Kai Dahl <notifications@x.example>"}, "Kai Dahl", "kai dahl <notifications@x.example>"),
    ],
)
def test_people_behind_one_address_stay_apart(headers, name, key):
    (found,) = read("m.eml", bytes(mail("a@x", "Hello.", **headers)))
    assert (found.episode.speaker.name, found.episode.speaker.key) == (name, key)


def test_a_short_html_body_is_preferred_to_a_plain_part_that_only_points_to_it():
    letter = mail("a@x", "This message needs an HTML viewer.")
    letter.add_alternative("<p>The contract is signed.</p>", subtype="html")
    assert read("m.eml", bytes(letter))[0].episode.text == "The contract is signed."


def test_a_copy_of_a_transcript_is_skipped_and_the_first_can_be_read_again():
    reader, content = Reader(), b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Mira>Hello"
    runs = [list(reader.read(name, io.BytesIO(content))) for name in ("a.vtt", "a (1).vtt", "a.vtt")]
    assert (runs[1], runs[2]) == ([Skipped("a (1).vtt", "it is a copy of a.vtt")], runs[0])
