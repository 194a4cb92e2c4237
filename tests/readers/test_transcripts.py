"""WebVTT and SubRip transcripts."""

from io import BytesIO

import pytest

from whilom.domain.errors import WhilomError
from whilom_ingest.readers.documents import READERS
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Found, Notice, WholeThread


def vtt(*cues, header=""):
    timed = (f"id-{at}\n00:{at:02}:05.200 --> 00:{at + 1:02}:05.200 align:start\n{cue}" for at, cue in enumerate(cues))
    return "\n\n".join([f"WEBVTT{header}", *timed])


def srt(*cues):
    return "\n\n".join(f"{at + 1}\n00:00:{at:02},000 --> 00:00:{at + 1:02},000\n{cue}" for at, cue in enumerate(cues))


def read(text, name="", **options):
    file = File(name or ("m.vtt" if text.startswith("WEBVTT") else "m.srt"), BytesIO(text.encode()), Options(**options))
    return list(READERS[file.suffix](file))


def episodes(text, name="", **options):
    return [item.episode for item in read(text, name, **options) if isinstance(item, Found)]


def turns(text):
    return [(each.speaker and each.speaker.name, each.text) for each in episodes(text)]


def test_each_turn_is_an_episode_of_the_files_thread():
    first, second, whole = read(
        vtt("<v Ana Silva>Hello,</v>", "<v Ana Silva>all.</v>", "<v Bo>R&amp;D is <i>late</i>.</v>")
    )
    ana = first.episode
    assert (ana.id, ana.thread, ana.speaker.name, ana.text) == (
        "m.vtt#00:00:05.200",
        "m.vtt",
        "Ana Silva",
        "Hello, all.",
    )
    assert (ana.tags, ana.metadata, ana.time_source) == (("transcript",), {"at": "00:00:05.200"}, "undated")
    assert second.episode.text == "R&D is late."
    assert whole == WholeThread("m.vtt", ("m.vtt#00:00:05.200", "m.vtt#00:02:05.200"))


def test_turns_that_start_together_have_ids_of_their_own():
    assert read(vtt("<v Ana>Yes.</v>\n<v.loud Bo>No.</v>"))[-1].ids == ("m.vtt#00:00:05.200", "m.vtt#00:00:05.200-2")


@pytest.mark.parametrize(
    "cues",
    [
        ("Ana Silva: Hello.", "Ana Silva: Note: we slipped.", "Bo: Why?"),
        ("Ana Silva: Hello.", "Note: we slipped.", "Bo: Why?"),
        ("[Ana Silva] Hello.", "Note: we slipped.", "[Bo]\nWhy?"),
        (">> Ana Silva: Hello.\nNote: we slipped. >> Bo: Why?",),
        ("<v Ana Silva>Hello.", "<v Ana Silva>Note: we slipped.", "<v Bo>Why?"),
    ],
)
def test_speakers_are_known_by_each_kind_of_mark(cues):
    assert turns(srt(*cues)) == [("Ana Silva", "Hello. Note: we slipped."), ("Bo", "Why?")]


@pytest.mark.parametrize("sentence", ["Lisbon: too dear.", "The thing is: no.", "At 10:30 we stop.", "[Music]"])
def test_a_sentence_is_no_speaker_where_names_are_written_otherwise(sentence):
    said = turns(srt("ANA: One.", sentence, "BO: Two.", "and more", "ANA: Three."))
    assert said == [("ANA", f"One. {sentence}"), ("BO", "Two. and more"), ("ANA", "Three.")]


def test_a_file_without_names_gains_none():
    assert turns(srt("We met.", "Lisbon: too dear.", "So we left.")) == [
        (None, "We met. Lisbon: too dear. So we left.")
    ]


def test_people_name_themselves_as_they_please_where_every_cue_has_a_name():
    names = ["ana", "Bo Chen (he/him)", "Silva, Rui", "李明", "Dr. Ek"]
    assert turns(vtt(*(f"{name}: Hi." for name in names))) == [(name, "Hi.") for name in names]


