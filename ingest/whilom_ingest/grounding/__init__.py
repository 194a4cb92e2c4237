"""Turns drafts into claims, keeping only what the source bears out."""

from whilom_ingest.grounding.claims import Grounded, ground
from whilom_ingest.grounding.drops import Drop

__all__ = ["Drop", "Grounded", "ground"]
