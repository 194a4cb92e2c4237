"""One structured-output call to a chat model."""

import json
import re
import threading
import time
from typing import Any, Protocol, TypeVar

import openai
from pydantic import BaseModel, ValidationError

from whilom.providers.endpoint import Endpoint
from whilom.providers.failures import ModelError, RefusedError, TruncatedError, Usage

Reply = TypeVar("Reply", bound=BaseModel)

_ABOUT_SCHEMAS = re.compile("response_format|json_schema|structured output", re.IGNORECASE)


class Model(Protocol):
    @property
    def model(self) -> str: ...

    @property
    def fingerprint(self) -> object:
        """All that a reply depends on, other than the prompt."""

    def ask(self, instructions: str, text: str, schema: type[Reply]) -> tuple[Reply, Usage]: ...


class Llm:
    """Safe to share between threads, which then share its rate limit."""

    def __init__(self, endpoint: Endpoint, requests_per_minute: float, options: dict[str, Any]) -> None:
        self._endpoint, self._options = endpoint, options
        self._client = endpoint.client()
        self._interval = 60 / requests_per_minute
        self._next_turn = 0.0
        self._takes_schemas = True
        self._turns = threading.Lock()

    @property
    def model(self) -> str:
        return self._endpoint.model

    @property
    def fingerprint(self) -> object:
        return self._endpoint.base_url, self.model, self._options

    def ask(self, instructions: str, text: str, schema: type[Reply]) -> tuple[Reply, Usage]:
        if self._takes_schemas:
            try:
                return self._call(request_body(self.model, instructions, text, schema), schema)
            except RefusedError as error:
                if not _ABOUT_SCHEMAS.search(str(error)):
                    raise
        shown = f"{instructions}\n\nAnswer with only JSON of this schema: {json.dumps(schema.model_json_schema())}"
        body = request_body(self.model, shown, text, schema)
        del body["response_format"]
        answer = self._call(body, schema)
        self._takes_schemas = False
        return answer

    def _call(self, body: dict[str, Any], schema: type[Reply]) -> tuple[Reply, Usage]:
        self._await_turn()
        with self._endpoint.failures():
            completion = self._client.chat.completions.create(**body, extra_body=self._options)
        if not getattr(completion, "choices", None):
            raise self._endpoint.failure_in_body(getattr(completion, "error", None))
        return read_reply(completion, schema)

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
            "json_schema": {"name": schema.__name__, "schema": schema.model_json_schema(), "strict": True},
        },
    }


def read_reply(completion: openai.types.chat.ChatCompletion, schema: type[Reply]) -> tuple[Reply, Usage]:
    counted = completion.usage
    usage = Usage(counted.prompt_tokens or 0, counted.completion_tokens or 0) if counted else Usage()
    try:
        return _parse(completion.choices[0], schema), usage
    except ModelError as error:
        error.usage = usage
        raise


def _parse(choice: openai.types.chat.chat_completion.Choice, schema: type[Reply]) -> Reply:
    # Servers that do not enforce the schema may put reasoning before the JSON, and a code fence around it.
    content = (choice.message.content or "").rpartition("</think>")[2]
    if choice.finish_reason == "length":
        message = "the reply hit the token limit; raise max_completion_tokens in WHILOM_LLM_OPTIONS"
        raise TruncatedError(message, content[content.find("{") :])
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise RefusedError("the model declined to read this text; try another WHILOM_LLM_MODEL")
    if not content.strip():
        raise ModelError("the reply was empty; a reasoning model may need reasoning_effort in WHILOM_LLM_OPTIONS")
    try:
        return schema.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"{'.'.join(map(str, first['loc']))} {first['type']}".strip()
        raise ModelError(f"the reply does not fit the schema ({fault}); use a model with structured output") from error
