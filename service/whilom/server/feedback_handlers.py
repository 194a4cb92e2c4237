"""The RPC for feedback."""

from functools import partial

from whilom.agent.feedback import Verdict, give_feedback
from whilom.domain.errors import invalid
from whilom.domain.limits import Limits
from whilom.ledger.writer import Ledger
from whilom.server.requests import Requests
from whilom.v1 import feedback_pb2 as pb

_VERDICTS = {int(pb.Verdict.Value(f"VERDICT_{each.name}")): each for each in Verdict}


class FeedbackHandlers:
    def __init__(self, ledger: Ledger, requests: Requests, limits: Limits) -> None:
        self._ledger, self._requests, self._limits = ledger, requests, limits

    def give_feedback(self, request: pb.GiveFeedbackRequest) -> pb.GiveFeedbackResponse:
        if request.verdict not in _VERDICTS or not request.ids:
            raise invalid("feedback needs a verdict, and the ids of facts or episodes; give both")
        self._limits.require("max_tags", len(request.ids), "the number of ids")
        ids, verdict = [each.strip() for each in request.ids], _VERDICTS[request.verdict]
        change = partial(give_feedback, ids=ids, verdict=verdict)
        written = self._ledger.write(self._requests.write(request), f"feedback: {verdict}", change)
        return pb.GiveFeedbackResponse(revision=written.revision)
