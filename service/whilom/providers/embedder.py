"""Turns text into vectors, on this machine or through an endpoint."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy
from numpy.typing import NDArray

from whilom.domain.errors import Reason, WhilomError
from whilom.providers.endpoint import Endpoint
from whilom.providers.failures import ModelError

Embedding = NDArray[numpy.float32]

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_LONGEST_TEXT = 4_000
_REMOTE_BATCH = 96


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
        # A quantised model scales by the whole batch, so in a batch a text's vector would depend on the others.
        vectors = self._model.embed([text[:_LONGEST_TEXT] for text in texts], batch_size=1)
        return [vector.astype(numpy.float32) for vector in vectors]


class RemoteEmbedder:
    def __init__(self, endpoint: Endpoint) -> None:
        self.name = endpoint.model
        self._endpoint, self._client = endpoint, endpoint.client()

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        vectors = []
        for start in range(0, len(texts), _REMOTE_BATCH):
            batch = [text[:_LONGEST_TEXT] for text in texts[start : start + _REMOTE_BATCH]]
            with self._endpoint.failures():
                reply = self._client.embeddings.create(model=self.name, input=batch)
            if len(reply.data) != len(batch):
                raise ModelError("the embedder returned the wrong number of vectors; check WHILOM_EMBEDDER_BASE_URL")
            in_order = sorted(reply.data, key=lambda item: item.index)
            vectors += [numpy.asarray(item.embedding, dtype=numpy.float32) for item in in_order]
        return vectors
