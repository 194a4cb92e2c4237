import io

import pytest

from whilom.domain.errors import WhilomError
from whilom.domain.identifiers import is_digest
from whilom_ingest.readers.chats import is_whatsapp, read_whatsapp
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Failure, Found, Notice, Skipped

ANDROID = """\
14/03/2024, 09:00 - Messages and calls are end-to-end encrypted. Tap to learn more.
14/03/2024, 09:01 - Mira: I joined Halden.

It starts at 8:30: early.
14/03/2024, 09:02 - Oren: ok
14/03/2024, 09:02 - Oren: ok
14/03/2024, 09:03 - Oren: <Media omitted>
14/03/2024, 09:03 - Oren changed the subject to "Plan: B"
14/03/2024, 09:04 - Oren: This message was deleted
14/03/2024, 21:05 - Mira: In Ghent <This message was edited>
14/03/2024, 21:06 - Oren: IMG-20240314-WA0001.jpg (file attached)
The view
"""
IOS = """\
[3/14/24, 9:00:07\u202fAM] Crew: \u200eMessages and calls are end-to-end encrypted.
[3/14/24, 9:01:10\u202fAM] Mira: I joined Halden.

It starts at 8:30: early.
[3/14/24, 9:02:11\u202fAM] ~\u202fOren: ok
[3/14/24, 9:02:50\u202fAM] ~\u202fOren: ok
\u200e[3/14/24, 9:03:00\u202fAM] ~\u202fOren: \u200eimage omitted
[3/14/24, 9:04:00\u202fAM] ~\u202fOren: \u200eThis message was deleted.
[3/14/24, 9:05:00\u202fPM] Mira: In Ghent \u200e<This message was edited>
\u200e[3/14/24, 9:06:00\u202fPM] ~\u202fOren: The view \u200e<attached: 00000012-PHOTO-2024-03-14.jpg>
""".replace("\n", "\r\n")


def read(text, name="WhatsApp Chat with Crew.txt", **options):
    return list(read_whatsapp(File(name, io.BytesIO(text.encode()), Options(**options))))


def episodes(text, *name, **options):
    return [item.episode for item in read(text, *name, **options) if isinstance(item, Found)]


def ids(text, *name):
    return [each.id for each in episodes(text, *name)]


def chat_on(*dates):
    return "".join(f"{date}, 10:00 - Mira: hello\n" for date in dates)


@pytest.mark.parametrize("export", [ANDROID, IOS])
def test_only_what_people_wrote_is_kept(export):
    found = episodes(export, zone="Europe/Oslo")
    assert [(each.time[:16], each.speaker.name, each.text, each.metadata) for each in found] == [
        ("2024-03-14T09:01", "Mira", "I joined Halden.\n\nIt starts at 8:30: early.", {}),
        ("2024-03-14T09:02", "Oren", "ok", {}),
        ("2024-03-14T09:02", "Oren", "ok", {}),
        ("2024-03-14T21:05", "Mira", "In Ghent", {"edited": True}),
        ("2024-03-14T21:06", "Oren", "The view", {}),
    ]
    assert {(each.thread, each.zone, each.tags) for each in found} == {
        ("whatsapp/Crew", "Europe/Oslo", ("chat", "whatsapp"))
    }


def test_what_is_left_out_is_counted_once():
    assert [item.message for item in read(ANDROID) if isinstance(item, Skipped)] == [
        "only some of its entries: media (2), system lines and deleted messages (3)"
    ]


@pytest.mark.parametrize(
    "stamp",
    [
        "14.03.24, 21:05 -",
        "14-03-2024 21:05 -",
        "2024/03/14, 9:05 pm -",
        "2024-03-14, 9:05 p.m. -",
        "3/14/24, 9:05\u202fPM -",
        "14/3/2024, 9:05\u00a0p.\u00a0m. -",
        "14.03.24, 9:05 nachm. -",
        "14.03.24, 9:05 abends -",
        "14/03/2024 à 21:05 -",
        "14.3.2024 klo 21.05 -",
        "2024-03-14 21 h 05 -",
        "14/03/24, 9:05 da noite -",
        "2024/3/14 下午9:05 -",
        "[2024/03/14 午後9:05:00]",
        "2024. 3. 14. 오후 9:05 -",
        "2024년 3월 14일 오후 9:05 -",
        "\u200f١٤\u200f/٣\u200f/٢٠٢٤، ٩:٠٥ م -",  # noqa: RUF001
        "१४/३/२४, ९:०५ pm -",
        "[14/03/24 21:05]",
        "[21:05, 14/03/2024]",
        "14/03/2024 21:05:00:",
    ],
)
def test_each_locale_gives_the_same_time(stamp):
    [episode] = episodes(f"{stamp} Mira: hello")
    assert (episode.time, episode.speaker.name, episode.text) == ("2024-03-14T21:05:00", "Mira", "hello")


