"""Lets through only vectors that can be compared with the stored ones."""

from collections.abc import Callable, Sequence

from whilom.providers.embedder import Embedder, Embedding


class MatchedEmbedder:
    """A check at start would not do: an endpoint may be down then, or be given another model later."""

    def __init__(self, embedder: Embedder, require_dimensions: Callable[[str, int], None]) -> None:
        self.name = embedder.name
        self._embedder, self._require_dimensions = embedder, require_dimensions
        self._accepted = 0

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        vectors = self._embedder.embed(texts)
        if vectors and len(vectors[0]) != self._accepted:
            self._require_dimensions(self.name, len(vectors[0]))
            self._accepted = len(vectors[0])
        return vectors
