"""Stores what readers yield, for `whilom ingest` on the caller's side and for uploads on the service's."""

from whilom.loading.loader import Destination, Loader
from whilom.loading.options import reader_for

__all__ = ["Destination", "Loader", "reader_for"]
