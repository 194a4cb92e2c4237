"""Liveness, readiness and the state of ingestion, told apart. No answer waits long for Neo4j."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

import grpc
from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckResponse

from whilom.graph import ingestion
from whilom.graph.database import Database
from whilom.telemetry.sampler import Pace, Sampler
from whilom.wire.service import SERVICE

log = logging.getLogger(__name__)

_LIVENESS, _INGESTION = "whilom.liveness", "whilom.ingestion"
_NAMES = ("", SERVICE.full_name, _LIVENESS, _INGESTION)
# Kubernetes gives a probe one second by default.
_PACE = Pace(rest=0.1, wait=0.8, patience=5, idle=2)
_MOST_WATCHES = 10_000
_FAREWELL_SECONDS = 1


class State(StrEnum):
    STARTING = "not ready: starting"
    READY = "ready"
    DEGRADED = "ready, but ingestion is degraded"
    NO_DATABASE = "not ready: Neo4j does not answer"
    DRAINING = "not ready: draining"

    @property
    def is_ready(self) -> bool:
        return self in (State.READY, State.DEGRADED)


@dataclass(eq=False, slots=True)
class _Watch:
    name: str
    state: Callable[[], State]
    send: Callable[[HealthCheckResponse | None], None]
    """None ends the stream."""
    told: HealthCheckResponse | None = None
    has_ended: bool = False
    turn: threading.Lock = field(default_factory=threading.Lock)
    """A stream takes one message at a time."""

    def tell(self) -> None:
        """A drain ends it, since an open stream would hold the drain up until its time ran out."""
        with self.turn:
            if self.has_ended:
                return
            state = self.state()
            if (reply := _reply(self.name, state)) != self.told:
                self.told = reply
                self.send(reply)
            if state is State.DRAINING:
                self.has_ended = True
                self.send(None)


class Health(health.HealthServicer):
    """It is ready only inside its block, and draining after it.

    The base class has gRPC give a watch no thread. Its own methods are not used: they send while holding a lock that
    the server's one event thread takes when a watch closes, and keep every name that a stranger asks about.
    """

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._news = threading.Event()
        self._degraded = Sampler(lambda: database.read(ingestion.is_degraded), _PACE, self._news.set)
        self._phase: State | None = State.STARTING
        self._watches: set[_Watch] = set()
        self._announcer = threading.Thread(target=self._announce, name="whilom-health", daemon=True)
        self._held = ExitStack()

    def __enter__(self) -> Self:
        self._held.enter_context(self._degraded).fresh(_PACE.patience)
        self._phase = None
        self._news.set()
        self._announcer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._phase = State.DRAINING
        self._held.close()
        self._news.set()
        self._announcer.join(_FAREWELL_SECONDS)

    def state(self) -> State:
        self._degraded.fresh()
        return self._known()

    def Check(self, request: Any, context: Any) -> Any:  # noqa: N802
        if request.service not in _NAMES:
            context.abort(grpc.StatusCode.NOT_FOUND, f"no such check; ask for one of {_NAMES}")
        return _reply(request.service, self._known() if request.service == _LIVENESS else self.state())

    def Watch(self, request: Any, context: Any, send_response_callback: Any = None) -> Any:  # noqa: N802
        if len(self._watches) >= _MOST_WATCHES:
            context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, "too many watch this replica's health; use Check")
        watch = _Watch(request.service if request.service in _NAMES else "unknown", self._known, send_response_callback)
        watch.tell()
        self._watches.add(watch)
        if not context.add_callback(lambda: self._watches.discard(watch)):
            self._watches.discard(watch)
        # It may have missed an announcement while it was being told.
        watch.tell()

    def _known(self) -> State:
        is_degraded = self._degraded.latest
        if self._phase or is_degraded is None:
            return self._phase or State.NO_DATABASE
        return State.DEGRADED if is_degraded else State.READY

    def _announce(self) -> None:
        state = State.READY
        while state is not State.DRAINING and self._news.wait():
            self._news.clear()
            before, state = state, self._known()
            if state not in (before, State.DRAINING):
                log.log(logging.INFO if state is State.READY else logging.WARNING, "The service is %s", state)
            for watch in list(self._watches):
                watch.tell()


def _reply(name: str, state: State) -> HealthCheckResponse:
    if name not in _NAMES:
        return HealthCheckResponse(status=HealthCheckResponse.SERVICE_UNKNOWN)
    is_serving = {_LIVENESS: True, _INGESTION: state is State.READY}.get(name, state.is_ready)
    return HealthCheckResponse(status=HealthCheckResponse.SERVING if is_serving else HealthCheckResponse.NOT_SERVING)
