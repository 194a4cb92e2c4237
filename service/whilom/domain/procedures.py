"""Procedures and rules as callers write them."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator

from whilom.domain.conditions import Condition
from whilom.domain.errors import quoted
from whilom.domain.forms import Filled, Form, OneOrMany, Phrases, Text
from whilom.domain.identifiers import normal_name

_NAME = re.compile(r"\w[\w.-]{0,63}")
_MOST_STEPS = 200


def plain_name(given: str) -> str:
    """Of a procedure, step, rule or block. `Handle objection` and `handle_objection` are `handle-objection`."""
    if not _NAME.fullmatch(name := re.sub("[ _]", "-", normal_name(given))):
        raise ValueError(f"{quoted(given)} will not do as a name; use 1 to 64 letters, digits, dots and hyphens")
    return name


Name = Annotated[Filled, AfterValidator(plain_name)]
_IF = {"if": "when", "condition": "when"}


class Rule(Form):
    synonyms: ClassVar[Mapping[str, str]] = _IF

    name: Name
    text: Filled
    when: Condition = None

    def reworded(self, change: Callable[[str], str]) -> Self:
        """Names and conditions stay, since they must go on meaning the same."""
        return self.model_copy(update={"text": change(self.text)})


class Branch(Form):
    """A step's id alone will do."""

    synonyms: ClassVar[Mapping[str, str]] = {**_IF, "step": "to", "goto": "to"}

    to: Name
    when: Condition = None

    @model_validator(mode="before")
    @classmethod
    def _from_id(cls, given: Any) -> Any:
        return {"to": given} if isinstance(given, str | int) else given


class Step(Form):
    synonyms: ClassVar[Mapping[str, str]] = {**_IF, "name": "id", "text": "do", "instruction": "do"}

    id: Name
    do: Filled
    when: Condition = None
    knowledge: Phrases = ()
    next: Annotated[tuple[Branch, ...], OneOrMany] = ()
    end: bool = False

    @model_validator(mode="before")
    @classmethod
    def _ends_with_no_next(cls, given: Any) -> Any:
        names = {normal_name(str(name)): value for name, value in given.items()} if isinstance(given, Mapping) else {}
        return {**given, "end": True} if names.get("next") == [] and "end" not in names else given

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.end and self.next:
            raise ValueError("a step that ends has no next; drop one")
        if len({each.to for each in self.next}) < len(self.next):
            raise ValueError("two branches lead to one step; keep one")
        return self


def _numbered(steps: Any) -> Any:
    """A step may be only its instruction, or stand under its id. One with no id has its number."""
    if isinstance(steps, Mapping):
        return [_with_id(each, id_) for id_, each in steps.items()]
    return [_with_id(each, n) for n, each in enumerate(steps, start=1)] if isinstance(steps, list) else steps


def _with_id(step: Any, id_: object) -> Any:
    if isinstance(step, str):
        return {"id": id_, "do": step}
    is_unnamed = isinstance(step, Mapping) and not {"id", "name"} & {normal_name(str(key)) for key in step}
    return {"id": id_, **step} if is_unnamed else step


class Procedure(Form):
    name: Name
    description: Text = ""
    knowledge: Phrases = ()
    steps: Annotated[tuple[Step, ...], BeforeValidator(_numbered), Field(min_length=1, max_length=_MOST_STEPS)]

    @model_validator(mode="after")
    def _is_one_graph(self) -> Self:
        ids = Counter(each.id for each in self.steps)
        if repeated := [id_ for id_, count in ids.items() if count > 1]:
            raise ValueError(f"two steps have the id {quoted(repeated[0])}; give each its own")
        for step in self.steps:
            if unknown := [each.to for each in step.next if each.to not in ids]:
                raise ValueError(f"{quoted(step.id)} leads to {quoted(unknown[0])}, which is no step; check its id")
        reached = frontier = {self.steps[0].id}
        while frontier := {each.to for id_ in frontier for each in self.branches(id_)} - reached:
            reached |= frontier
        if stranded := [id_ for id_ in ids if id_ not in reached]:
            raise ValueError(f"no step leads to {quoted(stranded[0])}; name it in a step's `next`, or drop it")
        return self

    def fields(self) -> dict[str, Any]:
        """As a person would write it."""
        fields = self.model_dump(mode="json", exclude_defaults=True)
        for step in (each for each in fields["steps"] if "next" in each):
            step["next"] = [branch if "when" in branch else branch["to"] for branch in step["next"]]
        return fields

    def step(self, id_: str) -> Step | None:
        return next((each for each in self.steps if each.id == id_), None)

    def branches(self, id_: str) -> tuple[Branch, ...]:
        """A step that names none leads to the one after it, unless it ends."""
        at = [each.id for each in self.steps].index(id_)
        if (step := self.steps[at]).next or step.end:
            return step.next
        return tuple(Branch(to=each.id) for each in self.steps[at + 1 : at + 2])

    def conditions(self) -> list[tuple[str, JsonValue]]:
        """Each with the id of its step."""
        return [(s.id, when) for s in self.steps for when in (s.when, *(each.when for each in s.next)) if when]

    def reworded(self, change: Callable[[str], str]) -> Self:
        """As a rule's."""
        steps = (
            s.model_copy(update={"do": change(s.do), "knowledge": tuple(map(change, s.knowledge))}) for s in self.steps
        )
        own = {"description": change(self.description), "knowledge": tuple(map(change, self.knowledge))}
        return self.model_copy(update={**own, "steps": tuple(steps)})

    def knowing(self, step_id: str, lesson: str) -> "Procedure":
        """With the lesson attached to that step, or to the whole if there is no such step any more."""
        if not (step := self.step(step_id)):
            return self.model_copy(update={"knowledge": tuple(dict.fromkeys((*self.knowledge, lesson)))})
        wiser = step.model_copy(update={"knowledge": tuple(dict.fromkeys((*step.knowledge, lesson)))})
        return self.model_copy(update={"steps": tuple(wiser if each is step else each for each in self.steps)})


class StepOutcome(Form):
    procedure: Name
    step: Name
    action: Filled
    worked: bool
    situation: Text = ""
    times: int = Field(1, ge=1)
    sources: Phrases = ()
