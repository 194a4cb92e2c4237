"""The commands that run a service, or work on its store and its settings."""

import gc
import json
import logging
import os
import socket
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from whilom.cli.exploring import offer
from whilom.cli.process import prepare_process
from whilom.domain.errors import Reason, WhilomError

if TYPE_CHECKING:
    from whilom.server.settings import Settings

log = logging.getLogger(__name__)
app = typer.Typer()

_Data = Annotated[Path | None, Option(metavar="DIR", help="Where its own Neo4j keeps the data.")]


@app.command()
def demo(
    ui: Annotated[bool | None, Option(help="Go on to the explorer. In a terminal, the default is to ask.")] = None,
) -> None:
    """Start everything in a scratch folder, ingest a bundled story, and show the kinds of question."""
    from whilom.client import Client
    from whilom.server.service import run_service
    from whilom.server.settings import Settings
    from whilom.tools.demo import QUESTION, run_demo
    from whilom.web.site import serving

    prepare_process()
    with tempfile.TemporaryDirectory(prefix="whilom-demo-") as data:
        # Never the user's own Neo4j, where the demo's workers would take jobs that are not theirs.
        settings = Settings.load(data=data, listen="127.0.0.1:0", neo4j_uri="")
        with run_service(settings) as service, Client(address := f"grpc://{service.address}") as client:
            run_demo(memory := client.space("demo"), client.status().extractor, print)
            if ui is None and sys.stdin.isatty() and sys.stdout.isatty():
                ui = typer.confirm("\nLook at this memory in the explorer?", default=True)
            if not ui:
                print("To see this memory in a browser: `whilom demo --ui`.")
                return
            memory.update(consolidate=True)
            with serving(socket.create_server(("127.0.0.1", 0)), address) as site:
                offer(site.link(space="demo", q=QUESTION))


@app.command()
def serve(
    data: _Data = None,
    listen: Annotated[str | None, Option(metavar="HOST:PORT", help="Default: 127.0.0.1:7420.")] = None,
    role: Annotated[
        str | None, Option(metavar="all|api|worker", help="Answer calls, work through the queue, or both (default).")
    ] = None,
    http: Annotated[str | None, Option(metavar="HOST:PORT", help="Also serve HTTP and JSON, and the explorer.")] = None,
) -> None:
    """Run the service, with its own Neo4j unless WHILOM_NEO4J_URI is set.

    WHILOM_LLM_MODEL, WHILOM_LLM_BASE_URL and WHILOM_LLM_API_KEY choose a model. With none, text is read by
    local rules and never leaves the machine.
    """
    from whilom.server.service import run_service
    from whilom.server.settings import Settings

    prepare_process()
    settings = Settings.load(data=data, listen=listen, role=role, http=http)
    listener = _http_listener(settings) if settings.http and settings.role != "worker" else None
    # HTTP stops last, so that the calls which came through it can finish.
    with suppress(KeyboardInterrupt), ExitStack() as last, run_service(settings, owns_process=True) as service:
        if listener:
            from whilom.web.site import serving

            site = last.enter_context(serving(listener, f"grpc://{service.address}"))
            log.info("HTTP and the explorer are at %s", site.url)
        # The models' objects stay for good, and a full collection that walked them would stall a request.
        gc.freeze()
        with suppress(KeyboardInterrupt):
            while True:
                service.require_alive()
                time.sleep(1)
        log.info("Stopping")
        _exit_within(settings.drain_seconds)


def _http_listener(settings: "Settings") -> socket.socket:
    from whilom.web.listening import listen

    if settings.tls_cert_file:
        message = "--http has no TLS, and would be a way round the service's; run `whilom ui` behind a proxy instead"
        raise WhilomError(Reason.MISCONFIGURED, message)
    return listen(settings.http, "--http", lambda: settings.takes_tokens)


def _exit_within(seconds: float) -> None:
    """A thread that waits on a model cannot be interrupted. Nothing is lost with it, as nothing is by `kill -9`."""

    def give_up() -> None:
        log.warning("Stopped with work still under way, after WHILOM_DRAIN_SECONDS")
        os._exit(0)

    timer = threading.Timer(seconds, give_up)
    timer.daemon = True
    timer.start()


@app.command()
def compact(data: _Data = None) -> None:
    """Rebuild the service's own store, so that erased bytes leave the disk. Stop the service first."""
    from whilom.server.settings import Settings
    from whilom.server.store import compact_store

    prepare_process()
    compact_store(Settings.load(data=data))
    print("Compacted the store.")


@app.command()
def reembed(data: _Data = None) -> None:
    """Make every vector again with the embedder that the settings name. Stop every service of the store first.

    No LLM is called. If it is interrupted, run it again: it goes on from where it was.
    """
    from whilom.cli.output import report
    from whilom.cli.progress import Bar, progress_bars
    from whilom.server.reembedding import reembed_store
    from whilom.server.settings import Settings

    prepare_process()
    settings = Settings.load(data=data)
    try:
        with progress_bars() as bars:
            total = reembed_store(settings, Bar(bars, "Embedding").show)
    except KeyboardInterrupt:
        report("interrupted; run `whilom reembed` again to finish")
        raise typer.Exit(130) from None
    print(f"Embedded {total:,} passages and statements with {settings.embedder_model}.")


@app.command()
def doctor(as_json: Annotated[bool, Option("--json", help="Print JSON, one object to a line.")] = False) -> None:
    """Try the embedder, Neo4j and a real extraction with the settings of `serve`, and say what is wrong.

    It needs no service, stores nothing, and exits 1 if something is wrong.
    """
    from whilom.tools.doctor import State, examine
    from whilom.tools.wording import printable

    prepare_process()
    states = set()
    for finding in examine():
        line = printable(f"{finding.state:8} {finding.check:12} {finding.message}")
        print(json.dumps(asdict(finding)) if as_json else line, flush=True)
        states.add(finding.state)
    raise typer.Exit(int(State.WRONG in states))
