"""One group's edges as claims, with a note of each that will not be here quite as it was there."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from whilom.domain.identifiers import normal_label, normal_name
from whilom.domain.moments import DAWN, FOREVER
from whilom.domain.ontology import Ontology
from whilom.domain.predicates import UNNAMED_ROLES, Predicate
from whilom.graph.graphiti import Edge
from whilom.tools.graphiti.report import Loss, Report
from whilom.tools.graphiti.translation import Entities, Fields, values_of

_UNKNOWN = Predicate()


class _Stay(NamedTuple):
    start: datetime
    end: datetime
    ends: tuple[str, str]
    uuid: str


class Edges:
    def __init__(self, entities: Entities, episode_times: dict[str, str], ontology: Ontology, report: Report) -> None:
        self._entities, self._episode_times, self._ontology, self._report = entities, episode_times, ontology, report
        self._first_wordings: dict[tuple[str, str, str], int] = {}
        self._stays = defaultdict[tuple[str, ...], list[_Stay]](list)

    def claims(self, edge: Edge) -> list[Fields]:
        """One for each episode that it cites. The first has the edge's id, as does one that cites none."""
        ends = map(self._entities.mention, (edge.source, edge.target))
        told = [self._episode_times.get(each, _made(edge)) for each in edge.episodes] or [_made(edge)]
        starts = [edge.times["valid_at"]] if "valid_at" in edge.times else told
        start = min((datetime.fromisoformat(each) for each in starts if each), default=FOREVER)
        claim = {
            "predicate": edge.name or "relates_to",
            "roles": dict(zip(UNNAMED_ROLES, ends, strict=True)),
            "values": self._distinction(edge) | values_of(edge.attributes),
            "text": edge.fact,
            "metadata": {"graphiti": {"uuid": edge.uuid, **edge.times}},
            **self._period(edge, start),
        }
        self._note_rivals(edge, start)
        if "expired_at" in edge.times:
            self._report.note(Loss.HISTORY if "invalid_at" in edge.times else Loss.NO_END, edge.uuid)
        ids = [edge.uuid, *(f"{edge.uuid}/{each}" for each in edge.episodes[1:])]
        cited = [claim | {"id": id_, "episode": each} for id_, each in zip(ids, edge.episodes, strict=False)]
        return cited or [uncited(claim, edge)]

    def _distinction(self, edge: Edge) -> dict[str, str]:
        """Edges may differ only in their sentences, and would here be one fact with the last of those."""
        wording = hash((normal_name(edge.fact), repr(edge.attributes)))
        if self._first_wordings.setdefault((edge.source.uuid, edge.name, edge.target.uuid), wording) == wording:
            return {}
        rules = self._rules(edge)
        if rules.identified_by or rules.one_per:
            self._report.note(Loss.ONE_STATEMENT, edge.uuid)
            return {}
        return {"detail": edge.fact} if edge.fact.strip() else {}

    def _period(self, edge: Edge, start: datetime) -> Fields:
        """With no start, a claim starts when it was said. One that is over by its start would give no fact."""
        period = {"valid_from": edge.times.get("valid_at"), "valid_to": edge.times.get("invalid_at")}
        if period["valid_to"] and start >= (end := _end(edge)):
            self._report.note(Loss.NO_START, edge.uuid)
            period["valid_from"] = (end - min(timedelta(seconds=1), end - DAWN)).isoformat()
        return period

    def _note_rivals(self, edge: Edge, start: datetime) -> None:
        if not (rules := self._rules(edge)).one_per:
            return
        label, ends = normal_label(edge.name), (edge.source.uuid, edge.target.uuid)
        names, roles = self._ontology.role_names(label), zip(UNNAMED_ROLES, ends, strict=True)
        holders = (uuid for role, uuid in roles if names.get(role, role) in rules.one_per)
        slot = self._ontology.canonical(label), *holders
        new = _Stay(start, _end(edge), ends, edge.uuid)
        for old in self._stays[slot]:
            if old.ends != new.ends and old.start < new.end and new.start < old.end:
                self._report.note(Loss.RIVAL, old.uuid, new.uuid)
        self._stays[slot].append(new)

    def _rules(self, edge: Edge) -> Predicate:
        return self._ontology.predicates.get(self._ontology.canonical(normal_label(edge.name))) or _UNKNOWN


def uncited(claim: Fields, edge: Edge) -> Fields:
    return claim | {"id": edge.uuid, "episode": "", "said_at": _made(edge)}


def _made(edge: Edge) -> str:
    return edge.times.get("reference_time") or edge.times.get("created_at", "")


def _end(edge: Edge) -> datetime:
    return datetime.fromisoformat(edge.times["invalid_at"]) if "invalid_at" in edge.times else FOREVER
