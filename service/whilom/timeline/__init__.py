"""Decides what is true when, from what was said about one slot. Pure, and free of arrival order.

docs/time.md states the rules; the comments here use its numbers.
"""

from whilom.timeline.conflicts import Clash, find_clashes
from whilom.timeline.events import derive_events
from whilom.timeline.mutual import derive_mutual
from whilom.timeline.ranks import derive_states
from whilom.timeline.types import Stretch, Telling

__all__ = ["Clash", "Stretch", "Telling", "derive_events", "derive_mutual", "derive_states", "find_clashes"]
