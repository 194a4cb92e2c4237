"""The shape of the model's reply. Evidence comes before text, so that the model has read it by the time it writes."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

MOST_SENTENCES = 12
MOST_REFERENCES = 20


def _all_required(schema: dict[str, Any]) -> None:
    """Providers' strict mode allows no optional field. Other servers may still leave one out."""
    schema |= {"required": list(schema["properties"]), "additionalProperties": False}
    for each in (schema, *schema["properties"].values()):
        each.pop("title", None)
        each.pop("default", None)


def _as_text(given: object) -> object:
    return json.dumps(given, ensure_ascii=False) if isinstance(given, dict | list) else given


class _Reply(BaseModel):
    model_config = ConfigDict(json_schema_extra=_all_required)


class Quote(_Reply):
    ref: str
    quote: str | None = None


class Draft(_Reply):
    evidence: list[Quote] = Field(default_factory=list, json_schema_extra={"maxItems": MOST_REFERENCES})
    text: str


class State(_Reply):
    keep: list[str] = Field(default_factory=list, json_schema_extra={"maxItems": MOST_REFERENCES})
    question: str
    tags: list[str] = Field(default_factory=list, json_schema_extra={"maxItems": MOST_REFERENCES})
    during: str | None = None
    match: Annotated[str | None, BeforeValidator(_as_text)] = None


class Answer(_Reply):
    sentences: list[Draft] = Field(json_schema_extra={"maxItems": MOST_SENTENCES})


class AnswerOrStep(Answer):
    next: State | None = None
