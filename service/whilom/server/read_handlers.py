"""The RPCs that read a space."""

import logging
from dataclasses import replace
from functools import partial

from whilom.domain.spaces import Space
from whilom.graph import episodes, revisions
from whilom.graph.database import Database, Transaction
from whilom.graph.snapshots import read_space
from whilom.providers.embedder import Embedder
from whilom.providers.failures import ModelError
from whilom.providers.reranker import Reranker
from whilom.recall import exact
from whilom.recall.ranked import Inquiry, recall
from whilom.recall.reranking import SHORTLIST, reranked
from whilom.recall.scopes import read_scope
from whilom.recall.views import hint, open_view
from whilom.server import replies
from whilom.server.paging import Page
from whilom.server.recall_replies import recall_response
from whilom.server.requests import Requests
from whilom.v1 import reads_pb2 as pb
from whilom.wire.inputs import ontology_message

log = logging.getLogger(__name__)


class ReadHandlers:
    def __init__(
        self, database: Database, embedder: Embedder, reranker: Reranker | None, requests: Requests, floor: float
    ) -> None:
        self._database, self._embedder, self._requests, self._floor = database, embedder, requests, floor
        self._reranker = reranker

    def recall(self, request: pb.RecallRequest) -> pb.RecallResponse:
        scope, question = self._requests.scope(request), self._requests.question(request.question)
        limit, depth = self._requests.results(request.limit, default=10), self._requests.depth(request.depth, default=2)
        floor = self._requests.floor(request.floor if request.HasField("floor") else self._floor)
        shortlist = max(limit, SHORTLIST) if self._reranker else limit
        asked_at = request.asked_at.strip()
        inquiry = Inquiry(question, self._embedder, scope.bounds, limit, shortlist, depth, asked_at, request.with_faded)
        recalled, failure = read_scope(self._database, scope, partial(recall, inquiry=inquiry)).above(floor), ""
        try:
            recalled = reranked(recalled, question, self._reranker) if self._reranker else recalled
        except ModelError as error:
            failure = f"the passages are not reranked: {error}"
            log.warning("The reranker failed: %s", error)
        recalled = replace(recalled, passages=recalled.passages[:limit])
        response = recall_response(recalled, scope.bounds, request.explain)
        response.hint = response.hint or failure
        return response

    def list_facts(self, request: pb.ListFactsRequest) -> pb.ListFactsResponse:
        name, bounds = self._requests.space(request.space), self._requests.bounds(request.bounds)
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)
        wanted = self._requests.subject(request.about, request.predicate)

        def work(tx: Transaction, space: Space) -> pb.ListFactsResponse:
            view = page.open(tx, space, bounds)
            facts, after = exact.list_facts(tx, view, wanted, page.after, size)
            return pb.ListFactsResponse(
                revision=view.revision,
                period=replies.valid_range(view),
                facts=map(replies.fact, facts),
                backlog=replies.backlog(tx, view),
                hint=hint(view, bounds),
                next_page_token=page.next_token(after),
            )

        return read_space(self._database, name, work)

    def get_neighbourhood(self, request: pb.GetNeighbourhoodRequest) -> pb.GetNeighbourhoodResponse:
        name, bounds = self._requests.space(request.space), self._requests.bounds(request.bounds)
        entity = self._requests.name(request.entity, "entity")
        limit = self._requests.results(request.limit, default=100)
        depth = self._requests.depth(request.depth, default=1)

        def work(tx: Transaction, space: Space) -> pb.GetNeighbourhoodResponse:
            view, _ = open_view(tx, space, bounds)
            facts, truncated = exact.neighbourhood(tx, view, entity, depth, limit)
            return pb.GetNeighbourhoodResponse(
                revision=view.revision,
                period=replies.valid_range(view),
                facts=map(replies.fact, facts),
                backlog=replies.backlog(tx, view),
                entities=replies.entities(facts),
                truncated=truncated,
            )

        return read_space(self._database, name, work)

    def find_paths(self, request: pb.FindPathsRequest) -> pb.FindPathsResponse:
        name, bounds = self._requests.space(request.space), self._requests.bounds(request.bounds)
        source, target = self._requests.name(request.source, "source"), self._requests.name(request.target, "target")
        limit, depth = self._requests.results(request.limit, default=10), self._requests.depth(request.depth, default=4)

        def work(tx: Transaction, space: Space) -> pb.FindPathsResponse:
            view, _ = open_view(tx, space, bounds)
            paths, facts = exact.find_paths(tx, view, source, target, depth, limit)
            return pb.FindPathsResponse(
                revision=view.revision,
                period=replies.valid_range(view),
                paths=map(replies.path, paths),
                facts=map(replies.fact, facts),
                backlog=replies.backlog(tx, view),
                entities=replies.entities(facts),
            )

        return read_space(self._database, name, work)

    def list_episodes(self, request: pb.ListEpisodesRequest) -> pb.ListEpisodesResponse:
        name, given = self._requests.space(request.space), self._requests.bounds(request.bounds)
        bounds = given.or_all_time()
        page, size = Page(request, int, -1), self._requests.results(request.page_size, default=100)

        def work(tx: Transaction, space: Space) -> pb.ListEpisodesResponse:
            view = page.open(tx, space, bounds)
            found, after = episodes.page_episodes(tx, view, request.thread, page.after, size)
            return pb.ListEpisodesResponse(
                revision=view.revision,
                episodes=map(replies.episode, found),
                next_page_token=page.next_token(after),
            )

        return read_space(self._database, name, work)

    def get_ontology(self, request: pb.GetOntologyRequest) -> pb.GetOntologyResponse:
        name = self._requests.space(request.space)
        ontology_at = revisions.effective_ontology if request.with_starter else revisions.own_ontology

        def work(tx: Transaction, space: Space) -> pb.GetOntologyResponse:
            ontology = ontology_message(ontology_at(tx, space, space.revision))
            return pb.GetOntologyResponse(revision=space.revision, ontology=ontology)

        return read_space(self._database, name, work)
