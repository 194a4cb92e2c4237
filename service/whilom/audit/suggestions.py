"""Rules for the predicates that the ontology does not know, from how they have been used."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from whilom.domain.claims import Claim, Kind
from whilom.domain.predicates import Predicate, Role
from whilom.domain.spaces import View
from whilom.graph import claims
from whilom.graph.database import Transaction
from whilom.ledger.filing import Rules
from whilom.ledger.identity import Identity
from whilom_ingest.wordings import BYGONE, PLANS
from whilom_ingest.wordings.english import is_passive, key

_SAMPLE = 1_000
_LEAST_SHARED = 2
_LEAST_SUBJECTS = 3
_ANYTHING = ("is", "is_a", "has", "does")
# These are kept apart from what is so today on purpose.
_DERIVED = (PLANS, *BYGONE)


@dataclass(frozen=True, slots=True)
class Suggestion:
    predicate: str
    reason: str
    target: str
    """The predicate that gets `rules`."""
    rules: Predicate


class _Use:
    """A predicate's claims, each seen as its first two parts."""

    def __init__(self, found: list[Claim], identity: Identity) -> None:
        parts = [(claim, _parts(claim, identity)) for claim in found if not claim.ends]
        usual = Counter(tuple(each)[:2] for _, each in parts if len(each) > 1).most_common(1)
        self.roles: tuple[str, ...] = usual[0][0] if usual else ()
        self.kinds = Counter(claim.kind or Kind.STATE for claim, _ in parts)
        self.kind = max(Kind, key=self.kinds.__getitem__)
        self.told = [
            (claim, (subject, object_))
            for claim, each in parts
            if self.roles and each.keys() >= set(self.roles)
            for subject in each[self.roles[0]]
            for object_ in each[self.roles[1]]
        ]
        self.pairs = {pair for _, pair in self.told}
        self.swapped = {(second, first) for first, second in self.pairs}
        self.values = {value.name for claim in found for value in claim.values}

    def declared(self) -> Predicate:
        roles = {name: Role(type="value" if name in self.values else "") for name in self.roles}
        return Predicate(kind=self.kind, roles=roles)


def suggest(tx: Transaction, view: View) -> list[Suggestion]:
    """Each builds on those before it."""
    rules = Rules.at(tx, view.space, view.revision)
    sampled = claims.sample(tx, view, claims.predicates(tx, view.space), _SAMPLE)
    uses = {name: _Use(found, rules.identity) for name, found in sampled.items() if found and found[0].gives_facts}
    known = dict(rules.ontology.predicates)
    coined = [name for name in uses if rules.ontology.canonical(name) not in known and not name.startswith(_DERIVED)]
    aliases, own = list[Suggestion](), list[str]()
    for name in sorted(coined, key=lambda name: (-uses[name].kinds.total(), name)):
        if alias := next(_aliases(name, uses, {each: uses[each].declared() for each in own} | known), None):
            aliases.append(alias)
            known[alias.target] = alias.rules
        else:
            own.append(name)
    return aliases + [each for name in own for each in _own_rules(name, uses[name], known.get(name))]


def _aliases(name: str, uses: Mapping[str, _Use], targets: Mapping[str, Predicate]) -> Iterator[Suggestion]:
    use = uses[name]
    for target, rules in targets.items():
        wordings = (target, *rules.wordings)
        if (use.kind is rules.kind or len(use.kinds) > 1) and _worded(name) in map(_worded, wordings):
            yield Suggestion(name, f"an alias of {target}: it is worded the same", target, _aliased(rules, name, use))
    for target, rules in targets.items():
        if target not in uses or use.kind is not rules.kind:
            continue
        # Of both, since whoever manages a team is also in it.
        least = max(_LEAST_SHARED, max(len(use.pairs), len(uses[target].pairs)) / 2)
        if (shared := len(use.pairs & uses[target].pairs)) >= least:
            reason = f"an alias of {target}: {shared:,} of its {len(use.pairs):,} pairs are also said with that"
            yield Suggestion(name, reason, target, _aliased(rules, name, use))
        elif (shared := len(use.swapped & uses[target].pairs)) >= least and use.roles == Predicate().pair:
            reason = f"the inverse of {target}: {shared:,} of its {len(use.pairs):,} pairs are said the other way round"
            yield Suggestion(name, reason, target, rules.model_copy(update={"inverses": (*rules.inverses, name)}))


def _worded(wording: str) -> tuple[object, ...]:
    """ "Was directed" is no form of "directed": its subject is the other's object."""
    return key(wording), is_passive(wording.replace("_", " "))


def _aliased(rules: Predicate, alias: str, use: _Use) -> Predicate:
    roles = dict(rules.roles)
    for theirs, ours in zip(use.roles, roles, strict=False):
        if theirs not in (*roles, *(each for role in roles.values() for each in role.aliases)):
            roles[ours] = roles[ours].model_copy(update={"aliases": (*roles[ours].aliases, theirs)})
    return rules.model_copy(update={"aliases": (*rules.aliases, alias), "roles": roles})


def _own_rules(name: str, use: _Use, rules: Predicate | None) -> Iterator[Suggestion]:
    rules = rules or use.declared()
    if len(use.kinds) > 1:
        reason = f"of the kind {use.kind}: {use.kinds[use.kind]:,} of its {use.kinds.total():,} claims say so"
        yield Suggestion(name, reason, name, rules)
    if (mutual := len(use.pairs & use.swapped)) >= max(2 * _LEAST_SHARED, len(use.pairs) / 2) and not rules.inverses:
        reason = f"symmetric: {mutual:,} of its {len(use.pairs):,} pairs are said both ways"
        yield Suggestion(name, reason, name, rules.model_copy(update={"symmetric": True}))
    elif use.kind is Kind.STATE and name not in _ANYTHING and (changes := _changes(use)):
        subjects = len({subject for subject, _ in use.pairs})
        reason = (
            f"one per {use.roles[0]}: none of {subjects:,} has two at once, and {changes:,} went from one to another"
        )
        yield Suggestion(
            name, reason, name, rules.model_copy(update={"one_per": use.roles[:1], "identified_by": use.roles})
        )


def _changes(use: _Use) -> int:
    """How many subjects changed their object; 0 if any had two at once, or came back to an old one."""
    histories = defaultdict(list)
    for claim, (subject, object_) in use.told:
        histories[subject].append(((claim.valid_from or claim.said).start, object_))
    changed = 0
    for history in map(sorted, histories.values()):
        steps = [(earlier, later) for earlier, later in pairwise(history) if earlier[1] != later[1]]
        if len(steps) >= len({object_ for _, object_ in history}) or any((b[0] - a[0]).days < 1 for a, b in steps):
            return 0
        changed += bool(steps)
    return changed if len(histories) >= _LEAST_SUBJECTS else 0


def _parts(claim: Claim, identity: Identity) -> dict[str, list[str]]:
    parts = defaultdict(list)
    for each in claim.participants:
        parts[each.role].append(identity.entity(each.mention.entity_id, claim.origin))
    return parts | {value.name: [value.identity] for value in claim.values}
