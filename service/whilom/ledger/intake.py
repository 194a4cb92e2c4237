"""Episodes on their way in: stored, split into passages, and queued as windows, all in one transaction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count, pairwise

from whilom.domain.episodes import Episode, Passage
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.inputs import EpisodeInput
from whilom.domain.moments import TICK, Moment, parse_moment, time_zone
from whilom.domain.naming import content_digest
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import episodes, jobs, spaces
from whilom.graph.episodes import LiveEpisode, NewEpisode
from whilom.ledger.assertion import to_mention
from whilom.ledger.batch import Batch
from whilom.ledger.repeats import with_ids
from whilom.ledger.revision import Revision
from whilom_ingest.windows import CONTEXT_PASSAGES, split_passages, split_windows


@dataclass(frozen=True, slots=True)
class _Admitted:
    episode: Episode
    digest: str
    outcome: Outcome


def add_episodes(revision: Revision, batch: Batch[EpisodeInput], arrival: datetime, window_size: int) -> Written:
    named = batch.replace(with_ids(revision, batch.values()))
    live = episodes.find_live(revision.tx, revision.space, {given.id for given in named.values()})
    seen: dict[str, str] = {}
    # Undated episodes are a microsecond apart, so that the later one in a request is the later said.
    arrivals = (arrival + TICK * turn for turn in count())

    def admit(given: EpisodeInput) -> _Admitted:
        episode, content = _to_episode(given, next(arrivals), revision.space.zone), content_digest(given)
        outcome = _outcome(episode, content, live.get(given.id), seen.get(given.id))
        seen[given.id] = content
        return _Admitted(episode, content, outcome)

    admitted = named.map(admit)
    changed = [each for each in admitted.values() if each.outcome is not Outcome.UNCHANGED]
    job_ids = {id_: episode.jobs for id_, episode in live.items()}
    if changed:
        job_ids |= _store(revision, _placed(revision, changed, live), live, window_size)
    receipts = (Receipt(a.episode.id, a.outcome, tuple(job_ids[a.episode.id])) for a in admitted.values())
    return Written(revision.result, tuple(receipts), admitted.rejections)


def _to_episode(given: EpisodeInput, arrival: datetime, space_zone: str) -> Episode:
    time_zone(given.zone or space_zone)
    if given.time:
        said = parse_moment(given.time, given.zone, space_zone)
    else:
        said = Moment.instant(arrival, given.zone or space_zone)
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


def _placed(revision: Revision, changed: Sequence[_Admitted], live: dict[str, LiveEpisode]) -> list[NewEpisode]:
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
        new = NewEpisode(episode, each.digest, sequence, split_passages(episode, revision.number))
        placed.append(replace(new, sequence=old.sequence) if old else new)
    return placed


def _store(
    revision: Revision, new: list[NewEpisode], live: dict[str, LiveEpisode], window_size: int
) -> dict[str, list[str]]:
    """Returns the ids of each episode's jobs."""
    tx, space = revision.tx, revision.space
    replaced = [each.episode.id for each in new if each.episode.id in live]
    revision.retract_claims(episodes.close_episodes(tx, space, revision.number, replaced))
    episodes.create_episodes(tx, space, revision.number, new)
    revision.has_changes = True
    runs = _runs(new)
    before = episodes.passages_before(tx, space, [run[0].episode for run in runs], CONTEXT_PASSAGES)
    after = episodes.passage_after(tx, space, [run[-1].episode for run in runs])
    links: list[tuple[str, str]] = []
    windows = []
    for run, context, following in zip(runs, before, after, strict=True):
        links += pairwise([p.id for p in (*context[-1:], *run)] + ([following] if following else []))
        windows += split_windows(run, context, window_size)
    episodes.link_passages(tx, space, links)
    job_ids: dict[str, list[str]] = defaultdict(list)
    for job_id, window in zip(jobs.create_jobs(tx, space, revision.number, windows), windows, strict=True):
        for episode_id in {passage.episode.id for passage in window.passages}:
            job_ids[episode_id].append(job_id)
    return job_ids


def _runs(new: list[NewEpisode]) -> list[list[Passage]]:
    """The passages of each unbroken stretch of a thread, and of each episode that has no thread."""
    runs: list[list[Passage]] = []
    growing: dict[tuple[str, int], list[Passage]] = {}
    for each in sorted(new, key=lambda each: each.sequence):
        thread, position = each.episode.thread, each.episode.position
        run = growing.pop((thread, position), None)
        if run is None:
            runs.append(run := [])
        run += each.passages
        if thread:
            growing[thread, position + 1] = run
    return runs
