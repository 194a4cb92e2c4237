"""The failures that Whilom expects, each with a reason that a program can branch on."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """Mirrors `ErrorReason` in the protos, which says what each one means."""

    INVALID_INPUT = auto()
    IMPOSSIBLE_PERIOD = auto()
    LIMIT_EXCEEDED = auto()
    ID_CLASH = auto()
    SPACE_NOT_FOUND = auto()
    ENTITY_NOT_FOUND = auto()
    REVISION_NOT_FOUND = auto()
    DATABASE_UNAVAILABLE = auto()
    EMBEDDER_UNAVAILABLE = auto()
    SERVICE_UNAVAILABLE = auto()
    MISCONFIGURED = auto()
    DEADLINE_EXCEEDED = auto()
    INTERNAL = auto()
    SOURCE_NOT_FOUND = auto()
    FACT_NOT_FOUND = auto()
    STALE = auto()
    LEGAL_HOLD = auto()
    SPACE_NOT_EMPTY = auto()
    DAMAGED_FILE = auto()
    QUEUE_FULL = auto()
    MAPPING_NOT_FOUND = auto()
    LLM_UNAVAILABLE = auto()
    LLM_REFUSED = auto()
    OVER_BUDGET = auto()
    UNAUTHENTICATED = auto()
    PERMISSION_DENIED = auto()
    FROZEN = auto()
    RATE_LIMITED = auto()
    OVERLOADED = auto()
    KEY_NOT_FOUND = auto()
    TEMPLATE_NOT_FOUND = auto()
    MEMO_NOT_FOUND = auto()
    BLOCK_FULL = auto()
    IMPOSSIBLE_MOVE = auto()


class WhilomError(Exception):
    """A failure whose message is one line that names the cause and the fix."""

    def __init__(self, reason: Reason, message: str, retry_seconds: float | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.retry_seconds = retry_seconds
        """Set if nothing was done, and the same call may work after this long."""

    def at(self, place: str) -> "WhilomError":
        """The same failure, saying where in the input it is."""
        return WhilomError(self.reason, f"{place}: {self}", self.retry_seconds)


def invalid(message: str) -> WhilomError:
    return WhilomError(Reason.INVALID_INPUT, message)


def quoted(text: str) -> str:
    """A user's text as it may appear in a message: short, escaped and on one line."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
