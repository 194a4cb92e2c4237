"""Tells each episode of a request from those that are there already."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from whilom.domain.claims import Carrier
from whilom.domain.episodes import Envelope, Episode
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.identifiers import digest
from whilom.domain.inputs import EpisodeInput
from whilom.domain.moments import TICK, Moment, parse_moment, time_zone
from whilom.domain.writes import Outcome
from whilom.graph import episodes
from whilom.ledger.assertion import to_mention
from whilom.ledger.revision import Revision

Arrival = tuple[EpisodeInput, str]
"""With the digest of its content."""

_AS_GIVEN = {"id", "text", "thread", "role", "title", "tags", "metadata", "quoted", "time_source", "origin"}


@dataclass(frozen=True, slots=True)
class Admitted:
    episode: Episode
    digest: str
    outcome: Outcome


class Admission:
    def __init__(self, revision: Revision, request: Sequence[Arrival], left_retracted: set[str]) -> None:
        tx, space = revision.tx, revision.space
        self._revision, self._left_retracted = revision, left_retracted
        ids, carriers = {given.id for given, _ in request}, {given.carrier.id for given, _ in request if given.carrier}
        documents = {given.id: content for given, content in request if given.is_document}
        self.live = episodes.find_live(tx, space, ids)
        self._erased = revision.erased_among({*ids, *carriers, *documents.values()})
        # The id under which each document's content is believed, once this request has replaced what it replaces.
        self._copies = {d: id_ for d, id_ in episodes.documents(tx, space, documents.values()) if id_ not in ids}
        self._copies |= {content: id_ for id_, content in documents.items() if id_ in self.live}
        self._seen: dict[str, str] = {}
        self._renamed: dict[str, str] = {}
        # Episodes with no time are a microsecond apart, so that the later one in a request is the later said.
        self._arrivals = (Moment.instant(revision.now + TICK * turn, space.zone) for turn in count())

    def admit(self, arrival: Arrival) -> Admitted:
        given, content = self._under_a_free_id(*arrival), arrival[1]
        old = self.live.get(given.id)
        # Mending a typo in an undated message must not make it the latest word.
        episode = _to_episode(given, old.said if old else next(self._arrivals), self._revision.space.zone)
        if old and given.origin and not episode.thread.startswith(f"{old.thread}/"):
            episode = episode.model_copy(update={"thread": old.thread})
        if not self._erased.isdisjoint((given.id, given.is_document and content, given.carrier and given.carrier.id)):
            self._erased.add(given.id)
            return Admitted(episode, content, Outcome.ERASED)
        if given.is_document and not old and self._copies.setdefault(content, given.id) != given.id:
            return Admitted(episode.model_copy(update={"id": self._copies[content]}), content, Outcome.UNCHANGED)
        outcome = self._outcome(episode, content)
        self._seen[given.id] = content
        return Admitted(episode, content, outcome)

    def _under_a_free_id(self, given: EpisodeInput, content: str) -> EpisodeInput:
        """A mail never changes, so another with its Message-ID is another mail. Its attachments follow it."""
        if given.carrier and (holder := self._renamed.get(given.carrier.id)):
            changes = {
                "id": f"{holder}/{given.id.rpartition('/')[2]}",
                "carrier": given.carrier.model_copy(update={"id": holder}),
            }
        elif given.envelope and self._digest_under(given.id) not in ("", content):
            changes = {"id": digest(given.id, content)}
        else:
            self._renamed.pop(given.id, None)
            return given
        renamed = given.model_copy(update=changes)
        self._renamed[given.id] = renamed.id
        self.live |= episodes.find_live(self._revision.tx, self._revision.space, [renamed.id])
        self._erased |= self._revision.erased_among([renamed.id])
        return renamed

    def _digest_under(self, id_: str) -> str:
        return self.live[id_].digest if id_ in self.live else self._seen.get(id_, "")

    def _outcome(self, episode: Episode, content: str) -> Outcome:
        name, live, earlier = quoted(episode.id), self.live.get(episode.id), self._seen.get(episode.id)
        if earlier not in (None, content):
            message = f"the id {name} is used twice with different content; give each episode its own"
            raise WhilomError(Reason.ID_CLASH, message)
        if live and live.thread != episode.thread and not (episode.origin or episode.is_mailed):
            home = f"thread {quoted(live.thread)}" if live.thread else "no thread"
            raise WhilomError(
                Reason.ID_CLASH, f"the id {name} belongs to an episode in {home}; give this one another id"
            )
        if earlier or episode.id in self._left_retracted or (live and live.digest == content):
            return Outcome.UNCHANGED
        return Outcome.REPLACED if live else Outcome.STORED


def _to_episode(given: EpisodeInput, default: Moment, space_zone: str) -> Episode:
    time_zone(given.zone or space_zone)
    if given.time:
        said = parse_moment(given.time, given.zone, space_zone)
    else:
        said = replace(default, zone=given.zone or default.zone)
    envelope = carrier = None
    if sent := given.envelope:
        to, cc, bcc = (tuple(map(to_mention, people)) for people in (sent.to, sent.cc, sent.bcc))
        envelope = Envelope(to, cc, bcc, sent.references)
    if held := given.carrier:
        time = parse_moment(held.time, default_zone=said.zone) if held.time else said
        carrier = Carrier(held.id, time, held.sender, held.recipients)
    return Episode(
        speaker=given.speaker and to_mention(given.speaker),
        said=said,
        sections=tuple((each.offset, each.label) for each in given.sections),
        envelope=envelope,
        carrier=carrier,
        **given.model_dump(include=_AS_GIVEN),
    )
