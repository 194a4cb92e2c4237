"""An entity has a name for each spelling and type that a live claim gives it, with when that was first said."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from whilom.domain.claims import ALIAS, Claim
from whilom.domain.moments import just_after
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space
from whilom.graph import things
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Transaction
from whilom.graph.things import Name, Spelling, Usage
from whilom.ledger.identity import Identity
from whilom.ledger.replay import RulesHistory, steps


def add_names(tx: Transaction, space: Space, revision: int, identity: Identity, added: Iterable[Claim]) -> None:
    things.add_names(tx, space, revision, spellings_in(added, identity))


def spellings_in(claims: Iterable[Claim], identity: Identity) -> dict[Spelling, datetime]:
    return _earliest(_usages(claims), identity)


def settle_names(tx: Transaction, space: Space, revision: int, identity: Identity, entities: set[str]) -> None:
    """For entities that may have lost a mention. Its cost grows with their mentions."""
    usages = things.live_usages(tx, space, identity.handles(entities), identity.special_origins)
    wanted = {spelling: said for spelling, said in _earliest(usages, identity).items() if spelling.entity in entities}
    things.close_names_except(tx, space, revision, entities, wanted)
    things.add_names(tx, space, revision, wanted)


def replay_names(stored: Sequence[StoredClaim], history: RulesHistory, until: int, entities: set[str]) -> set[Name]:
    """The names that these entities had in each revision. `stored` must hold every claim that may mention one."""
    names: set[Name] = set()
    current: dict[Spelling, tuple[datetime, int]] = {}
    live: dict[str, list[Usage]] = {}
    identity = history[0].identity
    for number, added, closed in steps(stored, history, until):
        identity = history[number].identity if number in history else identity
        for each in closed:
            del live[each.ref]
        live.update((each.ref, list(_usages([each.claim]))) for each in added)
        is_afresh = bool(closed) or number in history
        refs = live if is_afresh else [each.ref for each in added]
        wanted = _earliest((usage for ref in refs for usage in live[ref]), identity)
        for spelling in list(current) if is_afresh else wanted.keys() & current.keys():
            said, since = current[spelling]
            if wanted.get(spelling) != said if is_afresh else wanted[spelling] < said:
                names.add(Name(spelling, said, since, number))
                del current[spelling]
        current.update({s: (said, number) for s, said in wanted.items() if s.entity in entities and s not in current})
    return names | {Name(spelling, said, since, OPEN) for spelling, (said, since) in current.items()}


def _usages(claims: Iterable[Claim]) -> Iterable[Usage]:
    return (
        Usage(p.mention.entity_id, claim.origin, p.mention.name, p.mention.type, _said(claim, p.role))
        for claim in claims
        if not claim.is_merge_or_split
        for p in claim.participants
    )


def _said(claim: Claim, role: str) -> datetime:
    """An alias counts as said just after the name that it is given for, which therefore stays the entity's."""
    is_alias = claim.predicate == ALIAS and role == "entity"
    return just_after(claim.told.start) if is_alias else claim.told.start


def _earliest(usages: Iterable[Usage], identity: Identity) -> dict[Spelling, datetime]:
    earliest: dict[Spelling, datetime] = {}
    for usage in usages:
        spelling = Spelling(identity.entity(usage.handle, usage.origin), usage.name, usage.type)
        earliest[spelling] = min(usage.said, earliest.get(spelling, usage.said))
    return earliest
