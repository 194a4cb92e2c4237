"""The parts of an ontology: types of entity, roles, and the rules of one predicate."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from whilom.domain.claims import Kind, Value
from whilom.domain.errors import WhilomError
from whilom.domain.forms import DistinctLabels, Form, Label, Labels, Lowered, Phrases, Text
from whilom.domain.identifiers import normal_label, normal_name
from whilom.domain.moments import parse_moment

LITERAL_TYPES = frozenset({"value", "date", "number"})
BUILT_IN_TYPES = ("person", "organisation", "place", "thing")
UNNAMED_ROLES = ("subject", "object")
_OptionalLabel = Annotated[str, AfterValidator(normal_label)]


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
    roles: Annotated[dict[Label, Role], BeforeValidator(_roles_by_name), DistinctLabels] = Field(default_factory=dict)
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
        return tuple(self.roles)[:2] or UNNAMED_ROLES

    @property
    def time_rules(self) -> tuple[object, ...]:
        """All of it that facts depend on."""
        return self.kind, frozenset(self.one_per), frozenset(self.identified_by), self.source_ranks, self.symmetric
