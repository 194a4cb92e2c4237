"""The facts that follow from what had been said by some time, derived afresh for the slots that a read touches."""

from collections.abc import Iterable, Mapping, Sequence

from whilom.domain.facts import MOST_EVIDENCE, EndRule, Evidence, Fact, Path, Version
from whilom.domain.identifiers import digest
from whilom.domain.spaces import View
from whilom.graph import claims, things
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Transaction
from whilom.graph.search import FactCandidate, Search, Sought
from whilom.ledger.derivation import derive
from whilom.ledger.directory import Directory
from whilom.ledger.filing import Filing, Rules
from whilom.ledger.recollection import Recollection

UNKNOWN_DEGREE = 2
"""Stored degrees would be hindsight. Two says only that an entity may lead somewhere."""

_PATH_BREADTH = 100_000


class RecollectedFacts:
    """A fact's id starts with that of one of its entities, so that a later request can derive it again."""

    def __init__(self, tx: Transaction, view: View, rules: Rules | None = None) -> None:
        self._tx, self._view, self._recollection = tx, view, Recollection(tx, view, rules)
        self.directory = Directory(tx, view)
        self.versions: dict[str, Version] = {}
        self.claims: dict[str, StoredClaim] = {}
        self._superseded: dict[str, Version] = {}
        self._filtered_out: set[str] = set()
        self._pages: dict[object, list[tuple[str, str]]] = {}

    def about(self, entities: Iterable[str], predicate: str = "") -> list[str]:
        wanted = set(entities)
        ids = self._derive(self._recollection.about(wanted, predicate)) if wanted else []
        return [id_ for id_ in ids if not wanted.isdisjoint(self._links(id_))]

    def of_predicate(self, predicate: str) -> list[str]:
        return self._derive(self._recollection.of_predicate(predicate))

    def find(self, fact_id: str) -> Version | None:
        self.about([fact_id.partition(".")[0]])
        return self.versions.get(fact_id)

    def supports(self, version: Version) -> list[StoredClaim]:
        """Latest said first."""
        cited = (self.claims[ref] for ref in version.supports)
        return sorted(cited, key=lambda each: (each.claim.said.start, each.claim.position, each.ref), reverse=True)

    def members(self, ids: Iterable[str]) -> dict[str, list[str]]:
        """The entities that each fact leads to: its participants, and those that stand for its claims."""
        links = {id_: self._links(id_) for id_ in ids}
        existing = things.mentions_of(self._tx, self._view.space, {each for found in links.values() for each in found})
        return {id_: [each for each in found if each in existing] for id_, found in links.items()}

    def load(self, ids: Sequence[str]) -> list[Fact]:
        wanted = {entity for id_ in ids for _, entity in self.versions[id_].participants}
        entities = self.directory.load(wanted)
        facts = []
        for id_, version in ((each, self.versions[each]) for each in ids):
            supports = [each for each in self.supports(version) if each.ref not in self._filtered_out]
            ending = None if version.ended_by in self._filtered_out else self.claims.get(version.ended_by)
            fact = Fact(
                id=id_,
                statement_id=version.statement,
                predicate=version.predicate,
                kind=version.kind,
                text=supports[0].claim.text,
                participants=tuple((role, entities[entity]) for role, entity in version.participants),
                values=version.values,
                period=version.period,
                record_from=0,
                evidence=tuple(Evidence.of(each.claim, each.passage) for each in supports[:MOST_EVIDENCE]),
                evidence_count=len(supports),
                ended_by=Evidence.of(ending.claim, ending.passage) if ending else None,
            )
            facts.append(fact)
        return facts

    def replaced(self, ids: Iterable[str], limit: int) -> dict[str, list[str]]:
        superseded = self._identified(self._visible(self._superseded.values(), self._view.at_any_time()))
        self.versions |= superseded
        latest_first = sorted(superseded, key=lambda old: (superseded[old].period.end_at, old), reverse=True)
        return {
            new: [old for old in latest_first if superseded[old].ended_by in self.versions[new].supports][:limit]
            for new in ids
        }

    def page(self, about: Sequence[str] | None, predicate: str, after: str, limit: int) -> dict[str, str]:
        if (key := (None if about is None else tuple(about), predicate)) not in self._pages:
            ids = self.of_predicate(predicate) if about is None else self.about(about, predicate)
            named = (i for i in ids if about is None or any(e in about for _, e in self.versions[i].participants))
            self._pages[key] = sorted((self.versions[id_].order, id_) for id_ in named)
        return dict([pair for pair in self._pages[key] if pair[0] > after][:limit])

    def around(self, entities: Iterable[str], seen: Iterable[str], limit: int) -> dict[str, list[str]]:
        ids = sorted(set(self.about(entities)) - set(seen), key=lambda id_: self.versions[id_].order)
        return self.members(ids[:limit])

    def shortest_paths(self, sources: Sequence[str], targets: Sequence[str], depth: int, limit: int) -> list[Path]:
        reached = {source: [Path((), ())] for source in sources}
        visited = set(sources)
        for _ in range(depth):
            further: dict[str, list[Path]] = {}
            for fact, members in self.around(reached, (), _PATH_BREADTH).items():
                longer = [
                    Path((*p.fact_ids, fact), (*p.entity_ids, via)) for via in members for p in reached.get(via, ())
                ]
                for entity in set(members) - visited:
                    further[entity] = (further.get(entity, []) + longer)[:limit]
            if found := [path for target in targets for path in further.get(target, ())]:
                return sorted(found, key=lambda path: path.fact_ids)[:limit]
            reached, visited = further, visited | further.keys()
        return []

    def _derive(self, filings: list[Filing]) -> list[str]:
        self.claims.update((filing.ref, filing.stored) for filing in filings)
        versions = [version for derived in derive(filings).values() for version in derived.versions]
        self._superseded |= {v.content: v for v in versions if v.end_rule is EndRule.SUPERSEDED}
        visible = self._identified(self._visible(versions, self._view))
        self.versions |= visible
        return list(visible)

    @staticmethod
    def _identified(versions: Iterable[Version]) -> dict[str, Version]:
        return {f"{v.participants[0][1]}.{v.content[:12]}": v for v in versions}

    def _visible(self, versions: Iterable[Version], view: View) -> list[Version]:
        """The test that `wanted_fact` makes in Cypher."""
        wanted = view.filter
        kept = [v for v in versions if view.shows(v.period, v.kind)]
        kept = [v for v in kept if not wanted.predicates or v.predicate in wanted.predicates]
        if view.tags or wanted.marks():
            cited = {ref for v in kept for ref in (*v.supports, v.ended_by) if ref}
            self._filtered_out |= cited - claims.passing_the_filter(self._tx, view, cited)
            kept = [v for v in kept if v.supports - self._filtered_out]
        if wanted.entity_types:
            names = self.directory.names(entity for v in kept for _, entity in v.participants)
            typed = {each.entity for each in names if each.type in wanted.entity_types}
            kept = [v for v in kept if any(entity in typed for _, entity in v.participants)]
        return kept

    def _links(self, id_: str) -> list[str]:
        version = self.versions[id_]
        asserted = (self.claims[ref].claim.id for ref in sorted(version.supports)[:MOST_EVIDENCE])
        return [*dict.fromkeys(entity for _, entity in version.participants), *map(digest, asserted)]


