"""The base of everything that users write by hand: lenient about spelling, strict about meaning."""

from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
    model_validator,
)

from whilom.domain.errors import invalid, quoted
from whilom.domain.identifiers import normal_label
from whilom.domain.limits import LONGEST_KEY_BYTES


def _label(given: str) -> str:
    """Normalising can leave nothing of it, or make it eleven times as long."""
    if not 0 < len((label := normal_label(given)).encode()) <= LONGEST_KEY_BYTES:
        raise ValueError(f"in its normal form it must be from 1 to {LONGEST_KEY_BYTES:,} bytes; use a few plain words")
    return label


Lowered = BeforeValidator(lambda given: given.strip().lower() if isinstance(given, str) else given)
OneOrMany = BeforeValidator(lambda given: given if isinstance(given, list | tuple | set) else [given])

Text = Annotated[str, StringConstraints(strip_whitespace=True)]
Filled = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Label = Annotated[Filled, AfterValidator(_label)]
Labels = Annotated[tuple[Label, ...], OneOrMany]
Phrases = Annotated[tuple[Filled, ...], OneOrMany]


class Form(BaseModel):
    """Field names match in any letter case, and null or "" means absent.

    An unknown field is refused: ignoring a misspelt `valid_from` would store a wrong fact in silence.
    """

    model_config = ConfigDict(defer_build=True, frozen=True, coerce_numbers_to_str=True)
    synonyms: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def of(cls, given: Self | Mapping[str, Any]) -> Self:
        """Validate, and put the first thing that is wrong in one line."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(str(step)[:60] for step in first["loc"])
            cause = _PLAIN_CAUSES.get(first["type"]) or first["msg"].removeprefix("Value error, ")
            raise invalid(" ".join(f"{place}: {cause}".split()) if place else cause) from None

    @model_validator(mode="before")
    @classmethod
    def _tidy_fields(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        known, tidy = cls.model_fields, {}
        for spelling, value in given.items():
            if value is None or value == "":
                continue
            name = spelling if spelling in known else normal_label(str(spelling)).replace("-", "_")
            name = cls.synonyms.get(name, name)
            if name not in known:
                likely = get_close_matches(name, known, n=1)
                fix = f"did you mean {likely[0]!r}?" if likely else f"the fields are {', '.join(known)}"
                raise ValueError(f"unknown field {quoted(str(spelling))}; {fix}")
            if name in tidy:
                raise ValueError(f"{name!r} is given twice; keep one")
            tidy[name] = value
        return tidy


def _distinct_labels(given: Any) -> Any:
    if isinstance(given, Mapping) or (isinstance(given, list) and all(isinstance(name, str) for name in given)):
        labels = Counter(normal_label(str(name)) for name in given)
        if repeated := [label for label, count in labels.items() if count > 1]:
            raise ValueError(f"{quoted(repeated[0])} is given twice; keep one")
    return given


def _without_absent(given: Any) -> Any:
    return (
        {name: each for name, each in given.items() if each not in (None, "", [])}
        if isinstance(given, Mapping)
        else given
    )


WithoutAbsent = BeforeValidator(_without_absent)
DistinctLabels = BeforeValidator(_distinct_labels)
"""For a mapping by label, or a list of its keys, where one would otherwise overwrite another in silence."""

_PLAIN_CAUSES = {
    "missing": "this field is required and must not be empty",
    "string_too_short": "must not be empty",
    "too_short": "must not be empty",
    "string_type": "must be text",
    "model_type": "must be an object with named fields",
    "dict_type": "must be an object with named fields",
}


def without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """`dict` and `json` would keep the last of two equal names in silence."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise invalid(f"{quoted(name)} is given twice; keep one, with a list if it has several values")
        fields[name] = value
    return fields
