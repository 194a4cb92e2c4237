import base64

import pytest

from support.raw_mail import episodes, mail, mail_of, multipart, only, part, people, read
from whilom.domain.errors import WhilomError
from whilom.domain.identifiers import is_digest
from whilom.domain.inputs import CarrierInput
from whilom.domain.limits import Limits
from whilom_ingest.readers.items import Attachment, Failure, Found, Notice, Skipped
from whilom_ingest.readers.mail import is_mail

PLAIN = part("text/plain", "Hello")


def test_a_mail_is_an_episode_with_its_sender_time_and_envelope():
    (found,) = read(mail(Cc="a@x.example, Bo <B@x.example>", Bcc="c@x.example"))
    episode = found.episode
    assert (episode.id, episode.thread, episode.title, episode.text) == ("m1@norvik.example", "", "Crane", "Hello")
    assert (episode.time, episode.time_source, episode.tags) == ("2024-05-02T09:30:00+02:00", "", ("mail",))
    assert (episode.speaker.type, *people([episode.speaker])) == ("person", ("Mira Holt", "mira@norvik.example"))
    assert people(episode.envelope.cc) == [("a@x.example", "a@x.example"), ("Bo", "b@x.example")]
    assert people(episode.envelope.bcc) == [("c@x.example", "c@x.example")]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('"Aas, Jon" <j@x.no>, b@x.no', [("Aas, Jon", "j@x.no"), ("b@x.no", "b@x.no")]),
        ("Aas, Jon <j@x.no>; Li, Bo", [("Aas, Jon", "j@x.no"), ("Li, Bo", "")]),
        ("=?utf-8?q?=C3=85s,_Jon?= <j@x.no>", [("Ås, Jon", "j@x.no")]),
        ("Jon Ås <j@x.no>", [("Jon Ås", "j@x.no")]),
        ("j@x.no (Jon Aas)", [("Jon Aas", "j@x.no")]),
        ('"boss@y.no" <j@x.no>', [("boss@y.no", "j@x.no")]),
        ("Jon [mailto:j@x.no]; Bo <b@x.no<mailto:b@x.no>>", [("Jon", "j@x.no"), ("Bo", "b@x.no")]),
        ("Yard: j@x.no,\n o'neil@x.no;", [("j@x.no", "j@x.no"), ("o'neil@x.no", "o'neil@x.no")]),
        ("undisclosed-recipients:;", []),
    ],
)
def test_recipients_are_read_however_they_are_written(written, expected):
    assert people(episodes(mail(To=written))[0].envelope.to) == expected


def test_recipients_past_the_limit_are_left_out_with_a_notice():
    found, notice = read(mail(Cc="a@x.no, b@x.no"), limits=Limits(max_participants=3))
    assert people(found.episode.envelope.cc) == [("a@x.no", "a@x.no")]
    assert "first 2 recipients" in notice.message


def test_a_mail_needs_neither_sender_nor_body():
    (episode,) = episodes(mail("", From=None, To=None))
    assert (episode.speaker, episode.text, episode.envelope.to) == (None, "", ())


def test_a_mail_without_an_id_gets_a_digest_that_ignores_what_it_quotes():
    first, same, other = (episodes(mail(body, Message_ID=None))[0].id for body in ("Yes\n> a", "Yes\n> b", "No"))
    assert is_digest(first)
    assert first == same != other


def test_a_long_id_is_shortened_alike_where_it_is_referred_to():
    long = f"<{'x' * 2000}@x.no>"
    (parent,), (reply,) = episodes(mail(Message_ID=long)), episodes(mail(In_Reply_To=long, Subject="é" * 2000))
    assert reply.envelope.references == (parent.id,)
    assert (len(parent.id), len(reply.title)) == (24, 512)


def test_references_keep_the_root_and_the_last_twenty():
    (episode,) = episodes(mail(References="\n ".join(f"<{n}@x>" for n in range(30)), In_Reply_To="<30@x> (Jon)"))
    assert episode.envelope.references == tuple(f"{n}@x" for n in (0, *range(11, 31)))


@pytest.mark.parametrize(
    ("written", "time", "zone"),
    [
        ("2 May 24 09:30 EDT", "2024-05-02T09:30:00-04:00", ""),
        ("Thu, 2 May 2024 09:30:00 -0000 (UTC)", "2024-05-02T09:30:00+00:00", ""),
        ("Thu, 2 May 2024 09:30:00 +05:30", "2024-05-02T09:30:00+05:30", ""),
        ("2024-05-02T09:30:00.123Z", "2024-05-02T09:30:00+00:00", ""),
        ("Thu May  2 09:30:00 2024", "2024-05-02T09:30:00", "Europe/Oslo"),
    ],
)
def test_a_date_keeps_its_offset_or_else_takes_the_zone_option(written, time, zone):
    (episode,) = episodes(mail(Date=written), zone="Europe/Oslo")
    assert (episode.time, episode.zone) == (time, zone)


