"""Corrects a fact with more claims, and touches none that it has: a denial of the old, and what was so instead.

So the sources stay as they were, `said_by` still shows what they said, and retracting the correction undoes it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from whilom.domain.chain import ClaimEntry, new_salt, salted
from whilom.domain.claims import Claim, Kind, Mention, Participant, Value, sentence
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.facts import Bound, Fact, Period
from whilom.domain.moments import FOREVER, Moment, Precision, just_after, parse_moment, parse_range
from whilom.domain.predicates import Predicate
from whilom.domain.recorded import OPEN
from whilom.domain.strictness import breach, require_admitted
from whilom.domain.writes import Written
from whilom.graph import histories, things
from whilom.graph.facts import StoredFacts
from whilom.ledger.conflicts import find_conflict
from whilom.ledger.revision import Revision
from whilom_ingest.redaction import redact_field

_NEVER_ENDS = Bound(FOREVER, Precision.INSTANT, "UTC")


@dataclass(frozen=True, slots=True)
class Correction:
    fact_id: str
    roles: Mapping[str, Sequence[Mention]]
    values: Sequence[Value]
    valid_from: str = ""
    valid_to: str = ""
    ongoing: bool = False
    during: str = ""

    @property
    def moves_period(self) -> bool:
        return bool(self.valid_from or self.valid_to or self.ongoing)


def correct(revision: Revision, correction: Correction) -> Written:
    fact = _current_fact(revision, correction.fact_id)
    if (correction.during and correction.moves_period) or (correction.ongoing and correction.valid_to):
        raise invalid("`during` excludes a new period, and `ongoing` excludes `valid_to`; give one of them")
    if fact.kind is Kind.EVENT and (correction.during or correction.ongoing):
        raise invalid("`during` and `ongoing` are for states; give an event a new valid_from or valid_to")
    declared = revision.rules.ontology.predicates.get(fact.predicate, Predicate()).roles
    known = dict.fromkeys([*(role for role, _ in fact.participants), *(value.name for value in fact.values), *declared])
    if unknown := {*correction.roles, *(value.name for value in correction.values)} - known.keys():
        raise invalid(f"that fact has no {quoted(min(unknown))}; correct one of: {', '.join(known)}")
    supports = [each.claim for each in histories.supporting_claims(revision.tx, revision.view, fact.id)]
    mentions = things.mentions_of(revision.tx, revision.space, [entity.id for _, entity in fact.participants])
    # A spelling must come from a claim that is corrected, so that it is erased when they are.
    identity = revision.rules.identity
    mentions |= {identity.entity(p.mention.entity_id): p.mention for c in reversed(supports) for p in c.participants}
    participants = [Participant(role, mentions[entity.id]) for role, entity in fact.participants]
    original = _claim(revision, "correction", fact.predicate, fact.kind, participants, fact.values, supports)
    if revision.space.settings.redact_secrets:
        correction = replace(
            correction, values=[Value(v.name, redact_field(v.name, v.text)) for v in correction.values]
        )
    ontology = revision.rules.ontology
    if not breach(original, ontology):
        require_admitted(_reworded(original, correction), ontology)
    return _add(revision, list(_claims(original, fact.period, correction, revision.space.zone)))


def settle_conflict(revision: Revision, conflict_id: str, keep: str) -> Written:
    conflict = find_conflict(revision.tx, revision.view, conflict_id)
    wrong = [side for side in (conflict.winner, conflict.loser) if keep != side.claim.id]
    if len(wrong) == 2:
        wrong = [side for side in wrong if keep != side.claim.source_id]
    if len(wrong) != 1:
        ids = f"{quoted(conflict.winner.claim.id)} or {quoted(conflict.loser.claim.id)}"
        raise invalid(f"{quoted(keep)} is not one side of that conflict; keep {ids}")
    (filing,) = wrong
    mentions = things.mentions_of(revision.tx, revision.space, filing.all_entities)
    mentions |= {participant.mention.entity_id: participant.mention for participant in filing.claim.participants}
    participants = [Participant(role, mentions[each]) for role, members in filing.entities.items() for each in members]
    claim = _claim(
        revision, "settlement", filing.predicate, Kind.STATE, participants, filing.claim.values, [filing.claim]
    )
    return _add(revision, [_denial(claim, conflict.period)])


def _current_fact(revision: Revision, fact_id: str) -> Fact:
    recorded = histories.record_interval(revision.tx, revision.view, fact_id)
    if not recorded:
        raise WhilomError(Reason.FACT_NOT_FOUND, f"there is no fact {quoted(fact_id)}; `whilom facts` shows the ids")
    if recorded[1] != OPEN:
        message = f"that fact has not been believed since r{recorded[1]}; `whilom history` shows what took its place"
        raise WhilomError(Reason.STALE, message)
    return StoredFacts(revision.tx, revision.view).load([fact_id])[0]


def _claim(
    revision: Revision,
    noun: str,
    predicate: str,
    kind: Kind,
    participants: Sequence[Participant],
    values: Sequence[Value],
    corrected: Sequence[Claim],
) -> Claim:
    """It is said after all that it corrects, and has their tags, so that it has their rank."""
    id_ = f"{noun}@r{revision.number}"
    said = max(revision.now, *(just_after(each.said.start) for each in corrected))
    return Claim(
        id=id_,
        source_id=id_,
        predicate=predicate,
        participants=tuple(participants),
        values=tuple(values),
        kind=kind,
        text=sentence(predicate, tuple(participants), tuple(values)),
        said=Moment.instant(said, revision.space.zone),
        position=1,
        tags=tuple(sorted({tag for each in corrected for tag in each.tags})),
        concerns=salted(each.id for each in corrected),
    )


def _claims(original: Claim, whole: Period, correction: Correction, zone: str) -> Iterator[Claim]:
    part = _part(whole, correction.during, zone) if correction.during else whole
    yield _denial(original, part)
    if correction.roles or correction.values or correction.moves_period:
        yield _over(_reworded(original, correction), *_new_bounds(original, part, correction, zone))
    if part.end and part.end.at < whole.end_at:
        rest = original.model_copy(update={"id": f"{original.id}/rest", "carries_on": True})
        yield _over(rest, part.end.exactly(), whole.end.exactly() if whole.end else None)


def _part(whole: Period, during: str, zone: str) -> Period:
    first, last = parse_range(during, zone)
    start = max(whole.start, Bound.start_of(first) if first else whole.start, key=lambda bound: bound.at)
    until = replace(Bound.end_of(last), at=just_after(last.last)) if last else None
    end = min(filter(None, (whole.end, until)), key=lambda bound: bound.at, default=None)
    if end and end.at <= start.at:
        raise invalid(
            f"the fact holds {whole.describe(Kind.STATE)}, so {quoted(during)} is no part of it; give one that is"
        )
    return Period(start, end)


def _new_bounds(original: Claim, part: Period, correction: Correction, zone: str) -> tuple[Moment, Moment | None]:
    start = parse_moment(correction.valid_from, default_zone=zone) if correction.valid_from else part.start.exactly()
    if correction.valid_to:
        return start, parse_moment(correction.valid_to, default_zone=zone)
    is_moved_whole = original.kind is Kind.EVENT and correction.valid_from
    return start, None if correction.ongoing or is_moved_whole or not part.end else part.end.exactly()


def _reworded(original: Claim, correction: Correction) -> Claim:
    roles: dict[str, list[Mention]] = {}
    for participant in original.participants:
        roles.setdefault(participant.role, []).append(participant.mention)
    values = {value.name: value for value in original.values}
    if swapped := (correction.roles.keys() & values.keys()) | ({v.name for v in correction.values} & roles.keys()):
        sort = "value" if min(swapped) in values else "role"
        raise invalid(f"{quoted(min(swapped))} is a {sort} of that fact; correct it as one")
    participants = tuple(
        Participant(role, m) for role, members in {**roles, **correction.roles}.items() for m in members
    )
    literals = tuple((values | {value.name: value for value in correction.values}).values())
    text = sentence(original.predicate, participants, literals)
    return original.model_copy(update={"participants": participants, "values": literals, "text": text})


def _over(claim: Claim, start: Moment, end: Moment | None) -> Claim:
    ongoing = claim.kind is Kind.STATE and end is None
    return Claim.model_validate({**dict(claim), "valid_from": start, "valid_to": end, "ongoing": ongoing})


def _denial(claim: Claim, period: Period) -> Claim:
    bounds = {"ends": period.start.exactly(), "denied_until": (period.end or _NEVER_ENDS).exactly()}
    return claim.model_copy(
        update={"id": f"{claim.id}/denial", "text": f"Not so: {claim.text}", "position": 0, **bounds}
    )


def _add(revision: Revision, claims: list[Claim]) -> Written:
    revision.add_claims([ClaimEntry(claim=claim, salt=new_salt()) for claim in claims])
    return Written(id=claims[0].source_id)
