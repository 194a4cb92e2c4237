"""The caller on whose behalf a thread uses the database, if there is one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

from whilom.domain.errors import Reason, WhilomError


@dataclass(slots=True)
class Scope:
    is_wanted: Callable[[], bool] = lambda: True
    seconds_left: Callable[[], float | None] = lambda: None
    awaited: Sequence[str] = ()
    """The caller's bookmarks, until this process has caught up with them."""
    reached: Sequence[str] = ()
    """Bookmarks of all that the call has read and written."""
    has_committed: bool = False


_current: ContextVar[Scope | None] = ContextVar("scope", default=None)


def current_scope() -> Scope:
    return _current.get() or Scope()


@contextmanager
def within(scope: Scope) -> Iterator[None]:
    token = _current.set(scope)
    try:
        yield
    finally:
        # A stream that its caller left may be closed by the garbage collector, in another context.
        with suppress(ValueError):
            _current.reset(token)


def uninterrupted() -> AbstractContextManager[None]:
    """For what must be done even if the caller has gone."""
    return within(Scope())


def abandoned() -> WhilomError:
    return WhilomError(Reason.DEADLINE_EXCEEDED, "the call ended before its work did; try again, or allow longer")
