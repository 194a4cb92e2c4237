"""Turns text into claims: readers, passages, windows, extractors and dates. No database."""
