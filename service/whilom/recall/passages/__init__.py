"""Finds and ranks the passages that are evidence for a question."""
