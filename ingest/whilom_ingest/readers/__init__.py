"""Readers: bytes to episodes, claims, questions and ontologies."""
