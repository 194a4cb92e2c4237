"""Reads: ranked recall, and exact lists and traversals. None of them calls an LLM."""
