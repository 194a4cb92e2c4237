"""Loads a pack as one revision, and undoes that."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from whilom.agent.packs.claims import PackedClaim, claims_of, in_pairs
from whilom.agent.packs.exporting import knowledge
from whilom.agent.procedures import outcomes
from whilom.agent.procedures.library import keep_procedures, keep_rules
from whilom.domain.chain import ClaimEntry, new_salt
from whilom.domain.claims import Ground
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.identifiers import digest, normal_name
from whilom.domain.limits import Limits
from whilom.domain.memos import Block, KeptProcedure, KeptRule, PagedIn
from whilom.domain.moments import Moment
from whilom.domain.ontology import Ontology
from whilom.domain.packs import Pack, PackedBlock, write_pack
from whilom.domain.procedures import StepOutcome
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import claims, entries, memos, revisions, sources
from whilom.ledger import retraction
from whilom.ledger.assertion import replace_claims, to_entry
from whilom.ledger.configuration import set_ontology
from whilom.ledger.inheritance import keep_as_own
from whilom.ledger.memos import carry_feedback_over, keep_all, masked, require_room
from whilom.ledger.revision import Revision
from whilom.recall.exact import Subject, list_facts
from whilom.recall.views import Bounds, open_view

LOAD, UNDO = "load pack", "undo pack"
_CONTENT = (Block, PagedIn, KeptRule, KeptProcedure)


def load(revision: Revision, pack: Pack, packed: Sequence[PackedClaim], replaces: bool, limits: Limits) -> Written:
    """It has a receipt for each fact."""
    own = revisions.own_ontology(revision.tx, revision.space, revision.number - 1)
    if (wanted := pack.ontology if replaces else _merged(own, pack.ontology)) != own:
        keep_as_own(revision, ["ontology"])
        set_ontology(revision, wanted)
    new, receipts = _entries(revision, packed, limits)
    new |= {each.claim.id: each for each in _outcomes(revision, pack.outcomes, replaces, limits)}
    blocks = [_block(revision, each, limits) for each in pack.blocks]
    if replaces:
        held = {KeptRule.id_of(e.name) for e in pack.rules} | {KeptProcedure.id_of(e.name) for e in pack.procedures}
        _retract_all_but(revision, {*held, *new, *(each.id for each in blocks)})
    unedited = (
        _unedited(revision, pack, limits) if not replaces and any(e.claim.rests_on for e in new.values()) else set()
    )
    replace_claims(revision, [each for id_, each in new.items() if id_ not in unedited])
    require_room(revision, blocks, limits)
    keep_all(revision, [(each, ()) for each in blocks])
    keep_rules(revision, pack.rules, limits)
    keep_procedures(revision, pack.procedures, limits)
    return Written(tuple(each for each in receipts if each.outcome is Outcome.ERASED))


def undo(revision: Revision, number: int, window_size: int) -> Written:
    tx, space = revision.tx, revision.space
    if not 0 < number < revision.number or revisions.summaries(tx, space, [number])[number].action != LOAD:
        raise WhilomError(Reason.REVISION_NOT_FOUND, f"r{number} loaded no pack; `whilom log` shows those that did")
    if [each for each in revisions.ontology_changes(tx, space) if each >= number] == [number]:
        set_ontology(revision, revisions.own_ontology(tx, space, number - 1))
    changed = memos.changed_by(tx, space, number)
    revision.retract_claims(changed.added)
    if changed.episodes:
        retraction.restore_episodes(revision, changed.episodes, window_size)
    old = entries.claim_entries(tx, changed.closed)
    revision.add_claims([each.model_copy(update={"salt": new_salt()}) for each in old])
    carry_feedback_over(revision)
    return Written()


def _unedited(revision: Revision, pack: Pack, limits: Limits) -> set[str]:
    """The ids of the facts that the space would still export as the pack has them. A copy of one that was read from
    text would count as more evidence, and outlast a retraction of that text."""
    view, _ = open_view(revision.tx, replace(revision.space, revision=revision.number - 1), Bounds())
    facts, _ = list_facts(revision.tx, view, Subject(), "", limits.max_claims)
    current = Pack.of(json.loads(write_pack(knowledge(revision.tx, view, facts))))
    exported = {each.given.id: each for each in claims_of(current)}
    return {each.given.id for each in claims_of(pack) if exported.get(each.given.id) == each}


def _merged(own: Ontology, packed: Ontology) -> Ontology:
    predicates, types = own.predicates | packed.predicates, own.types | packed.types
    return Ontology.of({"predicates": predicates, "types": types, "strict": own.strict})


def _entries(
    revision: Revision, packed: Sequence[PackedClaim], limits: Limits
) -> tuple[dict[str, ClaimEntry], list[Receipt]]:
    said, named = Moment.instant(revision.now, revision.space.zone), {id_ for each in packed for id_ in each.sources}
    pairs = {name: each.pair for name, each in revision.ontology.predicates.items() if each.symmetric}
    grounds, made = _grounds(revision, named), list[ClaimEntry]()
    for place, (given, own) in enumerate(_without_stale_text(revision, in_pairs(packed, pairs))):
        try:
            entry = to_entry(revision, given, said, limits)
        except WhilomError as error:
            raise error.at(f"facts[{place}]") from None
        made.append(_resting_on(entry, own, grounds))
    # An old pack must not bring back what has been erased since.
    erased, new, receipts = revision.erased_among(named | {e.claim.id for e in made}), dict[str, ClaimEntry](), []
    for place, (entry, (_, own)) in enumerate(zip(made, packed, strict=True)):
        if not erased.isdisjoint((entry.claim.id, *own)):
            receipts.append(Receipt(str(place), Outcome.ERASED))
        elif new.setdefault(entry.claim.id, entry).digest != entry.digest:
            raise WhilomError(
                Reason.ID_CLASH, f"facts[{place}]: another has the id {quoted(entry.claim.id)}; change one"
            )
    return new, receipts


def _without_stale_text(revision: Revision, packed: Sequence[PackedClaim]) -> Iterator[PackedClaim]:
    """An edit that gives a fact another name or value, and leaves the old one in its text, has overlooked the text."""
    live = claims.find_live(revision.tx, revision.space, (each.given.id for each in packed if each.given.text))
    before = {each.claim.id: each.claim for each in claims.claims_by_ref(revision.tx, (e.ref for e in live.values()))}
    for each in packed:
        given, old = each.given, before.get(each.given.id)
        kept = {*(m.name for members in given.roles.values() for m in members), *given.values.values()}
        had = {*(p.mention.name for p in old.participants), *(v.text for v in old.values)} if old else set()
        is_stale = old and old.text == given.text and any(part in given.text for part in had - kept)
        yield each._replace(given=given.model_copy(update={"text": ""})) if is_stale else each


def _grounds(revision: Revision, ids: set[str]) -> dict[str, Ground]:
    """In the space that a pack came from, a copy of a fact is erased with the source of the original."""
    found = sorted(
        sources.by_ids(revision.tx, revision.space, ids), key=lambda each: (each.is_episode, each.record_from)
    )
    return {id_: Ground(e.id, e.record_from, e.is_episode) for e in found for id_ in (e.source_id, e.id)}


def _block(revision: Revision, given: PackedBlock, limits: Limits) -> Block:
    text = masked(revision, given.text)
    limit = given.limit or max(len(text), Block(name=given.name).limit)
    limits.require("max_metadata_bytes", max(limit, len(given.description)), f"the block {quoted(given.name)}")
    if len(text) > limit:
        raise invalid(f"the block {quoted(given.name)} has more text than its limit; raise that, or leave it out")
    return Block(name=given.name, text=text, description=given.description, limit=limit)


def _outcomes(revision: Revision, packed: Sequence[StepOutcome], replaces: bool, limits: Limits) -> list[ClaimEntry]:
    """A merge adds only as many as the space lacks, so that loading a pack again changes nothing."""
    named, known, counted = {id_ for each in packed for id_ in each.sources}, Counter[str](), Counter[str]()
    for procedure, step in () if replaces else {(each.procedure, each.step) for each in packed}:
        for _, outcome in outcomes.facts_at(revision.tx, revision.view, procedure, step, limits.max_claims):
            known[_statement(outcome)] += outcome.times
    new: dict[str, StepOutcome] = {}
    for each in packed:
        first = counted[statement := _statement(each)]
        counted[statement] += each.times
        new |= {
            outcomes.id_of(f"{statement}-{n}"): each for n in range(max(first, known[statement]), counted[statement])
        }
    erased, grounds = revision.erased_among([*new, *named]), _grounds(revision, named)
    return [
        _resting_on(outcomes.entry_of(revision, each, id_), each.sources, grounds)
        for id_, each in new.items()
        if erased.isdisjoint((id_, *each.sources))
    ]


def _resting_on(entry: ClaimEntry, sources: Sequence[str], grounds: Mapping[str, Ground]) -> ClaimEntry:
    rests_on = tuple(grounds[each] for each in sources if each in grounds and each != entry.claim.id)
    return entry.model_copy(update={"claim": entry.claim.model_copy(update={"rests_on": rests_on})})


def _statement(outcome: StepOutcome) -> str:
    return digest(
        outcome.procedure, outcome.step, outcome.worked, *map(normal_name, (outcome.action, outcome.situation))
    )


def _retract_all_but(revision: Revision, held: set[str]) -> None:
    episodes, refs = memos.live_content(revision.tx, revision.space, _CONTENT)
    revision.retract_episodes(episodes)
    revision.retract_claims(ref for id_, ref in refs.items() if id_ not in held)
