"""A result's score: named parts that add up to the log-odds that it is evidence for the question."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log, tanh
from typing import TypeVar

K = TypeVar("K")
PARAPHRASE = "paraphrase"

# The least log-odds that a cosine earns by itself. They are not fitted, since labelled sets have few such pairs. With
# the default embedder, "I'm vegetarian" is at 0.29 from "What should I cook?", which should pass the default floor.
_PARAPHRASE_SCALE = 6.5
_PARAPHRASE_BASE = -2.9
_BY_CHANCE = 0.03
"""The nearest of many unrelated texts is nearer, by this much for each factor of e in their number."""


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

    def scores(self, ranked: Mapping[K, Mapping[str, float]], similarity: float, among: int) -> dict[K, Score]:
        """`similarity` is their greatest, found `among` so many texts. Other words for the same thing earn few of the
        parts, so all are raised together until the best is worth what that similarity is by itself."""
        totals = {key: sum(parts.values()) for key, parts in ranked.items()}
        best = max(totals.values(), default=0)
        least = _PARAPHRASE_BASE + _PARAPHRASE_SCALE * (similarity - _BY_CHANCE * log(among))
        lift = max(0, least - (self.base + self.scale * best))
        return {
            key: Score(
                {name: self.scale * part for name, part in parts.items()}
                | {"base": self.base, "behind_best": self.behind * (totals[key] - best), PARAPHRASE: lift}
            )
            for key, parts in ranked.items()
        }
