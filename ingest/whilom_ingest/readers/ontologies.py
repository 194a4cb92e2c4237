"""An ontology, as JSON or YAML."""

from whilom.domain.definitions import read_definition
from whilom.domain.errors import invalid
from whilom.domain.ontology import Ontology


def read_ontology(content: bytes) -> Ontology:
    if not content.strip():
        raise invalid("the file is empty; to drop all of a space's own predicates, write {}")
    return read_definition(content, Ontology)