def test_an_unreadable_date_falls_back_to_the_latest_delivery():
    trace = "by b; Fri, 3 May 2024 10:00:05 +0000\nReceived: by a; Fri, 3 May 2024 10:00:00 +0000"
    found, notice = read(mail(Date="31 Feb 2024 10:00 +0000", Received=trace))
    assert found.episode.time == "2024-05-03T10:00:05+00:00"
    assert "time of its delivery" in notice.message
    assert episodes(mail(Date=None))[0].time_source == "undated"


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("=?iso-8859-1?q?Bl=E5?= kran", "Blå kran"),
        ("=?utf-8?q?Bl=C3?=\n =?utf-8?q?=A5_kran?=", "Blå kran"),
        ("=?no-such-charset?b?QmzDpQ?=", "Blå"),
        ("=?utf-8?b?Q?= kran", "=?utf-8?b?Q?= kran"),
    ],
)
def test_encoded_words_are_decoded_or_left_as_written(written, title):
    assert episodes(mail(Subject=written))[0].title == title


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("koi8-r", "koi8-r", "Привет"),
        ("iso-8859-1", "cp1252", "9 €"),
        ("gb2312", "gbk", "朱镕基"),
        ("iso-2022-jp", "iso-2022-jp", "こんにちは"),
        ("us-ascii", "utf-8", "Blå"),
        ("utf-8", "cp1252", "Blå kran"),
        ("unknown-8bit", "utf-8", "Blå"),
    ],
)
def test_a_body_is_decoded_even_if_its_charset_is_wrong(declared, actual, text):
    assert episodes(mail(text.encode(actual), Content_Type=f"text/plain; charset={declared}"))[0].text == text


def test_the_encoding_option_stands_in_only_for_a_missing_charset():
    declared = mail("Привет", Content_Type="text/plain; charset=utf-8")
    assert [episodes(each, encoding="koi8-r")[0].text for each in (mail("Привет".encode("koi8-r")), declared)] == [
        "Привет"
    ] * 2


def test_flowed_lines_are_joined_within_each_depth():
    body = "> Is it \n> ready? \nIt is \nready.\n >5 tons\n-- \nMira"
    (episode,) = episodes(mail(body, Content_Type="text/plain; format=Flowed"))
    assert (episode.text, episode.quoted) == ("It is ready.\n>5 tons\n--\nMira", "Is it ready?")
    assert episodes(mail("rea \ndy", Content_Type="text/plain; format=flowed; delsp=yes"))[0].text == "ready"


@pytest.mark.parametrize(
    ("plain", "html", "text"),
    [
        ("It is *ready*", "It is <b>ready</b>", "It is *ready*"),
        ("", "Ready", "Ready"),
        ("See HTML", "a " * 9, "a " * 9),
    ],
)
def test_one_alternative_is_read_and_it_is_not_a_stub(plain, html, text):
    content = mail_of(multipart("alternative", part("text/plain", plain), part("text/html", html)))
    assert [each.text for each in episodes(content)] == [text.strip()]


def test_inline_parts_are_joined_and_attachments_are_found_in_any_alternative():
    rich = multipart("mixed", part("text/html", "Hello"), part("application/pdf; name=a.pdf", "%PDF"))
    items = read(mail_of(multipart("mixed", multipart("alternative", PLAIN, rich), part("text/plain", "Bye"))))
    carrier = CarrierInput(
        id="m1@norvik.example", sender="Mira Holt", recipients=("Jon Aas",), time="2024-05-02T09:30:00+02:00"
    )
    assert items[0].episode.text == "Hello\n\nBye"
    assert items[1:] == [Attachment("m1@norvik.example/a.pdf", b"%PDF", carrier)]


