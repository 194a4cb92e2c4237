"""Brings Graphiti's groups over into spaces, with no call to an LLM."""

from collections.abc import Callable, Iterable, Sequence

from whilom.client import Client
from whilom.domain.claims import Mention
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.ontology import Ontology, starter_ontology
from whilom.graph.graphiti import Edge, GraphitiGraph
from whilom.tools.graphiti import translation
from whilom.tools.graphiti.report import Loss, Report
from whilom.tools.graphiti.translation import Entities, Facts, Fields
from whilom.v1.writes_pb2 import AddEpisodesResponse, AssertClaimsResponse, Outcome
from whilom.wire.inputs import ontology_input

_ACTOR = "graphiti import"
_DUPLICATE = "IS_DUPLICATE_OF"


def choose_spaces(present: Sequence[str], wanted: Sequence[str], prefix: str, space: str | None) -> dict[str, str]:
    """The name of each group's space."""
    if not present:
        raise invalid("that database holds no graph of Graphiti's; check the address and --database")
    if missing := [each for each in wanted if each not in present]:
        raise invalid(f"there is no group {quoted(missing[0])}; the first are {', '.join(map(quoted, present[:5]))}")
    spaces = {group: space or prefix + (group or "default") for group in wanted or present}
    if len(set(spaces.values())) < len(spaces):
        raise invalid("several groups would share a space; import each with its own --group and --space")
    return spaces


class GroupImport:
    def __init__(
        self, graph: GraphitiGraph, client: Client, report: Report, on_progress: Callable[[int], None]
    ) -> None:
        """`report` names the group and its space. `on_progress` is told how many elements have been read."""
        self._graph, self._report, self._on_progress = graph, report, on_progress
        self._group, self._space = report.group, client.space(report.space)
        self._entities = Entities(self._report)

    def run(self) -> Report:
        episodes = self._bring_episodes()
        self._bring_entities()
        duplicates = self._bring_facts(Facts(self._entities, episodes, self._ontology(), self._report))
        self._assert(self._entities.claims_of_the_unmentioned())
        for edge in duplicates:
            self._merge(edge)
        left_out = {Loss.COMMUNITY: self._graph.communities, Loss.SAGA_SUMMARY: self._graph.summarised_sagas}
        self._report.losses.update({loss: uuids for loss, find in left_out.items() if (uuids := find(self._group))})
        return self._report

    def _bring_episodes(self) -> dict[str, str]:
        """Returns the times of those that can be cited. An erased one is among them, so its facts stay away too."""
        citable: dict[str, str] = {}
        for page in self._graph.episodes(self._group):
            for each in page:
                if not each.content.strip():
                    self._report.losses[Loss.NO_TEXT].append(each.uuid)
            stored = self._store([translation.episode(each) for each in page if each.content.strip()])
            citable |= {each.uuid: each.valid_at for each in page if each.uuid in stored}
            self._count("episodes", len(page))
        return citable

    def _bring_entities(self) -> None:
        for page in self._graph.entities(self._group):
            for node in page:
                self._entities.add(node)
            self._store([translation.summary(node) for node in page if node.summary.strip()])
            self._assert(claim for node in page for claim in self._entities.own_claims(node))
            self._count("entities", len(page))

    def _bring_facts(self, facts: Facts) -> list[Edge]:
        """Returns the edges that are no facts, but say that two entities are one."""
        duplicates: list[Edge] = []
        for page in self._graph.edges(self._group):
            duplicates += (edge for edge in page if edge.name == _DUPLICATE)
            self._assert(claim for edge in page if edge.name != _DUPLICATE for claim in facts.claims(edge))
            self._count("facts", len(page))
        return duplicates

    def _merge(self, edge: Edge) -> None:
        ends = map(self._entities.known_as, (edge.source, edge.target))
        duplicate, original = (Mention(each["name"], key=each["key"]).entity_id for each in ends)
        try:
            self._space.merge(duplicate, original, actor=_ACTOR)
        except WhilomError as error:
            if error.reason is Reason.ENTITY_NOT_FOUND:
                self._report.refusals[edge.uuid] = "one of the two entities that it joins was not stored"
            # Two ids are invalid only if they are one entity already.
            elif error.reason is not Reason.INVALID_INPUT:
                raise

    def _ontology(self) -> Ontology:
        if not self._report.outcomes:
            return starter_ontology()
        return ontology_input(self._space.get_ontology(with_starter=True).ontology)

    def _store(self, episodes: list[Fields]) -> set[str]:
        if not episodes:
            return set()
        response = self._space.add_episodes(episodes, already_read=True, allow_partial=True, actor=_ACTOR)
        self._note(episodes, response)
        return {each.id for each in response.receipts}

    def _assert(self, claims: Iterable[Fields]) -> None:
        if listed := list(claims):
            self._note(listed, self._space.assert_claims(listed, allow_partial=True, actor=_ACTOR))

    def _note(self, sent: Sequence[Fields], response: AddEpisodesResponse | AssertClaimsResponse) -> None:
        outcomes = (Outcome.Name(each.outcome).removeprefix("OUTCOME_").lower() for each in response.receipts)
        self._report.outcomes.update(outcomes)
        self._report.refusals |= {sent[each.index]["id"]: each.message for each in response.rejections}

    def _count(self, kind: str, count: int) -> None:
        self._report.read[kind] += count
        self._on_progress(self._report.read.total())
