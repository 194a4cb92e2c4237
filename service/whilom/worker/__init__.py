"""Works through the durable queue: embeds passages, and reads windows into claims."""

from whilom.worker.embedding import EmbeddingStep
from whilom.worker.extraction import ExtractionStep
from whilom.worker.pool import Patience, WorkerPool

__all__ = ["EmbeddingStep", "ExtractionStep", "Patience", "WorkerPool"]
