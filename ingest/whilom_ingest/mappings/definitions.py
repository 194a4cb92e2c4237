"""JSON or YAML, as people write mappings and ontologies."""

import json
from contextlib import suppress
from typing import Any, TypeVar

import yaml

from whilom.domain.errors import invalid, quoted
from whilom.domain.forms import Form
from whilom.domain.plain_yaml import read_yaml

F = TypeVar("F", bound=Form)


def read_definition(content: bytes, form: type[F], fix: str = "correct it") -> F:
    """`fix` is the advice for a fault of syntax."""
    # YAML reads most JSON too, but not JSON that is indented with tabs.
    with suppress(ValueError, RecursionError):
        return form.of(json.loads(content, object_pairs_hook=without_repeats))
    try:
        return form.of(read_yaml(content))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise invalid(f"line {line}: neither JSON nor YAML ({error.problem}); {fix}") from None
    except (yaml.YAMLError, RecursionError, UnicodeError):
        raise invalid("neither JSON nor YAML; save it as one of them, in UTF-8") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` would keep the last of two equal names in silence."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise invalid(f"{quoted(name)} is given twice; keep one, or give it a list")
        fields[name] = value
    return fields
