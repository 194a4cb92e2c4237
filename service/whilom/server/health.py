"""gRPC health, worked out afresh for each check, and every few seconds for those who watch it."""

import threading
from typing import Any

from grpc_health.v1 import health
from grpc_health.v1.health_pb2 import HealthCheckResponse

from whilom.domain.errors import WhilomError
from whilom.graph import ingestion
from whilom.graph.database import Database
from whilom.server.calls import SERVICE

_INGESTION = "whilom.ingestion"
_WATCH_SECONDS = 5


class Health(health.HealthServicer):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._serving: dict[str, bool] = {}
        self._stopping = threading.Event()

    def __enter__(self) -> "Health":
        self._refresh()
        threading.Thread(target=self._keep_fresh, name="whilom-health", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self.enter_graceful_shutdown()

    def Check(self, request: Any, context: Any) -> Any:  # noqa: N802
        self._refresh()
        return super().Check(request, context)

    def _keep_fresh(self) -> None:
        while not self._stopping.wait(_WATCH_SECONDS):
            self._refresh()

    def _refresh(self) -> None:
        try:
            reachable, degraded = True, self._database.read(ingestion.is_degraded)
        except WhilomError:
            reachable, degraded = False, True
        serving = {"": reachable, SERVICE.full_name: reachable, _INGESTION: not degraded}
        for name, is_serving in serving.items() - self._serving.items():
            self.set(name, HealthCheckResponse.SERVING if is_serving else HealthCheckResponse.NOT_SERVING)
        self._serving = serving
