"""Claims that callers assert, with no model involved."""

from math import prod

from whilom.domain.claims import Claim, Mention, Participant, Value, sentence
from whilom.domain.errors import Reason, WhilomError, quoted
from whilom.domain.identifiers import normal_label
from whilom.domain.inputs import ClaimInput, MentionInput
from whilom.domain.limits import Limits
from whilom.domain.moments import Moment, parse_moment
from whilom.domain.naming import content_digest
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import claims
from whilom.graph.claims import NewClaim
from whilom.ledger.batch import Batch
from whilom.ledger.revision import Revision


def assert_claims(revision: Revision, batch: Batch[ClaimInput], said: Moment, limits: Limits) -> Written:
    first_of_id: dict[str, NewClaim] = {}

    def admit(given: ClaimInput) -> NewClaim:
        _require_few_slots(given, revision, limits)
        new = NewClaim(to_claim(given, said, revision.space.zone), content_digest(given))
        if first_of_id.setdefault(new.claim.id, new).digest != new.digest:
            message = f"the id {quoted(new.claim.id)} is used twice with different content; give each claim its own"
            raise WhilomError(Reason.ID_CLASH, message)
        return new

    admitted = batch.map(admit)
    live = claims.find_live(revision.tx, revision.space, first_of_id)
    changed = {id_: new for id_, new in first_of_id.items() if id_ not in live or live[id_].digest != new.digest}
    revision.retract_claims([live[id_].ref for id_ in changed if id_ in live])
    revision.add_claims(list(changed.values()))

    def outcome(new: NewClaim) -> Outcome:
        if changed.get(new.claim.id) is not new:
            return Outcome.UNCHANGED
        return Outcome.REPLACED if new.claim.id in live else Outcome.STORED

    receipts = tuple(Receipt(new.claim.id, outcome(new)) for new in admitted.values())
    return Written(revision.result, receipts, admitted.rejections, str(said))


def to_claim(given: ClaimInput, default_said: Moment, zone: str) -> Claim:
    id_ = given.id or content_digest(given)
    participants = tuple(Participant(role, to_mention(m)) for role, members in given.roles.items() for m in members)
    values = tuple(Value(name, text) for name, text in given.values.items())
    try:
        return Claim(
            id=id_,
            source_id=id_,
            predicate=given.predicate,
            participants=participants,
            values=values,
            kind=given.kind,
            text=given.text or sentence(given.predicate, participants, values, ended=bool(given.ends)),
            valid_from=read_time(given, "valid_from", zone),
            valid_to=read_time(given, "valid_to", zone),
            ongoing=given.ongoing,
            ends=read_time(given, "ends", zone),
            said=read_time(given, "said_at", zone) or default_said,
            tags=given.tags,
            metadata=given.metadata,
        )
    except WhilomError as error:
        raise error.at(f"claim {quoted(given.id or given.predicate)}") from None


def to_mention(given: MentionInput) -> Mention:
    return Mention(" ".join(given.name.split()), normal_label(given.type), given.key)


def read_time(given: ClaimInput, field: str, zone: str) -> Moment | None:
    try:
        return parse_moment(text, default_zone=zone) if (text := getattr(given, field)) else None
    except WhilomError as error:
        raise error.at(field) from None


def _require_few_slots(given: ClaimInput, revision: Revision, limits: Limits) -> None:
    """Lists in several `one_per` roles multiply."""
    if rules := revision.ontology.predicates.get(revision.ontology.canonical(given.predicate)):
        slots = prod(len(given.roles[role]) for role in rules.one_per if role in given.roles)
        limits.require("max_participants", slots, "the number of slots that the claim fills")
