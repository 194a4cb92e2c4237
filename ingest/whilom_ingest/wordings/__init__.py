"""Maps a draft's own words for a predicate and its roles onto the ontology.

Weak models ignore the predicates that they are asked to prefer, and a parser knows none, so code decides
that "moved to" starts `lives_in` and that "quit" ends `works_at`.
"""

from whilom_ingest.wordings.english import PREPOSITIONS
from whilom_ingest.wordings.meanings import BYGONE, PLANS, Wordings

__all__ = ["BYGONE", "PLANS", "PREPOSITIONS", "Wordings"]