@pytest.mark.parametrize("cues", [("Ana: Ready?", ">> Yes.", ">> Go."), ("Ana: Ready?", "- Yes.\n- Go.")])
def test_a_mark_without_a_name_is_someone_else(cues):
    assert turns(srt(*cues)) == [("Ana", "Ready?"), (None, "Yes."), (None, "Go.")]


@pytest.mark.parametrize(
    "cues",
    [
        ("we will", "we will\nship<00:00:01.500><c> it</c>", "ship it", "ship it\nin May"),
        ("we will", "we will ship it", "we will ship it in May"),
    ],
)
def test_the_repeats_of_rolling_captions_are_dropped(cues):
    assert turns(vtt(*cues)) == [(None, "we will ship it in May")]


def test_what_is_really_said_twice_stays():
    assert turns(srt("Ana: No.", "Ana: No.", "Bo: No.")) == [("Ana", "No. No."), ("Bo", "No.")]


def test_another_speaker_may_repeat_the_same_words():
    said = turns(srt("Ana: we ship in May", "Bo: we ship in May then"))
    assert said == [("Ana", "we ship in May"), ("Bo", "we ship in May then")]


@pytest.mark.parametrize(
    ("name", "header", "options", "time", "zone"),
    [
        ("GMT20240305-091200_Recording.vtt", "", {"zone": "Asia/Tokyo"}, "2024-03-05T09:13:05.200000+00:00", ""),
        ("Sync-20240305_091200.vtt", "", {"zone": "Asia/Tokyo"}, "2024-03-05T09:13:05.200000", "Asia/Tokyo"),
        ("2023-01-01/sync 2024-03-05.vtt", "", {}, "2024-03-05", ""),
        ("2020-01-01.vtt", " - Sync of 5 March 2024", {}, "2024-03-05", ""),
        ("m.vtt", "\n\nNOTE\nDate: 2024-03-05T09:00:00+01:00", {}, "2024-03-05T09:01:05.200000+01:00", ""),
        ("03-04-2024.vtt", "", {"date_order": "mdy"}, "2024-03-04", ""),
        ("2024-03-05.vtt", "", {"time": "2021-06-01T23:59:00Z"}, "2021-06-02T00:00:05.200000+00:00", ""),
        ("call 81234567890 v1.2.10.vtt", "", {}, "", ""),
    ],
)
def test_a_turn_is_timed_from_the_start_of_the_meeting(name, header, options, time, zone):
    last = episodes(vtt("Ana: One.", "Bo: Two.", header=header), name, **options)[-1]
    assert (last.time, last.zone) == (time, zone)


def test_a_name_that_reads_as_two_dates_is_reported():
    notice, found, _ = read(vtt("Ana: One."), "03-04-2024.vtt")
    assert "--date-order" in notice.message
    assert found.episode.time_source == "undated"


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n", "\r\r\n"), ("\n\n", "\n"), (",", "."), (" --> ", "-->")]
)
def test_loosely_written_files_read_the_same(old, new):
    assert turns(srt("Ana: It costs\n42", "Bo: Two.").replace(old, new)) == [("Ana", "It costs 42"), ("Bo", "Two.")]


def test_a_cue_with_broken_times_is_kept_and_reported():
    notice, _, second, _ = read(srt("Ana: One.", "Bo: Two.").replace("00:00:02,000", "soon"))
    assert (type(notice), notice.place, second.episode.text) == (Notice, "m.srt:6", "Two.")


def test_a_long_turn_is_cited_by_time():
    (talk,) = episodes(vtt("One.", "Two.", "Three."))
    assert [(each.offset, each.label) for each in talk.sections] == [(0, "00:00:05.200"), (10, "00:02:05.200")]


def test_a_file_without_cues_says_so():
    with pytest.raises(WhilomError, match="no timed cue"):
        read("WEBVTT\n\nNOTE nothing yet\n")
