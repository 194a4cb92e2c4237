"""The command that asks an exact question."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from whilom.cli.options import TabularRemote, Within, with_flag_groups
from whilom.cli.output import print_json, report_gaps
from whilom.domain.errors import WhilomError, invalid

if TYPE_CHECKING:
    from whilom.domain.queries import QueryInput

app = typer.Typer()


@dataclass(frozen=True)
class _Query:
    patterns: Annotated[list[str] | None, Argument(metavar="[PATTERN]...", help="As in the example.")] = None
    file: Annotated[Path | None, Option("--file", metavar="FILE", help="The whole query, as JSON or YAML.")] = None
    where: Annotated[list[str] | None, Option(metavar="EXPR", help="A condition. May be repeated.")] = None
    select: Annotated[list[str] | None, Option(metavar="EXPR", help="A column. May be repeated.")] = None
    order_by: Annotated[list[str] | None, Option(metavar="EXPR", help='It may end in "desc". May be repeated.')] = None
    distinct: Annotated[bool, Option("--distinct", help="Make one row of those that are the same.")] = False
    limit: Annotated[int | None, Option(min=1, metavar="N", help="The most rows.")] = None

    def read(self) -> "QueryInput":
        from whilom.cli.files import read_whole
        from whilom.domain.queries import QueryInput
        from whilom.domain.query_files import read_query

        flags = {name: given for name, given in vars(self).items() if given and name != "file"}
        if not self.file:
            if not self.patterns:
                raise invalid("give a pattern, such as 'lives_in(?who, ?where)', or --file FILE")
            return QueryInput.of(flags)
        if flags:
            raise invalid("--file holds the whole query; move the patterns and the other parts into it")
        try:
            return QueryInput.of(read_query(read_whole(self.file)))
        except WhilomError as error:
            raise error.at(str(self.file)) from None


@app.command()
@with_flag_groups
def match(query: _Query, within: Within, remote: TabularRemote) -> None:
    """Answer an exact question, by joining fact patterns on their variables.

    Example: whilom match 'works_on(?who, Atlas)' 'reports_to(person: ?who, manager: ?m)' --during 2024-07..2024-09
    """
    from whilom.tools import matches

    asked = query.read()
    with remote.open() as space:
        response = space.match(asked, **within.scope())
    if remote.json:
        print_json(response)
    elif remote.csv:
        matches.table(response).write(response.rows, sys.stdout)
    else:
        print(matches.worded(response))
    report_gaps(response)
