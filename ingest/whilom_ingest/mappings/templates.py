"""Where a mapping takes a text from: `a field`, `text with {fields} in braces`, or `=a constant`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from whilom.domain.errors import invalid, quoted
from whilom_ingest.mappings.fields import Cells, field_key

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True, slots=True)
class Template:
    spelling: str
    fields: tuple[str, ...]
    around: tuple[str, ...]
    """The constant text before, between and after the fields."""

    @property
    def is_one_field(self) -> bool:
        return self.around == ("", "")

    def fillings(self, cells: Cells) -> list[tuple[str, ...]]:
        """The texts of its fields: once, or once for each member if any of them is a list."""
        columns = [cells[field_key(name)] or ("",) for name in self.fields]
        lengths = {len(column) for column in columns} - {1}
        if len(lengths) > 1:
            raise invalid("these lists differ in length; give each one entry for each member")
        return [tuple(column[index % len(column)] for column in columns) for index in range(max(lengths, default=1))]

    def filling(self, cells: Cells) -> tuple[str, ...]:
        first, *others = self.fillings(cells)
        if others:
            raise invalid("it is a list where only one value will do; give one")
        return first

    def fill(self, texts: tuple[str, ...]) -> str:
        """Empty if all of its fields are."""
        if texts and not any(texts):
            return ""
        filled = "".join(constant + text for constant, text in zip(self.around, (*texts, ""), strict=True))
        return filled if all(texts) else " ".join(filled.split()).strip(", ")


def _read(given: Any) -> Template:
    if isinstance(given, Template):
        return given
    spelling = requoted(given)
    if not isinstance(spelling, str) or not spelling.strip(" ="):
        raise ValueError('write the name of a field, a "text with {fields}" in quotes, or =constant')
    spelling = spelling.strip()
    pieces = _PLACEHOLDER.split(spelling.removeprefix("="))
    if len(pieces) == 1 and not spelling.startswith("="):
        pieces = ["", spelling, ""]
    fields = tuple(name.strip() for name in pieces[1::2])
    if not all(map(field_key, fields)) or not set("{}").isdisjoint("".join(pieces)):
        raise ValueError(f"{quoted(spelling)} has a stray brace or a field with no name; write each field as {{name}}")
    return Template(spelling, fields, tuple(pieces[::2]))


def requoted(given: Any) -> Any:
    """To YAML, `{salary}` with no quotes is an object with one empty entry."""
    if isinstance(given, Mapping) and list(given.values()) in ([""], [None]):
        return f"{{{next(iter(given))}}}"
    return given


Source = Annotated[Template, PlainValidator(_read), PlainSerializer(lambda template: template.spelling)]
