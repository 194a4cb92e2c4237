"""What another ontology would do to the facts, worked out in memory."""

from dataclasses import replace

from whilom.domain.ontology import Ontology
from whilom.domain.spaces import View
from whilom.domain.writes import Effect
from whilom.graph import claims
from whilom.graph.database import Transaction
from whilom.ledger.filing import Rules
from whilom.recall.recollected import RecollectedFacts

_MOST_LISTED = 10


def foresee(tx: Transaction, view: View, before: Ontology, after: Ontology) -> Effect:
    """Both are a space's own. A fact that only changes its predicate's rules, and not its period, counts as neither."""
    ontologies = before.over_starter(), after.over_starter()
    changed = [
        name for name in claims.predicates(tx, view.space) if not ontologies[0].derives_alike(ontologies[1], name)
    ]
    touched = {ontology.canonical(name) for ontology in ontologies for name in changed}
    rules = Rules.at(tx, view.space, view.revision)
    old, new = (RecollectedFacts(tx, view, replace(rules, ontology=ontology)) for ontology in ontologies)
    had, has = (_by_content(each, touched) for each in (old, new))
    removed = [id_ for content, id_ in had.items() if content not in has]
    added = [id_ for content, id_ in has.items() if content not in had]
    return Effect(
        len(added), len(removed), tuple(new.load(added[:_MOST_LISTED])), tuple(old.load(removed[:_MOST_LISTED]))
    )


def _by_content(facts: RecollectedFacts, predicates: set[str]) -> dict[object, str]:
    versions = {id_: facts.versions[id_] for name in sorted(predicates) for id_ in facts.of_predicate(name)}
    return {(v.predicate, v.kind, v.participants, v.values, v.period): id_ for id_, v in versions.items()}
