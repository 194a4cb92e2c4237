"""Episodes on their way in: told from those that are there already, and given their places."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from whilom.domain.chain import EpisodeEntry, new_salt
from whilom.domain.episodes import Episode
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.inputs import EpisodeInput
from whilom.domain.moments import TICK, Moment, parse_moment, time_zone
from whilom.domain.naming import content_digest
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import episodes, spaces
from whilom.graph.episodes import LiveEpisode
from whilom.ledger.assertion import to_mention
from whilom.ledger.batch import Batch
from whilom.ledger.passages import store_episodes
from whilom.ledger.repeats import with_ids
from whilom.ledger.revision import Revision
from whilom_ingest.windows import split_passages


@dataclass(frozen=True, slots=True)
class _Admitted:
    episode: Episode
    digest: str
    outcome: Outcome


def add_episodes(revision: Revision, batch: Batch[EpisodeInput], window_size: int) -> Written:
    tx, space = revision.tx, revision.space
    named = batch.replace(with_ids(revision, batch.values()))
    ids = {given.id for given in named.values()}
    live, erased = episodes.find_live(tx, space, ids), revision.erased_among(ids)
    seen: dict[str, str] = {}
    # Undated episodes are a microsecond apart, so that the later one in a request is the later said.
    arrivals = (Moment.instant(revision.now + TICK * turn, space.zone) for turn in count())

    def admit(given: EpisodeInput) -> _Admitted:
        old, content = live.get(given.id), content_digest(given)
        # Mending a typo in an undated message must not make it the latest word.
        episode = _to_episode(given, old.said if old else next(arrivals), space.zone)
        outcome = Outcome.ERASED if given.id in erased else _outcome(episode, content, old, seen.get(given.id))
        seen[given.id] = content
        return _Admitted(episode, content, outcome)

    admitted = named.map(admit)
    job_ids = {id_: episode.jobs for id_, episode in live.items()}
    if changed := [each for each in admitted.values() if each.outcome in (Outcome.STORED, Outcome.REPLACED)]:
        entries = _placed(revision, changed, live)
        revision.retract_episodes(each.episode.id for each in changed if each.outcome is Outcome.REPLACED)
        job_ids |= store_episodes(revision, entries, window_size)
    receipts = (Receipt(a.episode.id, a.outcome, tuple(job_ids.get(a.episode.id, ()))) for a in admitted.values())
    return Written(tuple(receipts), admitted.rejections)


def _to_episode(given: EpisodeInput, default: Moment, space_zone: str) -> Episode:
    time_zone(given.zone or space_zone)
    if given.time:
        said = parse_moment(given.time, given.zone, space_zone)
    else:
        said = replace(default, zone=given.zone or default.zone)
    return Episode(
        id=given.id,
        text=given.text,
        thread=given.thread,
        speaker=given.speaker and to_mention(given.speaker),
        role=given.role,
        title=given.title,
        said=said,
        tags=given.tags,
        metadata=given.metadata,
    )


def _outcome(episode: Episode, content: str, live: LiveEpisode | None, earlier_in_request: str | None) -> Outcome:
    name = quoted(episode.id)
    if earlier_in_request not in (None, content):
        raise WhilomError(
            Reason.ID_CLASH, f"the id {name} is used twice with different content; give each episode its own"
        )
    if live and live.thread != episode.thread:
        home = f"thread {quoted(live.thread)}" if live.thread else "no thread"
        raise WhilomError(Reason.ID_CLASH, f"the id {name} belongs to an episode in {home}; give this one another id")
    if earlier_in_request or (live and live.digest == content):
        return Outcome.UNCHANGED
    return Outcome.REPLACED if live else Outcome.STORED


def _placed(revision: Revision, changed: Sequence[_Admitted], live: dict[str, LiveEpisode]) -> list[EpisodeEntry]:
    """A new version takes the old one's place; anything else goes to the end of its thread."""
    threads = {each.episode.thread for each in changed}
    ends = defaultdict(int, episodes.next_positions(revision.tx, revision.space, threads))
    first = spaces.take_sequence(revision.tx, revision.space, len(changed))
    placed = []
    for sequence, each in enumerate(changed, start=first):
        episode, old = each.episode, live.get(each.episode.id)
        if episode.thread:
            episode = episode.model_copy(update={"position": old.position if old else ends[episode.thread]})
            ends[episode.thread] += not old
        spans = tuple((p.id, p.offset, len(p.text)) for p in split_passages(episode, revision.number))
        place = old.sequence if old else sequence
        unread = tuple(id_ for id_, _, _ in spans)
        placed.append(
            EpisodeEntry(
                episode=episode, digest=each.digest, sequence=place, spans=spans, unread=unread, salt=new_salt()
            )
        )
    return placed
