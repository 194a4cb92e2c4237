"""The command that brings a graph over from Graphiti."""

import json
import os
from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import Remote, with_flag_groups

app = typer.Typer()
graphiti = typer.Typer(help="Come over from Graphiti.", no_args_is_help=True)
app.add_typer(graphiti, name="graphiti")


@graphiti.command("import")
@with_flag_groups
def import_(
    uri: Annotated[str, Argument(metavar="URI", envvar="NEO4J_URI", help="Of Graphiti's Neo4j.")],
    remote: Remote,
    user: Annotated[str, Option(envvar="NEO4J_USER", metavar="NAME", help="Its password is NEO4J_PASSWORD.")] = "neo4j",
    database: Annotated[str, Option(metavar="NAME", help="The database that holds the graph.")] = "neo4j",
    group: Annotated[list[str] | None, Option(metavar="ID", help="Only this group. May be repeated.")] = None,
    prefix: Annotated[str, Option(metavar="TEXT", help="Goes before each group's id, to name its space.")] = "",
) -> None:
    """Copy each group into a space of its name, with no LLM, and change nothing in Graphiti. Run it again to resume.

    With one group, --space gives its space another name.

    Example: NEO4J_PASSWORD=... whilom graphiti import bolt://localhost:7687 --prefix users/
    """
    from whilom.cli.progress import Bar, progress_bars
    from whilom.graph.database import Connection
    from whilom.graph.graphiti import graphiti_graph
    from whilom.tools.graphiti.importing import GroupImport, choose_spaces
    from whilom.tools.graphiti.report import Report
    from whilom.tools.wording import printable

    source, is_whole = Connection(uri, user, os.environ.get("NEO4J_PASSWORD", ""), database), True
    with graphiti_graph(source) as graph, remote.client() as client:
        for each, name in choose_spaces(graph.groups(), group or (), prefix, remote.space).items():
            with progress_bars() as bars:
                show = partial(Bar(bars, "Importing").show, total=None)
                report = GroupImport(graph, client, Report(each, name), show).run()
            print(json.dumps(report.fields()) if remote.json else "\n".join(map(printable, report.lines())))
            is_whole &= not report.refusals
    if not is_whole:
        raise typer.Exit(1)
