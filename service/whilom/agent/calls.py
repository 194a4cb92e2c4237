"""One task's calls to the model: counted, held to the space's budget, and stopped when they are no longer wanted."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.spaces import Space
from whilom.graph import spaces, usage
from whilom.graph.database import Database
from whilom.graph.scope import uninterrupted
from whilom.graph.snapshots import settle_disturbance
from whilom.providers.completions import Reply
from whilom.providers.failures import MalformedError, ModelError, QuotaError, RefusedError, Usage
from whilom.providers.llm import Llm

_LONGEST_WAIT_SECONDS = 10
_GLANCE_SECONDS = 0.05


class AbandonedError(ModelError):
    """The caller has gone. As a model's error, it carries what had been spent."""


@dataclass(frozen=True, slots=True)
class SharedLlm:
    llm: Llm
    slots: threading.Semaphore
    retry_seconds: float


class Calls:
    def __init__(
        self, shared: SharedLlm, database: Database, read: Sequence[Space], is_active: Callable[[], bool]
    ) -> None:
        self._shared, self._database, self._spaces, self._is_active = shared, database, read, is_active
        self.count, self.usage = 0, Usage()

    def ask(self, instructions: str, text: str, schema: type[Reply]) -> Reply:
        """Someone is waiting, so a failure is tried again only once, and only soon."""
        try:
            return self._attempt(instructions, text, schema)
        except ModelError as error:
            wait = (isinstance(error, QuotaError) and error.retry_after) or self._shared.retry_seconds
            if isinstance(error, AbandonedError | RefusedError | MalformedError) or wait > _LONGEST_WAIT_SECONDS:
                raise _explained(error) from None
        until = time.monotonic() + wait
        while self._is_active() and time.monotonic() < until:
            time.sleep(_GLANCE_SECONDS)
        try:
            return self._attempt(instructions, text, schema)
        except ModelError as error:
            raise _explained(error) from None

    def require_wanted(self) -> None:
        """The model may have repeated anything that it was shown, so any erasure ends the call."""
        self._require_active()
        for space in self._spaces:
            if self._was_deleted(space) or settle_disturbance(self._database, space):
                message = f"something was erased from {quoted(space.name)} while the answer was written; ask again"
                raise WhilomError(Reason.STALE, message)

    def _was_deleted(self, space: Space) -> bool:
        """Its name may be another's by now."""
        return not self._database.read(
            lambda tx: spaces.exists(tx, space.name) and spaces.find_space(tx, space.name).key == space.key
        )

    def _attempt(self, instructions: str, text: str, schema: type[Reply]) -> Reply:
        with self._slot():
            self.require_wanted()
            self._require_budget()
            try:
                reply, spent = self._shared.llm.ask(instructions, text, schema, self._before_request)
            except ModelError as error:
                self._charge(error.usage)
                raise
        self._charge(spent)
        return reply

    @contextmanager
    def _slot(self) -> Iterator[None]:
        while not self._shared.slots.acquire(timeout=_GLANCE_SECONDS):
            self._require_active()
        try:
            yield
        finally:
            self._shared.slots.release()

    def _before_request(self) -> None:
        self._require_active()
        self.count += 1

    def _require_active(self) -> None:
        if not self._is_active():
            raise AbandonedError

    def _require_budget(self) -> None:
        space = self._spaces[0]
        budget = space.settings.monthly_tokens
        if budget and self._database.read(lambda tx: usage.month_tokens(tx, space)) >= budget:
            message = f"the space has used its {budget:,} tokens for the month"
            raise WhilomError(Reason.OVER_BUDGET, f"{message}; raise `whilom spaces set --monthly-tokens`")

    def _charge(self, spent: Usage) -> None:
        self.usage += spent
        # A caller that has gone has still spent them.
        with uninterrupted():
            if (tokens := spent.input_tokens + spent.output_tokens) and not self._was_deleted(self._spaces[0]):
                self._database.write(lambda tx: usage.add_tokens(tx, self._spaces[0], tokens))


def _explained(error: ModelError) -> Exception:
    if isinstance(error, AbandonedError):
        return error
    reason = Reason.LLM_REFUSED if isinstance(error, RefusedError) else Reason.LLM_UNAVAILABLE
    return WhilomError(reason, f"the LLM failed: {error}")
