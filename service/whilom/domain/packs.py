"""A pack: knowledge with no history, as people and models read and write it. docs/packs.md has the format."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from whilom.domain.errors import invalid, quoted
from whilom.domain.forms import Filled, Form, Text, without_repeats
from whilom.domain.ontology import Ontology
from whilom.domain.procedures import Name, Procedure, Rule, StepOutcome

FORMAT, VERSION = "whilom-pack", 1
MEMBER = "member"
"""The role of everything in an undirected hyperedge."""


class PackedEntity(Form):
    name: Text = ""
    """Default: the label that it stands under."""
    type: Text = ""
    key: Text = ""


class PackedBlock(Form):
    name: Name
    text: str = ""
    description: Text = ""
    limit: Annotated[int, Field(ge=1, lt=2**31)] | None = None


class Pack(Form):
    format: Literal["whilom-pack"] = "whilom-pack"
    version: int = VERSION
    ontology: Ontology = Ontology()
    entities: dict[Filled, PackedEntity] = Field(default_factory=dict)
    facts: tuple[dict[str, Any], ...] = ()
    """Each is a claim as in a claims file, but for `members` and `sources`, and roles that may name other facts."""
    blocks: tuple[PackedBlock, ...] = ()
    rules: tuple[Rule, ...] = ()
    procedures: tuple[Procedure, ...] = ()
    outcomes: tuple[StepOutcome, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _is_of_this_version(cls, given: Any) -> Any:
        """First, since a later version's fields would otherwise be called misspelt."""
        if isinstance(given, Mapping) and (version := given.get("version")) not in (None, VERSION, str(VERSION)):
            raise ValueError(f"it is a pack of version {quoted(str(version))}, and this Whilom reads {VERSION}")
        return given

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        for noun, parts in (("blocks", self.blocks), ("rules", self.rules), ("procedures", self.procedures)):
            if repeated := _repeated(each.name for each in parts):
                raise ValueError(f"two {noun} are named {quoted(repeated)}; keep one")
        return self


def read_pack(data: bytes) -> Pack:
    try:
        fields = json.loads(data, object_pairs_hook=without_repeats)
        # JSON can spell half a surrogate pair, which cannot be stored.
        json.dumps(fields, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        fix = (
            "for the file of `whilom export`, use `whilom import`" if b'"whilom-space"' in data[:100] else "correct it"
        )
        raise invalid(f"line {error.lineno}: it is not JSON ({error.msg}); {fix}") from None
    except (ValueError, RecursionError):
        raise invalid("it is not JSON in UTF-8, or holds a number or a nesting that is too large; correct it") from None
    if not isinstance(fields, dict) or not fields:
        raise invalid('a pack is a JSON object with at least one part, such as {"facts": [...]}; write it so')
    return Pack.of(fields)


def write_pack(parts: Mapping[str, Any]) -> bytes:
    """An entity, fact or outcome is one line, so that it reads as a table and an edit shows in a diff."""

    def written(name: str, part: Any) -> str:
        if name == "entities":
            return _listed("{}", (f"{_line(label)}: {_line(each)}" for label, each in part.items()))
        if name in ("facts", "outcomes"):
            return _listed("[]", map(_line, part))
        return json.dumps(part, ensure_ascii=False, indent=2).replace("\n", "\n  ")

    whole = {"format": FORMAT, "version": VERSION, **{name: part for name, part in parts.items() if part}}
    return ("{\n" + ",\n".join(f'  "{name}": {written(name, part)}' for name, part in whole.items()) + "\n}\n").encode()


def _listed(brackets: str, lines: Iterable[str]) -> str:
    return f"{brackets[0]}\n    " + ",\n    ".join(lines) + f"\n  {brackets[1]}"


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _repeated(names: Iterable[str]) -> str:
    return next((name for name, count in Counter(names).items() if count > 1), "")
