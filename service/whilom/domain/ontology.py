"""What a space knows about its predicates: their kind, their roles, and which values are rivals."""

from difflib import get_close_matches
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Any, Self

import yaml
from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from whilom.domain.claims import Kind, Value
from whilom.domain.errors import WhilomError, invalid
from whilom.domain.forms import DistinctLabels, Form, Label, Labels, Lowered, Phrases, Text
from whilom.domain.identifiers import normal_label, normal_name
from whilom.domain.moments import parse_moment

LITERAL_TYPES = frozenset({"value", "date", "number"})
BUILT_IN_TYPES = ("person", "organisation", "place", "thing")
_UNNAMED_ROLES = ("subject", "object")
_OptionalLabel = Annotated[str, BeforeValidator(normal_label)]


class EntityType(Form):
    description: Text = ""
    is_a: _OptionalLabel = ""
    """A built-in type, by which an extractor that does not know this one would call it."""

    @model_validator(mode="before")
    @classmethod
    def _from_description(cls, given: Any) -> Any:
        return {"description": given} if isinstance(given, str) else given or {}

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.is_a not in ("", *BUILT_IN_TYPES):
            raise ValueError(f"is_a must be one of {', '.join(BUILT_IN_TYPES)}")
        return self


class Role(Form):
    type: _OptionalLabel = ""
    """The type of entity that fills it, or one of the LITERAL_TYPES."""
    aliases: Labels = ()
    choices: Phrases = ()

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.choices and self.type != "value":
            raise ValueError("only a role of the type `value` has choices")
        return self

    def admits(self, value: Value) -> bool:
        if self.choices:
            return normal_name(value.text) in map(normal_name, self.choices)
        if self.type != "date":
            return self.type != "number" or bool(value.quantity)
        try:
            parse_moment(value.text)
        except WhilomError:
            return False
        return True


def _roles_by_name(roles: Any) -> Any:
    """Roles may be listed by name, or given as a name with only a type."""
    if isinstance(roles, list) and all(isinstance(name, str) for name in roles):
        return {name: {} for name in roles}
    if isinstance(roles, dict):
        return {name: {"type": role} if isinstance(role, str) else role or {} for name, role in roles.items()}
    return roles


class Predicate(Form):
    kind: Annotated[Kind, Lowered] = Kind.STATE
    description: Text = ""
    roles: Annotated[dict[Label, Role], BeforeValidator(_roles_by_name)] = Field(default_factory=dict)
    one_per: Labels = ()
    identified_by: Labels = ()
    source_ranks: Phrases = ()
    aliases: Labels = ()
    inverses: Labels = ()
    symmetric: bool = False
    wordings: Phrases = ()
    start_wordings: Phrases = ()
    end_wordings: Phrases = ()

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if (self.one_per or self.source_ranks) and self.kind is Kind.EVENT:
            raise ValueError("events have no rivals; drop one_per and source_ranks, or make it a state")
        if self.roles and (unknown := set(self.one_per) - set(self.roles)):
            raise ValueError(f"one_per names {min(unknown)!r}, which is not among its roles")
        if self.identified_by and (missing := set(self.one_per) - set(self.identified_by)):
            raise ValueError(f"identified_by must include the one_per role {min(missing)!r}")
        if self.symmetric and (len(self.roles) == 1 or self.inverses or not {*self.one_per} <= {*self.pair}):
            raise ValueError("a symmetric predicate needs two roles, one_per only among its first two, and no inverses")
        return self

    @property
    def pair(self) -> tuple[str, ...]:
        """The roles of its subject and its object."""
        return tuple(self.roles)[:2] or _UNNAMED_ROLES

    @property
    def time_rules(self) -> tuple[object, ...]:
        """All of it that facts depend on."""
        return self.kind, frozenset(self.one_per), frozenset(self.identified_by), self.source_ranks, self.symmetric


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
            if clash := (taken.intersection(predicate.aliases) - {name}) | (
                {*taken, *predicate.aliases} & {*predicate.inverses}
            ):
                raise ValueError(f"the alias {min(clash)!r} of {name!r} already names another predicate")
            taken.update(predicate.aliases, predicate.inverses)
        if self.strict and not self.predicates:
            raise ValueError("a strict ontology with no predicates would admit nothing; list some")
        return self

    def require_no_misspelt_role(self) -> None:
        """A slip in a type would turn extraction off in silence, and one in `one_per` supersession."""
        for name, own in self.predicates.items():
            if unknown := {role.type for role in own.roles.values()} - {
                "",
                *BUILT_IN_TYPES,
                *LITERAL_TYPES,
                *self.types,
            }:
                raise invalid(
                    f"{name!r} has a role of the type {min(unknown)!r}; list that under `types`, or correct it"
                )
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
        names = zip(_UNNAMED_ROLES, reversed(rules.pair) if is_inverse else rules.pair, strict=True)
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
    return Ontology.of(read_yaml(files(__package__).joinpath("starter.yaml").read_bytes()))


class _Loader(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML would keep the last of two equal keys in silence."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str) and key.value in seen:
                raise invalid(f"line {key.start_mark.line + 1}: {key.value[:60]!r} is given twice; keep one")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(content: bytes) -> Any:
    """Every scalar stays text: under YAML's own typing, a role called `on` would be the value true."""
    return yaml.load(content, Loader=_Loader)
