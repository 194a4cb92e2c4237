"""A result's score: named parts that add up to the log-odds that it is evidence for the question."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import tanh
from typing import TypeVar

K = TypeVar("K")

# The least log-odds that a cosine earns by itself. With the default embedder, "I'm vegetarian" is at 0.29 from "What
# should I cook?", which these put just above the default floor. They are not fitted: labelled sets have few such pairs.
_PARAPHRASE_SCALE = 6.5
_PARAPHRASE_BASE = -4.0


@dataclass(frozen=True, slots=True)
class Score:
    parts: Mapping[str, float]

    @property
    def log_odds(self) -> float:
        return sum(self.parts.values())

    @property
    def value(self) -> float:
        """From 0 to 1."""
        return (1 + tanh(self.log_odds / 2)) / 2

    def plus(self, name: str, part: float) -> "Score":
        return Score({**self.parts, name: part})


@dataclass(frozen=True, slots=True)
class Calibration:
    """Turns the parts by which results were ranked into log-odds, and keeps their order."""

    base: float
    scale: float
    behind: float
    """What each unit costs by which a result trails the best."""

    def scores(self, ranked: Mapping[K, Mapping[str, float]], similarity: float) -> dict[K, Score]:
        """`similarity` is the greatest among them. Other words for the same thing earn few of the parts, so all are
        raised together until the best is worth what that similarity is by itself."""
        totals = {key: sum(parts.values()) for key, parts in ranked.items()}
        best = max(totals.values(), default=0)
        lift = max(0, _PARAPHRASE_BASE + _PARAPHRASE_SCALE * similarity - (self.base + self.scale * best))
        return {
            key: Score(
                {name: self.scale * part for name, part in parts.items()}
                | {"base": self.base, "behind_best": self.behind * (totals[key] - best), "paraphrase": lift}
            )
            for key, parts in ranked.items()
        }
