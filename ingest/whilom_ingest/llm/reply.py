"""The shape of the model's answer.

Every list has a bound, because a small model repeats itself until something stops it. The quote comes
before the predicate, so that the model has read its evidence by the time it says what that means.
"""

from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import from_json

from whilom.domain.claims import Kind
from whilom_ingest.drafts import Draft, DraftPart, Tense
from whilom_ingest.llm.language import is_foreign

MOST_FACTS = 48
_MOST_PARTS = 40
_UNREADABLE: dict[str, Any] = {"quote": "", "predicate": "", "parts": [], "status": "current"}

# A small model mixes up words that look alike, such as "holds" and "held".
Status = Literal["current", "began", "ended", "former", "happened", "planned", "will_begin", "will_end"]
_TENSES = {"current": Tense.PRESENT, "began": Tense.PRESENT, "planned": Tense.FUTURE}
_TENSES |= {"will_begin": Tense.FUTURE, "will_end": Tense.FUTURE}


def _closed_and_untitled(schema: dict[str, Any]) -> None:
    """Providers' strict mode requires the first, and bills for titles. Stray fields in a reply are ignored."""
    schema["additionalProperties"] = False
    for each in (schema, *schema["properties"].values()):
        each.pop("title", None)


class _Strict(BaseModel):
    model_config = ConfigDict(json_schema_extra=_closed_and_untitled)


class Part(_Strict):
    role: str
    type: str
    text: str


class Fact(_Strict):
    message: int
    quote: str
    predicate: str
    parts: Annotated[list[Part], Field(json_schema_extra={"maxItems": _MOST_PARTS})]
    status: Status
    start: str | None
    end: str | None
    according_to: str | None
    topic: str | None
    taken_back: bool

    @model_validator(mode="before")
    @classmethod
    def _what_is_null_may_be_left_out(cls, given: Any) -> Any:
        return (
            {**dict.fromkeys(("start", "end", "according_to", "topic")), "taken_back": False, **given}
            if isinstance(given, dict)
            else given
        )

    def to_draft(self) -> Draft:
        return Draft(
            passage=max(0, self.message - 1),
            quote=self.quote,
            predicate=self.predicate,
            parts=tuple(DraftPart(part.role, part.text, part.type) for part in self.parts),
            kind=Kind.EVENT if self.status in ("happened", "planned") else Kind.STATE,
            tense=_TENSES.get(self.status, Tense.PAST),
            ended=self.status in ("ended", "will_end"),
            started=self.status in ("began", "will_begin"),
            start=self.start or "",
            end=self.end or "",
            according_to=self.according_to or "",
            mistaken=self.taken_back,
            topic=self.topic or "",
            is_foreign=is_foreign(self.quote),
        )


class Facts(_Strict):
    facts: Annotated[list[Fact], Field(json_schema_extra={"maxItems": MOST_FACTS})]

    @field_validator("facts", mode="wrap")
    @classmethod
    def _keep_the_well_formed(cls, given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        """Among good facts, a malformed one becomes one with no quote, which is then dropped and counted."""
        try:
            return validate(given)
        except ValidationError as error:
            bad = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
            if not 0 < len(bad) < len(given):
                raise
            return validate([_UNREADABLE | {"message": n} if n in bad else each for n, each in enumerate(given)])


def whole_facts(partial: str) -> list[Fact]:
    """Those that a reply had finished before it was cut short."""
    try:
        return Facts.model_validate({"facts": from_json(partial, allow_partial=True)["facts"][:-1]}).facts
    except (ValueError, LookupError, TypeError):
        return []
