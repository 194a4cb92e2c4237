"""One revision in the making. It takes inputs, and then stores the difference that they make to the facts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from whilom.domain.access import NOBODY
from whilom.domain.chain import ClaimEntry, EpisodeEntry, OntologyEntry, SpaceSettings
from whilom.domain.claims import Claim
from whilom.domain.moments import now
from whilom.domain.ontology import Ontology
from whilom.domain.spaces import Space, View
from whilom.domain.writes import Effect
from whilom.graph import claims, consolidations, episodes, memos, revisions, spaces, things, versions
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Transaction
from whilom.graph.facts import StoredFacts
from whilom.ledger import names
from whilom.ledger.filing import Rules
from whilom.ledger.settlement import Settlement
from whilom.ledger.tombstones import Tombstones

MOST_LISTED_FACTS = 100


class Revision:
    def __init__(
        self, tx: Transaction, space: Space, number: int, embed: versions.Embed, tombstones: Tombstones
    ) -> None:
        self.tx, self.space, self.number, self.embed, self.tombstones = tx, space, number, embed, tombstones
        # Taken under the lock, so that it agrees with the order of revisions.
        self.now = now()
        self.is_dry_run = False
        self.principal = NOBODY
        self.jobs = 0
        # The commitments of inputs.
        self.added: list[str] = []
        self.closed: list[str] = []
        self.erased: list[str] = []
        self.erased_concerns: list[str] = []
        self.buried: list[str] = []
        """New tombstones."""
        self.lost: list[Claim] = []
        """The claims that went with their episodes."""
        self.settings: SpaceSettings | None = None
        self._added_claims: list[StoredClaim] = []
        self._closed_claims: list[StoredClaim] = []
        self._new_ontology: Ontology | None = None
        self._has_new_episodes = self._has_lost_episodes = False

    @property
    def has_changes(self) -> bool:
        return bool(self.added or self.closed or self.erased or self.buried or self.settings)

    @property
    def changed_space(self) -> Space:
        """With any settings that it has set."""
        return replace(self.space, settings=self.settings or self.space.settings)

    @property
    def view(self) -> View:
        """All that was believed before it."""
        return View(self.space, self.number - 1)

    @cached_property
    def rules(self) -> Rules:
        """Those that applied before it."""
        return Rules.at(self.tx, self.space, self.number - 1)

    @cached_property
    def ontology(self) -> Ontology:
        """That which its claims must fit. Set any new one first."""
        return self._new_ontology.over_starter() if self._new_ontology else self.rules.ontology

    def erased_among(self, ids: Iterable[str]) -> set[str]:
        return self.tombstones.erased(self.tx, self.space, ids)

    def add_claims(self, entries: Sequence[ClaimEntry]) -> None:
        things.add_things(self.tx, self.space, [entry.claim for entry in entries])
        stored = claims.create_claims(self.tx, self.space, self.number, entries)
        self._added_claims += stored
        self.added += [each.commitment for each in stored]

    def retract_claims(self, refs: Iterable[str]) -> None:
        retracted = claims.close_claims(self.tx, self.number, refs)
        self._closed_claims += retracted
        self.closed += [each.commitment for each in retracted]

    def add_episodes(self, entries: Sequence[EpisodeEntry]) -> None:
        self.added += episodes.create_episodes(self.tx, self.space, self.number, entries)
        self._has_new_episodes |= bool(entries)

    def retract_episodes(self, ids: Iterable[str]) -> None:
        """With the claims that were read from them."""
        commitments, refs = episodes.close_episodes(self.tx, self.space, self.number, ids)
        self.closed += commitments
        self._has_lost_episodes |= bool(commitments)
        before = len(self._closed_claims)
        self.retract_claims(refs)
        self.lost += (each.claim for each in self._closed_claims[before:])

    def set_ontology(self, entry: OntologyEntry) -> None:
        self.closed += revisions.store_ontology(self.tx, self.space, self.number, entry)
        self.added.append(entry.commitment)
        self._new_ontology = entry.ontology

    def set_settings(self, settings: SpaceSettings) -> None:
        spaces.set_settings(self.tx, self.space, settings)
        self.settings = settings

    def drop_the_undermined(self) -> None:
        """The summaries, pages and places that rest on an episode which it has retracted."""
        if self._has_lost_episodes:
            self.retract_claims(memos.undermined(self.tx, self.space, self.number))

    def request_consolidation(self) -> None:
        is_stirring = self._has_new_episodes or self._has_lost_episodes or self.erased or self.settings
        if is_stirring and self.changed_space.settings.consolidate:
            consolidations.request(self.tx, self.space)

    def settle(self) -> Effect:
        added, closed = ([c for c in each if not c.claim.is_memo] for each in (self._added_claims, self._closed_claims))
        if not (added or closed or self._new_ontology):
            return Effect()
        before = after = self.rules
        refiled: list[StoredClaim] = []
        if self._new_ontology or any(each.claim.is_about_identity for each in (*added, *closed)):
            after = Rules.at(self.tx, self.space, self.number)
            refiled = self._read_differently(before, after)
        self._settle_names(before, after, refiled)
        settlement = Settlement(self.tx, self.space, self.number, after)
        added_ids, closed_ids = settlement.settle(
            before.file(closed + refiled), after.file(added + refiled), self.embed
        )
        stood_for = {p.mention.entity_id for each in added for p in each.claim.participants if p.mention.claim}
        versions.link_to_claims(self.tx, self.space, self.number, stood_for)
        listed = MOST_LISTED_FACTS if self.is_dry_run else 0
        return Effect(
            len(added_ids),
            len(closed_ids),
            tuple(StoredFacts(self.tx, View(self.space, self.number)).load(added_ids[:listed])),
            tuple(StoredFacts(self.tx, self.view).load(closed_ids[:listed])),
        )

    def _read_differently(self, before: Rules, after: Rules) -> list[StoredClaim]:
        """The claims from earlier revisions that the new rules may file elsewhere."""
        view = View(self.space, self.number)
        found = claims.claims_mentioning(self.tx, view, before.identity.resolved_differently(after.identity))
        if self._new_ontology:
            used = claims.predicates(self.tx, self.space)
            changed = [name for name in used if not before.ontology.derives_alike(after.ontology, name)]
            found += claims.claims_with_predicate(self.tx, view, changed)
        return list({each.ref: each for each in found if each.record_from < self.number}.values())

    def _settle_names(self, before: Rules, after: Rules, refiled: list[StoredClaim]) -> None:
        moved = before.identity.resolved_differently(after.identity)
        mentions = [(h, each.claim.origin) for each in self._closed_claims for h in each.claim.handles]
        mentions += [(h, each.claim.origin) for each in refiled for h in each.claim.handles & moved]
        unsettled = {rules.identity.entity(*mention) for rules in (before, after) for mention in mentions}
        names.settle_names(self.tx, self.space, self.number, after.identity, unsettled)
        names.add_names(self.tx, self.space, self.number, after.identity, (each.claim for each in self._added_claims))
