"""An OpenAI-compatible endpoint, with its failures sorted and worded for whoever runs the service."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import openai

from whilom.providers.failures import ModelError, QuotaError, RefusedError

_LONGEST_DETAIL = 300


@dataclass(frozen=True, slots=True)
class Endpoint:
    settings: str
    """How the names of its settings start, such as WHILOM_LLM."""
    model: str
    base_url: str
    api_key: str = field(repr=False)
    timeout_seconds: float

    def client(self) -> openai.OpenAI:
        # Left as None, the key and the address would come from OPENAI_* variables meant for another program.
        # Retries belong to the queue, where they can be seen.
        return openai.OpenAI(
            api_key=self.api_key or "none",
            base_url=self.base_url,
            timeout=self.timeout_seconds,
            max_retries=0,
        )

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except openai.APITimeoutError as error:
            message = f"no reply in {self.timeout_seconds:g} s; raise {self.settings}_TIMEOUT_SECONDS"
            raise ModelError(message) from error
        except openai.APIConnectionError as error:
            raise ModelError(f"cannot reach the model; check {self.settings}_BASE_URL") from error
        except openai.APIStatusError as error:
            raise self._from_status(error) from error

    def failure_in_body(self, error: object) -> ModelError:
        """Some gateways answer 200, and put the provider's error where the completion should be."""
        if not isinstance(error, dict):
            return ModelError(f"the reply is not a chat completion; check {self.settings}_BASE_URL")
        if str(error.get("code")) == "429":
            return QuotaError(f"the provider's rate limit or quota is used up ({self._detail(error)})", None)
        return ModelError(f"the provider failed ({self._detail(error)})")

    def _from_status(self, error: openai.APIStatusError) -> ModelError:
        status, said = error.status_code, f"HTTP {error.status_code}: {self._detail(error.body)}"
        if status in (402, 429):
            return QuotaError(f"the provider's rate limit or quota is used up ({said})", _retry_after(error))
        if status in (401, 403):
            return RefusedError(f"the provider refused the key (HTTP {status}); check {self.settings}_API_KEY")
        if status in (408, 409) or status >= 500:
            return ModelError(f"the provider failed ({said})")
        return RefusedError(f"the provider refused the request ({said}); check {self.settings}_MODEL and _BASE_URL")

    def _detail(self, body: object) -> str:
        detail = str(body.get("message", body) if isinstance(body, dict) else body)
        keyless = detail.replace(self.api_key, "[key]") if self.api_key else detail
        return " ".join(keyless.split())[:_LONGEST_DETAIL]


def _retry_after(error: openai.APIStatusError) -> float | None:
    for header, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            seconds = float(error.response.headers[header]) / per_second
            if 0 < seconds <= 24 * 3600:
                return seconds
    return None
