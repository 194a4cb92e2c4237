"""Brings Graphiti's groups over into spaces, with no call to an LLM."""

from collections.abc import Callable, Iterable, Sequence

from whilom.client import Client
from whilom.domain.claims import Mention
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.ontology import Ontology, starter_ontology
from whilom.graph.graphiti import Edge, GraphitiGraph
from whilom.tools.graphiti import translation
from whilom.tools.graphiti.edges import Edges, uncited
from whilom.tools.graphiti.report import Loss, Report
from whilom.tools.graphiti.translation import Entities, Fields
from whilom.v1.errors_pb2 import ErrorReason
from whilom.v1.writes_pb2 import AddEpisodesResponse, AssertClaimsResponse, Outcome
from whilom.wire.errors import reason_name
from whilom.wire.inputs import ontology_input

_Response = AddEpisodesResponse | AssertClaimsResponse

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
        episode_times = self._bring_episodes()
        self._bring_entities()
        duplicates = self._bring_edges(Edges(self._entities, episode_times, self._ontology(), self._report))
        self._assert(self._entities.claims_of_the_unmentioned())
        for edge in duplicates:
            self._merge(edge)
        self._report.note(Loss.COMMUNITY, *self._graph.communities(self._group))
        self._report.note(Loss.SAGA_SUMMARY, *self._graph.summarised_sagas(self._group))
        return self._report

    def _bring_episodes(self) -> dict[str, str]:
        """Returns their times."""
        times: dict[str, str] = {}
        for page in self._graph.episodes(self._group):
            self._report.note(Loss.NO_TEXT, *(each.uuid for each in page if not each.content.strip()))
            episodes = [translation.episode(each) for each in page if each.content.strip()]
            # One that has joined a saga since an earlier run stays outside its thread.
            self._store([each | {"thread": ""} for each in self._store(episodes, returning=Reason.ID_CLASH)])
            times |= {each["id"]: each["time"] for each in episodes}
            self._count("episodes", len(page))
        return times

    def _bring_entities(self) -> None:
        for page in self._graph.entities(self._group):
            for node in page:
                self._entities.add(node)
            self._store([translation.summary(node) for node in page if node.summary.strip()])
            self._assert(claim for node in page for claim in self._entities.own_claims(node))
            self._count("entities", len(page))

    def _bring_edges(self, edges: Edges) -> list[Edge]:
        """Returns those that are no facts, but say that two entities are one."""
        duplicates: list[Edge] = []
        for page in self._graph.edges(self._group):
            duplicates += (edge for edge in page if edge.name == _DUPLICATE)
            self._assert_with_sources([(edge, edges.claims(edge)) for edge in page if edge.name != _DUPLICATE])
            self._count("facts", len(page))
        return duplicates

    def _assert_with_sources(self, told: Sequence[tuple[Edge, list[Fields]]]) -> None:
        """Only the service knows which episodes it has: some may be from an earlier run, or have been erased."""
        every = (claim for _, claims in told for claim in claims)
        unsourced = {each["id"] for each in self._assert(every, returning=Reason.SOURCE_NOT_FOUND)}
        self._report.note(Loss.NO_SOURCE, *(edge.uuid for edge, own in told if any(e["id"] in unsourced for e in own)))
        self._assert(uncited(own[0], edge) for edge, own in told if all(each["id"] in unsourced for each in own))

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

    def _store(self, episodes: list[Fields], returning: Reason | None = None) -> list[Fields]:
        if not episodes:
            return []
        response = self._space.add_episodes(episodes, already_read=True, allow_partial=True, actor=_ACTOR)
        return self._note(episodes, response, returning)

    def _assert(self, claims: Iterable[Fields], returning: Reason | None = None) -> list[Fields]:
        if not (listed := list(claims)):
            return []
        return self._note(listed, self._space.assert_claims(listed, allow_partial=True, actor=_ACTOR), returning)

    def _note(self, sent: Sequence[Fields], response: _Response, returning: Reason | None) -> list[Fields]:
        """What was refused for the reason `returning` is returned, and not reported."""
        outcomes = (Outcome.Name(each.outcome).removeprefix("OUTCOME_").lower() for each in response.receipts)
        self._report.outcomes.update(outcomes)
        returned = []
        for each in response.rejections:
            if returning and each.reason == ErrorReason.Value(reason_name(returning)):
                returned.append(sent[each.index])
            else:
                self._report.refusals[sent[each.index]["id"]] = each.message
        return returned

    def _count(self, kind: str, count: int) -> None:
        self._report.read[kind] += count
        self._on_progress(self._report.read.total())
