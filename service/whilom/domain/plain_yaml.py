"""YAML as users write it for ontologies and mappings."""

from typing import Any

import yaml

from whilom.domain.errors import invalid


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
