"""Measures of how well Whilom reads, recalls and answers, on labelled data."""
