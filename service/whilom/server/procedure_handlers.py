"""The RPCs that keep rules and procedures, and decide on proposals."""

from functools import partial

from pydantic import JsonValue

from whilom.agent.calls import Calls, SharedLlm
from whilom.agent.procedures import lessons, library
from whilom.agent.procedures.conditions import Judge
from whilom.agent.procedures.drafting import draft
from whilom.agent.procedures.library import Found
from whilom.agent.procedures.writing import as_yaml, read_procedure
from whilom.agent.reach import Reach
from whilom.domain.episodes import Episode
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.limits import Limits
from whilom.domain.memos import KeptProcedure, KeptRule
from whilom.domain.procedures import Rule
from whilom.domain.query_files import read_with_patterns
from whilom.domain.spaces import Space
from whilom.graph import entries, episodes, memos
from whilom.graph.database import Database, Transaction
from whilom.graph.scope import current_scope
from whilom.graph.snapshots import read_space
from whilom.ledger.writer import Change, Ledger
from whilom.server import agent_replies
from whilom.server.paging import MemoCursor, Page
from whilom.server.requests import Requests
from whilom.v1 import procedures_pb2 as pb
from whilom_ingest.redaction import redact


class ProcedureHandlers:
    def __init__(
        self, database: Database, ledger: Ledger, llm: SharedLlm | None, requests: Requests, limits: Limits
    ) -> None:
        self._database, self._ledger, self._llm, self._requests, self._limits = database, ledger, llm, requests, limits

    def set_rule(self, request: pb.SetRuleRequest) -> pb.SetRuleResponse:
        given, name = request.rule, self._requests.plain_name(request.rule.name, "name")
        change: Change = partial(library.delete, kind=KeptRule, name=name)
        if given.text or given.when:
            rule = Rule.of({"name": name, "text": given.text, "when": _condition(given.when)})
            change = partial(library.keep_rules, rules=[rule], limits=self._limits)
        written = self._ledger.write(self._requests.write(request), "set rule", change, creates=True)
        return pb.SetRuleResponse(revision=written.revision)

    def list_rules(self, request: pb.ListRulesRequest) -> pb.ListRulesResponse:
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)

        def work(reach: Reach) -> pb.ListRulesResponse:
            found, judge = [each for _, each in library.rules_in(reach) if each.name > page.after], Judge(reach)
            return pb.ListRulesResponse(
                revision=reach.views[0].revision,
                rules=(agent_replies.rule(each, judge.truth(each.when)) for each in found[:size]),
                next_page_token=page.next_token(found[size - 1].name if len(found) > size else None),
            )

        return self._requests.visit(request).read(self._database, work)

    def set_procedure(self, request: pb.SetProcedureRequest) -> pb.SetProcedureResponse:
        change: Change
        if request.HasField("delete"):
            name = self._requests.plain_name(request.delete, "delete")
            change = partial(library.delete, kind=KeptProcedure, name=name)
        else:
            procedure = read_procedure(request.definition)
            name, change = procedure.name, partial(library.keep_procedures, procedures=[procedure], limits=self._limits)
        written = self._ledger.write(self._requests.write(request), "set procedure", change, creates=True)
        return pb.SetProcedureResponse(revision=written.revision, name=name)

    def list_procedures(self, request: pb.ListProceduresRequest) -> pb.ListProceduresResponse:
        page, size = Page(request, MemoCursor, MemoCursor()), self._requests.results(request.page_size, default=100)
        name = self._requests.plain_name(request.name, "name") if request.name or request.history else ""

        def cursor(found: Found) -> MemoCursor:
            return MemoCursor(f"{found.procedure.name} {found.space}", found.version)

        def work(reach: Reach) -> pb.ListProceduresResponse:
            own, (first, latest) = reach.views[0], page.after
            if request.history:
                kept = memos.versions(reach.tx, own.space, KeptProcedure, name, latest or own.revision, size + 1)
                found = [Found(own.space.name, each.version, each.memo.procedure) for each in kept]
            else:
                named = (each for each in library.procedures_in(reach) if name in ("", each.procedure.name))
                found = sorted((each for each in named if cursor(each).key >= first), key=cursor)
            shown, token = page.cut(found, size, agent_replies.procedure, cursor)
            return pb.ListProceduresResponse(procedures=shown, next_page_token=token)

        visit = self._requests.visit(request)
        read = visit.read_even_if_new if request.also and not request.history else visit.read
        return read(self._database, work) or pb.ListProceduresResponse()

    def draft_procedure(self, request: pb.DraftProcedureRequest) -> pb.DraftProcedureResponse:
        if not self._llm:
            message = (
                "drafting needs an LLM, and the service has none; start it with WHILOM_LLM_MODEL set, or write YAML"
            )
            raise WhilomError(Reason.MISCONFIGURED, message)
        name = request.name and self._requests.plain_name(request.name, "name")
        find = partial(_document, id_=self._requests.name(request.episode_id, "episode_id").strip())
        space, document = read_space(self._database, self._requests.space(request.space), find)
        self._limits.require("max_metadata_bytes", len(document.text.encode()), "the document")
        title, text = (
            redact(each) if space.settings.redact_secrets else each for each in (document.title, document.text)
        )
        calls = Calls(self._llm, self._database, [space], current_scope().is_wanted)
        procedure, unsupported = draft(calls, title, text, name)
        return pb.DraftProcedureResponse(definition=as_yaml(procedure), unsupported_steps=unsupported)

    def list_proposals(self, request: pb.ListProposalsRequest) -> pb.ListProposalsResponse:
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)
        undecided = self._requests.visit(request).read(self._database, lessons.undecided)
        found = [each for each in undecided if each.proposal.key >= page.after]
        shown, token = page.cut(found, size, agent_replies.proposal, lambda each: each.proposal.key)
        return pb.ListProposalsResponse(proposals=shown, next_page_token=token)

    def decide_proposal(self, request: pb.DecideProposalRequest) -> pb.DecideProposalResponse:
        if not request.HasField("accept"):
            raise invalid("the request decides nothing; set `accept` to true or false")
        visit, id_ = self._requests.visit(request), self._requests.name(request.id, "id").strip()
        written = self._ledger.write(
            self._requests.write(request),
            "accept proposal" if request.accept else "reject proposal",
            lambda revision: lessons.decide(revision, visit.within(revision), id_, request.accept),
        )
        return pb.DecideProposalResponse(revision=written.revision)


def _condition(text: str) -> JsonValue:
    """Words never start as lists and objects do."""
    if not text.lstrip().startswith(("[", "{")):
        return text
    parsed: JsonValue = read_with_patterns(text.encode())
    return parsed


def _document(tx: Transaction, space: Space, id_: str) -> tuple[Space, Episode]:
    if not (live := episodes.find_live(tx, space, [id_]).get(id_)):
        raise WhilomError(
            Reason.SOURCE_NOT_FOUND, f"there is no episode {quoted(id_)}; `whilom episodes` shows the ids"
        )
    return space, entries.episode_entries(tx, [live.uid])[0].episode
