"""Why a draft gives no claim."""

from enum import StrEnum


class Drop(StrEnum):
    QUOTE = "the quote is not in the source"
    NAME = "a participant or value is not in the source"
    UNRESOLVED = "it is unclear who or what is meant"
    EMPTY = "it states no fact"
    UNSUPPORTED = "the quote does not bear it out"
    UNDATED = "it is about another time, which has no date"
    UNDECLARED = "the ontology is strict, and does not admit it"
    PERIOD = "the period is impossible"


class UngroundedError(Exception):
    def __init__(self, why: Drop) -> None:
        super().__init__(why)
        self.why = why
