import html
import random
import re
from collections import Counter
from itertools import count

import pytest

from support.raw_mail import episodes, mail, mail_of, multipart, only, part, people, read
from whilom.domain.inputs import CarrierInput
from whilom.domain.limits import Limits
from whilom_ingest.readers.items import Attachment, Failure, Notice

ON = "On Wed, May 1, 2024 at 3:04 PM Jon Aas <jon@halden.example> wrote:"
BLOCK = "From: Aas, Jon <jon@halden.example>\nSent: Wednesday, May 1, 2024 3:04 PM\nTo: Mira Holt\nSubject: Order"
GMAIL = "---------- Forwarded message ---------"


def as_html(text):
    return html.escape(text).replace("\n", "<br>")


def shares(body, **headers):
    (episode,) = episodes(mail(body, **{"Subject": "Re: Crane", **headers}))
    return episode.text, episode.quoted


@pytest.mark.parametrize(
    "attribution",
    [
        ON,
        "On Wed, May 1, 2024 at 3:04 PM Jon Aas-Halvorsen <\njon.aas@halden.example>\nwrote:",
        "Jon Aas wrote:",
        "Jon Aas <jon@halden.example> writes:",
        "2024-05-01 15:04 GMT+02:00 Jon Aas <jon@halden.example>:",
        "Am Mittwoch, den 01.05.2024 um 15:04 schrieb Jon Aas:",
        "Le mer. 1 mai 2024 à 15:04, Jon Aas <jon@halden.example> a écrit\N{NO-BREAK SPACE}:",
        "El mié, 1 may 2024 a las 15:04, Jon Aas (<jon@halden.example>) escribió:",
        "Il giorno mer 1 mag 2024 alle ore 15:04 Jon Aas ha scritto:",
        "Op 1 mei 2024 om 15:04 heeft Jon Aas het volgende geschreven:",
        "Den ons 1 maj 2024 kl. 15.04 skrev Jon Aas:",
        "W dniu 1.05.2024 o 15:04, Jon Aas pisze:",
        "01.05.2024 15:04, Иван Петров пишет:",
        "张伟 <wei@halden.example> 于2024年5月1日周三 15:04写道\N{FULLWIDTH COLON}",
        "2024年5月1日(水) 15:04 山田太郎 <taro@halden.example>:",
    ],
)
def test_an_attribution_goes_with_its_quote(attribution):
    assert shares(f"Yes, at 10:30\n{attribution}\n\n> Ready?\n>> Old") == (
        "Yes, at 10:30",
        f"{attribution}\n\nReady?\nOld",
    )


def test_answers_below_and_between_quotes_are_the_senders():
    assert shares(f"{ON}\n> Ready?\nYes.\n\n> When?\n\nFriday.\n-- \nMira") == (
        "Yes.\n\nFriday.\n--\nMira",
        f"{ON}\nReady?\n\nWhen?",
    )
    assert shares(f"-----Original Message-----\n{BLOCK}\n\n> Ready?\nYes.")[0] == "Yes."


@pytest.mark.parametrize(
    "opening",
    [
        BLOCK,
        f"-----Original Message-----\n{BLOCK}",
        f"{'_' * 32}\n{BLOCK}",
        "-----Ursprüngliche Nachricht-----",
        "*From:* Jon Aas\n*Sent:* 1 May 2024 15:04\n*To:* Mira; Bo;\nAda\n*Subject:* Order",
        "De : Jon Aas\nEnvoyé : mercredi 1 mai 2024 15:04\nÀ : Mira\nObjet : Order",
        "差出人: 山田\n送信日時: 2024年5月1日 15:04\n宛先: Mira\n件名: Order",
        ON,
    ],
)
def test_history_without_marks_runs_to_the_end(opening):
    assert shares(f"Yes.\n\n{opening}\n\nReady?\nJon") == ("Yes.", f"{opening}\n\nReady?\nJon")


@pytest.mark.parametrize(
    "prose",
    [
        "Jon wrote:\nthe whole manual, in one week.",
        "On Monday the auditor wrote:\n\nall is well.",
        "My trip:\nFrom: Oslo\nTo: Porto\nDate: 3 May 2024 10:30\nSee you there.",
        "From: the yard, with love.\nSubject: to change.",
        "Forwarded message\nis what the button says.",
        "We need\n>5 tons\nby Friday.",
    ],
)
def test_prose_is_not_taken_for_history(prose):
    assert shares(prose) == (prose, "")


@pytest.mark.parametrize(
    "prose",
    ["I think you misread what Jon wrote:", "I checked on 1 May 2024 at 10:30 and here is what the server wrote:"],
)
def test_a_sentence_that_introduces_a_quote_is_the_senders(prose):
    assert shares(f"{prose}\n> Ready") == (prose, "Ready")


