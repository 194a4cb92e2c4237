"""Claims on their way in: those that callers assert, and those that an extractor has read."""

from collections.abc import Sequence
from difflib import get_close_matches
from math import prod

from whilom.domain.chain import ClaimEntry, new_salt
from whilom.domain.claims import Claim, Mention, Participant, Value, require_unreserved, sentence
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.identifiers import normal_label
from whilom.domain.inputs import ClaimInput, MentionInput
from whilom.domain.limits import Limits
from whilom.domain.moments import Moment, parse_moment
from whilom.domain.naming import content_digest
from whilom.domain.predicates import Predicate
from whilom.domain.strictness import require_admitted
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import claims
from whilom.ledger.batch import Batch
from whilom.ledger.citing import Citations
from whilom.ledger.revision import Revision
from whilom_ingest.redaction import redact_claim


def assert_claims(revision: Revision, batch: Batch[ClaimInput], default_said_at: str, limits: Limits) -> Written:
    zone = revision.space.zone
    said = parse_moment(default_said_at, default_zone=zone) if default_said_at else Moment.instant(revision.now, zone)
    first_of_id, citations = dict[str, ClaimEntry](), Citations(revision, batch.values())

    def admit(given: ClaimInput) -> ClaimEntry:
        new = to_entry(revision, given, said, limits)
        if first_of_id.get(new.claim.id, new).digest != new.digest:
            message = f"the id {quoted(new.claim.id)} is used twice with different content; give each claim its own"
            raise WhilomError(Reason.ID_CLASH, message)
        # Last, since it notes the episode under the id, which a claim that is refused may share with one that is not.
        new = citations.cite(new, given)
        first_of_id.setdefault(new.claim.id, new)
        return new

    admitted = batch.map(admit)
    erased = revision.erased_among(first_of_id) | citations.erased()
    kept = [new for id_, new in first_of_id.items() if id_ not in erased]
    changed = replace_claims(revision, citations.with_passages(kept))

    def outcome(new: ClaimEntry) -> Outcome:
        if new.claim.id in changed and first_of_id[new.claim.id] is new:
            return changed[new.claim.id]
        return Outcome.ERASED if new.claim.id in erased else Outcome.UNCHANGED

    receipts = tuple(Receipt(new.claim.id, outcome(new)) for new in admitted.values())
    return Written(receipts, admitted.rejections, str(said))


def replace_claims(revision: Revision, entries: Sequence[ClaimEntry]) -> dict[str, Outcome]:
    """Each takes the place of any with its id and other content. Returns what became of those that were not there."""
    live = claims.find_live(revision.tx, revision.space, (each.claim.id for each in entries))
    changed = {e.claim.id: e for e in entries if e.claim.id not in live or live[e.claim.id].digest != e.digest}
    revision.retract_claims([live[id_].ref for id_ in changed if id_ in live])
    revision.add_claims(list(changed.values()))
    return {id_: Outcome.REPLACED if id_ in live else Outcome.STORED for id_ in changed}


def add_extracted(revision: Revision, found: Sequence[tuple[str, Claim]]) -> None:
    """Each claim comes with its passage's id. Reading a passage again brings back nothing retracted or erased."""
    ids = [claim.id for _, claim in found]
    known = revision.erased_among(ids) | claims.find_live(revision.tx, revision.space, ids).keys()
    known |= claims.retracted_by_callers(revision.tx, revision.space, ids)
    new = {c.id: ClaimEntry(claim=c, passage=p, salt=new_salt()) for p, c in found if c.id not in known}
    revision.add_claims(list(new.values()))


def to_entry(revision: Revision, given: ClaimInput, said: Moment, limits: Limits, source_id: str = "") -> ClaimEntry:
    """`said` is for a claim that gives no time."""
    require_unreserved(given.id)
    ontology = revision.ontology
    given = redact_claim(given) if revision.space.settings.redact_secrets else given
    rules = ontology.predicates.get(ontology.canonical(given.predicate)) or Predicate()
    slots = prod(len(given.roles[role]) for role in rules.one_per if role in given.roles)
    limits.require("max_participants", slots, "the number of slots that the claim fills")
    if ontology.is_inverse(given.predicate):
        rules = Predicate()  # Its aliases for roles would turn the claim round.
    claim = _to_claim(given, rules, said, revision.space.zone, source_id)
    require_admitted(claim, ontology)
    return ClaimEntry(claim=claim, digest=content_digest(given), salt=new_salt())


def _to_claim(given: ClaimInput, rules: Predicate, default_said: Moment, zone: str, source_id: str) -> Claim:
    id_ = given.id or content_digest(given)
    participants = _participants(given, rules)
    values = tuple(Value(name, text) for name, text in given.values.items())
    try:
        return Claim(
            id=id_,
            source_id=source_id or id_,
            predicate=given.predicate,
            participants=participants,
            values=values,
            kind=given.kind,
            text=given.text or sentence(given.predicate, participants, values, ended=bool(given.ends)),
            valid_from=_read_time(given, "valid_from", zone),
            valid_to=_read_time(given, "valid_to", zone),
            ongoing=given.ongoing,
            ends=_read_time(given, "ends", zone),
            said=_read_time(given, "said_at", zone) or default_said,
            tags=given.tags,
            metadata=given.metadata,
        )
    except WhilomError as error:
        raise error.at(f"claim {quoted(given.id or given.predicate)}") from None


def to_mention(given: MentionInput) -> Mention:
    return Mention(" ".join(given.name.split()), normal_label(given.type), given.key, claim=given.claim)


def _read_time(given: ClaimInput, field: str, zone: str) -> Moment | None:
    try:
        return parse_moment(text, default_zone=zone) if (text := getattr(given, field)) else None
    except WhilomError as error:
        raise error.at(field) from None


def _participants(given: ClaimInput, rules: Predicate) -> tuple[Participant, ...]:
    """In the predicate's own names and order for its roles, so that the order of a JSON object's keys means nothing."""
    declared = list(dict.fromkeys((*rules.roles, *rules.one_per, *rules.identified_by)))
    named: dict[str, tuple[MentionInput, ...]] = {}
    for role, members in given.roles.items():
        meant = [
            name for name, each in rules.roles.items() if role in each.aliases and name not in (*given.roles, *named)
        ]
        named[meant[0] if meant and role not in declared else role] = members
    missing = set(rules.one_per) - named.keys() - given.values.keys()
    if (
        missing
        and (unknown := named.keys() - set(declared))
        and (close := get_close_matches(min(missing), unknown, 1, 0.8))
    ):
        raise invalid(f"{quoted(close[0])} is no role of {quoted(given.predicate)}; did you mean {min(missing)!r}?")
    order = [*(role for role in declared if role in named), *(role for role in named if role not in declared)]
    return tuple(Participant(role, to_mention(member)) for role in order for member in named[role])
