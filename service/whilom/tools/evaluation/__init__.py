"""Measures of how well Whilom reads, on labelled data."""
