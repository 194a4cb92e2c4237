"""The conditions that a rule, a step or a branch may have."""

import json
import re
from typing import Annotated, Any, NamedTuple, cast

from pydantic import AfterValidator, JsonValue

from whilom.domain.errors import WhilomError, invalid
from whilom.domain.identifiers import normal_name
from whilom.domain.queries import PatternInput, QueryInput

# One that only nearly is one must be refused, since as words it would never be false.
_LIKE_A_PATTERN = re.compile(r"(?i)(not\s+)?[\w-]+\s*\(")
_MOST_PATTERNS = 16


class Test(NamedTuple):
    query: QueryInput
    is_denial: bool = False
    """The query must have no row."""


def tests_of(condition: JsonValue) -> list[Test]:
    """Empty if it is in words, which only an agent can judge, or if there is none."""
    if isinstance(condition, dict):
        return [Test(QueryInput.of(condition))]
    if isinstance(condition, str) and _LIKE_A_PATTERN.match(condition):
        condition = [condition]
    if not isinstance(condition, list):
        return []
    if len(condition) > _MOST_PATTERNS:
        raise invalid(f"it has over {_MOST_PATTERNS} patterns; use fewer")
    # Match refuses a query of nothing but absences, which as a condition is plain enough.
    patterns = [PatternInput.of(cast(Any, each)) for each in condition]
    if all(each.absent for each in patterns):
        return [Test(QueryInput(patterns=(each.model_copy(update={"absent": False}),)), True) for each in patterns]
    return [Test(QueryInput.of({"patterns": patterns}))]


def spelled_condition(condition: JsonValue) -> str:
    """On one line."""
    if isinstance(condition, list):
        return " and ".join(map(spelled_condition, condition))
    if not isinstance(condition, dict):
        return " ".join(str(condition or "").split())
    if {"select", "predicate"} & set(map(normal_name, condition)):
        return json.dumps(condition, ensure_ascii=False)
    return spelled_condition(list(condition.values()))


def _sound(condition: JsonValue) -> JsonValue:
    if not isinstance(condition, str | list | dict | None):
        raise ValueError("write it in words, or as a pattern such as likes(?who, tea)")
    condition = condition.strip() if isinstance(condition, str) else condition
    try:
        tests_of(condition)
    except WhilomError as error:
        raise ValueError(str(error)) from None
    return condition


Condition = Annotated[JsonValue, AfterValidator(_sound)]
