"""Tells what a person wrote in a WhatsApp export from what the app put in."""

import re
from dataclasses import dataclass

from whilom_ingest.readers.chats.whatsapp_stamps import DIRECTION_MARKS

APP_MARK = "\u200e"
"""iOS puts this before its own words in every language. Android's own words are known only from the lists below."""

_WITHOUT_MARKS = dict.fromkeys(map(ord, DIRECTION_MARKS))
_PLAIN_NAME = _WITHOUT_MARKS | {0x2011: ord("-")}
_SPEAKER = re.compile(r"([^:\n]{1,120}):(?![\d/]) ?")
_QUOTE = re.compile('["“”„«»]')
_BRACKETED_END = re.compile(r"<([^<>\n]{1,300})>\Z")
_EDITED = re.compile(
    "was edited|bearbeitet|editó|editad[oa]|modifié|modificato|bewerkt|düzenlendi|diedit|edytowan|redigera|redigere"
    "|изменено|отредактирован|تعديل|נערכה|編集|编辑|編輯|수정",
    re.IGNORECASE,
)
_MEDIA = re.compile(
    r"\b(?:multi|)m[eéí]d(?:ia|ien|ias|ya|ier|iów)\b|omitted|медиа|медіа|وسائط|מדיה|मीडिया|メディア|媒体|媒體|影音|미디어"
    r"|^[^:]{1,30}: \d{8}-",
    re.IGNORECASE,
)
_ATTACHED = re.compile(
    r"[A-Z]{3}-\d{8}-WA\d+\.\w+ \([^()]+\)|.{1,255}\.\w{2,5} \((?:file attached|Datei angehängt|archivo adjunto"
    r"|fichier joint|arquivo anexado|file allegato|bestand bijgevoegd)\)"
    r"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
)
_PLACEHOLDERS = frozenset(
    "null|this message was deleted|you deleted this message|missed voice call|missed video call"
    "|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|se eliminó este mensaje|eliminaste este mensaje"
    "|este mensaje fue eliminado|ce message a été supprimé|vous avez supprimé ce message|mensagem apagada"
    "|esta mensagem foi apagada|você apagou esta mensagem|questo messaggio è stato eliminato"
    "|hai eliminato questo messaggio|dit bericht is verwijderd|bu mesaj silindi|pesan ini dihapus"
    "|waiting for this message|данное сообщение удалено".split("|")
)
_ENCRYPTION_NOTICE = re.compile("Messages (?:and calls are|to this (?:chat|group)[a-z ]{1,40}) end-to-end encrypt")


@dataclass(frozen=True, slots=True)
class Message:
    speaker: str = ""
    text: str = ""
    """Empty if the app wrote all of it."""
    is_edited: bool = False
    has_media: bool = False


def message_of(written: str, is_ios: bool) -> Message:
    """From all that follows a stamp."""
    found = _SPEAKER.match(written)
    # A colon within quotation marks is in a group's new name.
    if not found or len(_QUOTE.findall(found[1])) % 2:
        return Message()
    speaker = " ".join(found[1].translate(_PLAIN_NAME).split()).removeprefix("~ ")
    body, is_edited = _without_note(written[found.end() :].rstrip(), _EDITED)
    body, has_media = _without_media(body, is_ios)
    text = body.translate(_WITHOUT_MARKS).strip()
    # A poll and a location have the app's mark too, but hold what someone said.
    is_by_app = is_ios and body.startswith(APP_MARK) and "\n" not in text and "://" not in text and text[:1] != "@"
    if is_by_app or text.lower().rstrip(".") in _PLACEHOLDERS or _ENCRYPTION_NOTICE.match(text):
        text = ""
    return Message(speaker, text, is_edited, has_media)


def _without_note(body: str, words: re.Pattern[str]) -> tuple[str, bool]:
    note = _BRACKETED_END.search(body)
    if note and words.search(note[1]):
        return body[: note.start()].rstrip(f" {DIRECTION_MARKS}"), True
    return body, False


def _without_media(body: str, is_ios: bool) -> tuple[str, bool]:
    """iOS puts a caption before the file, and Android on the lines after it."""
    caption, mark, last = body.rpartition(APP_MARK)
    if is_ios and mark and (_ATTACHED.fullmatch(last) or _is_media_note(last)):
        return caption, True
    first, _, caption = body.partition("\n")
    first = first.translate(_WITHOUT_MARKS).strip()
    return (caption, True) if _ATTACHED.fullmatch(first) or _is_media_note(first) else (body, False)


def _is_media_note(line: str) -> bool:
    return _without_note(line, _MEDIA) == ("", True)
