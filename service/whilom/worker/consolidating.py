"""Gives each space that waits for consolidation a turn, the one that has waited longest first."""

from collections.abc import Callable

from whilom.agent.calls import Calls, SharedLlm
from whilom.agent.hierarchy.consolidation import Consolidation
from whilom.graph import consolidations
from whilom.graph.database import Database
from whilom.ledger.writer import Ledger

_AFTER_A_FAILURE_SECONDS = 30


class Consolidator:
    def __init__(self, database: Database, ledger: Ledger, llm: SharedLlm | None, lease_seconds: float) -> None:
        self._database, self._ledger, self._llm, self._lease_seconds = database, ledger, llm, lease_seconds
        self._turn: consolidations.Turn | None = None

    def take_turn(self, is_wanted: Callable[[], bool]) -> bool:
        """False if no space waits."""
        if not (turn := consolidations.take(self._database, self._lease_seconds)):
            return False
        self._turn, settings = turn, turn.space.settings
        again_in: float | None = _AFTER_A_FAILURE_SECONDS
        has_failed = True
        try:
            calls = Calls(self._llm, self._database, [turn.space], is_wanted) if self._llm else None
            is_due = settings.consolidate and not settings.frozen
            again_in = Consolidation(self._database, self._ledger, turn, calls, is_wanted).run() if is_due else None
            has_failed = False
        finally:
            self._turn = None
            self._database.write(lambda tx: consolidations.release(tx, turn, again_in, has_failed))
        return True

    def renew(self) -> None:
        if turn := self._turn:
            self._database.write(lambda tx: consolidations.renew(tx, turn))