@pytest.mark.parametrize(
    "history",
    [
        f'<div class="gmail_quote"><div>{as_html(ON)}<br></div><blockquote>Ready?</blockquote></div>',
        f'<blockquote type="cite">{as_html(ON)}</blockquote><blockquote type="cite"><div>Ready?</div></blockquote>',
        f'<div class="moz-cite-prefix">{as_html(ON)}</div><blockquote type="cite"><pre>Ready?\n</pre></blockquote>',
        f'<div class="yahoo_quoted"><div>{as_html(ON)}</div><div>Ready?</div></div>',
        f'<hr><div id="divRplyFwdMsg">{as_html(BLOCK)}</div><p class="MsoNormal">Ready?</p>',
        "<blockquote>" * 3000 + "Ready?",
    ],
    ids=["gmail", "apple", "thunderbird", "yahoo", "outlook", "deep"],
)
def test_history_in_html_is_quoted(history):
    text, quoted = shares(f"<style>p {{}}</style><div>Y<b>es</b>,\n now.</div>{history}", Content_Type="text/html")
    assert text == "Yes, now."
    assert quoted.endswith("Ready?")


def test_html_between_quotes_and_mere_indents_are_the_senders():
    indent = '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">Friday.</blockquote>'
    body = f'<div class="gmail_quote"><blockquote>Ready?</blockquote>Yes.<blockquote>When?</blockquote>{indent}</div>'
    assert shares(body, Content_Type="text/html") == ("Yes.\n\nFriday.", "Ready?\n\nWhen?")


@pytest.mark.parametrize(
    ("subject", "kind", "body"),
    [
        ("See this", "plain", f"Look.\n\n{GMAIL}\n{BLOCK}\n\nTwo cranes."),
        ("[yard] FW: Order", "plain", f"Look.\n\n{BLOCK}\n\nTwo cranes."),
        ("WG: Order", "plain", f"Look.\n-----Original Message-----\n{BLOCK}\n\nTwo cranes."),
        (
            "Fwd: Order",
            "plain",
            re.sub("(?m)^", "> ", f"Begin forwarded message:\n\n{BLOCK}\n\nTwo cranes.") + "\nLook.",
        ),
        (
            "Order",
            "plain",
            f"----- Forwarded message from Jon -----\n{BLOCK}\n\nTwo cranes.\n-- End forwarded message --\nLook.",
        ),
        (
            "Fwd: Order",
            "html",
            f'<div class="gmail_quote">{as_html(f"{GMAIL}{chr(10)}{BLOCK}")}<p>Two cranes.</div>Look.',
        ),
        ("Yard Digest, Vol 2", "plain", f"Look.\n\nMessage: 1\n{BLOCK}\n\nTwo cranes.\n{'-' * 30}\n"),
    ],
)
def test_an_inline_forward_is_its_own_episode(subject, kind, body):
    outer, inner = episodes(mail(body, Subject=subject, Content_Type=f"text/{kind}"))
    assert (outer.text, inner.text, inner.title, inner.id) == ("Look.", "Two cranes.", "Order", f"{outer.id}/1")
    assert people([inner.speaker, *inner.envelope.to]) == [("Aas, Jon", "jon@halden.example"), ("Mira Holt", "")]
    assert inner.time == "2024-05-01T15:04:00+02:00"
    assert inner.carrier == CarrierInput(id=outer.id, sender="Mira Holt", recipients=("Jon Aas",), time=outer.time)


def test_a_forward_within_a_quote_is_only_history():
    assert shares(f"Thanks.\n{ON}\n" + re.sub("(?m)^", "> ", f"{GMAIL}\n{BLOCK}\n\nTwo cranes."))[0] == "Thanks."


def test_what_a_forward_quotes_stays_with_it():
    _, inner = episodes(mail(f"{BLOCK}\n\nTwo.\n\n{BLOCK}\n\nHow many?", Subject="FW: Order"))
    assert inner.text == "Two."
    assert inner.quoted.endswith("How many?")


