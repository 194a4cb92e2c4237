"""Stores episodes with their passages: linked into their threads, and queued to be read if they have not been."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from whilom.domain.chain import EpisodeEntry
from whilom.domain.episodes import Passage, Window
from whilom.graph import episodes, jobs
from whilom.ledger.revision import Revision
from whilom_ingest.anchors import anchors
from whilom_ingest.windows import CONTEXT_PASSAGES, embedding_texts, split_windows

_MOST_LIVE_PASSAGES = 24


def is_bulk(entries: Sequence[EpisodeEntry]) -> bool:
    return sum(len(entry.unread) for entry in entries) > _MOST_LIVE_PASSAGES


def store_episodes(
    revision: Revision, entries: Sequence[EpisodeEntry], window_size: int, is_backfill: bool = True
) -> dict[str, Window]:
    """Returns the windows that were queued, by the ids of their jobs."""
    revision.add_episodes(entries)
    unread = {passage for entry in entries for passage in entry.unread}
    openers = {id_ for entry in entries for id_ in _openers(entry)}
    windows, texts = list[Window](), dict[str, str]()
    for run, context in _linked(revision, _runs(entries)):
        for is_unread, group in groupby(run, key=lambda passage: passage.id in unread):
            passages = list(group)
            if is_unread:
                windows += split_windows(passages, context, window_size, openers)
            else:
                texts |= embedding_texts(Window(tuple(passages), tuple(context)))
            context = [*context, *passages][-CONTEXT_PASSAGES:]
    embed_passages(revision, texts)
    job_ids = jobs.create_jobs(
        revision.tx, revision.space, revision.number, windows, is_backfill, revision.jobs, revision.principal.name
    )
    revision.jobs += len(job_ids)
    return dict(zip(job_ids, windows, strict=True))


def queue_again(revision: Revision, entries: Sequence[EpisodeEntry], window_size: int) -> list[Window]:
    """For episodes that are stored. Their windows are those of a backfill, however they first came."""
    runs, openers = _runs(entries), {id_ for entry in entries for id_ in _openers(entry)}
    before = episodes.passages_before(revision.tx, revision.space, [run[0].episode for run in runs], CONTEXT_PASSAGES)
    windows = [
        window
        for run, context in zip(runs, before, strict=True)
        for window in split_windows([each for each in run if each.text.strip()], context, window_size, openers)
    ]
    jobs.create_rereadings(revision.tx, revision.space, revision.view.revision, windows, revision.principal.name)
    return windows


def embed_passages(revision: Revision, texts: dict[str, str]) -> None:
    """For passages that need no job."""
    vectors = dict(zip(texts, revision.embed(list(texts.values())), strict=True))
    episodes.set_vectors(revision.tx, revision.space, vectors)


def _openers(entry: EpisodeEntry) -> list[str]:
    """The first passage at or after each anchor."""
    ahead, found = sorted(anchors(entry.episode), reverse=True), []
    for id_, offset, _ in entry.spans:
        while ahead and ahead[-1] <= offset:
            ahead.pop()
            found.append(id_)
    return found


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
    """The passages of each unbroken stretch of a conversation, and of each episode that stands alone.

    Quoted history is in none: it is found by its words, and neither embedded nor read a second time.
    """
    runs: list[list[Passage]] = []
    growing: dict[tuple[str, int], list[Passage]] = {}
    for entry in sorted(entries, key=lambda entry: entry.sequence):
        episode = entry.episode
        run = growing.pop((episode.thread, episode.position), None) if episode.is_turn else None
        if run is None:
            runs.append(run := [])
        run += (passage for passage in entry.passages() if not passage.is_quoted)
        if episode.is_turn:
            growing[episode.thread, episode.position + 1] = run
    return [run for run in runs if run]
