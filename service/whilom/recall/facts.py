"""The best facts as they are returned: loaded, each with its path and with what it replaced."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.facts import Fact, Path
from whilom.domain.standing import Fading
from whilom.recall.joined import JoinedFacts
from whilom.recall.question import Question
from whilom.recall.scores import Calibration, Score
from whilom.recall.strength import by_strength
from whilom.recall.walk import Chain, best_facts

CALIBRATION = Calibration(base=-4.33, scale=2.71, behind=7.94)
"""scripts/fit_recall.py fits it."""


@dataclass(frozen=True, slots=True)
class RankedFact:
    space: int
    fact: Fact
    score: Score
    path: Path
    source_id: str
    """The episode whose passage led to the path's first entity, if one did."""
    upcoming: bool
    replaced: list[Fact]


def ranked_facts(
    source: JoinedFacts,
    chains: list[Chain],
    question: Question,
    limit: int,
    today: datetime,
    fadings: Sequence[Fading | None],
) -> list[RankedFact]:
    chosen = best_facts(chains, limit)
    loaded, id_in, ranked = source.load(list(chosen)), source.entities.id_in, []
    scores = CALIBRATION.scores(
        {at: chain.parts for at, (chain, _) in chosen.items()},
        max((step.fact.similarity for chain, _ in chosen.values() for step in chain.facts), default=0),
        question.passages,
    )
    for at, (chain, place) in chosen.items():
        fact, replaced = loaded[at]
        steps = [each.at for each in chain.facts[:place]]
        through = (id_in(step.space, e) if e else "" for step, e in zip(steps, chain.entities, strict=False))
        path = Path(tuple(step.id for step in steps), tuple(through))
        score = by_strength(scores[at], fact.standing, fact.evidence_count, fact.last_told, fadings[at.space])
        ranked.append(RankedFact(at.space, fact, score, path, chain.source_id, fact.period.start.at > today, replaced))
    return sorted(ranked, key=lambda each: -each.score.log_odds)
