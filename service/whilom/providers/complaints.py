"""Sorts what a server says is wrong. Few give a code that others share, so most is known by its wording."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from whilom.providers.failures import FormatError, MalformedError, ModelError, QuotaError, RefusedError, TooLongError

_LONGEST_DETAIL = 300


def _any_of(*wordings: str) -> re.Pattern[str]:
    return re.compile("|".join(wordings), re.IGNORECASE)


_TOO_LONG = _any_of(
    r"context[_ ](length|window|size|limit)",  # OpenAI, Azure, vLLM, llama.cpp, Ollama, LM Studio, OpenRouter
    r"ContextWindowExceeded",  # LiteLLM
    r"maximum (model|prompt|allowed input) length",  # vLLM's engine, xAI
    r"(prompt|input)\b.{0,30}too (long|large)",  # Anthropic, Bedrock, llama.cpp's embeddings
    r"reduce the length of the messages",  # Groq
    r"token count.{0,30}exceeds",  # Gemini
    r"tokens \+ `max_new_tokens` must be",  # Text Generation Inference
)
# OpenAI sends this as a 429 when one request is over the limit for a whole minute, which no wait mends.
_OVER_ANY_RATE = _any_of("request too large")
_FILTERED = _any_of("ResponsibleAIPolicyViolation", "content_policy_violation", '"content_filter"')
_ABOUT_FORMATS = _any_of("response.?format", "json.(schema|object|mode)", "structured.output", "grammar")
_UNKNOWN_MODEL = _any_of(
    r"(model|deployment).{0,120}(not.?found|does not exist|not a valid)", r"(invalid|unknown|no such) model"
)


@dataclass(frozen=True, slots=True)
class Complaint:
    status: int
    body: object
    retry_after: float | None = None

    def sort(self, settings: str, options: Collection[str], secrets: Collection[str]) -> ModelError:
        """`settings` is how the names of the endpoint's settings start."""
        status, whole = self.status, json.dumps(self.body)
        said = f"HTTP {status}: {excerpt(self._message(), secrets)}"
        if status == 401:
            # Some servers repeat a part of the key, which would not be recognised and hidden.
            return RefusedError(f"the provider refused the key (HTTP 401); check {settings}_API_KEY")
        if isinstance(self.body, dict) and self.body.get("code") == "json_validate_failed":
            # Groq checks the reply afterwards, and reports a bad one as a bad request.
            return MalformedError("the provider's own check", str(self.body.get("failed_generation") or ""))
        if status == 413 or (_OVER_ANY_RATE if status in (402, 429) else _TOO_LONG).search(whole):
            return TooLongError(
                f"the prompt is too long for the server ({said}); "
                f"give it a larger context, or ask for fewer tokens in {settings}_OPTIONS"
            )
        if status in (402, 429):
            return QuotaError(f"the provider's rate limit or quota is used up ({said})", self.retry_after)
        if status == 503 and self.retry_after:
            return QuotaError(f"the provider is busy, and asks for a wait ({said})", self.retry_after)
        if status in (400, 422, 500, 501) and _ABOUT_FORMATS.search(whole) and not _FILTERED.search(whole):
            return FormatError(f"the provider refused the reply's format ({said}); check {settings}_OPTIONS")
        if status in (408, 409) or (status >= 500 and status != 501):
            return ModelError(f"the provider failed ({said})")
        return RefusedError(self._refusal(whole, said, settings, options))

    def _refusal(self, whole: str, said: str, settings: str, options: Collection[str]) -> str:
        if _FILTERED.search(whole):
            kinds = ", ".join(dict.fromkeys(_filtered_kinds(self.body))) or said
            return (
                f"the provider's content filter refused this text ({kinds}); "
                f"relax the deployment's filter, or use another {settings}_MODEL"
            )
        if self.status == 403:
            return f"the provider refused the key ({said}); check {settings}_API_KEY and what it may use"
        if _UNKNOWN_MODEL.search(whole):
            return f"the provider has no such model ({said}); check {settings}_MODEL"
        if self.status in (404, 405) or self.status < 400:
            return f"no model answers at that address ({said}); check {settings}_BASE_URL, which mostly ends in /v1"
        if named := next((name for name in options if name in whole), None):
            return f"the provider refused the request ({said}); check {named} in {settings}_OPTIONS"
        return f"the provider refused the request ({said}); check {settings}_MODEL and _BASE_URL"

    def _message(self) -> str:
        body = self.body
        return str((body.get("message") or body.get("detail") or body) if isinstance(body, dict) else body)


def excerpt(text: str, secrets: Collection[str]) -> str:
    """A server's words, fit to be stored and shown."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, "[key]")
    return " ".join(text.split())[:_LONGEST_DETAIL].encode(errors="replace").decode() or "no reason given"


def _filtered_kinds(body: object) -> Iterator[str]:
    """Azure's API versions nest these under different names."""
    for name, value in body.items() if isinstance(body, dict) else ():
        if isinstance(value, dict) and value.get("filtered") is True:
            yield name
        yield from _filtered_kinds(value)
