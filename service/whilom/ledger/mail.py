"""What is particular to mail on its way in: its thread, and the claim that its headers make."""

from collections.abc import Mapping, Sequence

from whilom.domain.chain import ClaimEntry, EpisodeEntry, new_salt
from whilom.domain.claims import Claim, Kind, Mention, Participant, Value
from whilom.domain.episodes import Episode
from whilom.domain.identifiers import digest
from whilom.graph import episodes
from whilom.ledger.revision import Revision

_MOST_NAMED = 5


def in_their_threads(revision: Revision, arriving: Sequence[Episode]) -> list[Episode]:
    """A mail's thread is named for its oldest known ancestor. Its attachments and forwards share it."""
    parents = {each.id: each.parent for each in arriving if each.parent and not each.thread}
    stored = episodes.find_live(revision.tx, revision.space, set(parents.values()))
    steps = {id_: each.thread for id_, each in stored.items() if each.thread}
    steps |= {each.id: each.thread for each in arriving if each.thread} | parents
    return [
        each.model_copy(update={"thread": _root(each.id, steps)}) if each.is_mailed and not each.thread else each
        for each in arriving
    ]


def adopted(revision: Revision, arrived: Sequence[Episode]) -> dict[str, str]:
    """The new thread of each stored reply that had taken one of these mails for the start of its own."""
    joined = {each.id: each.thread for each in arrived if each.envelope and each.thread != each.id}
    return {id_: joined[thread] for id_, thread in episodes.mailed_in(revision.tx, revision.space, joined)}


def header_claims(entries: Sequence[EpisodeEntry]) -> list[ClaimEntry]:
    return [
        ClaimEntry(claim=claim, passage=entry.spans[0][0], salt=new_salt())
        for entry in entries
        if (claim := _header_claim(entry.episode, entry.spans[0][0]))
    ]


def _root(id_: str, steps: Mapping[str, str]) -> str:
    seen = {id_}
    while (step := steps.get(id_, id_)) not in seen:
        seen.add(id_ := step)
    return id_


def _header_claim(mail: Episode, passage_id: str) -> Claim | None:
    if not (envelope := mail.envelope):
        return None
    sender = (mail.speaker,) if mail.speaker else ()
    roles = {"sender": sender, "recipient": envelope.to, "copied": envelope.cc, "blind_copied": envelope.bcc}
    if not any(roles.values()):
        return None
    clauses = {"to": envelope.to, "copying": (*envelope.cc, *envelope.bcc)}
    words = [f"{lead} {_named(people)}" for lead, people in clauses.items() if people]
    words += [f'about "{mail.title}"'] if mail.title else []
    return Claim(
        id=digest(passage_id, "headers"),
        predicate="wrote_to",
        kind=Kind.EVENT,
        participants=tuple(dict.fromkeys(Participant(role, each) for role, people in roles.items() for each in people)),
        values=(Value("subject", mail.title),) if mail.title else (),
        text=f"{_named(sender) or 'Someone'} wrote {', '.join(words) or 'a mail'}.",
        valid_from=None if mail.is_undated else mail.said,
        extractor="mail headers",
        **mail.provenance(),
    )


def _named(people: Sequence[Mention]) -> str:
    names = list(dict.fromkeys(each.name for each in people))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
