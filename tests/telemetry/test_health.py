"""Liveness, readiness and ingestion, over gRPC and HTTP, with a real Neo4j behind a relay that can hang."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import urlsplit

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub, add_HealthServicer_to_server

from support.shapes import eventually
from support.watching import PATIENCE, Scrape, free_address, get
from whilom.domain.errors import WhilomError
from whilom.graph import schema
from whilom.graph.database import Database
from whilom.providers.embedder import DEFAULT_MODEL
from whilom.server import health as health_module
from whilom.server.health import Health
from whilom.server.monitoring import monitoring
from whilom.server.settings import Settings
from whilom.telemetry.settings import TelemetrySettings

NAMES = ("whilom.liveness", "", "whilom.v1.WhilomService", "whilom.ingestion")
UP, DOWN = HealthCheckResponse.SERVING, HealthCheckResponse.NOT_SERVING


class Relay:
    def __init__(self, uri):
        self._target, self.flows = urlsplit(uri), threading.Event()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        self.flows.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                far = socket.create_connection((self._target.hostname, self._target.port))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, sink):
        with suppress(OSError), source:
            while (data := source.recv(65_536)) and self.flows.wait():
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def process(connection, database):
    """As the service wires them, with two threads for gRPC, and with `health` left for the test to enter."""
    schema.prepare(database, DEFAULT_MODEL)
    with ExitStack() as held:
        relay, monitor = held.enter_context(closing(Relay(connection.uri))), free_address()
        relayed = held.enter_context(closing(Database(replace(connection, uri=relay.uri))))
        held.callback(relay.flows.set)
        health, server = Health(relayed), grpc.server(ThreadPoolExecutor(2))
        held.enter_context(monitoring(TelemetrySettings(monitor_listen=monitor), relayed, health))
        add_HealthServicer_to_server(health, server)
        channel = held.enter_context(grpc.insecure_channel(f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"))
        server.start()
        held.callback(server.stop, 0)
        stub = HealthStub(channel)
        yield SimpleNamespace(
            health=health,
            relay=relay,
            monitor=monitor,
            check=lambda name: stub.Check(HealthCheckRequest(service=name), timeout=PATIENCE).status,
            watch=lambda name: stub.Watch(HealthCheckRequest(service=name), timeout=4 * PATIENCE),
        )


def seen(process):
    assert get(process.monitor, "/livez") == (200, "alive\n")
    return get(process.monitor, "/readyz"), [process.check(name) for name in NAMES]


def await_ready(process):
    eventually(lambda: seen(process) == ((200, "ready\n"), [UP, UP, UP, UP]))


def test_a_process_is_alive_throughout_and_ready_only_between_its_start_and_its_drain(process):
    assert seen(process) == ((503, "not ready: starting\n"), [UP, DOWN, DOWN, DOWN])
    with process.health:
        await_ready(process)
        with pytest.raises(grpc.RpcError) as raised:
            process.check("whilom.nothing")
        assert raised.value.code() is grpc.StatusCode.NOT_FOUND
    assert seen(process) == ((503, "not ready: draining\n"), [UP, DOWN, DOWN, DOWN])
    assert "whilom_database_up" not in Scrape(process.monitor)


def test_probes_and_scrapes_answer_while_neo4j_hangs_and_recover_with_it(process):
    with process.health:
        await_ready(process)
        eventually(lambda: "whilom_queue_jobs" in Scrape(process.monitor))
        watch = process.watch("")
        assert next(watch).status == UP
        process.relay.flows.clear()
        # Nobody has asked, and the watch hears of it all the same.
        assert next(watch).status == DOWN
        assert seen(process) == ((503, "not ready: Neo4j does not answer\n"), [UP, DOWN, DOWN, DOWN])
        scrape = Scrape(process.monitor)
        assert ("whilom_database_up" in scrape, scrape("whilom_database_up")) == (True, 0)
        assert ("whilom_queue_jobs" in scrape, scrape("whilom_build_info")) == (False, 1)
        process.relay.flows.set()
        assert next(watch).status == UP
        await_ready(process)


def test_watches_hold_no_thread_and_are_ended_by_a_drain(process):
    with process.health:
        await_ready(process)
        watches = [process.watch("") for _ in range(40)]
        alive, unknown = process.watch("whilom.liveness"), process.watch("whilom.nothing")
        assert {next(each).status for each in (*watches, alive)} == {UP}
        assert next(unknown).status == HealthCheckResponse.SERVICE_UNKNOWN
        assert process.check("whilom.liveness") == UP
    assert [[each.status for each in watch] for watch in watches] == [[DOWN]] * 40
    assert (list(alive), [each.status for each in process.watch("")]) == ([], [DOWN])


def test_watches_are_bounded_and_those_that_come_and_go_leave_their_places(process, monkeypatch):
    def opens(held):
        held.append(watch := process.watch(""))
        with suppress(grpc.RpcError):
            return next(watch)
        assert watch.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
        return None

    with process.health:
        with ThreadPoolExecutor(8) as crowd:
            assert all(crowd.map(lambda _: next(watch := process.watch("")) and watch.cancel(), range(200)))
        monkeypatch.setattr(health_module, "_MOST_WATCHES", 3)
        held = []
        for _ in range(3):
            eventually(lambda: opens(held))
        eventually(lambda: not opens(held))


def test_idle_and_garbled_connections_do_not_shut_a_probe_out(process):
    host, port = process.monitor.split(":")
    with ExitStack() as held:
        idle = [held.enter_context(socket.create_connection((host, int(port)), PATIENCE)) for _ in range(100)]
        idle[-1].sendall(b"\x00\xff no request\r\n\r\n")
        assert b"400" in idle[-1].makefile("rb").read()
        assert get(process.monitor, "/livez?verbose") == (200, "alive\n")
        assert idle[0].recv(1) == b""
    assert get(process.monitor, "/livez", "HEAD") == (200, "")
    assert get(process.monitor, "/") == (404, "try /livez, /readyz, /metrics\n")


def test_a_port_in_use_is_refused_by_its_settings_name(process, database):
    taken = TelemetrySettings(monitor_listen=process.monitor)
    with (
        pytest.raises(WhilomError, match="in use; give another WHILOM_MONITOR_LISTEN"),
        monitoring(taken, database, process.health),
    ):
        pass


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("monitor_listen", "9090", "HOST:PORT"),
        ("monitor_listen", "localhost:70000", "HOST:PORT"),
        ("otlp_endpoint", "localhost:4317", "http://HOST:4317"),
        ("otlp_endpoint", "http://localhost:4318/v1/traces", "for gRPC"),
        ("otlp_endpoint", "https://user:secret@localhost:4317", "https://HOST:4317"),
        ("log_format", "JSON", "'json'"),
    ],
)
def test_a_bad_setting_is_named_with_its_form(name, value, fix):
    with pytest.raises(WhilomError, match=f"^WHILOM_{name.upper()}: .*{fix}") as raised:
        Settings.load(**{name: value})
    assert "secret" not in str(raised.value)
