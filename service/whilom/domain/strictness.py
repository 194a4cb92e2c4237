"""What a strict ontology does not admit."""

from whilom.domain.claims import Claim
from whilom.domain.errors import invalid, quoted
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import LITERAL_TYPES, Predicate, Role

HEARSAY = "according_to"


def require_admitted(claim: Claim, ontology: Ontology) -> None:
    if fault := breach(claim, ontology):
        raise invalid(f"{fault}; correct the claim, or change the ontology, which is strict")


def breach(claim: Claim, ontology: Ontology) -> str:
    """Empty if there is none, as always in an open ontology."""
    if not ontology.strict:
        return ""
    rules = ontology.offered().get(ontology.canonical(claim.predicate))
    if not rules:
        return f"{quoted(claim.predicate)} is no predicate of the ontology"
    renamed = ontology.role_names(claim.predicate)
    given = [(each.role, False) for each in claim.participants] + [(each.name, True) for each in claim.values]
    faults = (_misplaced(renamed.get(name, name), is_value, rules) for name, is_value in given)
    wrong = (v for v in claim.values if not rules.roles.get(renamed.get(v.name, v.name), Role()).admits(v))
    return next(filter(None, faults), "") or next((f"{quoted(v.text)} is no valid {v.name}" for v in wrong), "")


def _misplaced(name: str, is_value: bool, rules: Predicate) -> str:
    if name == HEARSAY or not rules.roles:
        return ""
    if name not in rules.roles:
        return f"{quoted(name)} is none of the roles {', '.join(rules.roles)}"
    if rules.roles[name].type and is_value != (rules.roles[name].type in LITERAL_TYPES):
        return f"{quoted(name)} must be {'an entity' if is_value else 'a value'}"
    return ""
