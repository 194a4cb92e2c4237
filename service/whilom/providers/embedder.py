"""Turns text into vectors, on this machine or through an endpoint."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError

from whilom.domain.errors import Reason, WhilomError
from whilom.providers.endpoint import Endpoint
from whilom.providers.failures import ModelError, TooLongError
from whilom.providers.observing import Use, observed_request

Embedding = NDArray[numpy.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_LONGEST_TEXT = 4_000
_SHORTEST_CUT = 200
_REMOTE_BATCH = 96
_LOCAL_SHARE = 100
_LOCAL_THREADS = min(4, os.cpu_count() or 1)


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def embed(self, texts: Sequence[str]) -> list[Embedding]: ...


class LocalEmbedder:
    def __init__(self, name: str, cache: Path) -> None:
        # Both libraries report usage unless these are set before they load.
        os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        if all(model["model"] != DEFAULT_MODEL for model in TextEmbedding.list_supported_models()):
            TextEmbedding.add_custom_model(
                DEFAULT_MODEL,
                PoolingType.MEAN,
                True,
                ModelSource(hf=DEFAULT_MODEL),
                384,
                "onnx/model_quantized.onnx",
            )
        self.name = name
        try:
            # Callers bring their own threads; more inside the model only spin against Neo4j's.
            self._model = TextEmbedding(name, cache_dir=str(cache / "embedders"), threads=1)
        except (ValueError, OSError) as error:
            message = f"cannot load the embedder {name!r}; check the network and WHILOM_EMBEDDER_MODEL"
            raise WhilomError(Reason.MISCONFIGURED, message) from error

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        """Many are shared among threads, since a large write holds its space's lock meanwhile."""
        if len(texts) <= _LOCAL_SHARE:
            return self._embed_in_turn(texts)
        shares = (texts[start : start + _LOCAL_SHARE] for start in range(0, len(texts), _LOCAL_SHARE))
        with ThreadPoolExecutor(_LOCAL_THREADS, "whilom-embed") as threads:
            return [vector for share in threads.map(self._embed_in_turn, shares) for vector in share]

    def _embed_in_turn(self, texts: Sequence[str]) -> list[Embedding]:
        # A quantised model scales by the whole batch, so in a batch a text's vector would depend on the others.
        vectors = self._model.embed([text[:_LONGEST_TEXT] for text in texts], batch_size=1)
        return [vector.astype(numpy.float32) for vector in vectors]


class _Item(BaseModel):
    embedding: list[float]
    index: int | None = None


class _Embeddings(BaseModel):
    data: list[_Item]


class RemoteEmbedder:
    def __init__(self, endpoint: Endpoint) -> None:
        self.name = endpoint.model
        self._endpoint = endpoint

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        # OpenAI refuses an empty text.
        cut = [text[:_LONGEST_TEXT] or " " for text in texts]
        batches = (cut[start : start + _REMOTE_BATCH] for start in range(0, len(cut), _REMOTE_BATCH))
        vectors = [vector for batch in batches for vector in self._embed_what_fits(batch)]
        if len({len(vector) for vector in vectors}) > 1 or not all(map(_has_direction, vectors)):
            raise ModelError("its vectors are zero, not finite or of several lengths; check WHILOM_EMBEDDER_MODEL")
        return vectors

    def _embed_what_fits(self, texts: list[str]) -> list[Embedding]:
        """A text is cut only when it is refused alone, so that its vector does not depend on the others."""
        try:
            return self._request(texts)
        except TooLongError:
            if half := len(texts) // 2:
                return self._embed_what_fits(texts[:half]) + self._embed_what_fits(texts[half:])
            if len(texts[0]) <= _SHORTEST_CUT:
                raise
            return self._embed_what_fits([texts[0][: len(texts[0]) * 2 // 3]])

    def _request(self, texts: list[str]) -> list[Embedding]:
        with observed_request(self._endpoint, Use.EMBEDDING) as meter:
            meter.read(body := self._endpoint.post("/embeddings", {"model": self.name, "input": texts}))
            return self._vectors(body, len(texts))

    def _vectors(self, body: object, count: int) -> list[Embedding]:
        try:
            reply = _Embeddings.model_validate(body)
        except ValidationError:
            raise self._endpoint.unexpected("a list of vectors") from None
        if len(reply.data) != count:
            raise self._endpoint.unexpected("one vector for each text")
        in_order = sorted(reply.data, key=lambda item: item.index or 0)
        return [numpy.asarray(item.embedding, dtype=numpy.float32) for item in in_order]


def _has_direction(vector: Embedding) -> bool:
    return bool(0 < numpy.linalg.norm(vector) < numpy.inf)
