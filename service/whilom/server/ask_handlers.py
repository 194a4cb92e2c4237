"""The Ask RPC."""

from collections.abc import Callable, Iterator

from whilom.agent.ask.memory import Memory, Readers
from whilom.agent.ask.steps import answer
from whilom.agent.calls import Calls, SharedLlm
from whilom.domain.errors import Reason, WhilomError, invalid
from whilom.domain.moments import Moment, parse_moment
from whilom.graph.database import Database
from whilom.recall.scopes import read_scope
from whilom.server.requests import Requests
from whilom.server.settings import Settings
from whilom.v1 import ask_pb2 as pb

_DEFAULT_STEPS = 4


class AskHandlers:
    def __init__(
        self, database: Database, llm: SharedLlm | None, readers: Readers, requests: Requests, settings: Settings
    ) -> None:
        self._database, self._readers, self._requests, self._settings = database, readers, requests, settings
        self._llm = llm

    def ask(self, request: pb.AskRequest, is_active: Callable[[], bool]) -> Iterator[pb.AskResponse]:
        if not self._llm:
            message = "Ask needs an LLM, and the service has none; start it with WHILOM_LLM_MODEL set, or use recall"
            raise WhilomError(Reason.MISCONFIGURED, message)
        scope, max_steps = self._requests.scope(request), self._steps(request.max_steps)
        self._requests.question(request.question)
        views, pin = read_scope(self._database, scope, lambda _, views, pin: (views, pin))
        zone, given = views[0].space.zone, request.asked_at.strip() or request.bounds.valid_at
        asked_at = Moment.instant(parse_moment(given, default_zone=zone).start if given else pin.now, zone)
        calls = Calls(self._llm, self._database, [view.space for view in views], is_active)
        return answer(Memory(self._readers, request, views, pin.now, asked_at), calls, max_steps)

    def _steps(self, given: int) -> int:
        if given < 0:
            raise invalid("the number of steps is negative; make it 1 or more")
        self._settings.require("max_ask_steps", given, "the number of steps")
        return given or min(_DEFAULT_STEPS, self._settings.max_ask_steps)
