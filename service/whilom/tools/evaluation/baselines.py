"""Flat search over the texts that recall reads, with the same stems and the same embedder."""

from collections import defaultdict
from collections.abc import Sequence

import bm25s
import numpy
from numpy.typing import NDArray

from whilom.domain.terms import terms
from whilom.providers.embedder import Embedder, Embedding
from whilom.tools.evaluation.holdings import Corpus, Hit

_CANDIDATES = 1_000
_FUSION_OFFSET = 60
# Lucene's own k1 and b, which the service searches with.
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75


class Vectors:
    """Of unit length. Each text is embedded once, in however many corpora it is."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder, self._known = embedder, dict[str, Embedding]()

    def of(self, texts: Sequence[str]) -> NDArray[numpy.float32]:
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        for text, vector in zip(new, self._embedder.embed(new) if new else (), strict=True):
            self._known[text] = vector / numpy.linalg.norm(vector)
        return numpy.array([self._known[text] for text in texts])


class Baselines:
    def __init__(self, corpus: Corpus, vectors: Vectors | None) -> None:
        self._hits, texts = [hit for hit, _ in corpus], [text for _, text in corpus]
        self._bm25 = None
        if any(analysed := [terms(text) for text in texts]):
            self._bm25 = bm25s.BM25(k1=_SATURATION, b=_LENGTH_WEIGHT)
            self._bm25.index(analysed, show_progress=False)
        self._vectors, self._matrix = vectors, vectors.of(texts) if vectors and texts else None

    def search(self, question: str) -> dict[str, list[Hit]]:
        rankings = {"bm25": self._by_words(question)}
        if self._vectors:
            rankings["vectors"] = [] if self._matrix is None else _best(self._matrix @ self._vectors.of([question])[0])
            rankings["fusion"] = _fused(rankings["bm25"], rankings["vectors"])
        return {name: [self._hits[index] for index in ranking] for name, ranking in rankings.items()}

    def _by_words(self, question: str) -> list[int]:
        if self._bm25 is None or not (asked := terms(question)):
            return []
        scores = self._bm25.get_scores(asked)
        return [index for index in _best(scores) if scores[index] > 0]


def _best(scores: NDArray[numpy.float32]) -> list[int]:
    return [int(index) for index in numpy.argsort(-scores, kind="stable")[:_CANDIDATES]]


def _fused(*rankings: Sequence[int]) -> list[int]:
    scores: defaultdict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, index in enumerate(ranking, start=1):
            scores[index] += 1 / (_FUSION_OFFSET + rank)
    return sorted(scores, key=lambda index: -scores[index])
