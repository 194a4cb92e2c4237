"""Stores episodes with their passages: linked into their threads, and queued to be read if they have not been."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from whilom.domain.chain import EpisodeEntry
from whilom.domain.episodes import Passage, Window
from whilom.graph import episodes, jobs
from whilom.ledger.revision import Revision
from whilom_ingest.windows import CONTEXT_PASSAGES, embedding_texts, split_windows


def store_episodes(revision: Revision, entries: Sequence[EpisodeEntry], window_size: int) -> dict[str, list[str]]:
    """Returns the ids of each episode's jobs."""
    revision.add_episodes(entries)
    unread = {passage for entry in entries for passage in entry.unread}
    windows = []
    for run, context in _linked(revision, _runs(entries)):
        for is_unread, group in groupby(run, key=lambda passage: passage.id in unread):
            passages = list(group)
            if is_unread:
                windows += split_windows(passages, context, window_size)
            else:
                embed_passages(revision, Window(tuple(passages), tuple(context)))
            context = [*context, *passages][-CONTEXT_PASSAGES:]
    job_ids: dict[str, list[str]] = defaultdict(list)
    for job_id, window in zip(
        jobs.create_jobs(revision.tx, revision.space, revision.number, windows), windows, strict=True
    ):
        for episode_id in {passage.episode.id for passage in window.passages}:
            job_ids[episode_id].append(job_id)
    return job_ids


def embed_passages(revision: Revision, window: Window) -> None:
    """For passages that need no job."""
    texts = embedding_texts(window)
    episodes.set_vectors(
        revision.tx, revision.space, dict(zip(texts, revision.embed(list(texts.values())), strict=True))
    )


def _linked(revision: Revision, runs: list[list[Passage]]) -> list[tuple[list[Passage], list[Passage]]]:
    """Join each run to its thread, and pair it with the passages before it."""
    tx, space = revision.tx, revision.space
    before = episodes.passages_before(tx, space, [run[0].episode for run in runs], CONTEXT_PASSAGES)
    after = episodes.passage_after(tx, space, [run[-1].episode for run in runs])
    links: set[tuple[str, str]] = set()
    for run, context, following in zip(runs, before, after, strict=True):
        links.update(pairwise([p.id for p in (*context[-1:], *run)] + ([following] if following else [])))
    episodes.link_passages(tx, space, links)
    return list(zip(runs, before, strict=True))


def _runs(entries: Sequence[EpisodeEntry]) -> list[list[Passage]]:
    """The passages of each unbroken stretch of a thread, and of each episode that has no thread."""
    runs: list[list[Passage]] = []
    growing: dict[tuple[str, int], list[Passage]] = {}
    for entry in sorted(entries, key=lambda entry: entry.sequence):
        thread, position = entry.episode.thread, entry.episode.position
        run = growing.pop((thread, position), None)
        if run is None:
            runs.append(run := [])
        run += entry.passages()
        if thread:
            growing[thread, position + 1] = run
    return [run for run in runs if run]
