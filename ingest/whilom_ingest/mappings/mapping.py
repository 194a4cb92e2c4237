"""A mapping as its author writes it, and what it makes of a record."""

from collections import abc
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, JsonValue, model_validator

from whilom.domain.definitions import read_definition
from whilom.domain.errors import WhilomError, invalid, quoted
from whilom.domain.forms import Form, Lowered, OneOrMany, Phrases
from whilom.domain.inputs import ClaimInput
from whilom_ingest.mappings.amounts import DecimalMark
from whilom_ingest.mappings.claims import MOST_ENTRIES, ClaimRule, key_of, time_of
from whilom_ingest.mappings.conditions import Condition, holds
from whilom_ingest.mappings.fields import Cells, blaming, cells_of, field_key
from whilom_ingest.mappings.templates import Source, Template
from whilom_ingest.mappings.times import is_plainly_date, read_time
from whilom_ingest.numeric_dates import DateOrder


@dataclass(frozen=True, slots=True)
class Mapped:
    id: str
    deleted: bool
    said_at: str
    """Empty if the mapping or the record has none."""
    claims: list[ClaimInput]
    """In the mapping's order and with its tags, but with no id and no `said_at`."""


class Mapping(Form):
    id: Annotated[tuple[Source, ...], OneOrMany, Field(min_length=1)]
    said_at: Source | None = None
    deleted: Condition | None = None
    date_order: Annotated[DateOrder, Lowered] = ""
    decimal: DecimalMark = ""
    tags: Phrases = ()
    claims: Annotated[tuple[ClaimRule, ...], OneOrMany, Field(min_length=1, max_length=MOST_ENTRIES)]

    @model_validator(mode="after")
    def _constants_make_sense(self) -> Self:
        if not any(part.fields for part in self.id):
            raise ValueError("id: a constant would make all records one; name a field")
        try:
            for template in self.times:
                if not template.fields:
                    read_time(template.fill(()), self.date_order)
        except WhilomError as error:
            raise ValueError(str(error)) from None
        return self

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """The paths that it uses, each once, as they are first spelled."""
        sentences = [rule.text for rule in self.claims if rule.text]
        tested = [name for condition in self._conditions for name in condition]
        names = [*self.verbatim, *fields_of([*self.values, *self.times, *sentences]), *tested]
        spellings: dict[str, str] = {}
        for name in names:
            spellings.setdefault(field_key(name), name)
        return tuple(spellings.values())

    @cached_property
    def identifiers(self) -> list[str]:
        """The fields of its id and its keys."""
        return fields_of([*self.id, *(member.key for rule in self.claims for member in rule.members if member.key)])

    @cached_property
    def verbatim(self) -> list[str]:
        """The fields whose very spelling matters."""
        names = fields_of(member.name for rule in self.claims for member in rule.members if member.name)
        tested = [name for each in self._conditions for name, choices in each.items() if choices.hold_numbers]
        return [*self.identifiers, *names, *tested]

    @property
    def _conditions(self) -> list[Condition]:
        return list(filter(None, [self.deleted, *(rule.when for rule in self.claims)]))

    @cached_property
    def times(self) -> list[Template]:
        return [*filter(None, [self.said_at]), *(each for rule in self.claims for each in rule.times.values())]

    @cached_property
    def values(self) -> list[Template]:
        return [template for rule in self.claims for template in rule.values.values()]

    @cached_property
    def _whole_times(self) -> set[str]:
        return {field_key(template.fields[0]) for template in self.times if template.is_one_field}

    @cached_property
    def time_keys(self) -> set[str]:
        return set(map(field_key, fields_of(self.times)))

    def is_time(self, key: str, text: str) -> bool:
        """Of the fields in "{day} {hour}", only the first is a time by itself."""
        return key in self._whole_times or (key in self.time_keys and is_plainly_date(text))

    def apply(self, fields: abc.Mapping[str, JsonValue]) -> Mapped:
        head = cells_of(fields, self.head)
        record_id = self._id(head)
        said_at = time_of(self.said_at, head, self.date_order) if self.said_at else ""
        if self.is_deleted(head):
            return Mapped(record_id, True, said_at, [])
        cells = cells_of(fields, self.fields)
        claims = (rule.claim(cells, self.date_order, self.decimal, self.tags) for rule in self.claims)
        return Mapped(record_id, False, said_at, [claim for claim in claims if claim])

    def unordered_id(self, fields: abc.Mapping[str, JsonValue]) -> str:
        """Its id, if nothing could tell it from another version: no `said_at` and no deletion. Empty if it is bad."""
        with suppress(WhilomError):
            if not self.said_at and not self.is_deleted(head := cells_of(fields, self.head)):
                return self._id(head)
        return ""

    @cached_property
    def head(self) -> list[str]:
        """All the fields that a deleted record needs."""
        return [*fields_of(filter(None, [*self.id, self.said_at])), *(self.deleted or ())]

    def is_deleted(self, head: Cells) -> bool:
        return bool(self.deleted and holds(self.deleted, head))

    def _id(self, cells: Cells) -> str:
        parts = [self._id_part(part, cells) for part in self.id]
        # Otherwise ["a/b", "c"] and ["a", "b/c"] would be one record.
        return parts[0] if len(parts) == 1 else "/".join(part.replace("%", "%25").replace("/", "%2F") for part in parts)

    def _id_part(self, part: Template, cells: Cells) -> str:
        with blaming(*part.fields):
            texts = tuple(map(self._in_id, part.fields, part.filling(cells)))
            if not (text := key_of(part, texts)):
                raise invalid("it is empty or missing, and the record's id needs it; fill it in")
        return text

    def _in_id(self, name: str, text: str) -> str:
        """A record stays the same record when an export spells its date in another way."""
        return read_time(text, self.date_order) if self.is_time(field_key(name), text) else text


def read_mapping(text: str) -> Mapping:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise invalid("the mapping is empty; give it an id and claims")
    fix = 'correct it, and put quotes round any "text with {fields}"'
    return read_definition(text.encode(errors="surrogatepass"), Mapping, fix)


def twice(source_id: str) -> str:
    return (
        f"the record {quoted(source_id)} comes twice with different content; "
        "add the field that tells them apart to the mapping's `id`, or give it a `said_at`"
    )


def fields_of(templates: abc.Iterable[Template]) -> list[str]:
    return [name for template in templates for name in template.fields]
