"""One claim of a mapping, and what it makes of a record."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from whilom.domain.claims import Kind
from whilom.domain.errors import WhilomError, invalid, quoted
from whilom.domain.forms import DistinctLabels, Form, Label, Lowered, OneOrMany, Text
from whilom.domain.inputs import ClaimInput
from whilom_ingest.mappings.amounts import DecimalMark
from whilom_ingest.mappings.conditions import Condition, holds
from whilom_ingest.mappings.fields import Cells, blaming, field_key
from whilom_ingest.mappings.templates import Source, Template, requoted
from whilom_ingest.mappings.times import NO_END, read_time
from whilom_ingest.mappings.values import value_of
from whilom_ingest.numeric_dates import DateOrder

MOST_ENTRIES = 100
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d\d")


class Member(Form):
    """A name alone will do."""

    name: Source | None = None
    key: Source | None = None
    type: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return given if isinstance(requoted(given), dict | Member) else {"name": given}

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.templates:
            raise ValueError("give it a name, a key or both")
        return self

    @property
    def templates(self) -> list[Template]:
        return [template for template in (self.name, self.key) if template]

    def mentions(self, cells: Cells) -> list[dict[str, str]]:
        with blaming(*(name for template in self.templates for name in template.fields)):
            names = [self.name.fill(texts) for texts in self.name.fillings(cells)] if self.name else []
            keys = [key_of(self.key, texts) for texts in self.key.fillings(cells)] if self.key else []
            if any(names) and any(keys) and len(names) != len(keys):
                raise invalid("the names and the keys differ in number; give one key for each name")
        pairs = zip(names if any(names) else keys, keys if any(keys) else [""] * len(names), strict=False)
        return [{"name": name or key, "key": key, "type": self.type} for name, key in pairs if name or key]


_Members = Annotated[tuple[Member, ...], OneOrMany, Field(min_length=1, max_length=MOST_ENTRIES)]


class ClaimRule(Form):
    predicate: Label
    roles: Annotated[dict[Label, _Members], DistinctLabels, Field(min_length=1, max_length=MOST_ENTRIES)]
    values: Annotated[dict[Label, Source], DistinctLabels] = Field(default_factory=dict)
    kind: Annotated[Kind | None, Lowered] = None
    text: Source | None = None
    valid_from: Source | None = None
    valid_to: Source | None = None
    ongoing: bool = False
    """Only for the records that give no end."""
    ends: Source | None = None
    when: Condition | None = None

    @model_validator(mode="after")
    def _could_make_a_claim(self) -> Self:
        """So that a fault of the mapping is told once, and not for each record."""
        sample = {name: dict.fromkeys(getattr(self, name), "any") for name in ("roles", "values")}
        times = dict.fromkeys(self.times, "2000")
        try:
            ClaimInput.of({"predicate": self.predicate, "ongoing": self.ongoing and not self.valid_to} | sample | times)
        except WhilomError as error:
            raise ValueError(str(error)) from None
        return self

    @property
    def times(self) -> dict[str, Template]:
        times = {"valid_from": self.valid_from, "valid_to": self.valid_to, "ends": self.ends}
        return {name: template for name, template in times.items() if template}

    @property
    def members(self) -> Iterator[Member]:
        return (member for members in self.roles.values() for member in members)

    def claim(self, cells: Cells, order: DateOrder, mark: DecimalMark, tags: tuple[str, ...]) -> ClaimInput | None:
        if self.when and not holds(self.when, cells):
            return None
        roles = {
            role: [mention for member in members for mention in member.mentions(cells)]
            for role, members in self.roles.items()
        }
        if not all(roles.values()):
            return None
        times = {name: time_of(each, cells, order, is_end=name != "valid_from") for name, each in self.times.items()}
        # With no time, an `ends` claim would state the very thing that it is there to end.
        if self.ends and not times["ends"]:
            return None
        values = {name: _value(template, cells, order, mark) for name, template in self.values.items()}
        ongoing = self.ongoing and not times.get("valid_to")
        parts = {"roles": roles, "values": values, "text": self._sentence(cells), "ongoing": ongoing, **times}
        return ClaimInput.of({"predicate": self.predicate, "kind": self.kind, "tags": tags, **parts})

    def _sentence(self, cells: Cells) -> str:
        """With a field missing, the claim is better worded from its parts."""
        if not self.text:
            return ""
        texts = tuple(", ".join(filter(None, cells[field_key(name)])) for name in self.text.fields)
        return self.text.fill(texts) if all(texts) else ""


def key_of(template: Template, texts: tuple[str, ...]) -> str:
    """Empty if any of its fields is, since what is left would be shared by different things."""
    if rounded := next(filter(_ROUNDED.fullmatch, texts), None):
        raise invalid(f"{quoted(rounded)} is an id that a spreadsheet has rounded; export the column as text")
    return template.fill(texts) if all(texts) else ""


def time_of(template: Template, cells: Cells, order: DateOrder, is_end: bool = False) -> str:
    with blaming(*template.fields):
        text = template.fill(template.filling(cells))
        if (time := read_time(text, order)) == NO_END and not is_end:
            raise invalid(f"{quoted(text)} means 'never', which only an end can be; give a real time, or none")
    return "" if time == NO_END else time


def _value(template: Template, cells: Cells, order: DateOrder, mark: DecimalMark) -> str:
    with blaming(*template.fields):
        return ", ".join(filter(None, (value_of(template, texts, order, mark) for texts in template.fillings(cells))))
