"""Model calls as the input and output files of OpenAI's Batch API, so that any model can answer them offline."""

from collections.abc import Iterable, Mapping
from typing import Any

from openai.types.chat import ChatCompletion
from pydantic import ValidationError

from whilom.domain.errors import invalid
from whilom.domain.identifiers import digest
from whilom.providers.failures import ModelError, Usage
from whilom.providers.llm import Reply, read_reply, request_body


def request_line(model: str, options: Mapping[str, Any], instructions: str, text: str, schema: type[Reply]) -> object:
    body = {**request_body(model, instructions, text, schema), **options}
    return {"custom_id": digest(instructions, text), "method": "POST", "url": "/v1/chat/completions", "body": body}


class RecordedLlm:
    """Answers from an output file. A reply counts only for the very prompt that it was given."""

    def __init__(self, lines: Iterable[Any]) -> None:
        try:
            self._replies = {line["custom_id"]: (line.get("response") or {}).get("body") for line in lines}
        except (LookupError, TypeError, AttributeError):
            raise invalid("each line needs a `custom_id` and a `response`, as the Batch API writes them") from None
        models = {body.get("model") for body in self._replies.values() if isinstance(body, dict)}
        self.model = ", ".join(sorted(map(str, filter(None, models)))) or "unnamed"

    @property
    def fingerprint(self) -> object:
        return self.model

    def ask(self, instructions: str, text: str, schema: type[Reply]) -> tuple[Reply, Usage]:
        try:
            return read_reply(ChatCompletion.model_validate(self._replies.get(digest(instructions, text))), schema)
        except (ValidationError, IndexError):
            raise ModelError("the file has no completion for this prompt; export the prompts again") from None
