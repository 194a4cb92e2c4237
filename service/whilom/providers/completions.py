"""Takes the answer out of a chat completion, in the many shapes that servers give one."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import AliasChoices, BaseModel, Field, ValidationError

from whilom.providers.failures import MalformedError, ModelError, RefusedError, TruncatedError, Usage

Reply = TypeVar("Reply", bound=BaseModel)

_MOST_FAULTS = 3
_LESS_REASONING = "lower reasoning_effort in WHILOM_LLM_OPTIONS"


@cache
def json_schema(reply: type[BaseModel]) -> Mapping[str, Any]:
    """Pydantic takes milliseconds to write it."""
    return reply.model_json_schema()


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    refusal: Any = None
    reasoning: Any = Field(None, validation_alias=AliasChoices("reasoning_content", "reasoning"))

    def text(self) -> str:
        if not isinstance(self.content, list):
            return self.content or ""
        return "".join(str(part.get("text", "")) for part in self.content if part.get("type") == "text")


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(None, ge=0, lt=2**31)
    completion_tokens: int | None = Field(None, ge=0, lt=2**31)


class Completion(BaseModel):
    """Only what Whilom reads, since few servers send all that OpenAI's own type requires."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None

    def read(self, schema: type[Reply]) -> tuple[Reply, Usage]:
        counted = self.usage or _Usage()
        usage = Usage(counted.prompt_tokens or 0, counted.completion_tokens or 0)
        try:
            return _fitted(_answer(self.choices[0]), schema), usage
        except ModelError as error:
            error.usage = usage
            raise


def _answer(choice: _Choice) -> str:
    message = choice.message or _Message()
    whole = message.text().encode(errors="replace").decode().strip()
    answer = _after_reasoning(whole)
    if message.refusal or choice.finish_reason == "content_filter":
        raise RefusedError("the model or its content filter declined this text; try another WHILOM_LLM_MODEL")
    if choice.finish_reason == "error":
        raise ModelError("the provider failed in the middle of the reply")
    if choice.finish_reason == "length":
        more_room = "raise max_completion_tokens in WHILOM_LLM_OPTIONS"
        if not answer:
            raise TruncatedError(f"reasoning used up the token limit; {more_room}, or lower reasoning_effort there", "")
        raise TruncatedError(
            f"the reply hit the token limit; {more_room}, or the server's context", answer[answer.find("{") :]
        )
    if not answer and (whole or message.reasoning):
        raise ModelError(f"the reply was empty but for reasoning; {_LESS_REASONING}")
    if not answer:
        raise ModelError(f"the reply was empty; if the model reasons, {_LESS_REASONING}")
    return answer


def _after_reasoning(content: str) -> str:
    """Some chat templates open the block themselves. And an answer may quote the tag from the source."""
    if content.startswith(("{", "```")):
        return content
    _, closed, answer = content.partition("</think>")
    return answer.strip() if closed or content.startswith("<think>") else content


def _fitted(answer: str, schema: type[Reply]) -> Reply:
    # Servers that do not enforce the schema may put a code fence or a sentence around the JSON.
    try:
        return schema.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))} {each['type']}".strip() for each in error.errors()[:_MOST_FAULTS])
        raise MalformedError(", ".join(faults), answer) from None
