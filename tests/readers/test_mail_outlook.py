from base64 import b64encode
from datetime import UTC, datetime

import pytest
from oxmsg.domain import constants as tags

from support.outlook import Narrow, compound_file, message
from support.raw_mail import episodes, mail, mail_of, multipart, part, people, read
from whilom.domain.errors import WhilomError
from whilom_ingest.readers.items import Failure, Found, Skipped
from whilom_ingest.readers.mail import read_msg

SENT = {
    tags.PID_SUBJECT: "Re: Blå kran",
    tags.PID_BODY: "Yes.\r\n\r\n-----Original Message-----\r\nReady?",
    tags.PID_SENDER_NAME: "Mira Holt",
    tags.PID_SENDER_EMAIL_ADDRESS: "/O=NORVIK/CN=MIRA",
    tags.PID_SENDER_SMTP_ADDRESS: "Mira@norvik.example",
    tags.PID_CLIENT_SUBMIT_TIME: datetime(2024, 5, 2, 7, 30, tzinfo=UTC),
    tags.PID_INTERNET_MESSAGE_ID: "<m2@norvik.example>",
    tags.PID_IN_REPLY_TO_ID: "<m1@norvik.example>",
}


def saved(*arguments, **members):
    return compound_file(message(*arguments, **members))


def test_a_sent_message_is_read_from_its_properties():
    recipients = [
        {tags.PID_DISPLAY_NAME: "Jon", tags.PID_SMTP_ADDRESS: "jon@x.no", tags.PID_RECIPIENT_TYPE: 1},
        {tags.PID_DISPLAY_NAME: "Bo", tags.PID_EMAIL_ADDRESS: "/O=NORVIK/CN=BO", tags.PID_RECIPIENT_TYPE: 2},
    ]
    (episode,) = episodes(saved(SENT, recipients), read_msg)
    assert (episode.id, episode.title, episode.text) == ("m2@norvik.example", "Re: Blå kran", "Yes.")
    assert (episode.time, episode.envelope.references) == ("2024-05-02T07:30:00+00:00", ("m1@norvik.example",))
    assert people([episode.speaker]) == [("Mira Holt", "mira@norvik.example")]
    assert (people(episode.envelope.to), people(episode.envelope.cc)) == ([("Jon", "jon@x.no")], [("Bo", "")])


def test_a_received_message_keeps_the_offset_of_its_internet_headers():
    (episode,) = episodes(saved({**SENT, tags.PID_TRANSPORT_MESSAGE_HEADERS: mail("").decode()}), read_msg)
    assert episode.time == "2024-05-02T09:30:00+02:00"


def test_eight_bit_text_is_read_in_the_messages_code_page():
    properties = {tags.PID_MESSAGE_CODEPAGE: 1251, tags.PID_BODY: Narrow("Привет\0".encode("cp1251"))}
    (episode,) = episodes(saved(properties, [{tags.PID_DISPLAY_NAME: Narrow("Иван".encode("cp1251"))}]), read_msg)
    assert (episode.text, episode.envelope.to[0].name) == ("Привет", "Иван")


def test_attachments_embedded_messages_and_shown_images_are_told_apart():
    attachments = [
        {tags.PID_ATTACH_LONG_FILENAME: "order.pdf", tags.PID_ATTACH_DATA_BINARY: b"%PDF" * 2000},
        {tags.PID_ATTACH_DATA_BINARY: message(SENT, header_size=24)},
        {tags.PID_ATTACH_CONTENT_ID: "logo", tags.PID_ATTACH_DATA_BINARY: b"PNG"},
    ]
    properties = {tags.PID_INTERNET_MESSAGE_ID: "<a@x>", tags.PID_HTML: b'<p>Look.<img src="cid:logo">'}
    outer, skipped, inner, attachment = read(saved(properties, attachments=attachments), read_msg)
    assert (outer.episode.text, type(skipped)) == ("Look.", Skipped)
    assert (inner.episode.id, inner.episode.text, inner.episode.time[:10]) == ("a@x/1", "Yes.", "2024-05-02")
    assert (attachment.name, attachment.content) == ("a@x/order.pdf", b"%PDF" * 2000)


def test_a_msg_attached_to_an_internet_mail_is_a_forward():
    attached = part("application/vnd.ms-outlook", b64encode(saved(SENT)), "Content-Transfer-Encoding: base64")
    assert [each.text for each in episodes(mail_of(multipart("mixed", attached)))] == ["", "Yes."]


def test_a_signed_message_is_read_from_its_signed_part():
    signed = multipart("signed", part("text/plain", "Signed."), part("application/pkcs7-signature", "x"))
    properties = {**SENT, tags.PID_MESSAGE_CLASS: "IPM.Note.SMIME.MultipartSigned"}
    (episode,) = episodes(saved(properties, attachments=[{tags.PID_ATTACH_DATA_BINARY: signed}]), read_msg)
    assert (episode.text, episode.title) == ("Signed.", "Re: Blå kran")


@pytest.mark.parametrize("body", [{tags.PID_RTF_COMPRESSED: b"LZFu"}, {tags.PID_MESSAGE_CLASS: "IPM.Note.SMIME"}])
def test_a_body_that_cannot_be_read_is_a_failure_beside_the_headers(body):
    assert [type(each) for each in read(saved({tags.PID_SUBJECT: "Crane", **body}), read_msg)] == [Found, Failure]


@pytest.mark.parametrize(
    "content", [b"prose", saved(SENT)[:1200], compound_file({"WordDocument": b"x"})], ids=["text", "cut", "word"]
)
def test_what_is_not_a_whole_outlook_message_is_refused(content):
    with pytest.raises(WhilomError, match="not an outlook message"):
        read(content, read_msg)
