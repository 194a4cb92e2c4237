"""Finds the entities that a caller means."""

from whilom.domain.claims import Mention
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.identifiers import normal_name
from whilom.domain.spaces import View
from whilom.domain.terms import stems
from whilom.graph import things
from whilom.graph.database import Transaction
from whilom.ledger.directory import Directory


def find_entities(tx: Transaction, view: View, reference: str, *, ever: bool = False) -> list[str]:
    """The ids of those that have exactly this name, key or id; with `ever`, also of those that once had."""
    reference = reference.strip()
    phrase = tuple(stems(reference))
    directory = Directory(tx, view)
    named = directory.named([phrase], ever=ever).get(phrase, [])
    found = {each.entity_id for each in named if normal_name(each.name) == normal_name(reference)}
    if handles := things.mentions_of(tx, view.space, [reference, Mention("", key=reference).entity_id]):
        entities = directory.load(map(directory.identity.entity, handles))
        found |= {*handles, *entities} if ever else {id_ for id_, entity in entities.items() if entity.name}
    return sorted(found)


def require_entities(tx: Transaction, view: View, reference: str) -> list[str]:
    if entities := find_entities(tx, view, reference):
        return entities
    message = f"no entity has the name, key or id {quoted(reference)}; `whilom recall` finds names that are close"
    raise WhilomError(Reason.ENTITY_NOT_FOUND, message)