@pytest.mark.parametrize(
    ("clock", "time"),
    [
        ("12:05 AM", "00:05"),
        ("12:05 PM", "12:05"),
        ("00:05 a. m.", "00:05"),
        ("中午12:05", "12:05"),
        ("凌晨12:05", "00:05"),
        ("2:05 nachts", "02:05"),
        ("11:05 nachts", "23:05"),
    ],
)
def test_hours_round_noon_and_midnight(clock, time):
    assert episodes(f"14/03/24, {clock} - Mira: hello")[0].time == f"2024-03-14T{time}:00"


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["01/02/24", "13/02/24"], "2024-02-01"),
        (["01/02/24", "01/13/24"], "2024-01-02"),
        (["11/02/24", "01/03/24"], "2024-02-11"),
        (["02/11/24", "03/01/24"], "2024-02-11"),
        (["24/02/28", "24/03/01"], "2024-02-28"),
        (["05/05/24"], "2024-05-05"),
    ],
)
def test_the_whole_file_settles_the_order_of_day_and_month(dates, first):
    assert episodes(chat_on(*dates))[0].time[:10] == first


@pytest.mark.parametrize(
    "dates", [["01/02/24", "02/02/24"], ["11/02/24", "12/02/24"], ["13/02/24", "02/14/24"], ["24/03/10", "24/03/15"]]
)
def test_dates_that_leave_the_order_open_are_refused(dates):
    with pytest.raises(WhilomError, match="--date-order"):
        read(chat_on(*dates))


def test_the_flag_settles_the_order():
    assert episodes(chat_on("01/02/24"), date_order="mdy")[0].time[:10] == "2024-01-02"


@pytest.mark.parametrize(
    ("stamp", "cause"),
    [("31/02/24, 9:00 pm", "is no date"), ("14/03/2567, 9:00 pm", "Gregorian"), ("14/03/24, 9:00 xy", "24-hour")],
)
def test_a_bad_stamp_costs_only_its_message(stamp, cause):
    failure, found = read(f"14/03/24, 8:00 pm - Mira: one\n{stamp} - Oren: two")
    assert isinstance(failure, Failure)
    assert (failure.place[-2:], cause in failure.message, found.episode.text) == (":2", True, "one")


def test_a_pasted_chat_stays_within_its_message():
    notice, found = read("14/03/24, 10:00 - Mira: He wrote\n[12/03/24, 08:00:01] Oren: I quit")
    assert isinstance(notice, Notice)
    assert found.episode.text == "He wrote\n[12/03/24, 08:00:01] Oren: I quit"


def test_a_message_needs_no_space_after_the_colon():
    assert episodes("14/03/24, 10:00 - Mira:?")[0].text == "?"


def test_a_longer_export_from_another_phone_gives_the_same_ids():
    later = ids(IOS + "[3/15/24, 8:00:00\u202fAM] Ada: hello", "backup/renamed.zip/_chat.txt")
    assert later[:-1] == ids(ANDROID)
    assert len(set(later)) == 6
    assert all(map(is_digest, later))


def test_an_export_that_starts_later_keeps_the_ids_after_its_first_turn():
    assert ids(ANDROID[ANDROID.index("14/03/2024, 09:02") :])[-2:] == ids(ANDROID)[-2:]


@pytest.mark.parametrize("answer", ["", "14/03/24, 10:09 - {}: thanks\n14/03/24, 10:30 - Mira: bye"])
def test_the_same_words_sent_to_two_chats_are_two_messages(answer):
    first, second = (ids(chat_on("14/03/24") + answer.format(name), f"{name}.txt") for name in ("Ada", "Bo"))
    assert set(first).isdisjoint(second)


@pytest.mark.parametrize(
    "name",
    [
        "a/WhatsApp Chat - Ada Bo.zip/_chat.txt",
        "WhatsApp Chat - Ada Bo (2)/_chat.txt",
        "WhatsApp-Chat mit Ada Bo.txt",
        "Conversa do WhatsApp com Ada Bo.txt",
        "Ada Bo.txt",
    ],
)
def test_the_thread_is_the_name_of_the_chat(name):
    assert episodes(ANDROID, name)[0].thread == "whatsapp/Ada Bo"


@pytest.mark.parametrize(
    "head",
    [
        ANDROID.encode(),
        IOS.encode("utf-16"),
        "2024/3/14 下午9:05 - 美拉: 你好\n2024/3/14 下午9:06 - 欧伦: 你好".encode()[:-1],
    ],
)
def test_an_export_is_known_by_its_start(head):
    assert is_whatsapp(head)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dear Mira: hello",
        "2024-03-14 10:00:01 - Server: started\n2024-03-14 10:00:02 - Worker: ready",
        "[14/03/24 10:00:01] INFO: started\n[14/03/24 10:00:02] WARN: slow",
        "14/03/24 10:00 - sshd[12]: accepted\n14/03/24 10:01 - cron: ran",
        "14/03/24, 10:00 - Went to the shop\n15/03/24, 11:00 - Note: buy milk\n16/03/24, 09:00 - Rain",
        "14/03/24, 10:00 - Dear diary: rain\n15/03/24, 11:00 - Dear diary: sun",
    ],
)
def test_logs_and_diaries_are_not_chats(text):
    assert not is_whatsapp(text.encode())
