"""The spaces of one call to an agent's memory, and which kinds of memory its caller may read in each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from whilom.domain.access import MemoryKind, Principal, Right, Spaces
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.limits import Limits
from whilom.domain.spaces import View
from whilom.graph import spaces
from whilom.graph.database import Database, Transaction
from whilom.ledger.revision import Revision
from whilom.recall.scopes import Scope, open_scope, read_scope
from whilom.recall.views import Pin

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Reach:
    tx: Transaction
    views: Sequence[View]
    pin: Pin
    home: str
    """The name of the call's own space, which has no view if it does not exist yet."""
    principal: Principal
    limits: Limits

    def of(self, *kinds: MemoryKind) -> list[View]:
        """Those in which the caller may read any of these."""
        return [view for view in self.views if self.principal.may(Right.READ, Spaces(view.space.name), *kinds)]

    def own(self, kind: MemoryKind) -> View | None:
        return next((view for view in self.of(kind) if view.space.name == self.home), None)


@dataclass(frozen=True, slots=True)
class Visit:
    """Who calls, and about which spaces."""

    scope: Scope
    principal: Principal
    limits: Limits

    @property
    def home(self) -> str:
        return next(iter(self.scope.spaces))

    def read(self, database: Database, work: Callable[[Reach], T]) -> T:
        return self._read(database, self.scope, work)

    def read_even_if_new(self, database: Database, work: Callable[[Reach], T]) -> T | None:
        """An agent reads before it first writes. None if its space does not exist yet, and it names no other."""
        try:
            return self.read(database, work)
        except WhilomError as error:
            if error.reason is not Reason.SPACE_NOT_FOUND:
                raise
        if database.read(lambda tx: spaces.exists(tx, self.home)):
            return self.read(database, work)
        others = {name: known_at for name, known_at in self.scope.spaces.items() if name != self.home}
        return self._read(database, replace(self.scope, spaces=others), work) if others else None

    def within(self, revision: Revision) -> Reach:
        """For a write to its own space, which sees all that came before it."""
        tx, own = revision.tx, replace(revision.space, revision=revision.number - 1)
        opened = [own, *(spaces.find_space(tx, name) for name in self.scope.spaces if name != self.home)]
        return self._reach(tx, *open_scope(tx, opened, self.scope))

    def _read(self, database: Database, scope: Scope, work: Callable[[Reach], T]) -> T:
        return read_scope(database, scope, lambda tx, views, pin: work(self._reach(tx, views, pin)))

    def _reach(self, tx: Transaction, views: Sequence[View], pin: Pin) -> Reach:
        return Reach(tx, views, pin, self.home, self.principal, self.limits)
