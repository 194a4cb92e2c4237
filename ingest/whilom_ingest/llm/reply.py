"""The shape of the model's answer.

Every list has a bound, because a small model repeats itself until something stops it. The quote comes
before the predicate, so that the model has read its evidence by the time it says what that means.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from whilom.domain.claims import Kind
from whilom_ingest.drafts import Draft, DraftPart, Tense

MOST_FACTS = 48
_MOST_PARTS = 40

Status = Literal["holds", "began", "ended", "held", "happened", "planned", "will_begin", "will_end"]
_TENSES = {"holds": Tense.PRESENT, "began": Tense.PRESENT, "planned": Tense.FUTURE}
_TENSES |= {"will_begin": Tense.FUTURE, "will_end": Tense.FUTURE}


class _Strict(BaseModel):
    # Providers' strict mode requires this in the schema. Stray fields in a reply do no harm, and are ignored.
    model_config = ConfigDict(json_schema_extra={"additionalProperties": False})


class Part(_Strict):
    role: str
    type: Annotated[
        str, Field(json_schema_extra={"enum": ["person", "organisation", "place", "thing", "value", "date"]})
    ]
    text: str


class Fact(_Strict):
    message: int
    quote: str
    predicate: str
    parts: Annotated[list[Part], Field(json_schema_extra={"maxItems": _MOST_PARTS})]
    status: Status
    start: str | None
    end: str | None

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
        )


class Facts(_Strict):
    facts: Annotated[list[Fact], Field(json_schema_extra={"maxItems": MOST_FACTS})]
