"""What a space knows about its predicates: their kind, their roles, and which values are rivals."""

from difflib import get_close_matches
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from whilom.domain.errors import invalid
from whilom.domain.forms import DistinctLabels, Form, Label
from whilom.domain.predicates import BUILT_IN_TYPES, LITERAL_TYPES, UNNAMED_ROLES, EntityType, Predicate

_PredicateOrNothing = Annotated[Predicate, BeforeValidator(lambda given: given or {})]


class Ontology(Form):
    predicates: Annotated[dict[Label, _PredicateOrNothing], DistinctLabels] = Field(default_factory=dict)
    types: Annotated[dict[Label, EntityType], DistinctLabels] = Field(default_factory=dict)
    strict: bool = False
    _only_starter: frozenset[str] = PrivateAttr(frozenset())

    @model_validator(mode="after")
    def _aliases_are_unambiguous(self) -> Self:
        taken = set(self.predicates)
        for name, predicate in self.predicates.items():
            aliases = set(predicate.aliases) - {name}
            if clash := (taken & aliases) | (taken | aliases).intersection(predicate.inverses):
                raise ValueError(f"the alias {min(clash)!r} of {name!r} already names another predicate")
            taken.update(predicate.aliases, predicate.inverses)
        if self.strict and not self.predicates:
            raise ValueError("a strict ontology with no predicates would admit nothing; list some")
        return self

    def require_no_misspelt_role(self) -> None:
        """A slip in a type would turn extraction off in silence, and one in `one_per` supersession."""
        known = {"", *BUILT_IN_TYPES, *LITERAL_TYPES, *self.types}
        for name, own in self.predicates.items():
            if unknown := {role.type for role in own.roles.values()} - known:
                raise invalid(f"{name!r} has a role of the type {min(unknown)!r}; list that under `types`")
            starter = starter_ontology().predicates.get(name, Predicate())
            for role in () if own.roles else set(own.one_per) - set(starter.roles):
                if close := get_close_matches(role, starter.roles, 1, 0.8):
                    raise invalid(f"{role!r} is no role of {name!r}; write {close[0]!r}, or list its `roles`")

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {alias: name for name, each in self.predicates.items() for alias in (*each.aliases, *each.inverses)}

    def canonical(self, predicate: str) -> str:
        """The name that it has here. `lives-in` is `lives_in`, but an unknown `co-owns` keeps its hyphen."""
        for spelling in (predicate, predicate.replace("-", "_")):
            if spelling in self.predicates or spelling in self._aliases:
                return self._aliases.get(spelling, spelling)
        return predicate

    def is_inverse(self, predicate: str) -> bool:
        rules = self.predicates.get(self.canonical(predicate))
        return bool(rules and {predicate, predicate.replace("-", "_")} & {*rules.inverses})

    def role_names(self, predicate: str) -> dict[str, str]:
        """What a claim's `subject` and `object` are called here, and an alias's own roles. An inverse swaps the two."""
        rules = self.predicates.get(self.canonical(predicate))
        if not rules or len(rules.pair) < 2:
            return {}
        is_inverse = self.is_inverse(predicate)
        names = zip(UNNAMED_ROLES, reversed(rules.pair) if is_inverse else rules.pair, strict=True)
        renamed = {old: new for old, new in names if old != new and (is_inverse or old not in rules.roles)}
        if predicate in rules.aliases:
            aliases = ((alias, name) for name, role in reversed(rules.roles.items()) for alias in role.aliases)
            renamed |= {alias: name for alias, name in aliases if alias not in rules.roles}
        return renamed

    def offered(self) -> dict[str, Predicate]:
        """The predicates that new claims are meant to use."""
        return {
            name: each for name, each in self.predicates.items() if not (self.strict and name in self._only_starter)
        }

    def over_starter(self) -> "Ontology":
        """These predicates, and the starter's wherever their names are still free."""
        predicates = dict(self.predicates)
        for name, theirs in starter_ontology().predicates.items():
            if ours := predicates.get(name):
                predicates[name] = _with_wordings_of(theirs, ours)
            elif name not in self._aliases:
                predicates[name] = theirs
        whole = Ontology.model_construct(predicates=predicates, types=self.types, strict=self.strict)
        whole._only_starter = frozenset(predicates.keys() - self.predicates.keys())
        return whole

    def derives_alike(self, other: "Ontology", predicate: str) -> bool:
        return self._rules(predicate) == other._rules(predicate)

    def _rules(self, name: str) -> object:
        predicate = self.predicates.get(self.canonical(name))
        return (
            self.canonical(name),
            predicate and predicate.time_rules,
            self.role_names(name),
            predicate and predicate.symmetric and predicate.pair,
        )


def _with_wordings_of(starter: Predicate, own: Predicate) -> Predicate:
    """Changing only a starter predicate's time rules should not stop extraction from finding it."""
    if own.roles or own.kind != starter.kind or not set(own.one_per) <= set(starter.roles):
        return own
    reading = ("description", "roles", "wordings", "start_wordings", "end_wordings")
    return own.model_copy(update={name: getattr(own, name) or getattr(starter, name) for name in reading})


@cache
def starter_ontology() -> Ontology:
    # A client has no use for this, and YAML is slow to import.
    from whilom.domain.definitions import read_yaml

    return Ontology.of(read_yaml(files(__package__).joinpath("starter.yaml").read_bytes()))
