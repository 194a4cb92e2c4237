"""Business records on their way in. The live claims of a record's source id are its latest version."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from whilom.domain.chain import ClaimEntry, new_salt
from whilom.domain.claims import EMPTY_RECORD, Claim, require_unreserved
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.identifiers import digest
from whilom.domain.inputs import ClaimInput
from whilom.domain.limits import Limits
from whilom.domain.moments import DAWN, Moment, parse_moment
from whilom.domain.writes import Outcome, Receipt, Written
from whilom.graph import claims
from whilom.graph.claims import LiveClaim
from whilom.ledger.assertion import to_entry
from whilom.ledger.batch import Batch
from whilom.ledger.revision import Revision
from whilom_ingest.mappings import twice

ACTION = "add records"


@dataclass(frozen=True, slots=True)
class RecordVersion:
    source_id: str
    said_at: str
    claims: tuple[ClaimInput, ...]
    """Empty if it is deleted."""
    is_deleted: bool = False


def in_rounds(batch: Batch[RecordVersion], zone: str) -> tuple[Batch[RecordVersion], list[list[int]]]:
    """The places of the records that each revision takes: one version of each at a time, in the order said."""
    turns: dict[str, dict[tuple[datetime, bool], RecordVersion]] = defaultdict(dict)

    def place(version: RecordVersion) -> RecordVersion:
        if turns[version.source_id].setdefault(_turn(version, zone), version) != version:
            raise WhilomError(Reason.ID_CLASH, twice(version.source_id))
        return version

    placed = batch.map(place)
    orders = {source: {turn: number for number, turn in enumerate(sorted(own))} for source, own in turns.items()}
    rounds: dict[int, list[int]] = defaultdict(list)
    for index, version in placed.items.items():
        # With no time to show that a version is stale, sending both again would bring it back for a revision.
        rounds[orders[version.source_id][_turn(version, zone)] if version.said_at else 0].append(index)
    return placed, [rounds[number] for number in sorted(rounds)]


def add_records(revision: Revision, batch: Batch[RecordVersion], limits: Limits) -> Written:
    """Of several versions of one record, only the last said is stored."""
    zone = revision.space.zone
    prepared = batch.map(lambda version: (version, _entries(revision, version, limits)))
    latest = {each[0].source_id: each for each in sorted(prepared.values(), key=lambda each: _turn(each[0], zone))}
    live = claims.live_of_sources(revision.tx, revision.space, latest)
    ids = [each.claim.id for _, entries in latest.values() for each in entries]
    erased = revision.erased_among([*latest, *ids])
    # A caller may have sent a claim of its own under one of these ids.
    holders = claims.find_live(revision.tx, revision.space, ids)
    outcomes, closed, added = dict.fromkeys(erased, Outcome.ERASED), list[str](), list[ClaimEntry]()
    for source_id, (version, entries) in latest.items():
        if source_id not in erased and not _is_stale(version, live[source_id], zone):
            held = (holders[each.claim.id] for each in entries if each.claim.id in holders)
            old = {(each.id, each.digest): each.ref for each in (*live[source_id], *held)}
            new = {(each.claim.id, each.digest): each for each in entries if each.claim.id not in erased}
            closed += (ref for key, ref in old.items() if key not in new)
            added += (entry for key, entry in new.items() if key not in old)
            if old.keys() != new.keys():
                outcomes[source_id] = (
                    Outcome.DELETED if version.is_deleted else Outcome.REPLACED if old else Outcome.STORED
                )
    revision.retract_claims(closed)
    revision.add_claims(added)

    def receipt(version: RecordVersion) -> Receipt:
        counts = latest[version.source_id][0] is version or version.source_id in erased
        return Receipt(
            version.source_id, outcomes.get(version.source_id, Outcome.UNCHANGED) if counts else Outcome.UNCHANGED
        )

    return Written(tuple(receipt(version) for version, _ in prepared.values()), prepared.rejections)


def _turn(version: RecordVersion, zone: str) -> tuple[datetime, bool]:
    return parse_moment(version.said_at, default_zone=zone).start if version.said_at else DAWN, version.is_deleted


def _is_stale(version: RecordVersion, live: Sequence[LiveClaim], zone: str) -> bool:
    stored = max(((each.said_at, each.id == version.source_id) for each in live), default=(DAWN, False))
    return bool(version.said_at) and _turn(version, zone) < stored


def _entries(revision: Revision, version: RecordVersion, limits: Limits) -> list[ClaimEntry]:
    source_id, zone = version.source_id, revision.space.zone
    require_unreserved(source_id)
    said = parse_moment(version.said_at, default_zone=zone) if version.said_at else Moment.instant(revision.now, zone)
    if not version.claims:
        # It gives no fact, and keeps a version that was said earlier from being believed if it arrives later.
        id_ = source_id if version.is_deleted else f"{source_id}#"
        marker = Claim(id=id_, source_id=source_id, predicate=EMPTY_RECORD, participants=(), text="", said=said)
        return [ClaimEntry(claim=marker, digest=digest(version.said_at), salt=new_salt())]
    entries, seen = [], Counter[str]()
    for given in version.claims:
        seen[given.predicate] += 1
        id_ = f"{source_id}#{given.predicate}" + (f"-{seen[given.predicate]}" if seen[given.predicate] > 1 else "")
        named = given.model_copy(update={"id": id_, "said_at": given.said_at or version.said_at})
        entries.append(to_entry(revision, named, said, limits, source_id))
    return entries
