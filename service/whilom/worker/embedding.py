"""A job's first stage: give its passages their vectors."""

from collections.abc import Sequence

from whilom.domain.jobs import JobState, Stage
from whilom.graph import episodes, jobs
from whilom.graph.database import Database, Transaction
from whilom.graph.jobs import Lease, Release
from whilom.providers.embedder import Embedder
from whilom_ingest.windows import embedding_texts


class EmbeddingStep:
    stage = Stage.EMBED
    threads = 2
    batch_size = 8

    def __init__(self, database: Database, embedder: Embedder) -> None:
        self._database, self._embedder = database, embedder

    def run(self, leases: Sequence[Lease]) -> None:
        texts = {id_: text for lease in leases for id_, text in embedding_texts(lease.window).items()}
        vectors = dict(zip(texts, self._embedder.embed(list(texts.values())), strict=True))
        onward = Release(JobState.QUEUED, delay_seconds=0, stage=Stage.EXTRACT, attempts=0)

        def store(tx: Transaction) -> None:
            released = jobs.release(tx, [(lease, onward) for lease in leases])
            held = (lease for lease, live in zip(leases, released, strict=True) if live is not None)
            episodes.set_vectors(tx, leases[0].space, {p.id: vectors[p.id] for e in held for p in e.window.passages})

        self._database.write(store)
