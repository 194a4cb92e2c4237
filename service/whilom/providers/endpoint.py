"""An OpenAI-compatible endpoint, with its failures sorted and worded for whoever runs the service."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import openai

from whilom.providers.address import Address, to_address
from whilom.providers.complaints import Complaint, excerpt
from whilom.providers.failures import ModelError, TimedOutError, UnreachableError
from whilom.providers.retry_after import retry_after

# Hiding a header's "1" or "true" would only garble the message.
_SHORTEST_SECRET = 8


class _Client(openai.OpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The package's own take in OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS, and no argument
        turns the last off. They also describe this machine."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": self.user_agent}


@dataclass(frozen=True)
class Endpoint:
    settings: str
    """How the names of its settings start, such as WHILOM_LLM."""
    model: str
    base_url: str
    api_key: str = field(repr=False)
    timeout_seconds: float
    headers: Mapping[str, str] = field(repr=False)
    options: Mapping[str, Any]

    def post(self, operation: str, body: Mapping[str, Any]) -> dict[str, Any]:
        text = self._send(operation, with_options(body, self.options))
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            raise self.unexpected(f"JSON ({excerpt(text, self._secrets)[:60]})") from None
        if not isinstance(reply, dict):
            raise self.unexpected("a JSON object")
        if error := reply.get("error"):
            # Some gateways answer 200, and put the provider's error where the result should be.
            code = str(error.get("code")) if isinstance(error, dict) else ""
            raise self._sorted(Complaint(int(code) if len(code) == 3 and code.isdecimal() else 502, error))
        return reply

    def unexpected(self, wanted: str) -> ModelError:
        return ModelError(f"the reply is not {wanted}; check {self.settings}_BASE_URL")

    def _send(self, operation: str, body: Mapping[str, Any]) -> str:
        # A redirect would carry the text, and every header but Authorization, to a host that no setting names.
        options = openai.RequestOptions(headers=self._headers, params=self._address.query, follow_redirects=False)
        try:
            # As text, since the package's own parsing checks nothing and fails in ways that it does not wrap.
            return self._client.post(operation, cast_to=str, body=body, options=options)
        except openai.APITimeoutError as error:
            message = f"no reply in {self.timeout_seconds:g} s; raise {self.settings}_TIMEOUT_SECONDS"
            raise TimedOutError(message) from error
        except openai.APIConnectionError as error:
            cause = excerpt(str(error.__cause__ or ""), self._secrets)
            raise UnreachableError(f"cannot reach the model ({cause}); check {self.settings}_BASE_URL") from error
        except openai.APIStatusError as error:
            raise self._sorted(Complaint(error.status_code, error.body, retry_after(error.response.headers))) from None

    def _sorted(self, complaint: Complaint) -> ModelError:
        error = complaint.sort(self.settings, self.options, self._secrets)
        error.status = complaint.status
        return error

    @cached_property
    def _address(self) -> Address:
        return to_address(self.base_url, self.model)

    @cached_property
    def _client(self) -> _Client:
        # Left as None, the key and the address would come from OPENAI_* variables meant for another program.
        # Retries belong to the queue, where they can be seen.
        return _Client(api_key="unused", base_url=self._address.base, timeout=self.timeout_seconds, max_retries=0)

    @cached_property
    def _headers(self) -> dict[str, str | openai.Omit]:
        headers: dict[str, str | openai.Omit] = {"Authorization": openai.Omit()}
        if self.api_key and self._address.is_azure_versioned:
            headers["Api-Key"] = self.api_key
        elif self.api_key:
            headers["Authorization"] = f"Bearer {self.api_key}"
        return headers | {name.title(): value for name, value in self.headers.items()}

    @cached_property
    def _secrets(self) -> list[str]:
        in_query = (value for name, value in self._address.query.items() if name != "api-version")
        words = (word for value in (*self.headers.values(), *in_query) for word in value.split())
        return [self.api_key, *(word for word in words if len(word) >= _SHORTEST_SECRET)]


def with_options(body: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The options are laid over the body, and one that is null takes a field out."""
    return {name: value for name, value in {**body, **options}.items() if value is not None}
