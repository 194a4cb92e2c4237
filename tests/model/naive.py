"""A space as the manual describes it. It keeps every revision whole, and derives each answer from nothing."""

from dataclasses import dataclass, field, replace

from model.years import FOREVER, Denial, Ending, span, stretches

NOW = 3000
"""What a merge, split or correction adds to its revision to get its said time, which follows every year."""


@dataclass(frozen=True, order=True)
class Mention:
    entity: str
    name: str


def named(name):
    return Mention(name.lower(), name)


@dataclass(frozen=True)
class Claim:
    """That a person is at a place. An ending with no place ends them all."""

    source: str
    predicate: str
    person: Mention
    place: Mention | None
    said: int
    start: int | None = None
    end: int | None = None
    ongoing: bool = False
    ends: int | None = None
    denies: tuple | None = None
    rests_on: frozenset | None = None
    """The sources that it carries on after a corrected part."""

    @property
    def mentions(self):
        return [each for each in (self.person, self.place) if each]


@dataclass(frozen=True)
class Correction:
    claims: tuple
    supported_by: frozenset


@dataclass(frozen=True)
class Merge:
    said: int
    entity: Mention
    into: Mention


@dataclass(frozen=True)
class Split:
    said: int
    origin: Mention
    members: frozenset
    sources: frozenset
    new: str


@dataclass(frozen=True, order=True)
class Fact:
    predicate: str
    person: Mention
    place: Mention
    start: int
    end: float
    sources: tuple


@dataclass(frozen=True)
class Revision:
    versions: dict = field(default_factory=dict)
    """For each source id, all that has been stored under it, oldest first."""
    retracted: frozenset = frozenset()
    one_per_person: frozenset = frozenset()

    def live(self, kind):
        latest = [versions[-1] for source, versions in self.versions.items() if source not in self.retracted]
        return [each for each in latest if isinstance(each, kind)]

    def claims(self, said_by=FOREVER):
        told = [[each for each in self.versions[live.source] if each.said <= said_by] for live in self.live(Claim)]
        corrections = [claim for each in self.live(Correction) for claim in each.claims if claim.said <= said_by]
        return [versions[-1] for versions in told if versions] + corrections

    def after_splits(self, source, entity):
        moves = [each for each in self.live(Split) if source in each.sources and entity in each.members]
        return max(moves, key=lambda each: each.said).new if moves else entity

    def after_merges(self, entity):
        joined = {}
        for merge in sorted(self.live(Merge), key=lambda each: each.said):
            lost, kept = (joined.get(each.entity, each.entity) for each in (merge.entity, merge.into))
            joined = {member: kept if head == lost else head for member, head in joined.items()} | {lost: kept}
        return joined.get(entity, entity)

    def meant(self, source, mention):
        return self.after_merges(self.after_splits(source, mention.entity))

    def shown(self, entity, told):
        return Mention(entity, min(self._spellings(entity, told))[2])

    def _spellings(self, entity, claims):
        return [(c.said, -len(m.name), m.name) for c in claims for m in c.mentions if self.meant(c.source, m) == entity]

    def facts(self, said_by=FOREVER):
        claims, slots = self.claims(said_by), {}
        for claim in claims:
            slots.setdefault((claim.predicate, self.meant(claim.source, claim.person)), []).append(claim)
        return sorted(
            Fact(predicate, self.shown(person, claims), self.shown(place, claims), start, end, tuple(sorted(sources)))
            for (predicate, person), slot in slots.items()
            for place, start, end, sources in self._stretches(slot, predicate in self.one_per_person)
        )

    def _stretches(self, slot, exclusive):
        spans, endings, denials = [], [], []
        everywhere = {self.meant(claim.source, claim.place) for claim in slot if claim.place}
        for claim in sorted(slot, key=lambda each: each.said):
            for place in [self.meant(claim.source, claim.place)] if claim.place else everywhere:
                if claim.denies:
                    denials.append(Denial(place, claim.said, *claim.denies))
                elif claim.ends:
                    endings.append(Ending(place, claim.said, claim.ends))
                elif not claim.rests_on or any(s.source in claim.rests_on and s.statement == place for s in spans):
                    spans.append(span(claim.source, place, claim.said, claim.start, claim.end, claim.ongoing))
        return stretches(spans, endings, denials, exclusive)


