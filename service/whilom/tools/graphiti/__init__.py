"""The way over from Graphiti."""
