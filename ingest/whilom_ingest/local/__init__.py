"""The extractor that needs no key: general rules over spaCy's parse of English."""

from whilom_ingest.local.extractor import LocalExtractor

__all__ = ["LocalExtractor"]
