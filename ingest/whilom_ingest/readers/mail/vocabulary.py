"""The words that mail programs put around quoted and forwarded messages, in the languages that are read."""

import re


def _any_of(phrases: str) -> str:
    return "|".join(re.escape(phrase.strip()) for phrase in phrases.split(","))


_LABELS = {
    "from": "from, von, de, da, van, från, fra, od, lähettäjä, feladó, от, от кого, від, 发件人, 寄件者, "
    "寄件人, 差出人, 送信者, 보낸사람",
    "date": "date, sent, datum, gesendet, envoyé, envoyé le, fecha, enviado, enviado el, enviada, enviada em, "
    "enviado em, data, inviato, verzonden, skickat, sendt, dato, wysłano, odesláno, lähetetty, päivämäärä, dátum, "
    "elküldve, дата, отправлено, надіслано, 发送时间, 日期, 时间, 寄件日期, 送信日時, 日付, 日時, 날짜, 보낸날짜",
    "to": "to, an, à, pour, para, a, aan, till, til, do, komu, vastaanottaja, címzett, кому, "
    "收件人, 收件者, 宛先, 받는사람",
    "cc": "cc, kopie, copie, copie à, copia, kopia, kopi, kopio, dw, másolat, копия, копія, 抄送, 副本, 참조",
    "bcc": "bcc, blindkopie, cci, cco, ccn, udw, скрытая копия, 密送",
    "subject": "subject, betreff, objet, sujet, asunto, assunto, oggetto, onderwerp, ämne, emne, temat, předmět, aihe, "
    "tárgy, тема, 主题, 主旨, 件名, 제목",
    "other": "reply-to, antwort an, répondre à, responder a, rispondi a, antwoord aan, importance, wichtigkeit, "
    "importancia, priorità, urgentie, важность, 重要性, 重要度, attachments, anlagen, organization, sender, sent by, "
    "message, message-id, content-type, resent-from, resent-date, newsgroups, in-reply-to, references",
}
LABELS = {label.replace(" ", ""): field for field, labels in _LABELS.items() for label in labels.split(",")}
"""The field that each label names, by the label in lower case without spaces."""

_FORWARDED = _any_of(
    "forwarded message, begin forwarded message, weitergeleitete nachricht, anfang der weitergeleiteten nachricht, "
    "message transféré, début du message réexpédié, début du message transféré, mensaje reenviado, "
    "inicio del mensaje reenviado, mensagem encaminhada, mensagem reencaminhada, início da mensagem encaminhada, "
    "início da mensagem reencaminhada, messaggio inoltrato, inizio messaggio inoltrato, doorgestuurd bericht, "
    "begin doorgestuurd bericht, vidarebefordrat meddelande, vidarebefordrat mejl, videresendt meddelelse, "
    "videresendt melding, start på videresendt besked, wiadomość przekazana dalej, treść przekazanej wiadomości, "
    "początek przekazywanej wiadomości, přeposlaná zpráva, välitetty viesti, пересылаемое сообщение, "
    "пересланное сообщение, перенаправленное сообщение, начало переадресованного сообщения, 转发的邮件, 转发邮件, "
    "转发邮件信息, 下面是被转发的邮件, 轉寄的郵件, 開始轉寄郵件, 転送メッセージ, 転送されたメッセージ"
)
_ORIGINAL = _any_of(
    "original message, original mail, original appointment, reply message, ursprüngliche nachricht, "
    "original-nachricht, originalnachricht, message d'origine, message original, mail original, mensaje original, "
    "mensagem original, messaggio originale, oorspronkelijk bericht, origineel bericht, ursprungligt meddelande, "
    "originalmeddelande, oprindelig meddelelse, opprinnelig melding, oryginalna wiadomość, wiadomość oryginalna, "
    "původní zpráva, alkuperäinen viesti, исходное сообщение, 原始邮件, 邮件原件, 原始郵件, 元のメッセージ"
)
_ENDED = _any_of(
    "end forwarded message, end of forwarded message, ende der weitergeleiteten nachricht, fin du message transféré, "
    "конец пересылаемого сообщения, завершение пересылаемого сообщения"
)
FORWARD_MARK = re.compile(rf"[-_= ]*+(?:{_FORWARDED})(?: from .{{1,200}}--)?[-_=:\uff1a ]*+", re.IGNORECASE)
ORIGINAL_MARK = re.compile(rf"[-_=]{{2,}}+ ?(?:{_ORIGINAL}) ?[-_=]*+", re.IGNORECASE)
END_MARK = re.compile(rf"[-_= ]*+(?:{_ENDED})[-_= ]*+", re.IGNORECASE)

_PREFIX = r"(?:\[[^\[\]:]*+\] ?)*+\[?(?:{})(?:\[\d+\])? ?[:\uff1a]"
FORWARD_SUBJECT = re.compile(
    _PREFIX.format(_any_of("fw, fwd, wg, tr, rv, enc, i, doorst, vb, vl, pd, пересл, 转发, 轉寄, 転送")), re.IGNORECASE
)
REPLY_SUBJECT = re.compile(
    _PREFIX.format(_any_of("re, aw, sv, antw, r, res, odp, ответ, отв, 回复, 答复, 回覆, 返信")), re.IGNORECASE
)

_WROTE = _any_of(
    "wrote, writes, schrieb, a écrit, escribió, escreveu, ha scritto, schreef, het volgende geschreven, skrev, "
    "napisał(a), napisała, napisał, pisze, napsal(a), napsala, napsal, kirjoitti, írta, a scris, έγραψε, "
    "написал(а), написала, написал, писал(а), пишет, пише, quoting, zitat von"  # noqa: RUF001
)
WROTE = re.compile(
    rf"\b(?:{_WROTE})(?!\w)|写道|寫道|のメール|のメッセージ|書きました|작성",
    re.IGNORECASE,
)
FILLERS = frozenset("giorno dniu godz użytkownik uživatel пользователь följande følgende wiadomość przez".split())
"""The longer words of attributions that are neither verbs, names nor months."""

_MONTHS = (
    "january januar jänner janvier enero janeiro gennaio januari stycznia ledna tammikuuta января январь",
    "february februar février febrero fevereiro febbraio februari lutego února helmikuuta февраля февраль",
    "march märz mrz mars marzo março maart mrt marts marca března maaliskuuta марта",
    "april avril abril aprile kwietnia dubna huhtikuuta апреля апрель",
    "may mai mayo maio maggio mei maj maja května toukokuuta мая май",
    "june juni juin junio junho giugno czerwca června kesäkuuta июня июнь",
    "july juli juillet julio julho luglio lipca července heinäkuuta июля июль",
    "august août agosto augustus augusti sierpnia srpna elokuuta августа",
    "september septembre septiembre setembro settembre września září syyskuuta сентября сентябрь",
    "october oktober octobre octubre outubro ottobre października října lokakuuta октября октябрь",
    "november novembre noviembre novembro listopada listopadu marraskuuta ноября ноябрь нояб",
    "december dezember décembre diciembre dezembro dicembre desember grudnia prosince joulukuuta декабря декабрь",
)
MONTHS = {
    name[:length]: number
    for number, names in reversed(list(enumerate(_MONTHS, start=1)))
    for name in names.split()
    for length in (3, 4, 5, len(name))
}
"""By name or abbreviation. Where two abbreviations are alike the earlier month has it, so "mar" is March."""
