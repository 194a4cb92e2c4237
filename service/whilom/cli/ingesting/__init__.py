"""`whilom ingest`: finds files, stores what is in them, and says what became of each."""

from whilom.cli.ingesting.run import ingest

__all__ = ["ingest"]
