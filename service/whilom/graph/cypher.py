"""Loads the named queries of a `.cypher` file.

A query starts at a `// name:` line. `<<name>>` stands for the text of the query of that name in
fragments.cypher. `<<?name>>` is a condition that most reads do without, and is `true` unless it is asked for, so that
they need not pay for planning it. Nothing else is ever put into a query's text: every value is a parameter.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NewType

Query = NewType("Query", str)


@cache
def load_queries(file_stem: str, with_optional: bool = False) -> dict[str, Query]:
    return {name: Query(f"CYPHER 25\n{_expand(text, with_optional)}") for name, text in _sections(file_stem).items()}


@lru_cache(1_024)
def parameter_names(query: Query) -> frozenset[str]:
    """Queries share their parameters, and a time or a vector is dear to send where it is not used."""
    return frozenset(re.findall(r"\$(\w+)", query))


def statements(script: Query) -> list[Query]:
    """The parts of a query that holds several, separated by semicolons."""
    first, *rest = script.split(";")
    return [Query(first), *(Query(f"CYPHER 25{part}") for part in rest)]


def _expand(text: str, with_optional: bool) -> str:
    def fragment(found: re.Match[str]) -> str:
        return _expand(_sections("fragments")[found[2]], with_optional) if with_optional or not found[1] else "true"

    return re.sub(r"<<(\??)(\w+)>>", fragment, text)


@cache
def _sections(file_stem: str) -> dict[str, str]:
    source = files(__package__).joinpath(f"{file_stem}.cypher").read_text(encoding="utf-8")
    _, *pieces = re.split(r"^// name: (\w+)$", source, flags=re.MULTILINE)
    bodies = (re.sub(r"^\s*//.*\n", "", body, flags=re.MULTILINE).strip() for body in pieces[1::2])
    return dict(zip(pieces[::2], bodies, strict=True))
