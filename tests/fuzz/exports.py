"""Exports that someone has edited and sealed again, so that no hash gives them away."""

import json

from pydantic import ValidationError

from whilom.audit.export_file import read_steps, write_lines
from whilom.domain.chain import link
from whilom.domain.errors import WhilomError


def forged(export, alter):
    """`alter` is given the fields of each entry, and returns them. What no entry could hold is left as it was."""
    return b"".join(write_lines(_sealed(read_steps([export]), alter)))


def forged_once(export, alterer):
    lines = [json.loads(line) for line in export.splitlines()[1:-1]]
    target = alterer.chance.choice([each for each in lines if "revision" not in each] * 3 + lines)

    def alter(fields):
        if fields.get("salt", fields.get("hash")) != target.get("salt", target.get("hash")):
            return fields
        inner = next((name for name in ("claim", "episode", "ontology", "settings") if name in fields), None)
        if inner and alterer.chance.random() < 0.8:
            return {**fields, inner: alterer.json(fields[inner])}
        return alterer.json(fields)

    return forged(export, alter)


def _sealed(steps, alter):
    previous, renamed = "", {}
    for entry, inputs in steps:
        altered = [_altered(each, alter) for each in inputs]
        renamed |= {old.commitment: new.commitment for old, new in zip(inputs, altered, strict=True)}
        lists = {name: tuple(renamed.get(each, each) for each in getattr(entry, name)) for name in ("added", "closed")}
        sealed = _altered(entry.model_copy(update=lists), alter)
        try:
            previous = link(previous, sealed.digest_of_fields(), sealed.time)
        except (AttributeError, OverflowError):
            previous = ""
        yield sealed.model_copy(update={"hash": previous}), altered


def _altered(entry, alter):
    try:
        return type(entry).model_validate(alter(entry.model_dump(mode="json", exclude_defaults=True)))
    except (ValidationError, WhilomError):
        return entry
