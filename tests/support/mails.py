"""Mail and archives, made for a test."""

import io
import zipfile
from email.message import EmailMessage


def mail(id_, body, *, sender="Mira Sand <mira@halden.example>", day=1, attach=(), **headers):
    """Other keywords are headers. Each attachment is a name with its bytes, or another mail."""
    message = EmailMessage()
    usual = {"to": "Oren Lee <oren@norvik.example>", "subject": "Rope", "date": f"{day} Mar 2024 09:00:00 +0100"}
    for name, value in {"from": sender, "message_id": f"<{id_}>", **usual, **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    for each in attach:
        if isinstance(each, EmailMessage):
            message.add_attachment(each)
        else:
            message.add_attachment(each[1], "application", "octet-stream", filename=each[0])
    return message


def mbox(*messages):
    return b"".join(b"From - Fri Mar  1 09:00:00 2024\n" + bytes(each) + b"\n" for each in messages)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def upload(space, name, content, **options):
    content = content.encode() if isinstance(content, str) else bytes(content)
    return space.upload(io.BytesIO(content), name, **options)
