"""`whilom eval`: the commands that measure Whilom on labelled data."""

import typer

from whilom.cli.evaluating import answering, extracting, recalling

app = typer.Typer()
evaluations = typer.Typer(help="Measure extraction, recall and answers on labelled data.", no_args_is_help=True)
evaluations.add_typer(extracting.app)
evaluations.add_typer(recalling.app)
evaluations.add_typer(answering.app)
app.add_typer(evaluations, name="eval")
