"""The `whilom` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import typer

from whilom.cli.output import report
from whilom.domain.errors import WhilomError, quoted

_GROUPS = (
    *("running", "exploring", "provisioning"),
    *("writing", "ontologies", "mappings", "changing", "entities", "erasing"),
    *("reading", "matching", "asking", "auditing"),
    *("remembering", "blocks", "procedures", "runs", "packs", "serving_mcp"),
    *("moving", "switching", "operating", "keys", "templates"),
    *("extracting", "evaluating", "benching"),
)
"""The modules that have commands, in the order of the help."""
_MOST_USED_GROUP = "reading"
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def build_app(command: str = "") -> typer.Typer:
    """With every command, unless the group of the one that is named will do."""
    app = typer.Typer(
        help="A temporal knowledge service. Start with `whilom demo`.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    own = next(([name] for name in (_MOST_USED_GROUP, *_GROUPS) if command and _has(_group(name), command)), None)
    for name in own or _GROUPS:
        app.add_typer(_group(name))
    return app


def _group(name: str) -> typer.Typer:
    group: typer.Typer = import_module(f"{__name__}.{name}").app
    return group


def _has(group: typer.Typer, command: str) -> bool:
    names = (each.name or getattr(each.callback, "__name__", "") for each in group.registered_commands)
    return command in (*names, *(each.name for each in group.registered_groups))


def main() -> None:
    # Imports make many objects and no garbage. Walking them as they come, and again at exit, slows a short command.
    # The service keeps both settings: it collects less often, and has no use for Pydantic's plugins.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Pydantic would read every installed package's metadata in search of them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # gRPC's own log would put lines of its own around our one.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        build_app("".join(sys.argv[1:2]))(prog_name="whilom")
    except WhilomError as error:
        _fail(error)
    except UnicodeEncodeError as error:
        # Python keeps the stray bytes of an argument as halves of surrogate pairs, which no request can hold.
        if error.encoding != "utf-8":
            raise
        _fail(f"{quoted(error.object)} is not UTF-8; check the encoding of the terminal or the script")
    except OSError as error:
        # Even asking whether a path exists can be refused.
        if not error.filename:
            raise
        _fail(f"{error.filename}: cannot use it ({error.strerror}); check the path and its permissions")


def _fail(problem: WhilomError | str) -> NoReturn:
    report(problem)
    sys.exit(1)