def test_attachments_get_safe_distinct_names_with_suffixes():
    content = multipart(
        "mixed",
        part('text/plain; name="../a/b.txt"', "1"),
        part("application/pdf", "2"),
        part("application/pdf", "3"),
        part("text/csv", "4", "Content-Disposition: attachment; filename*=utf-8''l%C3%B8nn%20v1.2"),
        part(
            'image/png; name="=?utf-8?q?bl=C3=A5.png?="',
            base64.b64encode(b"\0\xff"),
            "Content-Transfer-Encoding: base64 ",
        ),
    )
    assert [(each.name.split("/", 1)[1], each.content) for each in only(Attachment, read(mail_of(content)))] == [
        (".._a_b.txt", b"1"),
        ("attachment.pdf", b"2"),
        ("attachment (2).pdf", b"3"),
        ("lønn v1.2.csv", b"4"),
        ("blå.png", b"\0\xff"),
    ]


def test_signatures_and_images_that_the_html_shows_are_skipped():
    images = [part("image/png", name, f"Content-ID: <{name}>") for name in ("logo", "photo")]
    related = multipart("related", part("text/html", 'Hello<img src="cid:logo">'), *images)
    items = read(mail_of(multipart("signed", related, part("application/pkcs7-signature; name=smime.p7s", "x"))))
    assert len(only(Skipped, items)) == 2
    assert [each.content for each in only(Attachment, items)] == [b"photo"]


@pytest.mark.parametrize(
    "body",
    [
        multipart("encrypted", part("application/pgp-encrypted", "Version: 1"), part("application/octet-stream", "x")),
        part("application/pkcs7-mime; smime-type=enveloped-data; name=smime.p7m", "x"),
        part("text/plain", "-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----\n"),
    ],
)
def test_an_encrypted_mail_gives_its_headers_and_a_failure(body):
    found, failure = read(mail_of(body))
    assert (found.episode.title, found.episode.text, type(failure)) == ("Crane", "", Failure)
    assert "encrypted" in failure.message


def test_damaged_structure_loses_no_text():
    assert episodes(mail("Hello", Content_Type="multipart/mixed; boundary=absent"))[0].text == "Hello"
    items = read(mail_of(multipart("mixed", PLAIN)).rpartition(b"\n--")[0])
    assert ([type(each) for each in items], items[0].episode.text) == ([Found, Notice], "Hello")


@pytest.mark.parametrize(
    "saved",
    [
        mail().replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf\n" + mail(),
        mail().decode().encode("utf-16"),
        mail() + b"\0",
        b"%d   \n" % len(mail()) + mail() + b"<?xml version='1.0'?><plist/>",
    ],
)
def test_a_mail_is_the_same_however_it_was_saved(saved):
    assert read(saved) == read(mail())


@pytest.mark.parametrize("content", [b"", b"Just some prose.\n"])
def test_a_file_without_headers_is_refused(content):
    with pytest.raises(WhilomError, match="not a mail"):
        read(content)


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (mail(), True),
        (mail(Message_ID=None), True),
        (b"Received: by a; Fri, 3 May 2024 10:00:00 +0000\nX-Trace: " + b"x" * 8000, True),
        (mail(Message_ID=None, Date="2 May 2024 9:30 AM"), False),
        (b"To: All staff\nFrom: Mira\nDate: 2 May 2024\nSubject: Parking\n\nPlease park outside.", False),
        (b"From the start we knew.\nReceived: two cranes", False),
        (b"", False),
    ],
)
def test_mail_is_told_from_memos_and_prose(head, expected):
    assert is_mail(head) is expected


def test_a_part_that_is_wrongly_labelled_base64_is_read_as_it_stands():
    items = read(mail("The crane comes on Friday.", Content_Transfer_Encoding="base64"))
    assert [each.episode.text for each in only(Found, items)] == ["The crane comes on Friday."]
    assert "as it stands" in only(Notice, items)[0].message


def test_enriched_text_is_the_body_only_when_it_is_the_whole_mail():
    enriched = part("text/enriched", "A <bold>red</bold> crane")
    assert episodes(mail_of(enriched))[0].text == "A red crane"
    items = read(mail_of(multipart("mixed", part("text/plain", "Look"), enriched)))
    assert [each.content for each in only(Attachment, items)] == [b"A <bold>red</bold> crane"]


def test_a_pointer_to_a_file_elsewhere_is_kept_as_text():
    items = read(mail_of(multipart("mixed", part('message/external-body; name="plan.ps"', "get PLAN"))))
    assert [(each.name.rpartition("/")[2], each.content) for each in only(Attachment, items)] == [
        ("plan.ps.txt", b"get PLAN")
    ]


def test_a_comment_within_a_name_follows_it():
    (episode,) = episodes(mail(To='Jon (the welder) Aas <jon@halden.example>, "Bo (B) Li" <bo@halden.example>'))
    assert [each.name for each in episode.envelope.to] == ["Jon Aas (the welder)", "Bo (B) Li"]
