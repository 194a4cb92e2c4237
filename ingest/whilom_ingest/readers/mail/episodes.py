"""A message as items: its own episode, then those of the messages that it passes on, then its attachments."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from whilom.domain.errors import WhilomError
from whilom.domain.identifiers import digest
from whilom.domain.inputs import CarrierInput
from whilom_ingest.readers.files import COMPOUND_FILE, Options
from whilom_ingest.readers.items import Attachment, Failure, Item, Notice, episode_at
from whilom_ingest.readers.mail.asides import set_aside
from whilom_ingest.readers.mail.enclosures import SIGNATURE, file_names, is_signature
from whilom_ingest.readers.mail.history import Shares, share_out
from whilom_ingest.readers.mail.letters import Enclosure, Heading, Letter, Line, Person, Remark, Unopened
from whilom_ingest.readers.mail.mime import mime_letter
from whilom_ingest.readers.mail.outlook import outlook_letter
from whilom_ingest.readers.mail.plain import text_of
from whilom_ingest.readers.mail.timing import Timing, timing_of
from whilom_ingest.readers.names import shortened


@dataclass(frozen=True, slots=True)
class _Holder:
    """The message that passed another on."""

    carrier: CarrierInput
    timing: Timing
    depth: int


def items_of(letter: Letter, place: str, options: Options) -> Iterator[Item]:
    return _items(letter, place, options, "", None)


def _items(letter: Letter, place: str, options: Options, given_id: str, holder: _Holder | None) -> Iterator[Item]:
    depth = holder.depth if holder else 0
    heading, crowding = _within_limits(letter.heading, options)
    shares, remarks = _shares(letter, may_forward=depth < options.limits.max_archive_depth)
    timing = timing_of(heading, holder.timing if holder else None, options)
    text = text_of(shares.own)
    mail_id = given_id or heading.id or digest(heading.sender, heading.date, heading.subject, text)
    yield episode_at(
        place,
        id=mail_id,
        text=text,
        quoted=text_of(shares.quoted),
        title=heading.subject,
        speaker=_mention(heading.sender) if heading.sender else None,
        envelope={
            **{field: [_mention(each) for each in getattr(heading, field)] for field in ("to", "cc", "bcc")},
            "references": [] if holder else [each for each in heading.references if each != mail_id],
        },
        time=timing.time,
        zone=timing.zone,
        time_source=timing.source,
        tags=("mail",),
        metadata={"labels": list(heading.labels)} if heading.labels else None,
        carrier=holder.carrier if holder else None,
    )
    if timing.doubt:
        yield Notice(place, timing.doubt)
    yield from (remark.kind(place, remark.message) for remark in (*crowding, *letter.remarks, *remarks))
    if shares.forwards or letter.forwards or letter.enclosures:
        carrier = CarrierInput(
            id=mail_id,
            sender=heading.sender.name if heading.sender else "",
            recipients=tuple(each.name for each in (*heading.to, *heading.cc, *heading.bcc)),
            time=holder.carrier.time if holder else timing.time,
        )
        yield from _contents(letter, shares.forwards, place, options, _Holder(carrier, timing, depth + 1))


def _shares(letter: Letter, may_forward: bool) -> tuple[Shares, list[Remark]]:
    lines, added, remarks = set_aside(letter.lines)
    shares = share_out(lines, letter.heading)
    quoted = [*letter.introduction, Line(0, ""), *shares.quoted]
    if shares.forwards and not may_forward:
        quoted += [line for each in shares.forwards for line in (*each.introduction, *each.lines)]
        remarks.append(Remark(Notice, "deeper forwards are kept as quoted text; raise WHILOM_MAX_ARCHIVE_DEPTH"))
    return Shares(shares.own, quoted + added, shares.forwards if may_forward else []), remarks


def _contents(letter: Letter, inline: list[Letter], place: str, options: Options, holder: _Holder) -> Iterator[Item]:
    forwards: list[Letter | Unopened] = [*inline, *letter.forwards]
    files: list[Item] = []
    for enclosure, name in zip(letter.enclosures, file_names(letter.enclosures), strict=True):
        if is_signature(enclosure):
            files.append(SIGNATURE.kind(place, SIGNATURE.message))
        elif message := _as_message(enclosure, name, options):
            forwards.append(message)
        else:
            files.append(Attachment(f"{holder.carrier.id}/{name}", enclosure.content, holder.carrier))
    for number, forward in enumerate(forwards, start=1):
        inner_place = f"{place}, forwarded message {number}"
        try:
            options.limits.require("max_archive_depth", holder.depth, "the depth of this forwarded message")
            opened = forward if isinstance(forward, Letter) else forward()
        except WhilomError as error:
            yield Failure(inner_place, str(error))
        else:
            yield from _items(opened, inner_place, options, f"{holder.carrier.id}/{number}", holder)
    yield from files


def _as_message(enclosure: Enclosure, name: str, options: Options) -> Unopened | None:
    """A mail is often attached as a file of no stated type."""
    if name.lower().endswith(".eml"):
        return partial(mime_letter, enclosure.content, options)
    if name.lower().endswith(".msg") and enclosure.content.startswith(COMPOUND_FILE):
        return partial(outlook_letter, enclosure.content, options)
    return None


def _within_limits(heading: Heading, options: Options) -> tuple[Heading, list[Remark]]:
    longest, room = options.limits.max_name_bytes, options.limits.max_participants - 1

    def short(person: Person) -> Person:
        return Person(shortened(person.name, longest), shortened(person.address, longest))

    to = tuple(map(short, heading.to[:room]))
    cc = tuple(map(short, heading.cc[: room - len(to)]))
    bcc = tuple(map(short, heading.bcc[: room - len(to) - len(cc)]))
    sender = short(heading.sender) if heading.sender else None
    kept = replace(heading, sender=sender, to=to, cc=cc, bcc=bcc, subject=shortened(heading.subject, longest))
    if len(heading.to) + len(heading.cc) + len(heading.bcc) <= room:
        return kept, []
    return kept, [Remark(Notice, f"only its first {room:,} recipients are kept; raise WHILOM_MAX_PARTICIPANTS")]


def _mention(person: Person) -> dict[str, str]:
    return {"name": person.name, "type": "person", "key": person.address}
