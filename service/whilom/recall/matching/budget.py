"""What one query may cost. Work is paid for before it is done, wherever its size is known by then."""

from whilom.domain.errors import Reason, WhilomError
from whilom.domain.limits import Limits

STEPS_OF_A_LOOKUP = 1_000


class Budget:
    def __init__(self, limits: Limits) -> None:
        self._limits, self._steps_left = limits, limits.max_match_steps
        self.facts_left = limits.max_match_facts

    def read(self, facts: int) -> None:
        self.facts_left -= facts
        if self.facts_left < 0:
            raise self._refusal("facts", "name an entity in a pattern, or narrow the period or the filter")

    def step(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise self._refusal("steps", "join the patterns on more variables, or narrow them")

    def hold(self, rows: int) -> None:
        if rows > self._limits.max_match_rows:
            raise self._refusal("rows", "join the patterns on more variables, or narrow them")

    def _refusal(self, what: str, fix: str) -> WhilomError:
        allowed = getattr(self._limits, f"max_match_{what}")
        return WhilomError(
            Reason.LIMIT_EXCEEDED,
            f"the query needs over {allowed:,} {what}; {fix}, or raise WHILOM_MAX_MATCH_{what.upper()} on the service",
        )
