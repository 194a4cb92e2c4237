"""An ontology, as JSON or YAML."""

import json
from contextlib import suppress

import yaml

from whilom.domain.errors import invalid
from whilom.domain.ontology import Ontology
from whilom.domain.plain_yaml import read_yaml


def read_ontology(content: bytes) -> Ontology:
    if not content.strip():
        raise invalid("the file is empty; to drop all of a space's own predicates, write {}")
    # YAML reads most JSON too, but not JSON that is indented with tabs.
    with suppress(ValueError, RecursionError):
        return Ontology.of(json.loads(content))
    try:
        return Ontology.of(read_yaml(content))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise invalid(f"line {line}: neither JSON nor YAML ({error.problem}); correct it") from None
    except (yaml.YAMLError, RecursionError):
        raise invalid("neither JSON nor YAML; save it as one of them, in UTF-8") from None
