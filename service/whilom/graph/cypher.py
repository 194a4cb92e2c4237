"""Loads the named queries of a `.cypher` file.

A query starts at a `// name:` line. `<<name>>` stands for the text of the query of that name in fragments.cypher.
Every value is a parameter, but for the depth of a path, which Cypher does not let be one.

`<<name if option>>` is a condition that holds anyway unless a read has that option, as most have not. It is then left
out, since Neo4j takes seconds to plan a query with all of its subqueries.

Until Neo4j has sampled a new index it takes that for empty, and may scan all of it for each row. So a node that is
matched by a key such as `uid` is given a hint here, for which it needs a name: `sought`, if it has no use for one.
One that a relationship leads to has no label, where Neo4j has scanned for it.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NewType

Query = NewType("Query", str)

_OPTIONAL = re.compile(r"<<(\w+) if (\w+)>>")
_PATTERN = re.compile(r"MATCH (?:\([^()]*\)|<?-\[[^][]*\]->?|, )+")
_BY_KEY = re.compile(r"\((\w*:\w+) \{(uid|live|lookup|source|document|carrier): ")


def load_queries(file_stem: str, version: int = 25) -> dict[str, Query]:
    return {name: Query(f"CYPHER {version}\n{_expand(text)}") for name, text in _sections(file_stem).items()}


@lru_cache(1_024)
def without_options(query: Query, lacking: frozenset[str]) -> Query:
    def condition(found: re.Match[str]) -> str:
        return "true" if found[2] in lacking else _OPTIONAL.sub(condition, _fragment(found[1]))

    return Query(_OPTIONAL.sub(condition, query))


@lru_cache(1_024)
def parameter_names(query: Query) -> frozenset[str]:
    """Queries share their parameters, and a time or a vector is dear to send where it is not used."""
    return frozenset(re.findall(r"\$(\w+)", query))


def with_lists_boxed(query: Query, parameters: dict[str, object]) -> tuple[Query, dict[str, object]]:
    """Neo4j plans a query anew for each set of parameter types, and an empty list has another type than a list of
    strings. A plan takes up to seconds, so the lists travel in one map, into which it does not look."""
    lists = {name: value for name, value in parameters.items() if isinstance(value, list | tuple)}
    others = {name: value for name, value in parameters.items() if name not in lists}
    return _boxed(query, frozenset(lists)), {**others, "lists": lists}


@lru_cache(1_024)
def _boxed(query: Query, names: frozenset[str]) -> Query:
    return Query(re.sub(r"\$(\w+)", lambda found: f"$lists.{found[1]}" if found[1] in names else found[0], query))


def statements(script: Query) -> list[Query]:
    """The parts of a query that holds several, separated by semicolons."""
    first, *rest = script.split(";")
    return [Query(first), *(Query(f"CYPHER 25{part}") for part in rest)]


def _expand(text: str) -> str:
    return re.sub(r"<<(\w+)>>", lambda found: _fragment(found[1]), text)


def _fragment(name: str) -> str:
    return _expand(_sections("fragments")[name])


@cache
def _sections(file_stem: str) -> dict[str, str]:
    source = files(__package__).joinpath(f"{file_stem}.cypher").read_text(encoding="utf-8")
    _, *pieces = re.split(r"^// name: (\w+)$", source, flags=re.MULTILINE)
    bodies = (re.sub(r"^\s*//.*\n", "", body, flags=re.MULTILINE).strip() for body in pieces[1::2])
    return {name: _PATTERN.sub(_hinted, body) for name, body in zip(pieces[::2], bodies, strict=True)}


def _hinted(pattern: re.Match[str]) -> str:
    return pattern[0] + "".join(f" USING INDEX SEEK {node}({key})" for node, key in _BY_KEY.findall(pattern[0]))
