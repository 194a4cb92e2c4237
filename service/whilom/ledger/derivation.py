"""Facts as a pure function of the filings of some slots."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from whilom.domain.claims import Kind, Value
from whilom.domain.facts import Period, Version
from whilom.domain.identifiers import digest
from whilom.ledger.filing import Filing, Part
from whilom.timeline import Stretch, Telling, derive_events, derive_mutual, derive_states
from whilom.timeline.horizon import EARLIER, Horizon, continue_events, continue_states


class Endings:
    """Finds the endings that match a statement."""

    def __init__(self, filings: Iterable[Filing]) -> None:
        self._by_part: dict[tuple[str, Part], list[Filing]] = defaultdict(list)
        for filing in filings:
            if filing.claim.ends:
                self._by_part[filing.predicate, min(filing.parts, key=digest)].append(filing)

    def of(self, filed: Iterable[Filing]) -> Iterator[Telling]:
        for filing in {each.statement: each for each in filed}.values():
            for part in filing.parts:
                for ending in self._by_part.get((filing.predicate, part), ()):
                    if ending.ends(filing):
                        yield ending.telling(filing.statement)


@dataclass(frozen=True, slots=True)
class Derived:
    """The facts of one slot."""

    versions: list[Version]
    horizon: Horizon | None
    """None if the slot cannot take the short cut."""


def derive(filings: Sequence[Filing]) -> dict[str, Derived]:
    """By slot. `filings` must hold all that is filed in each of its slots, and every ending that matches any."""
    endings = Endings(filings)
    return {slot: _derive_slot(filed, endings) for slot, filed in by_slot(filings).items()}


def by_slot(filings: Iterable[Filing]) -> dict[str, list[Filing]]:
    slots = defaultdict(list)
    for filing in filings:
        if not filing.is_wide_end:
            slots[filing.slot].append(filing)
    return slots


def rivalries(filed: list[Filing]) -> list[list[Filing]]:
    """The groups of a slot within which statements are rivals: all of it, or what each entity takes a side in."""
    if not filed[0].is_mutual:
        return [filed]
    sides = defaultdict(list)
    for filing in filed:
        for entity in (entity for role, entity in filing.parts if role == filing.rules.pair[0]):
            sides[entity].append(filing)
    return [sides[entity] for entity in sorted(sides)]


def tellings_of(filed: Iterable[Filing], kind: Kind, endings: Endings) -> list[Telling]:
    asserting = _standing([filing for filing in filed if filing.rules.kind is kind and not filing.claim.ends])
    return [*(filing.telling() for filing in asserting), *endings.of(asserting)]


def _standing(filed: list[Filing]) -> list[Filing]:
    """Without the claims that only carry on others which have gone."""
    standing = [filing for filing in filed if not filing.claim.carries_on]
    for rest in sorted((filing for filing in filed if filing.claim.carries_on), key=lambda f: f.claim.said.start):
        if any(each.statement == rest.statement and each.claim.id in rest.claim.concerns for each in standing):
            standing.append(rest)
    return standing


def continue_slot(horizon: Horizon, last: Version | None, new: list[Filing], endings: Endings) -> Derived | None:
    """The versions that follow when `new` joins a slot, without reading what is in it; None if that cannot be known.

    A version whose supports hold EARLIER carries on `last`, the slot's fact that ends last.
    """
    kind, tellings = new[0].rules.kind, [filing.telling() for filing in new]
    is_plain = all(_can_continue(filing) and not filing.claim.ends and filing.rules.kind is kind for filing in new)
    widened = horizon.including(endings.of(new), "")
    if (
        not is_plain
        or (last and last.kind is not kind)
        or (widened.said, widened.valid) != (horizon.said, horizon.valid)
    ):
        return None
    tail = Stretch(last.statement, last.period, frozenset()) if last else None
    stretches = (continue_states if kind is Kind.STATE else continue_events)(widened, tail, tellings)
    if stretches is None:
        return None
    by_ref = {filing.ref: filing for filing in new}
    versions = [
        _version(each, [by_ref[ref] for ref in each.supports - {EARLIER}], last if EARLIER in each.supports else None)
        for each in stretches
    ]
    statement = versions[-1].statement if versions else ""
    if not last or statement != last.statement:
        widened = Horizon(widened.said, widened.valid, contested=widened.valid)
    return Derived(versions, widened.including(tellings, statement))


def _derive_slot(filed: list[Filing], endings: Endings) -> Derived:
    by_ref = {filing.ref: filing for filing in filed}
    states, events = (tellings_of(filed, kind, endings) for kind in (Kind.STATE, Kind.EVENT))
    if filed[0].is_mutual:
        stretches = derive_mutual(tellings_of(each, Kind.STATE, endings) for each in rivalries(filed))
    else:
        stretches = derive_states(states) + derive_events(events, filed[0].identified)
    versions = [_version(stretch, [by_ref[ref] for ref in stretch.supports]) for stretch in stretches]
    if (states and events) or not all(map(_can_continue, filed)):
        return Derived(versions, None)
    unmatched = [filing.telling() for filing in filed if filing.claim.ends]
    return Derived(
        versions, Horizon().including([*states, *events, *unmatched], versions[-1].statement if versions else "")
    )


def _can_continue(filing: Filing) -> bool:
    can_be_rescheduled = filing.rules.kind is Kind.EVENT and filing.identified
    return not (
        filing.is_mutual
        or filing.rules.source_ranks
        or filing.claim.is_undated
        or filing.claim.concerns
        or can_be_rescheduled
    )


def _version(stretch: Stretch, supports: list[Filing], earlier: Version | None = None) -> Version:
    """Each detail takes its latest-said value, in the spelling that it was first given."""
    in_order = sorted(supports, key=lambda filing: (filing.claim.said.start, filing.claim.position, filing.ref))
    entities, values = _details(earlier)
    for filing in in_order:
        entities.update(filing.entities)
        values.update((n, v) for n, v in filing.values.items() if n not in values or values[n].identity != v.identity)
    if earlier:
        predicate, kind, slot = earlier.predicate, earlier.kind, earlier.slot
    else:
        predicate, kind, slot = in_order[0].predicate, in_order[0].rules.kind, in_order[0].slot
    participants = tuple((role, entity) for role, members in entities.items() for entity in members)
    names = [p.mention.name for filing in in_order[-1:] for p in filing.claim.participants]
    spelled = [(value.name, value.text) for value in values.values()]
    return Version(
        content=digest(stretch.statement, kind, _period_key(stretch.period), participants, spelled),
        statement=stretch.statement,
        slot=slot,
        predicate=predicate,
        kind=kind,
        participants=participants,
        values=tuple(values.values()),
        period=stretch.period,
        supports=stretch.supports,
        ended_by=stretch.ended_by,
        end_rule=stretch.end_rule,
        text=in_order[-1].claim.text if in_order else "",
        keywords=" ".join([predicate, *entities, *values, *names, *(text for _, text in spelled)]),
    )


def _details(version: Version | None) -> tuple[dict[str, tuple[str, ...]], dict[str, Value]]:
    entities: dict[str, tuple[str, ...]] = {}
    for role, entity in version.participants if version else ():
        entities[role] = (*entities.get(role, ()), entity)
    return entities, {value.name: value for value in version.values} if version else {}


def _period_key(period: Period) -> object:
    bounds = [bound and (bound.at.isoformat(), bound.precision, bound.zone) for bound in (period.start, period.end)]
    return bounds, period.start_inferred
