"""Builds the handlers of all RPCs."""

import threading

from whilom.agent.ask.memory import Readers
from whilom.agent.calls import SharedLlm
from whilom.graph.database import Database
from whilom.ledger.writer import Ledger
from whilom.providers.embedder import Embedder
from whilom.server.ask_handlers import AskHandlers
from whilom.server.audit_handlers import AuditHandlers
from whilom.server.block_handlers import BlockHandlers
from whilom.server.change_handlers import ChangeHandlers
from whilom.server.context_handlers import ContextHandlers
from whilom.server.curation_handlers import CurationHandlers
from whilom.server.extraction_handlers import ExtractionHandlers
from whilom.server.feedback_handlers import FeedbackHandlers
from whilom.server.key_handlers import KeyHandlers
from whilom.server.log_handlers import LogHandlers
from whilom.server.match_handlers import MatchHandlers
from whilom.server.models import choose_reranker
from whilom.server.operation_handlers import OperationHandlers
from whilom.server.pack_handlers import PackHandlers
from whilom.server.procedure_handlers import ProcedureHandlers
from whilom.server.read_handlers import ReadHandlers
from whilom.server.record_handlers import RecordHandlers
from whilom.server.requests import Requests
from whilom.server.run_handlers import RunHandlers
from whilom.server.settings import Settings
from whilom.server.template_handlers import TemplateHandlers
from whilom.server.upload_handlers import UploadHandlers
from whilom.server.write_handlers import WriteHandlers
from whilom.worker import WorkerPool


def build_handlers(
    settings: Settings,
    database: Database,
    ledger: Ledger,
    workers: WorkerPool,
    embedder: Embedder,
    llm: SharedLlm | None,
    extractor: str,
    stopping: threading.Event,
) -> tuple[object, ...]:
    """`extractor` is its name. `stopping` ends the calls that would otherwise never end."""
    requests = Requests(settings)
    writes = WriteHandlers(ledger, workers, requests, settings)
    records = RecordHandlers(database, ledger, requests, settings)
    changes = ChangeHandlers(database, ledger, workers, requests, settings.window_size)
    reads = ReadHandlers(database, embedder, choose_reranker(settings), requests, settings.recall_floor)
    matches = MatchHandlers(database, requests, settings)
    return (
        writes,
        records,
        changes,
        UploadHandlers(writes, records, changes, requests, settings),
        AuditHandlers(database, requests),
        CurationHandlers(database, requests),
        ExtractionHandlers(database, ledger, workers, requests, settings),
        LogHandlers(database, ledger, requests, settings.window_size, stopping),
        KeyHandlers(database, requests, settings),
        TemplateHandlers(database, ledger, requests),
        reads,
        matches,
        AskHandlers(database, llm, Readers(reads.recall, matches.match, settings.max_results), requests, settings),
        ContextHandlers(database, embedder, requests, settings),
        BlockHandlers(database, ledger, workers, requests, settings),
        ProcedureHandlers(database, ledger, llm, requests, settings),
        FeedbackHandlers(ledger, requests, settings),
        RunHandlers(database, ledger, requests),
        PackHandlers(database, ledger, workers, embedder, requests, settings),
        OperationHandlers(database, ledger, workers, requests, extractor, embedder.name),
    )
