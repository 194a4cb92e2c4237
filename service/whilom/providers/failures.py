"""How a model can fail, sorted by what should be done about it."""

from dataclasses import dataclass

from whilom.telemetry.exceptions import OutlinedError


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens)


class ModelError(OutlinedError):
    """Another attempt may succeed. The message names the cause and the fix, and holds no key. It may hold the
    provider's words, which may quote the prompt, so it is never logged."""

    usage = Usage()
    """What the failed attempt cost."""
    kind = "failed"
    """Its word in metrics, spans and logs."""
    status = 0
    """The HTTP status, if that was the failure."""

    @property
    def outline(self) -> str:
        return str(self.status or "")


class TimedOutError(ModelError):
    kind = "timeout"


class UnreachableError(ModelError):
    kind = "unreachable"


class MalformedError(ModelError):
    """The model answered, and might mend its answer if it were shown the fault."""

    kind = "malformed"

    def __init__(self, fault: str, content: str) -> None:
        super().__init__(f"the reply does not fit the schema ({fault}); try another WHILOM_LLM_MODEL")
        self.fault, self.content = fault, content


class RefusedError(ModelError):
    """Nothing will change until someone changes a setting."""

    kind = "refused"


class FormatError(RefusedError):
    """The server does not take this `response_format`."""


class TruncatedError(RefusedError):
    """The reply did not fit, though one about less text might."""

    kind = "truncated"

    def __init__(self, message: str, partial: str) -> None:
        super().__init__(message)
        self.partial = partial


class TooLongError(RefusedError):
    """The request did not fit, though one with less text might."""

    kind = "too_long"


class QuotaError(ModelError):
    kind = "quota"

    def __init__(self, message: str, retry_after: float | None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
