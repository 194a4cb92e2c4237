"""The command that has an LLM answer a question."""

import typer

app = typer.Typer()
