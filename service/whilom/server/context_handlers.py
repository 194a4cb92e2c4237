"""The RPCs that give an agent something to read: a context, or a level of a hierarchy."""

from whilom.agent.context.gathering import Gathering, Wanted
from whilom.agent.context.items import Part
from whilom.agent.context.packing import pack
from whilom.agent.context.tokens import count_tokens
from whilom.agent.hierarchy.unfolding import unfold
from whilom.agent.reach import Reach
from whilom.domain.errors import invalid
from whilom.domain.facts import MOST_EVIDENCE
from whilom.domain.identifiers import normal_label
from whilom.domain.spaces import Space
from whilom.graph.database import Database, Transaction
from whilom.graph.snapshots import read_space
from whilom.providers.embedder import Embedder
from whilom.recall.views import Bounds
from whilom.server import agent_replies
from whilom.server.paging import Page, fitting
from whilom.server.requests import Requests
from whilom.server.settings import Settings
from whilom.v1 import context_pb2 as pb
from whilom.v1 import hierarchy_pb2

_PARTS = {int(pb.ContextPart.Value(f"CONTEXT_PART_{part.name}")): part for part in Part}
_DEFAULT_BUDGET, _LEAST_BUDGET = 1_500, 100
_NO_HIERARCHY = "the space has no hierarchy; use `whilom spaces set --consolidate`, or assert part_of facts"
_NO_ROOT = "no whole of that predicate stands at the top; check its name, and that the ontology gives its two roles"


class ContextHandlers:
    def __init__(self, database: Database, embedder: Embedder, requests: Requests, settings: Settings) -> None:
        self._database, self._embedder, self._requests, self._settings = database, embedder, requests, settings

    def context(self, request: pb.ContextRequest) -> pb.ContextResponse:
        visit, budget = self._requests.visit(request), self._budget(request.budget)
        if not _PARTS.keys() >= set(request.without):
            raise invalid("`without` holds a value that is no part of a context; leave it out")
        parts = frozenset(Part) - {_PARTS[each] for each in request.without}
        wanted = Wanted(request.thread.strip(), request.question.strip(), request.user.strip(), budget, parts)

        def work(reach: Reach) -> pb.ContextResponse:
            gathering = Gathering(reach, wanted, self._embedder, self._settings.recall_floor)
            packed = pack(gathering.items(), budget)
            return pb.ContextResponse(
                text=packed.text,
                tokens=count_tokens(packed.text),
                references=(
                    pb.Reference(
                        number=number,
                        part=_name(item.part),
                        space=item.space,
                        id=item.id,
                        source_ids=item.sources[-MOST_EVIDENCE:],
                    )
                    for number, item in packed.items
                ),
                left_out=(
                    pb.Omission(part=_name(each.part), count=each.count, reason=each.reason)
                    for each in (*packed.left_out, *gathering.left_out)
                ),
                revisions={view.space.name: view.revision for view in reach.views},
            )

        return visit.read_even_if_new(self._database, work) or pb.ContextResponse()

    def unfold(self, request: hierarchy_pb2.UnfoldRequest) -> hierarchy_pb2.UnfoldResponse:
        name, size = self._requests.space(request.space), self._requests.results(request.page_size, default=100)
        page, predicate = Page(request, int, 0), normal_label(request.predicate)

        def work(tx: Transaction, space: Space) -> hierarchy_pb2.UnfoldResponse:
            view, wanted = page.open(tx, space, Bounds()), slice(page.after, page.after + size)
            level = unfold(tx, view, view.until, request.node.strip(), predicate, wanted, self._settings)
            children = fitting(agent_replies.node(each, name) for each in level.children)
            end = page.after + len(children)
            return hierarchy_pb2.UnfoldResponse(
                revision=view.revision,
                node=agent_replies.node(level.node, name) if level.node else None,
                children=children,
                next_page_token=page.next_token(end if children and end < level.count else None),
                hint="" if level.node or level.count else _NO_ROOT if predicate else _NO_HIERARCHY,
            )

        return read_space(self._database, name, work)

    def _budget(self, given: int) -> int:
        if given and given < _LEAST_BUDGET:
            raise invalid(f"a budget of {given} tokens leaves room for nothing; give {_LEAST_BUDGET} or more")
        self._settings.require("max_context_tokens", given, "the budget")
        return given or min(_DEFAULT_BUDGET, self._settings.max_context_tokens)


def _name(part: Part) -> str:
    return f"CONTEXT_PART_{part.name}"
