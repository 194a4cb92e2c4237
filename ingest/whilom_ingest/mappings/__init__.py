"""Mappings: how the fields of a business record become claims, with no model."""

from whilom_ingest.mappings.mapping import Mapped, Mapping, read_mapping, twice

__all__ = ["Mapped", "Mapping", "read_mapping", "twice"]
