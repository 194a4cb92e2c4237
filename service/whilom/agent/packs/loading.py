"""Loads a pack as one revision, and undoes that."""

from collections import Counter
from collections.abc import Sequence

from whilom.agent.packs.claims import PackedClaim, in_pairs
from whilom.agent.procedures import outcomes
from whilom.agent.procedures.library import keep_procedures, keep_rules
from whilom.agent.reach import require_room
from whilom.domain.chain import ClaimEntry, new_salt
from whilom.domain.claims import Ground
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.identifiers import digest, normal_name
from whilom.domain.limits import Limits
from whilom.domain.memos import Block, KeptProcedure, KeptRule, Page
from whilom.domain.moments import Moment
from whilom.domain.ontology import Ontology
from whilom.domain.packs import Pack, PackedBlock
from whilom.domain.procedures import Outcome as StepOutcome
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import claims, entries, memos, revisions, sources
from whilom.ledger import retraction
from whilom.ledger.assertion import replace_claims, to_entry
from whilom.ledger.configuration import set_ontology
from whilom.ledger.memos import keep_all, masked
from whilom.ledger.revision import Revision

LOAD, UNDO = "load pack", "undo pack"
_CONTENT = (Block, Page, KeptRule, KeptProcedure)


def load(revision: Revision, pack: Pack, packed: Sequence[PackedClaim], replaces: bool, limits: Limits) -> Written:
    """It has a receipt for each fact."""
    own = revisions.own_ontology(revision.tx, revision.space, revision.number - 1)
    set_ontology(revision, pack.ontology if replaces else _merged(own, pack.ontology))
    new, receipts = _entries(revision, packed, limits)
    blocks = [_block(revision, each, limits) for each in pack.blocks]
    if replaces:
        held = {*new, *(each.id for each in blocks)}
        held |= {KeptRule.id_of(e.name) for e in pack.rules} | {KeptProcedure.id_of(e.name) for e in pack.procedures}
        _retract_all_but(revision, held | set(_outcome_ids(pack.outcomes)))
    replace_claims(revision, [*new.values(), *_outcomes(revision, pack.outcomes, replaces)])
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
    later = claims.find_live(tx, space, (each.claim.id for each in old))
    revision.add_claims([each.model_copy(update={"salt": new_salt()}) for each in old if each.claim.id not in later])
    return Written()


def _merged(own: Ontology, packed: Ontology) -> Ontology:
    predicates, types = own.predicates | packed.predicates, own.types | packed.types
    return Ontology.of({"predicates": predicates, "types": types, "strict": own.strict})


def _entries(
    revision: Revision, packed: Sequence[PackedClaim], limits: Limits
) -> tuple[dict[str, ClaimEntry], list[Receipt]]:
    said, named = Moment.instant(revision.now, revision.space.zone), {id_ for each in packed for id_ in each.sources}
    pairs = {name: each.pair for name, each in revision.ontology.predicates.items() if each.symmetric}
    grounds, made = _grounds(revision, named), list[ClaimEntry]()
    for place, (given, own) in enumerate(in_pairs(packed, pairs)):
        try:
            entry = to_entry(revision, given, said, limits)
        except WhilomError as error:
            raise error.at(f"facts[{place}]") from None
        rests_on = tuple(grounds[each] for each in own if each in grounds and each != entry.claim.id)
        made.append(entry.model_copy(update={"claim": entry.claim.model_copy(update={"rests_on": rests_on})}))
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


def _grounds(revision: Revision, ids: set[str]) -> dict[str, Ground]:
    """In the space that a pack came from, a copy of a fact is erased with the source of the original."""
    found = sorted(
        sources.by_ids(revision.tx, revision.space, ids), key=lambda each: (each.is_episode, each.record_from)
    )
    return {each.source_id: Ground(each.id, each.record_from, each.is_episode) for each in found}


def _block(revision: Revision, given: PackedBlock, limits: Limits) -> Block:
    text = masked(revision, given.text)
    limit = given.limit or max(len(text), Block(name=given.name).limit)
    limits.require("max_metadata_bytes", max(limit, len(given.description)), f"the block {quoted(given.name)}")
    if len(text) > limit:
        raise invalid(f"the block {quoted(given.name)} has more text than its limit; raise that, or leave it out")
    return Block(name=given.name, text=text, description=given.description, limit=limit)


def _outcomes(revision: Revision, packed: Sequence[StepOutcome], replaces: bool) -> list[ClaimEntry]:
    """A merge adds only as many as the space lacks, so that loading a pack again changes nothing."""
    known = Counter[str]()
    for procedure, step in () if replaces else {(each.procedure, each.step) for each in packed}:
        for _, outcome in outcomes.facts_at(revision.tx, revision.view, procedure, step, sum(e.times for e in packed)):
            known[_statement(outcome)] += outcome.times
    new = {outcomes.id_of(f"{_statement(e)}-{n}"): e for e in packed for n in range(known[_statement(e)], e.times)}
    erased = revision.erased_among(new)
    return [outcomes.entry_of(revision, each, id_) for id_, each in new.items() if id_ not in erased]


def _outcome_ids(packed: Sequence[StepOutcome]) -> list[str]:
    return [outcomes.id_of(f"{_statement(each)}-{n}") for each in packed for n in range(each.times)]


def _statement(outcome: StepOutcome) -> str:
    return digest(
        outcome.procedure, outcome.step, outcome.worked, *map(normal_name, (outcome.action, outcome.situation))
    )


def _retract_all_but(revision: Revision, held: set[str]) -> None:
    episodes, refs = memos.live_content(revision.tx, revision.space, _CONTENT)
    revision.retract_episodes(episodes)
    revision.retract_claims(ref for id_, ref in refs.items() if id_ not in held)
