"""The verbs that a space's own ontology asks for. What they tell is never small talk."""

from spacy.tokens import Token

from whilom.domain.ontology import Ontology, starter_ontology
from whilom_ingest.local import lexicon
from whilom_ingest.wordings.english import key


class Interests:
    def __init__(self, ontology: Ontology) -> None:
        wordings = _wordings(ontology) - _wordings(starter_ontology())
        self._openings = {key(wording)[:1] for _, wording in wordings}

    def include(self, verb: Token) -> bool:
        """A light verb opens too many other phrases."""
        return verb.lemma_ not in lexicon.LIGHT_VERBS and key(verb.lemma_) in self._openings


def _wordings(ontology: Ontology) -> set[tuple[str, str]]:
    return {
        (name, wording)
        for name, each in ontology.predicates.items()
        for wording in (*each.wordings, *each.start_wordings, *each.end_wordings)
    }