class NaiveSpace:
    """The ids of merges, splits and corrections are the service's to choose, so they are passed in."""

    def __init__(self):
        self.revisions = [Revision()]
        self.erased = set()

    @property
    def latest(self):
        return self.revisions[-1]

    @property
    def revision(self):
        return len(self.revisions) - 1

    def set_ontology(self, one_per_person):
        self._commit(one_per_person=frozenset(one_per_person))

    def assert_claims(self, claims):
        self._store({claim.source: claim for claim in claims if claim.source not in self.erased})

    def retract(self, sources):
        self._commit(retracted=self.latest.retracted | set(sources))

    def restore(self, sources):
        self._commit(retracted=self.latest.retracted - set(sources))

    def merge(self, source, entity, into):
        self._store({source: Merge(self._now(), entity, into)})

    def split(self, source, entity, sources):
        now = self.latest
        moved = [(claim.source, m) for claim in now.live(Claim) if claim.source in sources for m in claim.mentions]
        members = {m.entity for by, m in moved if now.meant(by, m) == entity.entity}
        new = f"split at {self.revision}"
        self._store({source: Split(self._now(), entity, frozenset(members), frozenset(sources), new)})

    def correct(self, source, fact, place=None, period=None, during=None):
        start, end = (max(during[0], fact.start), min(during[1], fact.end)) if during else (fact.start, fact.end)
        original = Claim(
            source, fact.predicate, self._as_told(fact, "person"), self._as_told(fact, "place"), self._now()
        )
        claims = [replace(original, denies=(start, end))]
        if place or period:
            claims.append(_over(replace(original, place=place or original.place), *(period or (start, end))))
        if end < fact.end:
            claims.append(_over(replace(original, rests_on=frozenset(fact.sources)), end, fact.end))
        self._store({source: Correction(tuple(claims), frozenset(fact.sources))})

    def erase(self, sources):
        doomed = set(sources)
        while doomed:
            self.erased |= doomed
            self.revisions = [
                replace(each, versions={source: v for source, v in each.versions.items() if source not in doomed})
                for each in self.revisions
            ]
            doomed = {source for source, versions in self.latest.versions.items() if self._is_orphan(versions[-1])}
        self.revisions.append(self.latest)

    def _as_told(self, fact, role):
        """A correction words an entity as the latest of the corrected claims does."""
        now, shown = self.latest, getattr(fact, role)
        corrected = [c for c in now.claims() if c.source in fact.sources and not c.denies]
        told = [getattr(c, role) for c in sorted(corrected, key=lambda c: -c.said)]
        return next((each for each in told if now.after_merges(each.entity) == shown.entity), shown)

    def _is_orphan(self, stored):
        mentioned = {
            entity
            for revision in self.revisions
            for claim in revision.claims()
            for mention in claim.mentions
            for entity in (mention.entity, revision.after_splits(claim.source, mention.entity))
        }
        match stored:
            case Correction():
                return stored.supported_by <= self.erased
            case Merge():
                return not {stored.entity.entity, stored.into.entity} <= mentioned
            case Split():
                return not stored.members <= mentioned
        return False

    def _now(self):
        return NOW + self.revision

    def _store(self, by_source):
        versions = dict(self.latest.versions)
        for source, stored in by_source.items():
            if versions.get(source, ())[-1:] != (stored,):
                versions[source] = (*versions.get(source, ()), stored)
        self._commit(versions=versions, retracted=self.latest.retracted - set(by_source))

    def _commit(self, **changes):
        if (changed := replace(self.latest, **changes)) != self.latest:
            self.revisions.append(changed)


def _over(claim, start, end):
    return replace(claim, start=start, ongoing=True) if end == FOREVER else replace(claim, start=start, end=end)
