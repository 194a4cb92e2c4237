"""Episodes, claims and questions as callers write them, in a file or as Python dictionaries."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, NonNegativeInt, field_validator, model_validator

from whilom.domain.claims import Kind
from whilom.domain.episodes import TimeSource
from whilom.domain.forms import DistinctLabels, Filled, Form, Label, Lowered, OneOrMany, Phrases, Text, WithoutAbsent


def _spelled(given: Any) -> Any:
    if isinstance(given, date):
        return given.isoformat()
    return str(given).lower() if isinstance(given, bool) else given


Time = Annotated[Text, BeforeValidator(_spelled)]
ValueText = Annotated[Filled, BeforeValidator(_spelled)]


class MentionInput(Form):
    """A name alone will do."""

    name: Filled
    type: Text = ""
    key: Text = ""
    claim: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        if isinstance(given, Mapping) and given.get("claim"):
            if given.get("key") or given.get("name") not in (None, "", given["claim"]):
                raise ValueError("a role names a claim or an entity, not both; keep one")
            return {**given, "name": given["claim"]}
        return {"name": given} if isinstance(given, str | int | float) else given


_CHAT_FIELDS = ("tool_calls", "tool_call_id", "function_call", "refusal", "annotations", "audio")
Members = Annotated[tuple[MentionInput, ...], OneOrMany, Field(min_length=1)]
_People = Annotated[tuple[MentionInput, ...], OneOrMany]


class EnvelopeInput(Form):
    """What makes an episode a mail. Its `speaker` is the sender."""

    to: _People = ()
    cc: _People = ()
    bcc: _People = ()
    references: Phrases = ()
    """The ids of the mails that it answers, oldest first."""

    @field_validator("to", "cc", "bcc", mode="before")
    @classmethod
    def _without_roles(cls, given: Any) -> Any:
        """On the wire each is a Mention, whose role means nothing here."""
        people = given if isinstance(given, list | tuple) else [given]
        return [{**each, "role": None} if isinstance(each, Mapping) else each for each in people]


class CarrierInput(Form):
    """The mail that brought an attachment or a forwarded message."""

    id: Filled
    sender: Text = ""
    recipients: Phrases = ()
    time: Time = ""


class SectionInput(Form):
    """A page, or what stands under a heading. It runs to the next one."""

    offset: NonNegativeInt = 0
    label: Text = ""


class EpisodeInput(Form):
    synonyms: ClassVar[Mapping[str, str]] = {"content": "text", "name": "speaker"}

    text: str = ""
    id: Text = ""
    thread: Text = ""
    speaker: MentionInput | None = None
    role: Annotated[Literal["", "user", "assistant", "system", "tool"], Lowered] = ""
    title: Text = ""
    time: Time = ""
    zone: Text = ""
    tags: Phrases = ()
    metadata: dict[str, JsonValue] = Field(default_factory=dict)
    quoted: str = ""
    sections: tuple[SectionInput, ...] = ()
    time_source: Annotated[TimeSource, Lowered] = ""
    envelope: EnvelopeInput | None = None
    carrier: CarrierInput | None = None
    origin: Text = ""

    @property
    def is_mailed(self) -> bool:
        return bool(self.envelope or self.carrier)

    @property
    def is_document(self) -> bool:
        """Whether it is all of the file that it was read from."""
        return bool(self.origin) and self.id == self.origin

    @model_validator(mode="before")
    @classmethod
    def _from_listing(cls, given: Any) -> Any:
        """Listings give the speaker's type and key beside the name."""
        if not isinstance(given, Mapping) or not {"speaker_type", "speaker_key"} & set(given):
            return given
        fields = dict(given)
        details = {name: fields.pop(f"speaker_{name}", "") for name in ("type", "key")}
        if any(details.values()):
            fields["speaker"] = {"name": fields.get("speaker"), **details}
        return fields

    @model_validator(mode="before")
    @classmethod
    def _from_chat_completion(cls, given: Any) -> Any:
        """Such a message may have its text in parts, or only tool calls, and has fields that are kept as metadata."""
        if not isinstance(given, Mapping) or "role" not in given:
            return given
        fields = {name: value for name, value in given.items() if name not in _CHAT_FIELDS}
        if isinstance(parts := fields.get("content"), list) and all(isinstance(part, Mapping) for part in parts):
            fields["content"] = "\n".join(str(part.get("text") or f"[{part.get('type')}]") for part in parts)
        if extras := {name: given[name] for name in _CHAT_FIELDS if given.get(name)}:
            fields["metadata"] = {**extras, **own} if isinstance(own := fields.get("metadata") or {}, Mapping) else own
            if not fields.get("content") and not fields.get("text"):
                fields["content"] = f"[{min(extras).replace('_', ' ')}]"
        return fields | {"role": "system"} if fields["role"] == "developer" else fields

    @field_validator("text", "quoted")
    @classmethod
    def _is_text(cls, text: str) -> str:
        text.encode()  # JSON can spell half a surrogate pair, which no later step could store.
        return text

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if not self.text.strip() and not self.envelope:
            raise ValueError("text: this field is required and must not be empty")
        offsets = [each.offset for each in self.sections]
        if offsets != sorted(set(offsets)) or max(offsets, default=0) > len(self.text):
            raise ValueError("sections: their offsets must rise, and lie within the text")
        if self.time_source not in ("", "undated") and not self.time:
            raise ValueError("time_source: there is no `time`; give one, or say `undated`")
        return self


class ClaimInput(Form):
    predicate: Label
    roles: Annotated[dict[Label, Members], DistinctLabels, WithoutAbsent, Field(min_length=1)]
    values: Annotated[dict[Label, ValueText], DistinctLabels, WithoutAbsent] = Field(default_factory=dict)
    id: Text = ""
    text: Text = ""
    kind: Annotated[Kind | None, Lowered] = None
    valid_from: Time = ""
    valid_to: Time = ""
    ongoing: bool = False
    ends: Time = ""
    said_at: Time = ""
    tags: Phrases = ()
    metadata: dict[str, JsonValue] = Field(default_factory=dict)
    episode: Text = ""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.predicate.startswith("whilom:"):
            raise ValueError("predicates that start with 'whilom:' are reserved; choose another")
        if self.ends and (self.valid_from or self.valid_to or self.ongoing):
            raise ValueError("`ends` stands alone; for a whole period, give valid_from and valid_to")
        if self.ongoing and self.valid_to:
            raise ValueError("an `ongoing` claim has no end; drop ongoing or valid_to")
        if both := self.roles.keys() & self.values.keys():
            raise ValueError(f"{min(both)!r} is both a role and a value; rename one")
        return self


class QuestionInput(Form):
    question: Filled
    valid_at: Time = ""
    known_at: Time = ""
    asked_at: Time = ""
    id: Text = ""
    evidence: Phrases = ()
    answer: JsonValue = None
    kind: Text = ""
