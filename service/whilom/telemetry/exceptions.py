"""All that may be said of an exception. Its message is never read, since any may quote a user's text or a secret."""

import errno
import re
from collections.abc import Iterator
from traceback import walk_tb

from whilom.domain.errors import WhilomError

_NEO4J_CODE = re.compile(r"Neo(\.[A-Za-z]+){3}")
_MOST_CAUSES = 10


class OutlinedError(Exception):
    """One that can say more of itself than its type."""

    @property
    def outline(self) -> str:
        """Fixed words and numbers only."""
        raise NotImplementedError


def outline(error: BaseException) -> str:
    """Its type, and its code if it has one."""
    code = _code(error)
    return f"{type(error).__name__}({code})" if code else type(error).__name__


def stack(error: BaseException) -> str:
    """A traceback with no message, source line or variable."""
    return "\ncaused by ".join(_with_frames(each) for each in _causes(error))


def _code(error: BaseException) -> str:
    if isinstance(error, WhilomError):
        return error.reason.name
    if isinstance(error, OutlinedError):
        return error.outline
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno, "") if isinstance(error.errno, int) else ""
    code = getattr(error, "code", None) if type(error).__module__.startswith("neo4j.") else None
    return code if isinstance(code, str) and _NEO4J_CODE.fullmatch(code) else ""


def _with_frames(error: BaseException) -> str:
    frames = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
    lines = (f'  File "{code.co_filename}", line {line}, in {code.co_name}' for code, line in frames)
    return "\n".join([outline(error), *lines])


def _causes(error: BaseException) -> Iterator[BaseException]:
    """Those too that `from None` hides, since with no messages they are often the only clue."""
    each: BaseException | None = error
    for _ in range(_MOST_CAUSES):
        if each is None:
            return
        yield each
        each = each.exceptions[0] if isinstance(each, BaseExceptionGroup) else each.__cause__ or each.__context__
