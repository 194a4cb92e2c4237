"""Builds mails, and picks from what a reader makes of them."""

import io

from whilom_ingest.readers.files import File, Options
from whilom_ingest.readers.items import Found
from whilom_ingest.readers.mail import read_eml

HEADERS = {
    "From": "Mira Holt <Mira@Norvik.example>",
    "To": "Jon Aas <jon@halden.example>",
    "Date": "Thu, 02 May 2024 09:30:00 +0200",
    "Subject": "Crane",
    "Message_ID": "<m1@norvik.example>",
}


def mail(body="Hello", **headers):
    """A header given as None is left out."""
    head = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in (HEADERS | headers).items() if value)
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def part(content_type, body, *headers):
    head = "\n".join([f"Content-Type: {content_type}", *headers])
    return f"{head}\n\n".encode() + (body if isinstance(body, bytes) else body.encode())


def multipart(kind, *parts):
    boundary = f"{kind}-{sum(map(len, parts))}"
    body = b"".join(f"--{boundary}\n".encode() + each + b"\n" for each in parts) + f"--{boundary}--\n".encode()
    return part(f"multipart/{kind}; boundary={boundary}", body)


def mail_of(top_part, **headers):
    return mail("", **headers)[:-1] + top_part


def read(content, reader=read_eml, **options):
    return list(reader(File("inbox", io.BytesIO(content), Options(**options))))


def only(kind, items):
    return [item for item in items if isinstance(item, kind)]


def episodes(content, reader=read_eml, **options):
    return [found.episode for found in only(Found, read(content, reader, **options))]


def people(mentions):
    return [(each.name, each.key) for each in mentions]
