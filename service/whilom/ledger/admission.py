"""Tells each episode of a request from those that are there already."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from whilom.domain.claims import Carrier, require_unreserved
from whilom.domain.episodes import Envelope, Episode
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.identifiers import digest, is_digest, normal_name
from whilom.domain.inputs import EpisodeInput
from whilom.domain.moments import TICK, Moment, parse_moment, time_zone
from whilom.domain.writes import Outcome
from whilom.graph import entries, episodes
from whilom.graph.episodes import LiveEpisode
from whilom.ledger.assertion import to_mention
from whilom.ledger.repeats import retracted_turns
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
    def __init__(self, revision: Revision, request: Sequence[Arrival], placed: set[str]) -> None:
        """`placed` are the ids that `repeats` has given."""
        tx, space = revision.tx, revision.space
        self._revision = revision
        self._left_retracted = retracted_turns(revision, placed)
        ids, carriers = {given.id for given, _ in request}, {given.carrier.id for given, _ in request if given.carrier}
        documents = {given.id: content for given, content in request if given.is_document}
        self.live = episodes.find_live(tx, space, ids)
        self._known = placed | self.live.keys()
        clashing = {_id_apart(given.id, content) for given, content in request if given.envelope}
        contents = {content for given, content in request if self._is_known_by_content(given)}
        self._erased = revision.erased_among({*ids, *carriers, *clashing, *contents})
        # The id under which each document's content is believed, once this request has replaced what it replaces.
        self._copies = {d: id_ for d, id_ in episodes.documents(tx, space, documents.values()) if id_ not in ids}
        self._copies |= {content: id_ for id_, content in documents.items() if id_ in self.live}
        self._seen: dict[str, Admitted] = {}
        self._renamed: dict[str, str] = {}
        # Episodes with no time are a microsecond apart, so that the later one in a request is the later said.
        self._arrivals = (Moment.instant(revision.now + TICK * turn, space.zone) for turn in count())

    def admit(self, arrival: Arrival) -> Admitted:
        given, content = arrival
        old = self.live.get(given.id)
        # Mending a typo in an undated message must not make it the latest word.
        episode = _to_episode(given, old.episode.said if old else next(self._arrivals), self._revision.space.zone)
        if episode.is_mailed:
            episode, content = self._as_mail(episode, content)
        elif old and self._only_lacks_its_flag(episode, old):
            content = old.digest
        elif old and episode.origin:
            episode, content = _as_met_again(episode, content, old)
        names = episode.id, episode.carrier and episode.carrier.id, self._is_known_by_content(given) and content
        if not self._erased.isdisjoint(names):
            self._erased.add(episode.id)
            return Admitted(episode, content, Outcome.ERASED)
        if given.is_document and not old and self._copies.setdefault(content, given.id) != given.id:
            return Admitted(episode.model_copy(update={"id": self._copies[content]}), content, Outcome.UNCHANGED)
        admitted = Admitted(episode, content, self._outcome(episode, content))
        self._seen.setdefault(episode.id, admitted)
        return admitted

    def _is_known_by_content(self, given: EpisodeInput) -> bool:
        """A copy of a document has another id, as has a turn that a reader named by its place in another file."""
        return given.is_document or bool(given.thread and is_digest(given.id) and given.id not in self._known)

    def _as_mail(self, episode: Episode, content: str) -> tuple[Episode, str]:
        """A mail never changes, so what differs under its id is a copy, or another mail. Attachments follow theirs."""
        sent_as, carrier = episode.id, episode.carrier
        self._renamed.pop(sent_as, None)
        if carrier and (holder := self._renamed.get(carrier.id)):
            episode = self._rename(episode, holder + episode.id.removeprefix(carrier.id), sent_as)
            episode = episode.model_copy(update={"carrier": replace(carrier, id=holder)})
        first, apart = self._seen.get(episode.id) or self.live.get(episode.id), _id_apart(episode.id, content)
        if episode.envelope and first and first.digest != content:
            if _is_copy(episode, first.episode if isinstance(first, Admitted) else self._whole(first)):
                return episode, first.digest
            return self._rename(episode, apart, sent_as), content
        return self._rename(episode, apart, sent_as) if apart in self._erased else episode, content

    def _rename(self, episode: Episode, id_: str, sent_as: str) -> Episode:
        self._renamed[sent_as] = id_
        self.live |= episodes.find_live(self._revision.tx, self._revision.space, [id_])
        self._erased |= self._revision.erased_among([id_])
        return episode.model_copy(update={"id": id_})

    def _only_lacks_its_flag(self, episode: Episode, old: LiveEpisode) -> bool:
        """A time that was given for one file outlasts a plain run over its folder."""
        return old.episode.time_source == "flag" != episode.time_source and episode.text == self._whole(old).text

    def _whole(self, live: LiveEpisode) -> Episode:
        return entries.episode_entries(self._revision.tx, [live.uid])[0].episode

    def _outcome(self, episode: Episode, content: str) -> Outcome:
        name, live, earlier = quoted(episode.id), self.live.get(episode.id), self._seen.get(episode.id)
        if earlier and earlier.digest != content:
            message = f"the id {name} is used twice with different content; give each episode its own"
            raise WhilomError(Reason.ID_CLASH, message)
        if live and live.thread != episode.thread and not (episode.origin or episode.is_mailed):
            home = f"thread {quoted(live.thread)}" if live.thread else "no thread"
            message = f"the id {name} belongs to an episode in {home}; give this one another id"
            raise WhilomError(Reason.ID_CLASH, message)
        if earlier or episode.id in self._left_retracted or (live and live.digest == content):
            return Outcome.UNCHANGED
        return Outcome.REPLACED if live else Outcome.STORED


def _id_apart(id_: str, content: str) -> str:
    return digest(id_, content)


def _is_copy(mail: Episode, first: Episode) -> bool:
    """Lists and gateways add footers."""
    one, other = (each.speaker and each.speaker.entity_id for each in (mail, first))
    is_same_time = mail.said.start == first.said.start or (mail.is_undated and first.is_undated)
    shorter, longer = sorted((normal_name(each.text) for each in (mail, first)), key=len)
    return one == other and is_same_time and longer.startswith(shorter)


def _as_met_again(episode: Episode, content: str, old: LiveEpisode) -> tuple[Episode, str]:
    """Exports overlap, and come in any order. So another file changes a message only by a later edit."""
    if not episode.thread.startswith(f"{old.thread}/"):
        episode = episode.model_copy(update={"thread": old.thread})
    edited, stored = (str(each.metadata.get("edited", "")) for each in (episode, old.episode))
    is_news = edited > stored or (edited == stored and episode.origin == old.episode.origin)
    return episode, content if is_news else old.digest


def _to_episode(given: EpisodeInput, default: Moment, space_zone: str) -> Episode:
    require_unreserved(given.id)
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
        time = parse_moment(held.time, default_zone=said.zone) if held.time else default
        carrier = Carrier(held.id, time, held.sender, held.recipients)
    return Episode(
        speaker=given.speaker and to_mention(given.speaker),
        said=said,
        sections=tuple((each.offset, each.label) for each in given.sections),
        envelope=envelope,
        carrier=carrier,
        **given.model_dump(include=_AS_GIVEN),
    )
