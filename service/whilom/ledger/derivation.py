"""Facts as a pure function of the filings of some slots."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from whilom.domain.claims import Kind, Value
from whilom.domain.facts import Period, Version
from whilom.domain.identifiers import digest
from whilom.ledger.filing import Filing, Part
from whilom.timeline import Stretch, Telling, derive_events, derive_states


def derive(filings: Iterable[Filing]) -> list[Version]:
    """`filings` must hold all that is filed in each of its slots, and every ending that matches any of it."""
    slots: dict[tuple[str, Kind], list[Filing]] = defaultdict(list)
    endings: dict[tuple[str, Part], list[Filing]] = defaultdict(list)
    for filing in filings:
        if filing.claim.ends:
            endings[filing.predicate, min(filing.parts, key=digest)].append(filing)
        else:
            slots[filing.slot, filing.kind].append(filing)
    return [version for (_, kind), filed in slots.items() for version in _derive_slot(kind, filed, endings)]


def _derive_slot(kind: Kind, filed: list[Filing], endings: Mapping[tuple[str, Part], list[Filing]]) -> list[Version]:
    statements = {filing.statement: filing for filing in filed}
    tellings = [filing.telling(filing.statement) for filing in filed]
    tellings += [end for filing in statements.values() for end in _ends_of(filing, endings)]
    stretches = derive_states(tellings) if kind is Kind.STATE else derive_events(tellings, filed[0].identified)
    by_ref = {filing.ref: filing for filing in filed}
    return [to_version(stretch, [by_ref[ref] for ref in stretch.supports]) for stretch in stretches]


def _ends_of(filing: Filing, endings: Mapping[tuple[str, Part], list[Filing]]) -> Iterator[Telling]:
    for part in filing.parts:
        for ending in endings.get((filing.predicate, part), ()):
            if ending.parts <= filing.parts:
                yield ending.telling(filing.statement)


def to_version(stretch: Stretch, supports: list[Filing]) -> Version:
    """Each detail takes its latest-said value."""
    entities: dict[str, tuple[str, ...]] = {}
    values: dict[str, Value] = {}
    in_order = sorted(supports, key=lambda filing: (filing.claim.said.start, filing.claim.position, filing.ref))
    for filing in in_order:
        entities.update(filing.entities)
        values.update(filing.values)
    latest = in_order[-1]
    details = sorted(entities.items()), sorted((name, value.identity) for name, value in values.items())
    words = [
        latest.predicate,
        *(p.mention.name for p in latest.claim.participants),
        *(v.text for v in values.values()),
    ]
    return Version(
        content=digest(stretch.statement, latest.kind, _period_key(stretch.period), details),
        statement=stretch.statement,
        slot=latest.slot,
        predicate=latest.predicate,
        kind=latest.kind,
        participants=tuple((role, entity) for role, members in entities.items() for entity in members),
        values=tuple(values.values()),
        period=stretch.period,
        supports=stretch.supports,
        ended_by=stretch.ended_by,
        end_rule=stretch.end_rule,
        text=latest.claim.text,
        keywords=" ".join(words),
    )


def _period_key(period: Period) -> object:
    bounds = [bound and (bound.at.isoformat(), bound.precision, bound.zone) for bound in (period.start, period.end)]
    return bounds, period.start_inferred
