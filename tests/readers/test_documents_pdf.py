"""PDFs, scans and images."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import md5
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from whilom.domain.errors import WhilomError
from whilom_ingest.readers.documents import READERS, ocr
from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Failure, Notice, Skipped

PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
PICTURE = "q 612 0 0 792 0 0 cm BI /W 2 /H 1 /BPC 8 /CS /G /F /AHx ID ffff> EI Q "


def rc4(key, message):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    i = j = 0
    for byte in message:
        i = (i + 1) % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        yield byte ^ state[(state[i] + state[j]) % 256]


def pdf(*pages, info="", page_extras="", password=None):
    """With a password, it is locked by the standard's oldest scheme."""
    key = md5(((password or "").encode() + PADDING)[:32] + bytes(32) + b"\xfc\xff\xff\xff" + b"id").digest()[:5]
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>", f"<<{info}>>"]
    for page in pages:
        number = len(objects) + 2
        if password is not None:
            page = bytes(rc4(md5(key + bytes([number, 0, 0, 0, 0])).digest()[:10], page.encode())).decode("latin-1")
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {number} 0 R{page_extras}"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'00' * 32}>/U<{bytes(rc4(key, PADDING)).hex()}>>>/ID[(id)(id)]"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    trailer = f"trailer\n<</Root 1 0 R/Info 3 0 R{'' if password is None else lock}>>\n%%EOF"
    return f"%PDF-1.4\n{body}{trailer}".encode("latin-1")


def lines(*texts, x=72, y=650):
    return f"BT /F 11 Tf 13 TL {x} {y} Td " + " ".join(f"({text}) Tj T*" for text in texts) + " ET "


def picture(text, kind):
    image = Image.new("RGB", (900, 200), "white")
    ImageDraw.Draw(image).text((30, 70), text, fill="black", font_size=40)
    image.save(stream := BytesIO(), kind)
    return stream.getvalue()


def read(content, name="a.pdf", **options):
    file = File(name, BytesIO(content), Options(**options))
    return list(READERS[file.suffix](file))


def text(content, **options):
    (found,) = read(content, **options)
    return found.episode.text


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)


def test_pages_are_cited_and_metadata_is_read():
    info = "/Title(The plan)/Author(Ana)/CreationDate(D:20200101)/ModDate(D:20240305091200+01'00')"
    (found,) = read(pdf(lines("One."), "", lines("Three."), info=info))
    plan = found.episode
    assert (plan.title, plan.time, plan.metadata) == ("The plan", "2024-03-05T09:12:00+01:00", {"author": "Ana"})
    assert [(each.label, plan.text[each.offset :][:4]) for each in plan.sections] == [
        ("page 1", "One."),
        ("page 3", "Thre"),
    ]


def test_wrapped_lines_are_joined_and_hyphens_mended():
    page = lines(
        "The long-term plan that was agreed on Friday with",
        "Ana Silva is to move all of the remaining manufac-",
        "turing to Porto, and then to sign another long-",
        "term lease.",
    ) + lines("Date: 5 March 2024", "From: Bo", y=570)
    assert text(pdf(page)) == (
        "The long-term plan that was agreed on Friday with Ana Silva is to move all of the remaining manufacturing "
        "to Porto, and then to sign another long-term lease.\n\nDate: 5 March 2024\nFrom: Bo"
    )


def test_a_sentence_goes_on_in_the_next_column():
    page = lines("We will move the", "whole team to") + lines("the new office", "in the spring.", x=320)
    assert text(pdf(page)) == "We will move the whole team to the new office in the spring."


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 700 0 cm "])
def test_a_table_keeps_its_column_names(turn):
    rows = [("Name", "Role", "City"), ("Ana Silva", "CTO", "Faro"), ("Bo", "CFO", "Oslo")]
    page = "".join(
        lines(cell, x=72 + 120 * x, y=600 - 22 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)
    )
    assert text(pdf(turn + page, page_extras="/Rotate 90" if turn else "")) == (
        "Name: Ana Silva; Role: CTO; City: Faro\nName: Bo; Role: CFO; City: Oslo"
    )


def test_a_running_header_is_kept_once_and_page_numbers_not_at_all():
    pages = [lines("Acme Ltd", y=760) + lines("Same.") + lines(f"Page {number} of 2", y=30) for number in (1, 2)]
    assert text(pdf(*pages)) == "Acme Ltd\n\nSame.\n\nSame."


def test_comments_are_read():
    note = "/Annots[<</Subtype/Text/Rect[0 0 9 9]/T(Bo)/Contents(Too high)>>]"
    assert text(pdf(lines("Rent is 900."), page_extras=note)) == "Rent is 900.\n\nComment by Bo: Too high"


def test_a_locked_pdf_takes_the_password():
    locked = pdf(lines("Secret."), password="sesame")
    assert text(locked, password="sesame") == "Secret."
    with pytest.raises(WhilomError, match="give its password with --password"):
        read(locked)
    with pytest.raises(WhilomError, match="the password does not open it"):
        read(locked, password="other")


def test_another_files_password_does_no_harm():
    assert text(pdf(lines("Open."), password=""), password="sesame") == "Open."


def test_a_damaged_pdf_says_so():
    with pytest.raises(WhilomError, match="damaged"):
        read(pdf(lines("One."))[:40])


def test_many_threads_can_read_at_once():
    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(lambda number: text(pdf(*[lines(f"File {number}.")] * 5)), range(40)))
    assert texts == ["\n\n".join([f"File {number}."] * 5) for number in range(40)]


@pytest.mark.usefixtures("without_ocr")
def test_without_the_extra_scanned_pages_are_named_and_the_rest_is_read():
    failure, notice, found = read(pdf(PICTURE, PICTURE, lines("Typed."), PICTURE, PICTURE + lines("Stamp")))
    assert (type(failure), type(notice)) == (Failure, Notice)
    assert failure.message.startswith("pages 1-2, 4 are scanned")
    assert notice.message.startswith("page 5 is mostly a picture")
    assert found.episode.text == "Typed.\n\nStamp"


@pytest.mark.usefixtures("without_ocr")
@pytest.mark.parametrize("kind", ["pdf", "png"])
def test_without_the_extra_a_scan_is_one_failure_that_names_it(kind):
    (failure,) = read(picture("Hi", kind), f"a.{kind}")
    assert isinstance(failure, Failure)
    assert "whilom[ocr]" in failure.message


@pytest.mark.parametrize(("kind", "tag"), [("pdf", "pdf"), ("png", "image")])
def test_a_scan_is_read_quietly_and_offline(kind, tag, monkeypatch, capfd):
    monkeypatch.setattr(socket, "getaddrinfo", None)
    (found,) = read(picture("The lease ends in March 2026.", kind), f"a.{kind}")
    assert (found.episode.text, found.episode.tags) == ("The lease ends in March 2026.", ("document", tag))
    assert capfd.readouterr() == ("", "")


def test_an_image_without_text_is_skipped():
    assert read(picture("", "jpeg"), "a.jpg") == [Skipped("a.jpg", "no text was found in the image")]


def test_too_many_pixels_are_not_decoded(monkeypatch):
    monkeypatch.setattr(ocr, "MOST_PIXELS", 1_000)
    with pytest.raises(WhilomError, match="pixels"):
        read(picture("Hi", "png"), "a.png")
    (failure,) = read(picture("Hi", "pdf"))
    assert "pixels" in failure.message


@pytest.mark.parametrize("length", [4, 200])
def test_a_damaged_image_says_so(length):
    with pytest.raises(WhilomError, match="damaged"):
        read(picture("Hi", "png")[:length], "a.png")
