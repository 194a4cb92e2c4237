"""The command that serves the Model Context Protocol."""

from contextlib import suppress
from enum import StrEnum, auto
from functools import partial
from typing import Annotated

import typer
from typer import Option

from whilom.cli.options import Remote, with_flag_groups
from whilom.cli.output import report

app = typer.Typer()


class Tools(StrEnum):
    USE = auto()
    MANAGE = auto()
    ALL = auto()


@app.command()
@with_flag_groups
def mcp(
    remote: Remote,
    tools: Annotated[
        Tools, Option(case_sensitive=False, help="For an agent that uses memory, or manages it.")
    ] = Tools.USE,
    also: Annotated[list[str] | None, Option(metavar="SPACE", help="Read this space too. May be repeated.")] = None,
    lessons: Annotated[str, Option(metavar="SPACE", help="Record outcomes here, and read them.")] = "",
    http: Annotated[
        str, Option(metavar="HOST:PORT", help="Serve streamable HTTP at /mcp, where each caller sends its own token.")
    ] = "",
) -> None:
    """Give an MCP host --space as its memory, over stdio or HTTP. It needs a running service.

    Example: whilom mcp --space mira --also handbook
    """
    from whilom.client import Client
    from whilom.mcp.memory import Memory
    from whilom.mcp.server import TOOL_SETS, build_server, callers_token, serve_http
    from whilom.web.listening import is_refused, listen, url_of

    with (
        Client(remote.address, token=callers_token.get if http else remote.token) as client,
        suppress(KeyboardInterrupt),
    ):
        memory = Memory(client, remote.space_name, also or (), lessons)
        server = build_server(memory, TOOL_SETS if tools is Tools.ALL else [tools])
        if not http:
            server.run()
            return
        listener = listen(http, "--http", partial(is_refused, client))
        report(f"serving MCP at {url_of(listener)}/mcp")
        serve_http(server, listener)
