"""What a process shows to those who watch it, for as long as it runs."""

from collections.abc import Iterator
from contextlib import contextmanager

from whilom.graph.database import Database
from whilom.server.health import Health
from whilom.telemetry.settings import TelemetrySettings


@contextmanager
def monitoring(settings: TelemetrySettings, database: Database, health: Health) -> Iterator[None]:
    yield
