"""Chooses the embedder and the extractor. Text leaves the machine only if a setting names an endpoint."""

from functools import cache
from pathlib import Path

from whilom.providers.embedder import Embedder, LocalEmbedder, RemoteEmbedder
from whilom.providers.endpoint import Endpoint
from whilom.providers.llm import Llm
from whilom.server.settings import Settings
from whilom_ingest.drafts import Extractor
from whilom_ingest.llm import LlmExtractor


def choose_embedder(settings: Settings) -> Embedder:
    if not settings.embedder_base_url:
        return _local_embedder(settings.embedder_model, settings.cache)
    key = settings.embedder_api_key.get_secret_value()
    return RemoteEmbedder(
        Endpoint(
            "WHILOM_EMBEDDER",
            settings.embedder_model,
            settings.embedder_base_url,
            key,
            settings.embedder_timeout_seconds,
        )
    )


def choose_extractor(settings: Settings) -> Extractor:
    if not settings.llm_model:
        return _local_extractor(settings.cache)
    key = settings.llm_api_key.get_secret_value()
    endpoint = Endpoint("WHILOM_LLM", settings.llm_model, settings.llm_base_url, key, settings.llm_timeout_seconds)
    return LlmExtractor(Llm(endpoint, settings.llm_requests_per_minute, settings.llm_options))


@cache
def _local_embedder(name: str, folder: Path) -> Embedder:
    return LocalEmbedder(name, folder)


@cache
def _local_extractor(folder: Path) -> Extractor:
    # spaCy takes a second to import, which a service with an LLM need not spend.
    from whilom_ingest.local import LocalExtractor

    return LocalExtractor(folder)
