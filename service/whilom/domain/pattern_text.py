"""A pattern on one line: `not works_on(person: ?who, project: 'Atlas, phase 2') any_time`."""

from typing import Any

import regex

from whilom.domain.errors import quoted
from whilom.domain.identifiers import normal_label
from whilom.domain.predicates import UNNAMED_ROLES

_OPENING = regex.compile(r"(?i)(?P<absent>not\s++)?(?P<predicate>[^()]++)\((?P<closed>\s*+\))?")
_TERM = regex.compile(
    r"""\s*+(?:(?P<name>[^\W\d][\w -]*+)[:=]\s*+)?+"""
    r"""(?:'(?P<text>(?:[^']|'')*+)'|"(?P<text>(?:[^"]|"")*+)"|[\u2018\u201c](?P<text>[^\u2019\u201d]*+)[\u2019\u201d]"""
    r"""|(?P<bare>[^,()'"\s](?:[^,()]|(?<=\d),(?=\d{3}\b))*+))\s*+(?P<next>[,)])"""
)
_ENDING = regex.compile(r"(?i)(?:\s*+(?:as\s++(?P<period>\?\w++)|(?P<any_time>any[_ -]time)))*+")


def read_pattern(line: str) -> dict[str, Any]:
    """As the fields of a pattern. The first two terms need no names: they are the subject and the object."""
    line = line.strip()
    if not (opening := _OPENING.match(line)):
        raise _unreadable(line)
    roles, unnamed = dict[str, list[str]](), iter(UNNAMED_ROLES)
    at, is_closed = opening.end(), bool(opening["closed"])
    while not is_closed:
        if not (term := _TERM.match(line, at)) or not (name := term["name"] or next(unnamed, "")):
            raise _unreadable(line[at:].strip() or line)
        roles.setdefault(normal_label(name), []).append(term["bare"] or _unquoted(term))
        at, is_closed = term.end(), term["next"] == ")"
    if not (ending := _ENDING.fullmatch(line, at)):
        raise _unreadable(line[at:].strip())
    flags = {"absent": bool(opening["absent"]), "any_time": bool(ending["any_time"])}
    return {"predicate": opening["predicate"], "roles": roles, "period": ending["period"], **flags}


def _unquoted(term: regex.Match[str]) -> str:
    """What is in quotes is never a variable."""
    mark = term.string[term.start("text") - 1]
    text = term["text"].replace(mark * 2, mark).strip()
    return f"?{text}" if text.startswith("?") else text


def _unreadable(rest: str) -> ValueError:
    return ValueError(
        f"cannot read the pattern at {quoted(rest)}; write each as works_at(person: ?who, employer: 'Halden, Inc.')"
    )
