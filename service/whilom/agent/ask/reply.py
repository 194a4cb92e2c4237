"""The shape of the model's reply. Evidence comes before text, so that the model has read it by the time it writes."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

MOST_SENTENCES = 12
MOST_REFERENCES = 20


def _all_required(schema: dict[str, Any]) -> None:
    """Providers' strict mode allows no optional field. Other servers may still leave one out."""
    schema |= {"required": list(schema["properties"]), "additionalProperties": False}
    for each in (schema, *schema["properties"].values()):
        each.pop("title", None)
        each.pop("default", None)


class _Reply(BaseModel):
    model_config = ConfigDict(json_schema_extra=_all_required)


class Quote(_Reply):
    ref: str
    quote: str | None = None


class Draft(_Reply):
    evidence: list[Quote] = Field(default_factory=list, json_schema_extra={"maxItems": MOST_REFERENCES})
    text: str


class Query(_Reply):
    patterns: list[str]
    where: list[str] = Field(default_factory=list)
    select: list[str] = Field(default_factory=list)
    order_by: list[str] = Field(default_factory=list)
    distinct: bool = False


class State(_Reply):
    keep: list[str] = Field(default_factory=list, json_schema_extra={"maxItems": MOST_REFERENCES})
    question: str
    tags: list[str] = Field(default_factory=list, json_schema_extra={"maxItems": MOST_REFERENCES})
    during: str | None = None
    match: Query | None = None


class Answer(_Reply):
    sentences: list[Draft] = Field(json_schema_extra={"maxItems": MOST_SENTENCES})


class AnswerOrStep(Answer):
    next: State | None = None
