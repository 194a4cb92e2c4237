"""Counts and traces requests to models. Nothing that was sent or answered is recorded, but for numbers of tokens."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any
from urllib.parse import urlsplit

from opentelemetry.trace import SpanKind

from whilom.providers.endpoint import Endpoint
from whilom.providers.failures import ModelError, Usage
from whilom.telemetry import metrics, traces


class Use(StrEnum):
    EXTRACTION = auto()
    ASK = auto()
    SUMMARY = auto()
    BATCH = auto()
    EMBEDDING = auto()
    RERANKING = auto()


_OPERATIONS = {Use.EMBEDDING: "embeddings", Use.RERANKING: "rerank"} | dict.fromkeys(
    (Use.EXTRACTION, Use.ASK, Use.SUMMARY), "chat"
)

llm_use: ContextVar[Use] = ContextVar("llm_use", default=Use.ASK)
"""One LLM serves Ask, extraction and summaries."""

# Prometheus sees no increase in a series until its second sample.
for _use in Use:
    metrics.MODEL_CALLS.labels(_use.value, "ok")
    metrics.MODEL_TOKENS.labels(_use.value, "input")
    metrics.MODEL_TOKENS.labels(_use.value, "output")


@dataclass(slots=True)
class Meter:
    usage: Usage

    def read(self, reply: Mapping[str, Any]) -> None:
        """From an embedder's or a reranker's reply, which is no worse for a count that is missing or absurd."""
        counted = reply.get("usage")
        tokens = counted.get("prompt_tokens") or counted.get("total_tokens") if isinstance(counted, dict) else None
        if isinstance(tokens, int) and 0 <= tokens < 2**31:
            self.usage = Usage(int(tokens))


@contextmanager
def used_for(use: Use) -> Iterator[None]:
    token = llm_use.set(use)
    try:
        yield
    finally:
        llm_use.reset(token)


@contextmanager
def observed_request(endpoint: Endpoint, use: Use) -> Iterator[Meter]:
    """The span follows OpenTelemetry's conventions for generative AI."""
    attributes = {
        "gen_ai.operation.name": _OPERATIONS[use],
        # It names the API's dialect, whoever serves it.
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": endpoint.model,
        "server.address": urlsplit(endpoint.base_url).hostname or "",
    }
    meter, outcome, started = Meter(Usage()), ModelError.kind, time.monotonic()
    with traces.opened(traces.start(f"{_OPERATIONS[use]} {endpoint.model}", SpanKind.CLIENT, attributes)) as span:
        try:
            yield meter
            outcome = "ok"
        except ModelError as error:
            outcome, meter.usage = error.kind, meter.usage + error.usage
            if error.status:
                span.set_attribute("http.response.status_code", error.status)
            raise
        finally:
            count_request(use, outcome, meter.usage)
            metrics.MODEL_SECONDS.labels(use.value).observe(time.monotonic() - started)
            span.set_attributes({f"gen_ai.usage.{way}_tokens": count for way, count in _tokens(meter.usage) if count})
            if outcome != "ok":
                traces.mark_failed(span, outcome)


def count_request(use: Use, outcome: str, usage: Usage) -> None:
    metrics.MODEL_CALLS.labels(use.value, outcome).inc()
    for direction, count in _tokens(usage):
        metrics.MODEL_TOKENS.labels(use.value, direction).inc(count)


def _tokens(usage: Usage) -> tuple[tuple[str, int], ...]:
    return ("input", usage.input_tokens), ("output", usage.output_tokens)
