import gzip
import io
from functools import partial

import pytest

from support.raw_mail import episodes, mail, only, people, read
from whilom.domain.errors import WhilomError
from whilom.domain.limits import Limits
from whilom_ingest.readers.files import File
from whilom_ingest.readers.items import Checkpoint, Failure, Found, Skipped
from whilom_ingest.readers.mail import is_mbox, read_mbox

SEPARATOR = b"From mira@norvik.example Fri May  3 10:00:00 2024\n"


def mbox(*mails, separator=SEPARATOR):
    return b"".join(separator + each + b"\n\n" for each in mails)


def texts(content, reader=read_mbox):
    return [each.text for each in episodes(content, reader)]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    "separator",
    [SEPARATOR, b"From 1797@xxx Fri May 03 10:00:00 +0000 2024\n", b"From - Fri May 03 10:00:00 2024\n", b"From - \n"],
)
def test_each_message_is_followed_by_a_checkpoint_to_go_on_from(separator, ending):
    content = mbox(mail("One"), mail("Two"), mail("Three"), separator=separator).replace(b"\n", ending)
    items = read(content, read_mbox)
    assert is_mbox(content)
    assert [type(each) for each in items] == [Found, Checkpoint] * 3
    assert items[2].place == "inbox, message 2"
    resumed = [texts(content, partial(read_mbox, start=each.offset)) for each in only(Checkpoint, items)]
    assert resumed == [["Two", "Three"], ["Three"], []]


def test_from_lines_in_a_body_do_not_part_it():
    body = f">From here\n\nFrom Monday 10:30, 2024\nNote: this\n\n{SEPARATOR.decode()}is a separator\n>>From afar"
    (episode,) = episodes(mbox(mail(body)), read_mbox)
    assert episode.text == body[1:].removesuffix("\n>>From afar")
    assert episode.quoted == "From afar"


def test_messages_are_yielded_before_the_rest_is_read():
    stream = io.BytesIO(mbox(*[mail()] * 100))
    next(read_mbox(File("inbox", stream)))
    assert stream.tell() < 2 * len(mbox(mail()))


def test_a_gzipped_mailbox_is_read_from_an_offset_and_its_damage_is_named():
    packed = gzip.compress(mbox(mail("One"), mail("Two")))
    found, _ = read_mbox(File("inbox", gzip.GzipFile(fileobj=io.BytesIO(packed))), len(mbox(mail("One"))))
    assert found.episode.text == "Two"
    with pytest.raises(WhilomError, match="cut short"):
        list(read_mbox(File("inbox", gzip.GzipFile(fileobj=io.BytesIO(packed[:-20])))))


def test_one_message_over_the_limit_costs_only_itself():
    items = read(mbox(mail("One"), mail("x" * 200_000), mail("Three")), read_mbox, limits=Limits(max_file_bytes=1000))
    assert [each.episode.text for each in only(Found, items)] == ["One", "Three"]
    assert "WHILOM_MAX_FILE_BYTES" in only(Failure, items)[0].message


def test_a_message_with_malformed_parameters_costs_only_itself():
    items = read(mbox(mail(Content_Type="text/plain; name*=a; name*0=b"), mail("Two")), read_mbox)
    assert [type(each) for each in items] == [Failure, Checkpoint, Found, Checkpoint]


@pytest.mark.parametrize("junk", [b"Note: my old mail", mbox(mail(), mail()).replace(b"\n", b"\r")])
def test_what_comes_before_the_first_separator_is_reported(junk):
    items = read(junk + b"\n" + mbox(mail()), read_mbox)
    assert [type(each) for each in items] == [Failure, Checkpoint, Found, Checkpoint]


def test_an_undated_message_takes_the_separators_time():
    found, notice, _ = read(mbox(mail(Date=None)), read_mbox, zone="Europe/Oslo")
    assert (found.episode.time, found.episode.zone) == ("2024-05-03T10:00:00", "Europe/Oslo")
    assert "no date" in notice.message


def test_takeout_labels_are_metadata():
    (episode,) = episodes(mbox(mail(X_Gmail_Labels='Inbox,"Cranes, old",=?UTF-8?Q?Bl=C3=A5?=')), read_mbox)
    assert episode.metadata == {"labels": ["Inbox", "Cranes, old", "Blå"]}


def test_a_list_archive_gives_real_addresses_and_only_the_senders_words():
    body = (
        f"Ready.\n{'_' * 47}\nYard mailing list\nhttps://x.example/mailman/listinfo/yard\n\n"
        "-------------- next part --------------\nAn HTML attachment was scrubbed...\nURL: <http://x.example/a.html>"
    )
    separator = b"From mira at norvik.example  Fri May  3 10:00:00 2024\n"
    found, skipped, _ = read(
        mbox(mail(body, From="mira at norvik.example (Mira Holt)"), separator=separator), read_mbox
    )
    assert people([found.episode.speaker]) == [("Mira Holt", "mira@norvik.example")]
    assert (found.episode.text, type(skipped)) == ("Ready.", Skipped)
    assert found.episode.quoted.split() == body.split()[1:]


@pytest.mark.parametrize(
    "head", [b"", mail(), b"From Oslo\nTo: Porto", b"From Mon May 6 10:00 2024 we are shut.\nPS: x"]
)
def test_prose_is_not_a_mailbox(head):
    assert not is_mbox(head)
