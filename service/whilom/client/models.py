"""An ontology from Pydantic models."""

import inspect
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from whilom.domain.errors import invalid
from whilom.domain.identifiers import normal_label
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import BUILT_IN_TYPES

_OWN_FIELDS = ("name", "key")
_LITERALS = {bool: "value", str: "value", int: "number", float: "number", Decimal: "number", date: "date"}


def ontology_from_models(*models: type[BaseModel], strict: bool = False) -> dict[str, Any]:
    """For `set_ontology`.

    A model with models among its fields, and no `name`, is a predicate whose roles they are. Its `json_schema_extra`
    gives any other rule, such as `one_per`. Any other model is a type of entity, and each of its fields but `name` and
    `key` is a predicate such as `customer_tier`. Docstrings are descriptions.
    """
    predicates: dict[str, Any] = {}
    types: dict[str, Any] = {}
    for model in models:
        if not _is_model(model):
            raise invalid(f"{model!r} is not a Pydantic model; give the classes themselves")
        members = [] if "name" in model.model_fields else _members(model)
        if members:
            roles = {name: _role(model, name, field) for name, field in model.model_fields.items()}
            predicates[_label(model)] = {"description": _described(model), "roles": roles, **_extra(model)}
        for entity in _with_nested(members or [model]):
            predicates |= _attributes(entity)
            if _label(entity) not in BUILT_IN_TYPES:
                base = next((name for name in map(_label, entity.__mro__) if name in BUILT_IN_TYPES), "")
                types[_label(entity)] = {"description": _described(entity), "is_a": base, **_extra(entity)}
    ontology = Ontology.of({"predicates": predicates, "types": types, "strict": strict})
    return ontology.model_dump(mode="json", exclude_defaults=True)


def _with_nested(entities: list[type[BaseModel]]) -> list[type[BaseModel]]:
    found = list(dict.fromkeys(entities))
    for entity in found:  # It grows as it is read.
        found += (each for each in dict.fromkeys(_members(entity)) if each not in found)
    return found


def _members(model: type[BaseModel]) -> list[type[BaseModel]]:
    return [each for field in model.model_fields.values() for each in _leaves(field.annotation) if _is_model(each)]


def _attributes(entity: type[BaseModel]) -> dict[str, Any]:
    owner, found = _label(entity), {}
    for name, field in entity.model_fields.items():
        if name not in _OWN_FIELDS:
            roles = {owner: owner, name: _role(entity, name, field)}
            rules = {"identified_by": list(roles), "one_per": [] if _is_many(field.annotation) else [owner]}
            found[f"{owner}_{name}"] = {"description": field.description, "roles": roles, **rules}
    return found


def _role(model: type[BaseModel], name: str, field: FieldInfo) -> dict[str, Any]:
    leaves = list(_leaves(field.annotation))
    choices = [str(each.value if isinstance(each, Enum) else each) for each in leaves if not isinstance(each, type)]
    if len(choices) == len(leaves):
        return {"type": "value", "choices": choices}
    types = {_type_of(each, f"{model.__name__}.{name}") for each in leaves}
    return {"type": types.pop() if len(types) == 1 else "" if any(map(_is_model, leaves)) else "value"}


def _type_of(leaf: Any, place: str) -> str:
    if _is_model(leaf):
        return _label(leaf)
    for python_type, name in _LITERALS.items():
        if issubclass(leaf if isinstance(leaf, type) else str, python_type):
            return name
    raise invalid(f"{place} is of no type that a fact can hold; use a model, text, a number, a date or an enum")


def _leaves(annotation: Any) -> Iterator[Any]:
    """The classes and constants within unions, lists, literals and enums."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        yield from arguments
    elif origin and origin is not dict:
        for each in arguments[:1] if origin is Annotated else arguments:
            yield from _leaves(each)
    elif isinstance(annotation, type) and issubclass(annotation, Enum):
        yield from annotation
    elif annotation not in (type(None), Ellipsis):
        yield origin or annotation


def _is_many(annotation: Any) -> bool:
    return get_origin(annotation) in (list, set, frozenset, tuple) or any(map(_is_many, get_args(annotation)))


def _is_model(given: Any) -> bool:
    return isinstance(given, type) and issubclass(given, BaseModel)


def _label(model: type) -> str:
    return normal_label(model.__name__).replace("organization", "organisation")


def _described(model: type[BaseModel]) -> str:
    return " ".join(inspect.cleandoc(model.__doc__ or "").split())


def _extra(model: type[BaseModel]) -> dict[str, Any]:
    extra = model.model_config.get("json_schema_extra")
    return extra if isinstance(extra, dict) else {}
