"""Episodes on their way in: admitted, given their places, and stored."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from whilom.domain.chain import EpisodeEntry, new_salt
from whilom.domain.episodes import Episode
from whilom.domain.inputs import EpisodeInput
from whilom.domain.naming import content_digest
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import entries, episodes, spaces
from whilom.graph.episodes import LiveEpisode
from whilom.ledger import mail
from whilom.ledger.admission import Admission, Admitted
from whilom.ledger.batch import Batch
from whilom.ledger.passages import is_bulk, store_episodes
from whilom.ledger.reissue import reissue
from whilom.ledger.repeats import is_placeless, with_ids
from whilom.ledger.revision import Revision
from whilom.ledger.room import require_room_in_quota, require_room_in_space
from whilom_ingest.llm.prompt import estimate_tokens
from whilom_ingest.passages import split_passages
from whilom_ingest.recalled import set_aside
from whilom_ingest.redaction import redact_episode


@dataclass(frozen=True, slots=True)
class Queueing:
    window_size: int
    most_queued: int
    is_backfill: bool = False
    is_already_read: bool = False


def add_episodes(revision: Revision, batch: Batch[EpisodeInput], queueing: Queueing) -> Written:
    masked = batch.map(redact_episode) if revision.space.settings.redact_secrets else batch
    named = with_ids(revision, batch.values(), masked.values())
    arrivals = batch.replace((given, content_digest(given)) for given in named)
    turns = {each.id for given, each in zip(batch.values(), named, strict=True) if is_placeless(given)}
    admission = Admission(revision, arrivals.values(), turns)
    admitted, live = arrivals.map(admission.admit), admission.live
    changed = [each for each in admitted.values() if each.outcome in (Outcome.STORED, Outcome.REPLACED)]
    arrived = mail.in_their_threads(revision, [set_aside(each.episode) for each in changed])
    moves = _deeper(admitted.values(), live) | mail.adopted(revision, arrived)
    _move(revision, {id_: moves[id_] for id_ in moves.keys() - {each.id for each in arrived}}, queueing.window_size)

    placed = _placed(revision, arrived, [each.digest for each in changed], live)
    is_backfill = queueing.is_backfill or is_bulk(placed)
    if queueing.is_already_read:
        placed = [each.model_copy(update={"unread": ()}) for each in placed]
    elif placed and not revision.is_dry_run:
        require_room_in_quota(revision.tx, revision.principal)
        if is_backfill:
            require_room_in_space(revision, queueing.most_queued)
    revision.retract_episodes(each.id for each in arrived if each.id in live)
    jobs = store_episodes(revision, placed, queueing.window_size, is_backfill)
    revision.add_claims(mail.header_claims(placed))

    job_ids = defaultdict(list, {id_: each.jobs for id_, each in live.items()} | {each.id: [] for each in arrived})
    for job_id, window in jobs.items():
        for id_ in {passage.episode.id for passage in window.passages}:
            job_ids[id_].append(job_id)
    receipts = (Receipt(each.episode.id, each.outcome, tuple(job_ids[each.episode.id])) for each in admitted.values())
    tokens = estimate_tokens(jobs.values(), revision.rules.ontology) if revision.is_dry_run else 0
    return Written(tuple(receipts), admitted.rejections, estimated_tokens=tokens)


def _deeper(admitted: Sequence[Admitted], live: Mapping[str, LiveEpisode]) -> dict[str, str]:
    """A later export shows that a channel's message has come to open a thread of replies."""
    return {
        each.id: each.thread
        for each in (each.episode for each in admitted if each.outcome is Outcome.UNCHANGED)
        if each.origin and each.id in live and each.thread.startswith(f"{live[each.id].thread}/")
    }


def _move(revision: Revision, threads: Mapping[str, str], window_size: int) -> None:
    """As new versions, so that earlier revisions keep the threads that they had."""
    uids = [each.uid for each in episodes.find_live(revision.tx, revision.space, threads).values()]
    old = entries.episode_entries(revision.tx, uids)
    moved = _appended(revision, [e.episode.model_copy(update={"thread": threads[e.episode.id]}) for e in old], {})
    revision.retract_episodes(threads)
    placed = [entry.model_copy(update={"episode": each}) for entry, each in zip(old, moved, strict=True)]
    reissue(revision, uids, placed, window_size)


def _placed(
    revision: Revision, arrived: Sequence[Episode], digests: Sequence[str], live: Mapping[str, LiveEpisode]
) -> list[EpisodeEntry]:
    first = spaces.take_sequence(revision.tx, revision.space, len(arrived)) if arrived else 0
    placed = []
    for index, episode in enumerate(_appended(revision, arrived, live)):
        spans = tuple(split_passages(episode, revision.number))
        placed.append(
            EpisodeEntry(
                episode=episode,
                digest=digests[index],
                sequence=live[episode.id].sequence if episode.id in live else first + index,
                spans=spans,
                unread=tuple(id_ for id_, offset, _ in spans if offset < len(episode.text.rstrip())),
                salt=new_salt(),
            )
        )
    return placed


def _appended(revision: Revision, arrived: Sequence[Episode], live: Mapping[str, LiveEpisode]) -> list[Episode]:
    """A new version takes the old one's position; anything else goes to the end of its thread."""
    ends = defaultdict(int, episodes.next_positions(revision.tx, revision.space, {each.thread for each in arrived}))
    positioned = []
    for episode in arrived:
        if (old := live.get(episode.id)) and old.thread == episode.thread:
            position = old.position
        else:
            position = ends[episode.thread]
            ends[episode.thread] += bool(episode.thread)
        positioned.append(episode.model_copy(update={"position": position}))
    return positioned
