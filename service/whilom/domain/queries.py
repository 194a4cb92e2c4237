"""An exact question as callers write it, in a file or as a Python dictionary."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from whilom.domain.errors import quoted
from whilom.domain.forms import DistinctLabels, Form, Label, OneOrMany, Phrases, Text
from whilom.domain.inputs import ValueText
from whilom.domain.pattern_text import read_pattern

VARIABLE = re.compile(r"\?\w+")


def is_variable(term: str) -> bool:
    return bool(VARIABLE.fullmatch(term))


def constant(term: str) -> str:
    """The text that a term which is no variable stands for."""
    return term.removeprefix("?")


def _well_formed(term: str) -> str:
    if term.startswith("?") and not (term.startswith("??") or is_variable(term)):
        raise ValueError(f"{quoted(term)} is no variable; use only letters, digits and _, or start plain text with ??")
    return term


_Terms = Annotated[tuple[Annotated[ValueText, AfterValidator(_well_formed)], ...], OneOrMany, Field(min_length=1)]


class PatternInput(Form):
    """It is written like a claim, with variables such as "?who" in place of what is asked; or on one line."""

    predicate: Label
    roles: Annotated[dict[Label, _Terms], DistinctLabels] = Field(default_factory=dict)
    values: Annotated[dict[Label, _Terms], DistinctLabels] = Field(default_factory=dict)
    period: Text = ""
    any_time: bool = False
    absent: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_line(cls, given: Any) -> Any:
        return read_pattern(given) if isinstance(given, str) else given

    @model_validator(mode="after")
    def _period_is_a_variable(self) -> Self:
        if self.period and not is_variable(self.period):
            raise ValueError("`period` takes a variable, as ?t; to bound it, add a condition: overlaps(?t, '2024')")
        if self.period and self.absent:
            raise ValueError("an absent fact has no period; leave `period` out")
        return self

    @property
    def terms(self) -> list[str]:
        return [term for terms in (*self.roles.values(), *self.values.values()) for term in terms]

    @property
    def variables(self) -> list[str]:
        """Those of its roles and values."""
        return list(dict.fromkeys(filter(is_variable, self.terms)))


class QueryInput(Form):
    synonyms: ClassVar[Mapping[str, str]] = {"match": "patterns", "order": "order_by"}

    patterns: Annotated[tuple[PatternInput, ...], OneOrMany, Field(min_length=1)]
    where: Phrases = ()
    select: Phrases = ()
    order_by: Phrases = ()
    distinct: bool = False
    limit: Annotated[int, Field(ge=1, lt=2**31)] | None = None

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if all(each.absent for each in self.patterns):
            raise ValueError("every pattern is absent; add one that says what to look among")
        uses = Counter(name for each in self.patterns for name in (*each.variables, each.period) if name)
        if again := [each.period for each in self.patterns if uses[each.period] > 1]:
            raise ValueError(f"{quoted(again[0])} is a period and is used again; give each its own variable")
        if shared := {name for name, count in uses.items() if count > 1}.difference(self.variables):
            raise ValueError(f"only absent patterns share {quoted(min(shared))}, so it joins nothing; rename one")
        return self

    @property
    def variables(self) -> list[str]:
        """Those that a row gives a meaning, in the order in which they are written."""
        present = (each for each in self.patterns if not each.absent)
        return list(dict.fromkeys(name for each in present for name in (*each.variables, each.period) if name))
