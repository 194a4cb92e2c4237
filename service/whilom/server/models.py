"""Chooses the models and the extractor. Text leaves the machine only if a setting names an endpoint."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from pydantic import SecretStr

from whilom.providers.embedder import Embedder, LocalEmbedder, RemoteEmbedder
from whilom.providers.endpoint import Endpoint
from whilom.providers.llm import Call, Llm
from whilom.providers.reranker import Reranker
from whilom.server.settings import Settings
from whilom_ingest.drafts import Extractor
from whilom_ingest.llm import LlmExtractor


def choose_embedder(settings: Settings) -> Embedder:
    if not settings.embedder_base_url:
        return _local_embedder(settings.embedder_model, settings.cache)
    return RemoteEmbedder(
        Endpoint(
            "WHILOM_EMBEDDER",
            settings.embedder_model,
            settings.embedder_base_url,
            settings.embedder_api_key.get_secret_value(),
            settings.embedder_timeout_seconds,
            _revealed(settings.embedder_headers),
            settings.embedder_options,
        )
    )


def choose_reranker(settings: Settings) -> Reranker | None:
    if not settings.reranker_model:
        return None
    return Reranker(
        Endpoint(
            "WHILOM_RERANKER",
            settings.reranker_model,
            settings.reranker_base_url,
            settings.reranker_api_key.get_secret_value(),
            settings.reranker_timeout_seconds,
            _revealed(settings.reranker_headers),
            settings.reranker_options,
        )
    )


def choose_extractor(settings: Settings, on_call: Callable[[Call], None] = lambda _: None) -> Extractor:
    return extractor_for(choose_llm(settings, on_call), settings)


def extractor_for(llm: Llm | None, settings: Settings) -> Extractor:
    return LlmExtractor(llm) if llm else _local_extractor(settings.cache)


def choose_llm(settings: Settings, on_call: Callable[[Call], None] = lambda _: None) -> Llm | None:
    if not settings.llm_model:
        return None
    endpoint = Endpoint(
        "WHILOM_LLM",
        settings.llm_model,
        settings.llm_base_url,
        settings.llm_api_key.get_secret_value(),
        settings.llm_timeout_seconds,
        _revealed(settings.llm_headers),
        settings.llm_options,
    )
    return Llm(endpoint, settings.llm_requests_per_minute, on_call)


def _revealed(headers: Mapping[str, SecretStr]) -> dict[str, str]:
    return {name: value.get_secret_value() for name, value in headers.items()}


@cache
def _local_embedder(name: str, folder: Path) -> Embedder:
    return LocalEmbedder(name, folder)


@cache
def _local_extractor(folder: Path) -> Extractor:
    # spaCy takes a second to import, which a service with an LLM need not spend.
    from whilom_ingest.local import LocalExtractor

    return LocalExtractor(folder)
