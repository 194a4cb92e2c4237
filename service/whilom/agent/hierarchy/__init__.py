"""Arranges episodes in traces, categories and domains, summarises those, and unfolds them."""