def forward_dated(date):
    return mail(f"{GMAIL}\nFrom: Jon\nDate: {date}\nSubject: Order\n\nTwo cranes.")


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("Wed, May 1, 2024 at 12:04\N{NARROW NO-BREAK SPACE}AM", "2024-05-01T00:04:00+02:00"),
        ("1 May 2024 at 15:04:09 GMT-4", "2024-05-01T15:04:09-04:00"),
        ("Mittwoch, 1. Mai 2024 15:04", "2024-05-01T15:04:00+02:00"),
        ("mar, 30 abr 2024 a las 3:04 p. m.", "2024-04-30T15:04:00+02:00"),
        ("1. maj 2024 kl. 15.04", "2024-05-01T15:04:00+02:00"),
        ("1 мая 2024, 15:04", "2024-05-01T15:04:00+02:00"),
        ("2024年5月1日 下午3:04", "2024-05-01T15:04:00+02:00"),
        ("4/30/24 3:04 PM (GMT-05:00)", "2024-04-30T15:04:00-05:00"),
        ("01.05.2024", "2024-05-01"),
    ],
)
def test_an_inline_date_is_read_in_its_language(written, time):
    assert episodes(forward_dated(written))[1].time == time


@pytest.mark.parametrize(("written", "cause"), [("03/04/2024 10:00", "--date-order"), ("yesterday", "cannot be read")])
def test_a_doubtful_inline_date_gives_way_to_the_carriers(written, cause):
    outer, inner, notice = read(forward_dated(written))
    assert (inner.episode.time, inner.episode.time_source) == (outer.episode.time, "carrier")
    assert cause in notice.message


def test_the_date_order_settles_an_inline_date():
    assert episodes(forward_dated("03/04/2024 10:00"), date_order="mdy")[1].time == "2024-03-04T10:00:00+02:00"


def test_nested_forwards_name_their_holder_and_the_outermost_time():
    body = multipart("mixed", part("text/plain", f"{GMAIL}\n{BLOCK}\n\nTwo."), part("application/pdf", "%PDF"))
    middle = mail_of(body, From="Bo <bo@x.no>", Date="1 May 2024 20:00 -0400", References="<r@x>")
    items = read(mail_of(multipart("mixed", part("message/rfc822", middle))))
    outer, second, third = (found.episode for found in items[:3])
    assert (second.id, third.id, second.envelope.references) == (f"{outer.id}/1", f"{outer.id}/1/1", ())
    assert (third.carrier.id, third.carrier.sender, third.carrier.time) == (second.id, "Bo", outer.time)
    assert third.time == "2024-05-01T15:04:00-04:00"
    assert items[3:] == [Attachment(f"{second.id}/attachment.pdf", b"%PDF", third.carrier)]


def test_each_message_of_a_digest_and_an_attached_eml_is_a_forward():
    digest = multipart("digest", b"\n" + mail("One"), b"\n" + mail("Two"))
    content = multipart("mixed", digest, part("application/octet-stream; name=old.eml", mail("Three")))
    assert [each.text for each in episodes(mail_of(content))] == ["", "One", "Two", "Three"]


def test_forwards_stop_at_the_limit_of_depth():
    attached, limits = mail("Core"), Limits(max_archive_depth=2)
    for _ in range(3):
        attached = mail_of(part("message/rfc822", attached))
    assert [type(each) for each in read(attached, limits=limits)[3:]] == [Failure]
    inline = read(mail(f"{GMAIL}\n{BLOCK}\n\n" * 3 + "Core"), limits=limits)
    assert inline[2].episode.quoted.endswith("Core")
    assert "WHILOM_MAX_ARCHIVE_DEPTH" in only(Notice, inline)[0].message


@pytest.mark.parametrize("seed", range(10))
def test_every_word_of_a_body_is_in_some_episode_exactly_once(seed):
    chance, numbers = random.Random(seed), count()
    pieces = [
        *(
            "@ @",
            "@",
            "",
            "",
            "-- ",
            "@ wrote:",
            "From: @",
            "To: @,",
            "Subject: @",
            " @",
            "_" * 32,
            "-" * 30,
            ON,
            BLOCK,
        ),
        *(GMAIL, f"{GMAIL}\nFrom: @", "Begin forwarded message:", "-----Original Message-----", "@ " * 15),
        *("-- End forwarded message --", f"{'_' * 47}\n@ mailing list\nhttp://x.example/listinfo/@"),
    ]
    for _ in range(40):
        blocks = (re.sub("(?m)^", chance.choice(["", "", "", "> ", ">> "]), chance.choice(pieces)) for _ in range(25))
        body = re.sub(r"@(?!halden)", lambda _: f"word{next(numbers)}", "\n".join(blocks))
        kind, content = chance.choice([("plain", body), ("plain; format=flowed", body), ("html", as_html(body))])
        subject = chance.choice(["Crane", "Re: Crane", "Fwd: Crane", "Digest"])
        found = episodes(mail(content, Subject=subject, Content_Type=f"text/{kind}"))
        kept = " ".join(f"{each.text} {each.quoted}" for each in found)
        assert Counter(re.findall(r"\w+", kept)) == Counter(re.findall(r"\w+", body))
