"""Seeded, altered requests against every RPC."""
