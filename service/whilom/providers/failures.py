"""How a model can fail, sorted by what should be done about it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens)


class ModelError(Exception):
    """Another attempt may succeed. The message names the cause and the fix, and holds no key."""

    usage = Usage()
    """What the failed attempt cost."""


class RefusedError(ModelError):
    """Nothing will change until someone changes a setting."""


class TruncatedError(RefusedError):
    """The reply did not fit, though one about less text might."""

    def __init__(self, message: str, partial: str) -> None:
        super().__init__(message)
        self.partial = partial


class QuotaError(ModelError):
    def __init__(self, message: str, retry_after: float | None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
