"""Recomputes a space's hashes, facts and names, and names the first thing that differs from what is stored."""

import re
from dataclasses import dataclass
from functools import partial

from whilom.audit.chain import BrokenError, ChainCheck, require_undisturbed, stored_chain
from whilom.domain.chain import SpaceSettings
from whilom.domain.errors import invalid, quoted
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import Space, View
from whilom.graph import claims, entries, histories, revisions, sources, spaces, things
from whilom.graph.database import Database, Transaction
from whilom.ledger.names import replay_names
from whilom.ledger.replay import RulesHistory, predicate_families, replay_facts, rules_history

_REVISIONS_AT_ONCE = 500
_THINGS_AT_ONCE = 2_000


@dataclass(frozen=True, slots=True)
class Verdict:
    revision: int
    head: str = ""
    difference: str = ""


def verify(database: Database, name: str, kept_head: str) -> Verdict:
    kept_head = kept_head.strip().lower()
    if not re.fullmatch("([0-9a-f]{16,64})?", kept_head):
        raise invalid("a head is 16 to 64 hex digits; copy one from `whilom log` or `whilom verify`")
    space = database.read(lambda tx: spaces.find_space(tx, name))
    try:
        head = _check_chain(database, space, kept_head)
        database.read(partial(_check_standing, space=space))
        _check_derived(database, View(space, space.revision))
    except BrokenError as broken:
        verdict = Verdict(space.revision, difference=str(broken))
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        verdict = Verdict(space.revision, difference=f"a stored record cannot be read ({type(error).__name__})")
    else:
        verdict = Verdict(space.revision, head)
    require_undisturbed(database, space)
    return verdict


def _check_chain(database: Database, space: Space, kept_head: str) -> str:
    check, holds_head = ChainCheck(), not kept_head
    closing: dict[int, dict[str, str]] = {}
    present: set[str] = set()
    for entry, inputs in stored_chain(database, space):
        check.add(entry, [each.entry for each in inputs])
        holds_head |= entry.hash.startswith(kept_head)
        for each in inputs:
            if not each.is_consistent:
                raise BrokenError(f"{each.entry.describe()} of r{entry.revision} has been altered")
            present.add(each.entry.commitment)
            closing.setdefault(each.record_to, {})[each.entry.commitment] = each.entry.describe()
        if closing.pop(entry.revision, {}).keys() != present.intersection(entry.closed):
            raise BrokenError(f"what is marked as retracted by r{entry.revision} is not what it retracted")
    if check.last.revision != space.revision:
        raise BrokenError(f"r{check.last.revision + 1} is missing")
    if backdated := [name for number, names in closing.items() if number <= space.revision for name in names.values()]:
        raise BrokenError(f"{backdated[0]} is marked as retracted before it was stored")
    check.finish()
    if not holds_head:
        raise BrokenError("no revision has the hash that was kept, so the log has been rewritten or cut short")
    return check.last.hash


def _check_standing(tx: Transaction, space: Space) -> None:
    """What no revision's inputs would show: something from before the first, a lost tombstone, or changed settings."""
    if forged := entries.inputs_added(tx, space, -OPEN, 0):
        raise BrokenError(f"{forged[0].entry.describe()} belongs to no revision")
    settings = SpaceSettings()
    for first in range(1, space.revision + 1, _REVISIONS_AT_ONCE):
        for entry in revisions.revision_entries(tx, space, first, min(first + _REVISIONS_AT_ONCE - 1, space.revision)):
            settings = entry.settings or settings
            if sources.tombstones_among(tx, space, entry.tombstones) != set(entry.tombstones):
                raise BrokenError(f"a tombstone of r{entry.revision} is gone")
    if settings != space.settings:
        raise BrokenError("the space's settings are not those of its log")


def _check_derived(database: Database, view: View) -> None:
    """One family of predicates at a time, so that the largest of them bounds the memory."""
    history = database.read(lambda tx: rules_history(tx, view.space, view.revision))
    used = database.read(lambda tx: claims.predicates(tx, view.space) + histories.fact_predicates(tx, view))
    for family in predicate_families(used, history):
        database.read(partial(_check_facts, view=view, history=history, family=family))
    after = ""
    while entities := database.read(partial(things.page_things, space=view.space, after=after, limit=_THINGS_AT_ONCE)):
        database.read(partial(_check_names, view=view, history=history, entities=set(entities)))
        after = entities[-1]


def _check_facts(tx: Transaction, view: View, history: RulesHistory, family: set[str]) -> None:
    replayed = replay_facts(claims.claims_with_predicate(tx, view, family, ever=True), history, view.revision)
    wanted, stored = {each.id: histories.image(each) for each in replayed}, histories.stored_images(tx, view, family)
    for id_, image in sorted((wanted | stored).items(), key=lambda item: item[1]["record_from"]):
        fact = f"the {quoted(image['predicate'])} fact {id_} of r{image['record_from']}"
        if id_ not in wanted or id_ not in stored:
            raise BrokenError(f"{fact} is missing" if id_ in wanted else f"{fact} does not follow from the claims")
        if fields := [name for name, value in wanted[id_].items() if image.get(name) != value]:
            raise BrokenError(f"{fact} differs from what follows from the claims, in its {fields[0]}")


def _check_names(tx: Transaction, view: View, history: RulesHistory, entities: set[str]) -> None:
    handles = {handle for rules in history.values() for handle in rules.identity.handles(entities)}
    wanted = replay_names(claims.claims_mentioning(tx, view, handles, ever=True), history, view.revision, entities)
    stored = {
        name._replace(record_to=name.record_to if name.record_to <= view.revision else OPEN)
        for name in things.all_names(tx, view.space, entities)
        if name.record_from <= view.revision and name.record_from < name.record_to
    }
    if differing := wanted ^ stored:
        first = min(differing, key=lambda name: name.record_from)
        raise BrokenError(f"the name {quoted(first.spelling.name)} of r{first.record_from} differs from the claims")
