"""The RPCs that ask how a space came to believe what it does."""

from whilom.audit.diff import diff
from whilom.audit.history import explain, history
from whilom.audit.mentions import mentions
from whilom.domain.spaces import Space
from whilom.graph.database import Database, Transaction
from whilom.graph.snapshots import read_space
from whilom.ledger.conflicts import list_conflicts
from whilom.recall.views import Bounds
from whilom.server import audit_replies, replies
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.v1 import audit_pb2 as pb

_PAGE_SIZE = 100


class AuditHandlers:
    def __init__(self, database: Database, requests: Requests) -> None:
        self._database, self._requests = database, requests

    def get_history(self, request: pb.GetHistoryRequest) -> pb.GetHistoryResponse:
        (name, bounds, size), page = self._common(request), Page(request, tuple[int, str], (0, ""))
        wanted = self._requests.subject(request.about, request.predicate)

        def work(tx: Transaction, space: Space) -> pb.GetHistoryResponse:
            view = page.open(tx, space, bounds)
            versions, after = history(tx, view, wanted, request.fact_id, page.after, size)
            return pb.GetHistoryResponse(
                revision=view.revision,
                versions=map(audit_replies.version, versions),
                next_page_token=page.next_token(after),
                backlog=replies.backlog(tx, view),
            )

        return read_space(self._database, name, work)

    def explain_fact(self, request: pb.ExplainFactRequest) -> pb.ExplainFactResponse:
        (name, given, size), page = self._common(request), Page(request, int, 0)
        fact_id = self._requests.name(request.fact_id, "fact_id").strip()
        bounds = Bounds(all_time=True, known_at=given.known_at, said_by=given.said_by)

        def work(tx: Transaction, space: Space) -> pb.ExplainFactResponse:
            view = page.open(tx, space, bounds)
            found = explain(tx, view, fact_id, page.after, size)
            stored = [*found.claims, *([found.ending[0]] if found.ending else [])]
            claims = audit_replies.with_passages(tx, view.space, audit_replies.stored_claims(tx, view.space, stored))
            removed_by, has_more = found.believed.removed_by, page.after + size < found.believed.fact.evidence_count
            return pb.ExplainFactResponse(
                revision=view.revision,
                version=audit_replies.version(found.believed),
                claims=(claims[each.ref] for each in found.claims),
                ended_by=claims[found.ending[0].ref] if found.ending else None,
                end_rule=f"END_RULE_{found.ending[1].name}" if found.ending else None,
                removed_by=audit_replies.revision(removed_by) if removed_by else None,
                next_page_token=page.next_token(page.after + size if has_more else None),
                backlog=replies.backlog(tx, view),
            )

        return read_space(self._database, name, work)

    def diff_facts(self, request: pb.DiffFactsRequest) -> pb.DiffFactsResponse:
        name, size = self._requests.space(request.space), self._requests.results(request.page_size, _PAGE_SIZE)
        sides = [self._requests.bounds(each).or_all_time() for each in (request.before, request.after)]
        wanted, page = self._requests.subject(request.about, request.predicate), Page(request, str, "")

        def work(tx: Transaction, space: Space) -> pb.DiffFactsResponse:
            before, after = (page.open(tx, space, bounds, which) for which, bounds in enumerate(sides))
            differences, cursor = diff(tx, before, after, wanted, page.after, size)
            return pb.DiffFactsResponse(
                before_revision=before.revision,
                revision=after.revision,
                differences=(pb.Difference(added=added, fact=replies.fact(fact)) for added, fact in differences),
                next_page_token=page.next_token(cursor),
                backlog=replies.backlog(tx, after),
            )

        return read_space(self._database, name, work)

    def list_mentions(self, request: pb.ListMentionsRequest) -> pb.ListMentionsResponse:
        (name, bounds, size), page = self._common(request), Page(request, list[int], [])
        entity = self._requests.name(request.entity, "entity")

        def work(tx: Transaction, space: Space) -> pb.ListMentionsResponse:
            view = page.open(tx, space, bounds)
            passages, after = mentions(tx, view, entity, page.after, size)
            return pb.ListMentionsResponse(
                revision=view.revision,
                passages=map(replies.passage, passages),
                next_page_token=page.next_token(after),
                backlog=replies.backlog(tx, view),
            )

        return read_space(self._database, name, work)

    def list_conflicts(self, request: pb.ListConflictsRequest) -> pb.ListConflictsResponse:
        (name, bounds, size), page = self._common(request), Page(request, str, "")
        wanted = self._requests.subject(request.about, request.predicate)

        def work(tx: Transaction, space: Space) -> pb.ListConflictsResponse:
            view = page.open(tx, space, bounds)
            found = [each for each in list_conflicts(tx, view, *wanted.resolve(tx, view)) if each.order > page.after]
            shown = found[:size]
            claims = audit_replies.stored_claims(tx, view.space, (s.stored for c in shown for s in (c.winner, c.loser)))
            return pb.ListConflictsResponse(
                revision=view.revision,
                conflicts=(audit_replies.conflict(each, claims) for each in shown),
                next_page_token=page.next_token(shown[-1].order if len(found) > size else None),
                backlog=replies.backlog(tx, view),
            )

        return read_space(self._database, name, work)

    def _common(
        self, request: pb.GetHistoryRequest | pb.ExplainFactRequest | pb.ListMentionsRequest | pb.ListConflictsRequest
    ) -> tuple[str, Bounds, int]:
        name, bounds = self._requests.space(request.space), self._requests.bounds(request.bounds).or_all_time()
        return name, bounds, self._requests.results(request.page_size, _PAGE_SIZE)
