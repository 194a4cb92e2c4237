"""Model calls as the input and output files of OpenAI's Batch API, so that any model can answer them offline."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from whilom.domain.errors import invalid
from whilom.domain.identifiers import digest
from whilom.providers.complaints import excerpt
from whilom.providers.completions import Completion, Reply
from whilom.providers.endpoint import with_options
from whilom.providers.failures import ModelError, Usage
from whilom.providers.llm import request_body


def request_line(
    model: str, options: Mapping[str, Any], instructions: str, text: str, schema: type[Reply], owner: str = ""
) -> object:
    """`owner` says whose prompt it is, and comes back with the reply."""
    body = with_options(request_body(model, instructions, text, schema), options)
    id_ = f"{owner}_{digest(instructions, text)}".removeprefix("_")
    return {"custom_id": id_, "method": "POST", "url": "/v1/chat/completions", "body": body}


def owner_of(custom_id: str) -> str:
    return custom_id.rpartition("_")[0]


class RecordedLlm:
    """Answers from an output file. A reply counts only for the very prompt that it was given."""

    def __init__(self, lines: Iterable[Any]) -> None:
        try:
            self._replies = {line["custom_id"].rpartition("_")[2]: _body(line) for line in lines}
        except (LookupError, TypeError, AttributeError):
            raise invalid("each line needs a `custom_id` and a `response`, as the Batch API writes them") from None
        models = {str(body["model"]) for body in self._replies.values() if body.get("model")}
        self.model = excerpt(", ".join(sorted(models)), ()) if models else "unnamed"

    @property
    def fingerprint(self) -> object:
        return self.model

    def ask(self, instructions: str, text: str, schema: type[Reply]) -> tuple[Reply, Usage]:
        body = self._replies.get(digest(instructions, text))
        if body is None:
            raise ModelError(
                "no reply answers all of this prompt, since it was cut short or its text has changed; export it again"
            )
        if error := body.get("error"):
            detail = excerpt(str(error.get("message") if isinstance(error, dict) else error), ())
            raise ModelError(f"the provider failed ({detail}); export the prompt again")
        try:
            return Completion.model_validate(body).read(schema)
        except ValidationError:
            raise ModelError("its `response.body` is not a chat completion; export the prompt again") from None


def _body(line: Any) -> dict[str, Any]:
    response = line.get("response")
    body = response.get("body") if isinstance(response, dict) else None
    return body if isinstance(body, dict) else {"error": line.get("error")}
