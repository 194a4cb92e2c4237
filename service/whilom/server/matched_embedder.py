"""Lets through only vectors that can be compared with the stored ones."""

from collections.abc import Callable, Sequence

from whilom.providers.embedder import Embedder, Embedding


class MatchedEmbedder:
    """A check at start would not do: an endpoint may be down then, or be given another model later."""

    def __init__(
        self,
        embedder: Embedder,
        require_dimensions: Callable[[str, int], None],
        require_adopted: Callable[[str], bool] = lambda _: True,
    ) -> None:
        """`require_adopted` says whether the store's choice of embedder is final."""
        self.name = embedder.name
        self._embedder, self._require_dimensions, self._require_adopted = embedder, require_dimensions, require_adopted
        self._accepted, self._is_final = 0, False

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        if texts and not self._is_final:
            self._is_final = self._require_adopted(self.name)
        vectors = self._embedder.embed(texts)
        if vectors and len(vectors[0]) != self._accepted:
            self._require_dimensions(self.name, len(vectors[0]))
            self._accepted = len(vectors[0])
        return vectors
