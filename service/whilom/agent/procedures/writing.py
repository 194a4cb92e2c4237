"""A procedure as text: the YAML that it is read from, and a SKILL.md."""

import re
from collections.abc import Iterator

import yaml
from anyascii import anyascii

from whilom.domain.conditions import spelled_condition
from whilom.domain.errors import invalid
from whilom.domain.procedures import Procedure, Step
from whilom.domain.query_files import read_with_patterns

# The limits of the Agent Skills specification.
_LONGEST_NAME, _LONGEST_DESCRIPTION = 64, 1_024


def read_procedure(definition: str) -> Procedure:
    if not isinstance(fields := read_with_patterns(definition.encode()), dict):
        raise invalid("a procedure is an object with a `name` and `steps`; write it so")
    return Procedure.of(fields)


def as_yaml(procedure: Procedure) -> str:
    return _dumped(procedure.fields())


def as_skill(procedure: Procedure) -> str:
    name = "-".join(re.findall("[a-z0-9]+", anyascii(procedure.name).lower()))[:_LONGEST_NAME].strip("-") or "procedure"
    description = _line(procedure.description or f"The steps of {procedure.name}.")[:_LONGEST_DESCRIPTION]
    parts = [
        f"---\n{_dumped({'name': name, 'description': description})}---",
        f"# {procedure.name}",
        f"Start at **{procedure.steps[0].id}**. After each step, go on only to one that it names.",
        _bullets(procedure.knowledge),
        *(part for step in procedure.steps for part in _section(procedure, step)),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _section(procedure: Procedure, step: Step) -> Iterator[str]:
    yield f"## {step.id}"
    yield f"Only if: {spelled_condition(step.when)}" if step.when else ""
    # A line of the user's must not pass for a heading.
    yield re.sub(r"(?m)^(\s*)(#|-{3}|={3}|`{3}|~{3})", r"\1\\\2", step.do)
    yield _bullets(step.knowledge)
    ways = [
        f"**{b.to}**" + (f", if {spelled_condition(b.when)}" if b.when else "") for b in procedure.branches(step.id)
    ]
    yield f"Next: {'; or '.join(ways)}" if ways else "This ends the procedure."


def _bullets(texts: tuple[str, ...]) -> str:
    return "\n".join(f"- {_line(each)}" for each in texts)


def _line(text: str) -> str:
    return " ".join(text.split())


def _dumped(fields: object) -> str:
    return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, width=2**31 - 1)
