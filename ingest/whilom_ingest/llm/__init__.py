"""Extraction by a language model: one structured-output call for each window."""

from whilom_ingest.llm.extractor import LlmExtractor

__all__ = ["LlmExtractor"]
