"""Tests on a record: `{status: [void, deleted]}`, `{title: {not: ""}}`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from whilom.domain.forms import Filled
from whilom.domain.identifiers import normal_name
from whilom_ingest.mappings.fields import Cells, field_key


@dataclass(frozen=True, slots=True)
class Choices:
    texts: frozenset[str]
    are_excluded: bool

    @property
    def hold_numbers(self) -> bool:
        return any(character.isdigit() for text in self.texts for character in text)

    def admit(self, texts: tuple[str, ...]) -> bool:
        return self.texts.isdisjoint(map(normal_name, texts or ("",))) == self.are_excluded


def _read(given: Any) -> Choices:
    are_excluded = isinstance(given, Mapping) and list(given) == ["not"]
    listed = given["not"] if are_excluded else given
    choices = listed if isinstance(listed, list) else [listed]
    if not choices or not all(isinstance(choice, str | int | float | None) for choice in choices):
        raise ValueError("write a value, a list of values, or {not: values}")
    return Choices(frozenset("" if choice is None else normal_name(str(choice)) for choice in choices), are_excluded)


Condition = Annotated[dict[Filled, Annotated[Choices, PlainValidator(_read)]], Field(min_length=1)]


def holds(condition: Condition, cells: Cells) -> bool:
    return all(choices.admit(cells[field_key(name)]) for name, choices in condition.items())
