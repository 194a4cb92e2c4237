"""The commands that prepare a machine, and back up and restore a store."""

import typer

app = typer.Typer()
