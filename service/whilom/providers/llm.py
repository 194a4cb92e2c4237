"""One structured answer from a chat model, by the strictest means that its server takes."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from pydantic import BaseModel, ValidationError

from whilom.providers.completions import Completion, Reply, json_schema
from whilom.providers.endpoint import Endpoint
from whilom.providers.failures import FormatError, MalformedError, ModelError, Usage
from whilom.providers.observing import llm_use, observed_request

_LONGEST_ECHO = 2_000
_FORMATS = ("json_schema", "json_object", "text")
"""From the strictest."""


class Model(Protocol):
    @property
    def model(self) -> str: ...

    @property
    def fingerprint(self) -> object:
        """All that a reply depends on, other than the prompt."""

    def ask(self, instructions: str, text: str, schema: type[Reply]) -> tuple[Reply, Usage]: ...


@dataclass(frozen=True, slots=True)
class Call:
    """One request, as `whilom doctor` needs to see it."""

    prompt_characters: int
    seconds: float
    usage: Usage
    failure: ModelError | None


class Llm:
    """Safe to share between threads, which then share its rate limit and what it has learnt of the server."""

    def __init__(
        self, endpoint: Endpoint, requests_per_minute: float, on_call: Callable[[Call], None] = lambda _: None
    ) -> None:
        self._endpoint, self._on_call = endpoint, on_call
        self._interval = 60 / requests_per_minute
        self._next_turn = 0.0
        self._turns = threading.Lock()
        is_format_given = "response_format" in endpoint.options
        self._formats: tuple[str, ...] = _FORMATS[-1:] if is_format_given else _FORMATS
        self._ignores_schemas = False

    @property
    def model(self) -> str:
        return self._endpoint.model

    @property
    def fingerprint(self) -> object:
        return self._endpoint.base_url, self.model, self._endpoint.options

    def ask(
        self, instructions: str, text: str, schema: type[Reply], before_request: Callable[[], None] = lambda: None
    ) -> tuple[Reply, Usage]:
        """`before_request` may stop a request by raising."""
        call = partial(self._call, schema=schema, before_request=before_request)
        try:
            return self._ask_in_a_format(call, partial(self._body, instructions, text, schema, None))
        except MalformedError as error:
            malformed = error
        try:
            reply, usage = self._ask_in_a_format(call, partial(self._body, instructions, text, schema, malformed))
        except ModelError as error:
            error.usage += malformed.usage
            raise
        # A server that enforced the schema could not have sent the first reply.
        self._ignores_schemas = True
        return reply, usage + malformed.usage

    def _ask_in_a_format(
        self, call: Callable[[dict[str, Any]], tuple[Reply, Usage]], body_in: Callable[[str], dict[str, Any]]
    ) -> tuple[Reply, Usage]:
        formats = self._formats
        while True:
            try:
                answer = call(body_in(formats[0]))
            except FormatError:
                if not (formats := formats[1:]):
                    raise
            else:
                # Only a looser format that has worked shows that the refusal was about the format.
                self._formats = min(self._formats, formats, key=len)
                return answer

    def _body(
        self, instructions: str, text: str, schema: type[Reply], malformed: MalformedError | None, format_: str
    ) -> dict[str, Any]:
        if format_ != "json_schema" or malformed or self._ignores_schemas:
            instructions += f"\n\nAnswer with only JSON of this schema: {json.dumps(json_schema(schema))}"
        body = request_body(self.model, instructions, text, schema)
        if format_ != "json_schema":
            body["response_format"] = None if format_ == "text" else {"type": format_}
        if malformed:
            body["messages"] += _repair(malformed)
        return body

    def _call(
        self, body: dict[str, Any], schema: type[Reply], before_request: Callable[[], None]
    ) -> tuple[Reply, Usage]:
        self._await_turn()
        before_request()
        characters, started = sum(len(message["content"]) for message in body["messages"]), time.monotonic()
        try:
            with observed_request(self._endpoint, llm_use.get()) as meter:
                reply, meter.usage = self._complete(body).read(schema)
        except ModelError as error:
            self._on_call(Call(characters, time.monotonic() - started, error.usage, error))
            raise
        self._on_call(Call(characters, time.monotonic() - started, meter.usage, None))
        return reply, meter.usage

    def _complete(self, body: dict[str, Any]) -> Completion:
        try:
            return Completion.model_validate(self._endpoint.post("/chat/completions", body))
        except ValidationError:
            raise self._endpoint.unexpected("a chat completion") from None

    def _await_turn(self) -> None:
        with self._turns:
            turn = max(time.monotonic(), self._next_turn)
            self._next_turn = turn + self._interval
        time.sleep(max(0.0, turn - time.monotonic()))


def request_body(model: str, instructions: str, text: str, schema: type[BaseModel]) -> dict[str, Any]:
    return {
        "model": model,
        "messages": [{"role": "system", "content": instructions}, {"role": "user", "content": text}],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": schema.__name__, "schema": json_schema(schema), "strict": True},
        },
    }


def _repair(malformed: MalformedError) -> list[dict[str, str]]:
    request = f"That does not fit the schema ({malformed.fault}). Give the whole answer again, as only JSON that does."
    return [
        {"role": "assistant", "content": malformed.content[:_LONGEST_ECHO] or "{}"},
        {"role": "user", "content": request},
    ]
