"""Moves results by how firmly they are remembered, and by the company that they keep in the hierarchy."""

from collections.abc import Mapping
from datetime import datetime
from math import log, log1p

from whilom.domain.standing import Fading, Standing
from whilom.recall.joining import Located
from whilom.recall.scores import Score

# In log-odds, and set by eye: no labelled set has feedback. A report of an error says more than one of use.
_HELPED, _WRONG, _REPEATED, _FADED = 0.5, 3.0, 0.2, 1.5
_SAME_TRACE = 0.3


def by_strength(score: Score, standing: Standing, times_said: int, last_said: datetime, fading: Fading | None) -> Score:
    parts = {
        "feedback": _HELPED * log1p(standing.helped) - _WRONG * log1p(standing.wrong / (1 + standing.helped)),
        "repeated": _REPEATED * log(times_said),
        "fading": -_FADED * fading.worn(standing, times_said, last_said) if fading else 0,
    }
    return Score({**score.parts, **{name: part for name, part in parts.items() if part}})


def by_company(scores: Mapping[Located, Score], traces: Mapping[Located, str]) -> dict[Located, Score]:
    """Each gains by the chance of the best other result in its trace. None loses anything."""
    moved = dict(scores)
    for at, trace in traces.items():
        if others := [scores[each].value for each, own in traces.items() if own == trace and each != at]:
            moved[at] = scores[at].plus("trace", _SAME_TRACE * max(others))
    return moved
