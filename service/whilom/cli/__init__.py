"""The `whilom` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import io
import os
import sys

import typer

from whilom.cli import (
    asking,
    auditing,
    benching,
    blocks,
    changing,
    entities,
    erasing,
    evaluating,
    extracting,
    keys,
    mappings,
    matching,
    moving,
    ontologies,
    operating,
    packs,
    procedures,
    provisioning,
    reading,
    remembering,
    running,
    runs,
    serving_mcp,
    switching,
    templates,
    writing,
)
from whilom.cli.output import report
from whilom.domain.errors import WhilomError


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="A temporal knowledge service. Start with `whilom demo`.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    writers = writing, ontologies, mappings, changing, entities, erasing
    readers = reading, matching, asking, auditing
    agents = remembering, blocks, procedures, runs, packs, serving_mcp
    operators = moving, switching, operating, keys, templates
    for group in (running, provisioning, *writers, *readers, *agents, *operators, extracting, evaluating, benching):
        app.add_typer(group.app)
    return app


def main() -> None:
    # gRPC's own log would put lines of its own around our one.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        build_app()(prog_name="whilom")
    except WhilomError as error:
        report(error)
        sys.exit(1)
