"""The RPCs that read a space."""

from dataclasses import replace

from whilom.graph import episodes, revisions, spaces
from whilom.graph.database import Database, Transaction
from whilom.providers.embedder import Embedder
from whilom.recall import exact
from whilom.recall.ranked import Ask, recall
from whilom.recall.views import open_view
from whilom.server import replies
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.v1 import reads_pb2 as pb
from whilom.wire.inputs import ontology_message


class ReadHandlers:
    def __init__(self, database: Database, embedder: Embedder, read: Requests) -> None:
        self._database, self._embedder, self._read = database, embedder, read

    def recall(self, request: pb.RecallRequest) -> pb.RecallResponse:
        read = self._read
        space, question, bounds = (
            read.space(request.space),
            read.question(request.question),
            read.bounds(request.bounds),
        )
        limit, depth = read.results(request.limit, default=10), read.depth(request.depth, default=2)
        ask = Ask(space, question, self._embedder.embed([question])[0], bounds, limit, depth)
        recalled = self._database.read(lambda tx: recall(tx, ask))
        return pb.RecallResponse(
            revision=recalled.view.revision,
            period=replies.valid_range(recalled.view),
            facts=map(replies.ranked_fact, recalled.facts),
            passages=map(replies.passage, recalled.passages),
            entities=replies.entities(each.fact for each in recalled.facts),
            paths=(replies.path(each.path) for each in recalled.facts),
        )

    def list_facts(self, request: pb.ListFactsRequest) -> pb.ListFactsResponse:
        space, bounds = self._read.space(request.space), self._read.bounds(request.bounds)
        page, size = Page(request, start=""), self._read.results(request.page_size, default=100)
        about = request.about and self._read.name(request.about, "about")

        def work(tx: Transaction) -> pb.ListFactsResponse:
            view, pin = open_view(tx, space, bounds, page.pin)
            facts, after = exact.list_facts(tx, view, about, request.predicate, page.after, size)
            return pb.ListFactsResponse(
                revision=view.revision,
                period=replies.valid_range(view),
                facts=map(replies.fact, facts),
                next_page_token=page.next_token(after, pin),
            )

        return self._database.read(work)

    def get_neighbourhood(self, request: pb.GetNeighbourhoodRequest) -> pb.GetNeighbourhoodResponse:
        read = self._read
        space, entity, bounds = (
            read.space(request.space),
            read.name(request.entity, "entity"),
            read.bounds(request.bounds),
        )
        limit, depth = read.results(request.limit, default=100), read.depth(request.depth, default=1)

        def work(tx: Transaction) -> pb.GetNeighbourhoodResponse:
            view, _ = open_view(tx, space, bounds)
            facts, truncated = exact.neighbourhood(tx, view, entity, depth, limit)
            return pb.GetNeighbourhoodResponse(
                revision=view.revision,
                period=replies.valid_range(view),
                facts=map(replies.fact, facts),
                entities=replies.entities(facts),
                truncated=truncated,
            )

        return self._database.read(work)

    def find_paths(self, request: pb.FindPathsRequest) -> pb.FindPathsResponse:
        read = self._read
        space, bounds = read.space(request.space), read.bounds(request.bounds)
        source, target = read.name(request.source, "source"), read.name(request.target, "target")
        limit, depth = read.results(request.limit, default=10), read.depth(request.depth, default=4)

        def work(tx: Transaction) -> pb.FindPathsResponse:
            view, _ = open_view(tx, space, bounds)
            paths, facts = exact.find_paths(tx, view, source, target, depth, limit)
            return pb.FindPathsResponse(
                revision=view.revision,
                period=replies.valid_range(view),
                paths=map(replies.path, paths),
                facts=map(replies.fact, facts),
                entities=replies.entities(facts),
            )

        return self._database.read(work)

    def list_episodes(self, request: pb.ListEpisodesRequest) -> pb.ListEpisodesResponse:
        space, given = self._read.space(request.space), self._read.bounds(request.bounds)
        bounds = given if given.bounds_valid_time else replace(given, all_time=True)
        page, size = Page(request, start=-1), self._read.results(request.page_size, default=100)

        def work(tx: Transaction) -> pb.ListEpisodesResponse:
            view, pin = open_view(tx, space, bounds, page.pin)
            found, after = episodes.page_episodes(tx, view, request.thread, page.after, size)
            return pb.ListEpisodesResponse(
                revision=view.revision,
                episodes=map(replies.episode, found),
                next_page_token=page.next_token(after, pin),
            )

        return self._database.read(work)

    def get_ontology(self, request: pb.GetOntologyRequest) -> pb.GetOntologyResponse:
        name = self._read.space(request.space)
        ontology_at = revisions.effective_ontology if request.with_starter else revisions.own_ontology

        def work(tx: Transaction) -> pb.GetOntologyResponse:
            space = spaces.find_space(tx, name)
            ontology = ontology_message(ontology_at(tx, space, space.revision))
            return pb.GetOntologyResponse(revision=space.revision, ontology=ontology)

        return self._database.read(work)
