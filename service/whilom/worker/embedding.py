"""A job's first stage: give its passages their vectors."""

from collections.abc import Sequence
from itertools import pairwise

from whilom.domain.episodes import Passage, Window
from whilom.domain.jobs import JobState, Stage
from whilom.graph import episodes, jobs
from whilom.graph.database import Database, Transaction
from whilom.graph.jobs import Lease, Release
from whilom.providers.embedder import Embedder

_MOST_CONTEXT = 300


class EmbeddingStep:
    stage = Stage.EMBED
    threads = 2
    batch_size = 8

    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database, self._embedder = database, embedder

    def run(self, leases: Sequence[Lease]) -> None:
        texts = {id_: text for lease in leases for id_, text in _texts(lease.window).items()}
        vectors = dict(zip(texts, self._embedder.embed(list(texts.values())), strict=True))
        onward = Release(JobState.QUEUED, delay_seconds=0, stage=Stage.EXTRACT, attempts=0)

        def store(tx: Transaction) -> None:
            live = jobs.release(tx, [(lease, onward) for lease in leases])
            episodes.set_vectors(tx, leases[0].space, {passage: vectors[passage] for passage in live})

        self._database.write(store)


def _texts(window: Window) -> dict[str, str]:
    """A turn of a conversation often means little without the one that it answers."""
    sequence: list[Passage | None] = [window.context[-1] if window.context else None, *window.passages]
    return {
        passage.id: f"{earlier.headed()[-_MOST_CONTEXT:]}\n{passage.headed()}"
        if earlier and passage.episode.author and earlier.episode.id != passage.episode.id
        else passage.headed()
        for earlier, passage in pairwise(sequence)
        if passage
    }
