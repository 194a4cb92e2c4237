"""Wires a whole service together. `whilom serve`, the demo and the tests all start it through here."""

import logging
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from whilom.agent.calls import SharedLlm
from whilom.domain.errors import Reason, WhilomError
from whilom.graph import restoring, schema, vectors
from whilom.graph.database import Database
from whilom.graph.managed import ManagedNeo4j
from whilom.ledger.tombstones import Tombstones
from whilom.ledger.writer import Ledger
from whilom.providers.embedder import Embedder
from whilom.providers.llm import Llm
from whilom.server.handlers import build_handlers
from whilom.server.health import Health
from whilom.server.matched_embedder import MatchedEmbedder
from whilom.server.models import choose_embedder, choose_llm, extractor_for
from whilom.server.monitoring import monitoring
from whilom.server.rpc import rpc_server
from whilom.server.settings import Settings
from whilom.server.store import managed_neo4j, users_neo4j
from whilom.server.warm_up import warm_up
from whilom.worker import EmbeddingStep, ExtractionStep, Patience, WorkerPool
from whilom.worker.consolidating import Consolidator
from whilom.worker.housekeeping import Housekeeping
from whilom.worker.observing import observed_step
from whilom.worker.pool import Step
from whilom_ingest.drafts import Extractor

log = logging.getLogger(__name__)

_LOCAL_BATCH = 8
# The rest of a drain is for cancelling calls and handing jobs back.
_SHARE_TO_FINISH = 0.75


@dataclass(frozen=True, slots=True)
class Service:
    address: str
    """Empty for a worker."""
    neo4j: ManagedNeo4j | None

    def require_alive(self) -> None:
        """A service whose own Neo4j has died should exit, so that whatever supervises it starts both again."""
        if self.neo4j and not self.neo4j.is_running:
            raise self.neo4j.failure()


@contextmanager
def run_service(settings: Settings, *, owns_process: bool = False) -> Iterator[Service]:
    if settings.role != "all" and not settings.neo4j_uri:
        message = f"the role {settings.role} shares a Neo4j with other processes; set WHILOM_NEO4J_URI"
        raise WhilomError(Reason.MISCONFIGURED, message)
    if settings.role != "worker":
        _require_free(settings.listen)
        settings.require_safe_on(settings.listen)
    with ExitStack() as held:
        neo4j = None if settings.neo4j_uri else managed_neo4j(settings)
        # One for every use, so that all share its rate limit.
        llm = choose_llm(settings)
        with ThreadPoolExecutor(1) as loader:
            models = loader.submit(lambda: (choose_embedder(settings), _extractor(llm, settings)))
            connection = held.enter_context(neo4j) if neo4j else users_neo4j(settings)
        embedder, extractor = models.result()
        database = held.enter_context(closing(Database(connection, settings.job_lease_seconds)))
        restoring.require_finished(database)
        schema.prepare(database, embedder.name)
        matched = MatchedEmbedder(
            embedder, partial(vectors.require_dimensions, database), partial(vectors.require_adopted, database)
        )
        address, workers = _serve(settings, database, matched, extractor, llm, held)
        if owns_process and settings.role == "all":
            workers.give_way()
        yield Service(address, neo4j)


def _extractor(llm: Llm | None, settings: Settings) -> Extractor | None:
    """None spares a process that reads no text the parser's memory. An LLM's extractor costs nothing."""
    return extractor_for(llm, settings) if llm or settings.role != "api" else None


def _serve(
    settings: Settings,
    database: Database,
    embedder: Embedder,
    extractor: Extractor | None,
    llm: Llm | None,
    held: ExitStack,
) -> tuple[str, WorkerPool]:
    """`held` unwinds as a drain must: readiness first, then calls and jobs together, and monitoring last."""
    # First, so that an embedder of another dimension is refused before any job is taken.
    warm_up(database, embedder, serves_reads=settings.role != "worker")
    tombstones = Tombstones([settings.erasure_secret.get_secret_value(), schema.erasure_secret(database)])
    ledger = Ledger(database, embedder, tombstones)
    health = Health(database)
    held.enter_context(monitoring(settings, database, health))
    shared = SharedLlm(llm, threading.Semaphore(settings.llm_concurrency), settings.job_retry_seconds) if llm else None
    workers = held.enter_context(_workers(settings, database, ledger, embedder, extractor, shared))
    extractor_name = extractor.name if extractor else "local rules, on the workers"
    if settings.role == "worker":
        held.enter_context(health)
        log.info("Ready as a worker; extractor: %s", extractor_name)
        return "", workers
    stopping = threading.Event()
    handlers = build_handlers(settings, database, ledger, workers, embedder, shared, extractor_name, stopping)
    grace_seconds = _SHARE_TO_FINISH * settings.drain_seconds
    server, port = held.enter_context(rpc_server(handlers, health, database, settings, grace_seconds))
    held.callback(stopping.set)
    held.callback(workers.drain)
    held.enter_context(health)
    server.start()
    address = f"{settings.listen.rpartition(':')[0]}:{port}"
    log.info("Ready on %s; extractor: %s", address, extractor_name)
    return address, workers


def _workers(
    settings: Settings,
    database: Database,
    ledger: Ledger,
    embedder: Embedder,
    extractor: Extractor | None,
    llm: SharedLlm | None,
) -> WorkerPool:
    drain_seconds = _SHARE_TO_FINISH * settings.drain_seconds
    patience = Patience(settings.job_lease_seconds, settings.job_attempts, settings.job_retry_seconds, drain_seconds)
    if settings.role == "api" or not extractor:
        return WorkerPool(database, [], patience)
    # An LLM's threads mostly wait, and no reply waits for another. The parser keeps one thread busy.
    threads, batch = (settings.llm_concurrency, 1) if settings.llm_model else (1, _LOCAL_BATCH)
    steps: tuple[Step, ...] = (
        EmbeddingStep(database, embedder),
        ExtractionStep(database, ledger, extractor, threads, batch, embeds_ahead=not settings.embedder_base_url),
    )
    consolidator = Consolidator(database, ledger, llm, settings.job_lease_seconds)
    return WorkerPool(database, [*map(observed_step, steps)], patience, Housekeeping(database, ledger), consolidator)


def _require_free(listen: str) -> None:
    """Say so now, and not after Neo4j has started."""
    host, _, port = listen.rpartition(":")
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)[0]
        socket.create_server((address[0], int(port)), family=family).close()
    except (OSError, OverflowError, UnicodeError) as error:
        said = "it is no host's name" if isinstance(error, UnicodeError) else getattr(error, "strerror", None) or error
        cause = str(said).partition(" (")[0]
        raise WhilomError(Reason.MISCONFIGURED, f"cannot listen on {listen}: {cause}; give another --listen") from None
