"""The RPCs that follow a procedure, and say how it went."""

from functools import partial

from whilom.agent.procedures import lessons, runs
from whilom.domain.errors import invalid
from whilom.domain.procedures import StepOutcome
from whilom.domain.writes import Written
from whilom.graph.database import Database
from whilom.ledger.revision import Revision
from whilom.ledger.writer import Ledger
from whilom.server import agent_replies
from whilom.server.requests import Requests
from whilom.v1 import procedures_pb2 as pb


class RunHandlers:
    def __init__(self, database: Database, ledger: Ledger, requests: Requests) -> None:
        self._database, self._ledger, self._requests = database, ledger, requests

    def get_run(self, request: pb.GetRunRequest) -> pb.GetRunResponse:
        visit, thread = self._requests.visit(request), self._requests.name(request.thread, "thread").strip()
        position = visit.read_even_if_new(self._database, partial(runs.position_of, thread=thread))
        return pb.GetRunResponse(run=agent_replies.run(position))

    def advance_run(self, request: pb.AdvanceRunRequest) -> pb.AdvanceRunResponse:
        visit, thread = self._requests.visit(request), self._requests.name(request.thread, "thread").strip()
        if not (move := request.WhichOneof("move")) or not getattr(request, move):
            raise invalid("the request makes no move; name a procedure to start, or a step, or stop")
        name = "" if move == "stop" else self._requests.plain_name(getattr(request, move), move)
        reached: list[runs.Position | None] = []

        def change(revision: Revision) -> Written:
            if move == "stop":
                runs.stop(revision, visit.within(revision), thread)
                reached.append(None)
            else:
                go = runs.start if move == "start" else runs.advance
                reached.append(go(revision, visit.within(revision), thread, name))
            return Written()

        written = self._ledger.write(self._requests.write(request), "advance run", change, creates=True)
        # A request that is repeated makes no move again.
        position = reached[-1] if reached else visit.read(self._database, partial(runs.position_of, thread=thread))
        return pb.AdvanceRunResponse(revision=written.revision, run=agent_replies.run(position))

    def record_outcome(self, request: pb.RecordOutcomeRequest) -> pb.RecordOutcomeResponse:
        fields = {name: getattr(request, name) for name in ("procedure", "step", "action", "situation")}
        outcome = StepOutcome.of({**fields, "worked": request.worked if request.HasField("worked") else None})
        visit, lesson = self._requests.visit(request), request.lesson.strip()
        written = self._ledger.write(
            self._requests.write(request),
            "record outcome",
            lambda revision: lessons.record(revision, visit.within(revision), outcome, lesson),
            creates=True,
        )
        return pb.RecordOutcomeResponse(revision=written.revision, id=written.id, proposal_id=written.proposal_id)
