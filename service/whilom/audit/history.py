"""Facts on both clocks, and the claims behind each."""

from dataclasses import dataclass, replace
from itertools import groupby

from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.facts import EndRule, Fact
from whilom.domain.recorded import OPEN
from whilom.domain.spaces import View
from whilom.graph import histories, revisions
from whilom.graph.claims import StoredClaim
from whilom.graph.database import Transaction
from whilom.graph.facts import StoredFacts
from whilom.graph.histories import VersionKey
from whilom.graph.revisions import Summary
from whilom.recall.exact import Subject
from whilom.recall.recollected import RecollectedFacts


@dataclass(frozen=True, slots=True)
class Believed:
    """A fact with the revisions that began and ended belief in it. One that is derived afresh has neither."""

    fact: Fact
    added_by: Summary | None = None
    removed_by: Summary | None = None


@dataclass(frozen=True, slots=True)
class Explanation:
    believed: Believed
    claims: list[StoredClaim]
    ending: tuple[StoredClaim, EndRule] | None


def history(
    tx: Transaction, view: View, wanted: Subject, fact_id: str, after: tuple[int, str], limit: int
) -> tuple[list[Believed], tuple[int, str] | None]:
    """A page, and the cursor of the next one if there is more."""
    if bool(wanted.about) == bool(fact_id):
        raise invalid("a history is of an entity or of a fact; name one of the two")
    if view.said_by:
        return _recollected_history(tx, view, wanted, fact_id, after[1], limit)
    entities, predicate = wanted.resolve(tx, view, ever=True)
    if fact_id and not histories.record_interval(tx, view, fact_id):
        raise _no_fact(fact_id)
    keys = histories.page_versions(tx, view, fact_id or entities or [], predicate, after, limit + 1)
    page = keys[:limit]
    return _believed(tx, view, page), (page[-1].record_from, page[-1].order) if len(keys) > limit else None


def explain(tx: Transaction, view: View, fact_id: str, skip: int, limit: int) -> Explanation:
    if view.said_by:
        facts = RecollectedFacts(tx, view)
        if not (version := facts.find(fact_id)):
            raise _no_fact(fact_id)
        ending = (facts.claims[version.ended_by], version.end_rule) if version.end_rule else None
        return Explanation(Believed(facts.load([fact_id])[0]), facts.supports(version)[skip : skip + limit], ending)
    if not (interval := histories.record_interval(tx, view, fact_id)):
        raise _no_fact(fact_id)
    (believed,) = _believed(tx, view, [VersionKey(fact_id, "", *interval)])
    last = _last_believed(view, interval[1])
    claims = histories.supporting_claims(tx, last, fact_id, skip, limit)
    return Explanation(believed, claims, histories.ending_claim(tx, last, fact_id))


def _believed(tx: Transaction, view: View, keys: list[VersionKey]) -> list[Believed]:
    """Each with the names and evidence that it last had."""
    facts: dict[str, Fact] = {}
    for record_to, group in groupby(sorted(keys, key=lambda key: key.record_to), key=lambda key: key.record_to):
        loaded = StoredFacts(tx, replace(_last_believed(view, record_to), tags=())).load([key.id for key in group])
        facts.update((fact.id, fact) for fact in loaded)
    log = revisions.summaries(tx, view.space, {n for key in keys for n in (key.record_from, key.record_to)})
    return [Believed(facts[key.id], log[key.record_from], log.get(key.record_to)) for key in keys if key.id in facts]


def _last_believed(view: View, record_to: int) -> View:
    return view if record_to == OPEN else replace(view, revision=record_to - 1)


def _recollected_history(
    tx: Transaction, view: View, wanted: Subject, fact_id: str, after: str, limit: int
) -> tuple[list[Believed], tuple[int, str] | None]:
    facts = RecollectedFacts(tx, view)
    if not fact_id:
        found = list(facts.page(*wanted.resolve(tx, view), after, limit + 1).items())
    elif version := facts.find(fact_id):
        found = sorted(
            (v.order, id_) for id_, v in facts.versions.items() if v.statement == version.statement and v.order > after
        )
    else:
        raise _no_fact(fact_id)
    page = [Believed(fact) for fact in facts.load([id_ for _, id_ in found[:limit]])]
    return page, (0, found[limit - 1][0]) if len(found) > limit else None


def _no_fact(fact_id: str) -> WhilomError:
    message = f"there is no fact {quoted(fact_id)} here; `whilom facts` shows the ids, given the same said_by"
    return WhilomError(Reason.FACT_NOT_FOUND, message)
