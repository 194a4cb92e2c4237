"""Turns facts back into the claims that would give them, with all else that a pack holds."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from whilom.agent.blocks import blocks_in
from whilom.agent.procedures.outcomes import outcome_in
from whilom.domain.claims import RESERVED, Claim, Kind, Mention, Participant, sentence
from whilom.domain.facts import Entity, Fact
from whilom.domain.identifiers import normal_name
from whilom.domain.limits import Limits
from whilom.domain.memos import KeptProcedure, KeptRule
from whilom.domain.moments import spell
from whilom.domain.ontology import Ontology
from whilom.domain.packs import MEMBER
from whilom.domain.spaces import View
from whilom.graph import claims, memos, revisions
from whilom.graph.database import Transaction
from whilom.recall.exact import Subject, list_facts
from whilom.recall.sources import facts_of

_FACTS_AT_ONCE = 1_000
_MOST_ORIGINS = 50


def all_facts(tx: Transaction, view: View, limits: Limits) -> list[Fact]:
    found: list[Fact] = []
    after: str | None = ""
    while after is not None:
        page, after = list_facts(tx, view, Subject(), after, _FACTS_AT_ONCE)
        found += page
        count = sum(each.evidence_count if each.predicate.startswith(RESERVED) else 1 for each in found)
        limits.require("max_claims", count, "the number of facts, which tags or a question would lessen,")
    return found


def knowledge(tx: Transaction, view: View, facts: Sequence[Fact]) -> dict[str, Any]:
    outcomes = {each.id: outcome for each in facts if (outcome := outcome_in(each))}
    packed = _with_those_spoken_of(tx, view, [each for each in facts if not each.predicate.startswith(RESERVED)])
    bodies = _with_those_corrected(tx, view, {each.evidence[0].claim_id for each in packed})
    writer = _FactWriter(packed, bodies, revisions.effective_ontology(tx, view.space, view.revision))
    return {
        "ontology": revisions.own_ontology(tx, view.space, view.revision).model_dump(
            mode="json", exclude_defaults=True
        ),
        "entities": writer.entities,
        "facts": list(map(writer.fields, packed)),
        "outcomes": [each.model_dump(exclude_defaults=True) for each in outcomes.values()],
    }


def instructions(tx: Transaction, view: View, now: datetime) -> dict[str, Any]:
    """Working notes and pages are of the moment, and stay behind."""
    blocks = (each.block for each in blocks_in(tx, view, "", now) if not each.block.expires)
    return {
        "blocks": [each.model_dump(mode="json", exclude_defaults=True) for each in blocks],
        "rules": [each.memo.rule.model_dump(exclude_defaults=True) for each in memos.at_places(tx, view, KeptRule)],
        "procedures": [each.memo.procedure.fields() for each in memos.at_places(tx, view, KeptProcedure)],
    }


def _with_those_spoken_of(tx: Transaction, view: View, facts: list[Fact]) -> list[Fact]:
    """A fact about a fact needs that one too, even if it no longer holds."""
    source, found, new = facts_of(tx, view.at_any_time()), {each.id: each for each in facts}, facts
    while named := {e.claim: e.id for each in new for _, e in each.participants if e.claim}:
        wanted = named.keys() - {cited.claim_id for each in found.values() for cited in each.evidence}
        near = (
            source.load(list(source.around((named[each] for each in wanted), found, _FACTS_AT_ONCE))) if wanted else []
        )
        new = [each for each in near if any(cited.claim_id in wanted for cited in each.evidence)]
        found |= {each.id: each for each in new}
    return list(found.values())


def _with_those_corrected(tx: Transaction, view: View, ids: set[str]) -> dict[str, Claim]:
    bodies: dict[str, Claim] = {}
    while ids:
        found = claims.claims_stood_for(tx, view, {Mention("", claim=each).entity_id for each in ids})
        bodies |= {each.claim.id: each.claim for each in found}
        ids = {id_ for each in found for id_ in each.claim.concerns} - bodies.keys()
    return bodies


class _FactWriter:
    def __init__(self, facts: Sequence[Fact], bodies: dict[str, Claim], ontology: Ontology) -> None:
        self._bodies, self._ontology = bodies, ontology
        self._ids = _distinct((each.id, self._id_of(each)) for each in facts)
        self._by_claim = {cited.claim_id: self._ids[each.id] for each in facts for cited in each.evidence}
        named = {e.id: e for each in facts for _, e in each.participants if not e.claim}
        # One that its name alone would give comes before its namesakes.
        in_order = sorted(named.values(), key=lambda each: Mention(each.name).entity_id != each.id)
        self._labels = _distinct((each.id, each.name) for each in in_order)
        self.entities = dict(sorted((self._labels[each.id], self._entity(each)) for each in named.values()))

    def fields(self, fact: Fact) -> dict[str, Any]:
        roles: dict[str, list[object]] = {}
        for role, entity in fact.participants:
            roles.setdefault(role, []).append(self._reference(entity))
        latest, id_ = self._bodies.get(fact.evidence[0].claim_id), self._ids[fact.id]
        sources = [*(each.source_id for each in fact.evidence), *self._origins(latest)]
        fields = {
            "id": id_,
            "predicate": fact.predicate,
            "members": roles.pop(MEMBER) if list(roles) == [MEMBER] else None,
            "roles": {role: members if len(members) > 1 else members[0] for role, members in roles.items()},
            "values": {each.name: each.text for each in fact.values},
            # Wording that was made from the roles would outlast an edit of them.
            "text": "" if fact.text == _worded(fact) else fact.text,
            "kind": fact.kind if fact.kind is Kind.EVENT and fact.predicate not in self._ontology.predicates else None,
            **_times(fact),
            "tags": latest and latest.tags,
            "metadata": latest and latest.metadata,
            "sources": [each for each in dict.fromkeys(sources) if each != id_],
        }
        return {name: value for name, value in fields.items() if value}

    def _origins(self, claim: Claim | None) -> list[str]:
        """An erasure leaves a tombstone only for what it named, and not for a correction that went with that."""
        found, pending, seen = list[str](), [claim] if claim else [], set[str]()
        while pending:
            each = pending.pop()
            found += [each.source_id, *(ground.id for ground in each.rests_on)]
            pending += [self._bodies[id_] for id_ in each.concerns if id_ in self._bodies and id_ not in seen]
            seen.update(each.concerns)
        return found[:_MOST_ORIGINS]

    def _id_of(self, fact: Fact) -> str:
        """An asserted claim keeps its id, so that an edit replaces it. Any other must stay with its source."""
        latest = self._bodies.get(fact.evidence[0].claim_id)
        is_own = latest and latest.id == latest.source_id and not (fact.evidence[0].passage_id or latest.concerns)
        return latest.id if latest and is_own else fact.statement_id

    def _reference(self, entity: Entity) -> object:
        if not entity.claim:
            return self._labels[entity.id]
        return {"fact": self._by_claim[entity.claim]} if entity.claim in self._by_claim else {"claim": entity.claim}

    def _entity(self, entity: Entity) -> dict[str, str]:
        """A namesake with no key of its own is given one, or loading would make the two one."""
        is_namesake = self._labels[entity.id] != entity.name
        fields = {"name": entity.name * is_namesake, "type": entity.type, "key": entity.key or entity.id * is_namesake}
        return {name: value for name, value in fields.items() if value}


def _worded(fact: Fact) -> str:
    participants = tuple(Participant(role, Mention(entity.name)) for role, entity in fact.participants)
    return sentence(fact.predicate, participants, fact.values)


def _times(fact: Fact) -> dict[str, str]:
    period = fact.period
    start, end = spell(period.start.at, period.start.precision, period.start.zone), period.end
    last = end.spelled_as_end() if end else ""
    return {
        "valid_from": "" if period.start_inferred else start,
        "valid_to": "" if fact.kind is Kind.EVENT and last == start else last,
        "said_at": start if period.start_inferred else str(fact.evidence[0].said),
    }


def _distinct(wishes: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each key the name that it wishes for, with a number if an earlier one has that."""
    names, taken = dict[str, str](), dict[str, int]()
    for key, wish in wishes:
        name = wish
        while normal_name(name) in taken:
            taken[normal_name(wish)] += 1
            name = f"{wish} ({taken[normal_name(wish)]})"
        names[key], taken[normal_name(name)] = name, 1
    return names
