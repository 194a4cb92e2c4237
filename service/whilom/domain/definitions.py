"""JSON or YAML, as people write mappings, ontologies and queries."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import yaml

from whilom.domain.errors import invalid
from whilom.domain.forms import Form, without_repeats

F = TypeVar("F", bound=Form)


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


def read_definition(content: bytes, form: type[F], fix: str = "correct it") -> F:
    # YAML reads most JSON too, but not JSON that is indented with tabs.
    with suppress(ValueError, RecursionError):
        return form.of(json.loads(content, object_pairs_hook=without_repeats))
    with explaining_syntax(fix):
        return form.of(read_yaml(content))


@contextmanager
def explaining_syntax(fix: str = "correct it") -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise invalid(f"line {line}: neither JSON nor YAML ({error.problem}); {fix}") from None
    except (yaml.YAMLError, RecursionError, UnicodeError):
        raise invalid("neither JSON nor YAML; save it as one of them, in UTF-8") from None
