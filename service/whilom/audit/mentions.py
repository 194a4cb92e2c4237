"""Every passage that names an entity, by any of its names, or that gave a claim about it."""

from collections.abc import Sequence
from itertools import islice

from whilom.domain.episodes import Passage
from whilom.domain.spaces import View
from whilom.graph import claims
from whilom.graph.database import Transaction
from whilom.graph.mentions import passages_naming
from whilom.ledger.directory import Directory
from whilom.ledger.lookup import find_entities


def mentions(
    tx: Transaction, view: View, reference: str, after: Sequence[int], limit: int
) -> tuple[list[Passage], list[int] | None]:
    """A page, and the cursor of the next one if there is more."""
    entities, directory = set(find_entities(tx, view, reference)), Directory(tx, view)
    names, identity = {reference.strip(), *(each.name for each in directory.names(entities))}, directory.identity
    quoted = {
        each.passage
        for each in claims.claims_mentioning(tx, view, identity.handles(entities))
        if any(identity.entity(handle, each.claim.origin) in entities for handle in each.claim.handles)
    }
    found = list(islice(passages_naming(tx, view, names, quoted, after), limit + 1))
    return [passage for _, passage in found[:limit]], found[limit - 1][0] if len(found) > limit else None
