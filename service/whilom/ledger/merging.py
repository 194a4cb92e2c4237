"""Merges and splits of entities, each stored as a claim, so that retracting it undoes it."""

from collections.abc import Sequence
from dataclasses import replace

from whilom.domain.chain import ClaimEntry, new_salt, salted
from whilom.domain.claims import MERGE, SPLIT, Claim, Mention, Participant
from whilom.domain.errors import invalid, quoted
from whilom.domain.moments import Moment
from whilom.domain.writes import Written
from whilom.graph import claims, things
from whilom.ledger.lookup import require_entities
from whilom.ledger.revision import Revision


def merge(revision: Revision, entity: str, into: str) -> Written:
    ids = _one_entity(revision, entity), _one_entity(revision, into)
    if ids[0] == ids[1]:
        raise invalid(f"{quoted(entity)} and {quoted(into)} are one entity already; nothing needs merging")
    mentions = things.mentions_of(revision.tx, revision.space, ids)
    first, second = (_bare(mentions[each]) for each in ids)
    id_ = _add(revision, MERGE, [first], second, f"{first.name} is {second.name}.")
    return Written(id=id_, entity_id=ids[1])


def split(revision: Revision, entity: str, source_ids: Sequence[str], key: str) -> Written:
    if not source_ids:
        raise invalid("no source is named; give the ids of those that mean the other entity")
    entity_id, identity = _one_entity(revision, entity), revision.rules.identity
    moved: dict[str, dict[str, Mention]] = {source: {} for source in source_ids}
    for each in claims.claims_mentioning(revision.tx, revision.view, identity.handles([entity_id])):
        source = each.claim.source_id
        for mention in (p.mention for p in each.claim.participants if source in moved):
            if identity.entity(mention.entity_id, each.claim.origin) == entity_id:
                moved[source][mention.entity_id] = mention
    if silent := [source for source, mentions in moved.items() if not mentions]:
        raise invalid(f"{quoted(silent[0])} says nothing of {quoted(entity)}; see `whilom why`")
    mentions = list({handle: _bare(m) for of_source in moved.values() for handle, m in of_source.items()}.values())
    into = Mention(mentions[0].name, key=key, scope="" if key else f"split r{revision.number}")
    if identity.entity(into.entity_id) == entity_id:
        raise invalid(f"{quoted(key)} is the key of the entity that is being split; give the new one another")
    text = f"In some sources, {into.name} is another entity."
    id_ = _add(revision, SPLIT, mentions, into, text, tuple(moved))
    return Written(id=id_, entity_id=identity.entity(into.entity_id))


def _bare(mention: Mention) -> Mention:
    """With no more than identifies it, since one source's spelling of a keyed entity may be erased."""
    return replace(mention, name=mention.key or mention.name, type="")


def _one_entity(revision: Revision, reference: str) -> str:
    first, *others = require_entities(revision.tx, revision.view, reference)
    if others:
        ids = ", ".join([first, *others][:5])
        raise invalid(f"{quoted(reference)} fits {1 + len(others)} entities; name one by its id: {ids}")
    return first


def _add(
    revision: Revision, predicate: str, entities: list[Mention], into: Mention, text: str, sources: tuple[str, ...] = ()
) -> str:
    id_ = f"{predicate.partition(':')[2]}@r{revision.number}"
    claim = Claim(
        id=id_,
        source_id=id_,
        predicate=predicate,
        participants=(*(Participant("entity", each) for each in entities), Participant("into", into)),
        text=text,
        said=Moment.instant(revision.now),
        concerns=salted(sources),
    )
    revision.add_claims([ClaimEntry(claim=claim, salt=new_salt())])
    return id_
