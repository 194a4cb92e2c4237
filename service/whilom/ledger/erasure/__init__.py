"""Erasure: choose what must go, delete it, and derive the past again as if it had never come."""

from whilom.ledger.erasure.deletion import erase
from whilom.ledger.erasure.people import full_names_of, ids_of_person
from whilom.ledger.erasure.targets import expired_ids, ids_of_receipt, ids_of_sources, ids_of_space

__all__ = ["erase", "expired_ids", "full_names_of", "ids_of_person", "ids_of_receipt", "ids_of_sources", "ids_of_space"]
