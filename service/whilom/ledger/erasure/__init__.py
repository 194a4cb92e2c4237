"""Erasure: choose what must go, delete it, and derive the past again as if it had never come."""

from whilom.ledger.erasure.deletion import erase
from whilom.ledger.erasure.targets import expired_keys, keys_of_person, keys_of_sources, keys_of_space

__all__ = ["erase", "expired_keys", "keys_of_person", "keys_of_sources", "keys_of_space"]
