"""Who calls, and what they may do."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Principal:
    name: str


ANYONE = Principal("")
