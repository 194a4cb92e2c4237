"""Gives every passage and statement a vector from another embedder, made from the text that the first was."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping

from whilom.graph.reembedding import Reembedding
from whilom.providers.embedder import Embedder, Embedding
from whilom.providers.failures import ModelError, QuotaError, RefusedError
from whilom.telemetry.exceptions import outline
from whilom.worker.pool import Patience
from whilom_ingest.windows import embedding_texts

log = logging.getLogger(__name__)

Progress = Callable[[int, int], None]
"""Is told how many are done, and of how many."""


def reembed(walk: Reembedding, embedder: Embedder, patience: Patience, on_progress: Progress) -> int:
    """Returns how many vectors there are."""
    total = walk.total()
    done = total - walk.left()
    for count in _batches(walk, lambda texts: _embed(texts, embedder, patience)):
        done += count
        on_progress(done, total)
    walk.finish()
    return total


def _batches(walk: Reembedding, embed: Callable[[Mapping[str, str]], Mapping[str, Embedding]]) -> Iterator[int]:
    while windows := walk.next_passages():
        walk.store_passages(
            embed({uid: text for uid, each in windows.items() for text in embedding_texts(each).values()})
        )
        yield len(windows)
    while statements := walk.next_statements():
        walk.store_statements(embed(statements))
        yield len(statements)


def _embed(texts: Mapping[str, str], embedder: Embedder, patience: Patience) -> dict[str, Embedding]:
    """As in the queue, waiting on quota uses up no attempt."""
    failures = refusals = 0
    while True:
        try:
            return dict(zip(texts, embedder.embed(list(texts.values())), strict=True))
        except QuotaError as error:
            refusals += 1
            delay, reason = error.retry_after or patience.delay(refusals), outline(error)
        except ModelError as error:
            failures += 1
            if isinstance(error, RefusedError) or failures >= patience.attempts:
                raise
            delay, reason = patience.delay(failures), outline(error)
        log.warning("Waiting %.0f s: %s", delay, reason)
        time.sleep(delay)
