"""What a mail program writes above an earlier message: a mark, a block of headers, or both."""

import re
from dataclasses import dataclass

from whilom_ingest.readers.mail.attributions import CLOCK
from whilom_ingest.readers.mail.letters import Heading, Line
from whilom_ingest.readers.mail.people import ADDRESS, people_in, sender_in
from whilom_ingest.readers.mail.plain import next_filled
from whilom_ingest.readers.mail.vocabulary import FORWARD_MARK, LABELS, ORIGINAL_MARK

# Bold labels come out between asterisks in plain text.
_LABELLED = re.compile(r"\s*+\*?([^:\uff1a*]{1,24}+)\*?[:\uff1a](?:\*(?=\s|$))?(.*)")
_RULE = re.compile(r"[-_]{20,}")
_MOST_ROWS = 60


@dataclass(frozen=True, slots=True)
class Opening:
    end: int
    """The index of the line after it."""
    heading: Heading | None
    says_forwarded: bool


def opening_at(lines: list[Line], start: int, is_expected: bool) -> Opening | None:
    """`is_expected` is for a reply or a forward, in which less evidence will do."""
    first = lines[start].text.strip()
    says_forwarded = bool(FORWARD_MARK.fullmatch(first))
    is_marked = says_forwarded or bool(ORIGINAL_MARK.fullmatch(first))
    top = next_filled(lines, start + 1) if is_marked or _RULE.fullmatch(first) else start
    fields, end = _block_at(lines, top)
    if fields and ("from" in fields if is_marked else _is_heading(fields, is_expected)):
        return Opening(end, _heading(fields), says_forwarded)
    return Opening(start + 1, None, says_forwarded) if is_marked and first.startswith(("--", "__", "==")) else None


def _is_heading(fields: dict[str, str], is_expected: bool) -> bool:
    """An itinerary or a pasted memo also has From, To and Date."""
    if "from" not in fields or "date" not in fields:
        return False
    has_address, has_clock = bool(ADDRESS.search(fields["from"])), bool(CLOCK.search(fields["date"]))
    return has_address + has_clock + is_expected >= 2 if "subject" in fields else has_address and has_clock


def _block_at(lines: list[Line], start: int) -> tuple[dict[str, str], int]:
    """The headers that start there, and the index of the line after them."""
    fields: dict[str, str] = {}
    latest, end = "", start
    for index in range(start, min(start + _MOST_ROWS, len(lines))):
        if not lines[index].text:
            continue
        if lines[index].depth != lines[start].depth:
            break
        field, value = _labelled(lines[index])
        is_apart = index > end
        if field and (field == "other" or field not in fields) and not (is_apart and _is_whole(fields)):
            latest, fields[field] = field, value
        elif fields and not field and not is_apart and _goes_on(latest, fields[latest], lines[index : index + 2]):
            fields[latest] += f" {lines[index].text.strip()}"
        else:
            break
        end = index + 1
    return fields, end


def _is_whole(fields: dict[str, str]) -> bool:
    return fields.keys() >= {"from", "date", "to", "subject"}


def _labelled(line: Line) -> tuple[str, str]:
    if (match := _LABELLED.match(line.text)) and (field := LABELS.get("".join(match[1].lower().split()))):
        return field, match[2].strip()
    return "", ""


def _goes_on(field: str, value: str, ahead: list[Line]) -> bool:
    """Whether the first line ahead is the wrapped rest of a header."""
    if _labelled(ahead[-1])[0] or ahead[0].text.startswith((" ", "\t")):
        return True
    if field == "subject":
        return len(value) + len(ahead[0].text.split()[0]) > 62 and not ahead[-1].text
    return field != "date" and (value.endswith((",", ";", "<")) or ">" in ahead[0].text or ";" in ahead[0].text)


def _heading(fields: dict[str, str]) -> Heading:
    return Heading(
        sender=sender_in(fields["from"]),
        to=people_in(fields.get("to", "")),
        cc=people_in(fields.get("cc", "")),
        bcc=people_in(fields.get("bcc", "")),
        subject=" ".join(fields.get("subject", "").split()),
        date=fields.get("date", ""),
    )