class RecollectedSearch:
    """Stored facts of any period only point the way. What is offered is derived from the entities that they name."""

    def __init__(self, facts: RecollectedFacts, stored: Search) -> None:
        self._facts, self._stored = facts, stored

    def matching(self, terms: Sequence[str], limit: int) -> list[FactCandidate]:
        pointers = self._stored.matching(terms, limit)
        predicates = {each.predicate for each in pointers}
        ids = self._facts.about(self._facts.directory.as_told({entity for each in pointers for entity in each.degrees}))
        return self._candidates([id_ for id_ in ids if self._facts.versions[id_].predicate in predicates])

    def of(self, entities: Iterable[str], hubs: Mapping[str, Sought], per_hub: int) -> list[FactCandidate]:
        """No entity counts as a hub here."""
        return self._candidates(self._facts.about([*entities, *hubs]))

    def _candidates(self, ids: Sequence[str]) -> list[FactCandidate]:
        versions = {id_: self._facts.versions[id_] for id_ in ids}
        similarities = self._stored.similarities({version.statement for version in versions.values()})
        members = self._facts.members(ids)
        return [
            FactCandidate(
                id_,
                v.statement,
                v.predicate,
                v.terms(),
                similarities.get(v.statement, 0),
                v.period,
                dict.fromkeys(members[id_], UNKNOWN_DEGREE),
            )
            for id_, v in versions.items()
        ]
