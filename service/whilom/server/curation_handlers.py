"""The RPCs that propose changes to a space's entities and ontology."""

from whilom.audit.duplicates import find_duplicates
from whilom.audit.foresight import foresee
from whilom.audit.suggestions import suggest
from whilom.domain.ontology import Ontology
from whilom.domain.spaces import Space, View
from whilom.graph import claims, revisions
from whilom.graph.database import Database, Transaction
from whilom.graph.snapshots import read_space
from whilom.recall.views import Bounds
from whilom.server import audit_replies, replies
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.v1 import curation_pb2 as pb
from whilom.wire.inputs import ontology_message


class CurationHandlers:
    def __init__(self, database: Database, requests: Requests) -> None:
        self._database, self._requests = database, requests

    def list_duplicates(self, request: pb.ListDuplicatesRequest) -> pb.ListDuplicatesResponse:
        page, size = Page(request, int, 0), self._requests.results(request.page_size, default=1_000)

        def work(tx: Transaction, space: Space) -> pb.ListDuplicatesResponse:
            view, end = page.open(tx, space, Bounds(all_time=True)), page.after + size
            found = find_duplicates(tx, view)
            return pb.ListDuplicatesResponse(
                revision=view.revision,
                duplicates=(
                    pb.Duplicate(entity=replies.entity(e.entity), into=replies.entity(e.into), reasons=e.reasons)
                    for e in found[page.after : end]
                ),
                next_page_token=page.next_token(end if len(found) > end else None),
            )

        return read_space(self._database, self._requests.space(request.space), work)

    def list_identity_claims(self, request: pb.ListIdentityClaimsRequest) -> pb.ListIdentityClaimsResponse:
        page, size = Page(request, int, 0), self._requests.results(request.page_size, default=100)

        def work(tx: Transaction, space: Space) -> pb.ListIdentityClaimsResponse:
            revision, end = page.open(tx, space, Bounds(all_time=True)).revision, page.after + size
            found = sorted(
                claims.identity_claims(tx, View(space, revision)), key=lambda each: (each.record_from, each.ref)
            )
            return pb.ListIdentityClaimsResponse(
                revision=revision,
                claims=audit_replies.stored_claims(tx, space, found[page.after : end]).values(),
                next_page_token=page.next_token(end if len(found) > end else None),
            )

        return read_space(self._database, self._requests.space(request.space), work)

    def suggest_ontology(self, request: pb.SuggestOntologyRequest) -> pb.SuggestOntologyResponse:
        name, limit = self._requests.space(request.space), self._requests.results(request.limit, default=20)

        def work(tx: Transaction, space: Space) -> pb.SuggestOntologyResponse:
            view, own = View(space, space.revision), revisions.own_ontology(tx, space, space.revision)
            response = pb.SuggestOntologyResponse(revision=view.revision)
            for each in suggest(tx, view)[:limit]:
                change = {each.target: each.rules}
                before, own = own, Ontology.of({**dict(own), "predicates": own.predicates | change})
                response.suggestions.add(
                    predicate=each.predicate,
                    reason=each.reason,
                    change=ontology_message(Ontology(predicates=change)),
                    effect=replies.effect(foresee(tx, view, before, own)),
                )
            response.ontology.CopyFrom(ontology_message(own))
            return response

        return read_space(self._database, name, work)
