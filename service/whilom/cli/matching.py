"""The command that asks an exact question."""

import typer

app = typer.Typer()
