"""Derives again, through every revision, the facts and names that erased claims had a part in."""

from collections.abc import Sequence

from whilom.domain.recorded import OPEN, Recorded
from whilom.domain.writes import Effect
from whilom.graph import claims, histories, slots, things, versions
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Row
from whilom.graph.facts import StoredFacts
from whilom.ledger.names import replay_names
from whilom.ledger.replay import RulesHistory, predicate_families, replay_facts, rules_history
from whilom.ledger.revision import MOST_LISTED_FACTS, Revision
from whilom.ledger.settlement import refile


class Rewrite:
    """Made before the claims are deleted, and finished after."""

    def __init__(self, revision: Revision, doomed: Sequence[StoredClaim]) -> None:
        self._revision, self._view = revision, revision.view
        tx, view = revision.tx, revision.view
        self._before = rules_history(tx, view.space, view.revision)
        self._doomed = doomed
        refs = {each.ref for each in doomed}
        joined = {handle for each in doomed if each.claim.is_about_identity for handle in each.claim.handles}
        related = claims.claims_mentioning(tx, view, self._related(joined, self._before), ever=True)
        self._refiled = [each for each in related if each.ref not in refs]
        touched = {each.claim.predicate for each in (*doomed, *related) if each.claim.gives_facts}
        families = predicate_families(claims.predicates(tx, view.space), self._before)
        self._predicates = {name for family in families if family & touched for name in family}
        self._stored = histories.stored_images(tx, view, self._predicates)
        self._handles = {handle for each in doomed for handle in each.claim.handles}
        current = [id_ for id_, image in self._stored.items() if image["record_to"] == OPEN]
        self._shown = {fact.id: fact for fact in StoredFacts(tx, view).load(current if revision.is_dry_run else [])}
        slots.unfile_claims(tx, refs)

    def finish(self) -> Effect:
        tx, view = self._revision.tx, self._view
        after = rules_history(tx, view.space, view.revision)
        remaining = claims.claims_with_predicate(tx, view, self._predicates, ever=True)
        wanted = {each.id: each for each in replay_facts(remaining, after, view.revision)}
        self._rewrite_facts(wanted)
        self._refile(remaining, after)
        self._rewrite_names(after)
        return self._effect(wanted)

    def _rewrite_facts(self, wanted: dict[str, Recorded]) -> None:
        """A statement is stored whole or not at all, since its text and vector may have come from any claim."""
        tx, space = self._revision.tx, self._view.space
        images = {id_: histories.image(each) for id_, each in wanted.items()}
        changed = {image["statement"] for image in _differing(self._stored, images)}
        changed |= {f.statement for rules in self._before.values() for f in rules.file(self._doomed)}
        histories.delete_statements(tx, space, changed)
        versions.store_recorded(
            tx, space, [r for r in wanted.values() if r.version.statement in changed], self._revision.embed
        )

    def _refile(self, remaining: list[StoredClaim], after: RulesHistory) -> None:
        tx, space = self._revision.tx, self._view.space
        before, now = self._before[max(self._before)], after[max(after)]
        live = [each for each in self._refiled if each.record_to == OPEN]
        refile(tx, space, before.file(live), now.file(live))
        slots.set_horizons(tx, space, dict.fromkeys(f.slot for f in now.file(remaining)))

    def _rewrite_names(self, after: RulesHistory) -> None:
        tx, view = self._revision.tx, self._view
        entities = self._related(self._related(self._handles, self._before), after)
        mentioning = claims.claims_mentioning(tx, view, self._related(entities, after), ever=True)
        things.rewrite_names(tx, view.space, entities, replay_names(mentioning, after, view.revision, entities))

    def _related(self, handles: set[str], history: RulesHistory) -> set[str]:
        """With all that they were ever merged with, split from or split into."""
        identities = [rules.identity for rules in history.values()]
        entities = {entity for identity in identities for entity in identity.meanings(handles)}
        return handles.union(entities, *(identity.handles(entities) for identity in identities))

    def _effect(self, wanted: dict[str, Recorded]) -> Effect:
        before = {image["content"]: id_ for id_, image in self._stored.items() if image["record_to"] == OPEN}
        after = {each.version.content: id_ for id_, each in wanted.items() if each.record_to == OPEN}
        added = [id_ for content, id_ in after.items() if content not in before]
        removed = [id_ for content, id_ in before.items() if content not in after]
        listed = MOST_LISTED_FACTS if self._revision.is_dry_run else 0
        shown = StoredFacts(self._revision.tx, self._view).load(added[:listed])
        return Effect(len(added), len(removed), tuple(shown), tuple(self._shown[id_] for id_ in removed[:listed]))


def _differing(stored: dict[str, Row], wanted: dict[str, Row]) -> list[Row]:
    return [
        image
        for one, other in ((stored, wanted), (wanted, stored))
        for id_, image in one.items()
        if other.get(id_) != image
    ]
