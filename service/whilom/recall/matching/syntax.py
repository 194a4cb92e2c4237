"""Reads expressions into trees."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from whilom.domain.claims import Value
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.moments import parse_moment
from whilom.recall.matching.functions import AGGREGATES, FUNCTIONS

VARIABLE, CONSTANT, ROW_PERIOD = "?", "'", "period"
_MOST_PARTS = 200
_PUNCTUATION = re.compile(r"""'[^']*'|"[^"]*"|[\u2018\u201c][^\u2019\u201d]*|\d,\d{3}|[][(),]""")


@dataclass(frozen=True, slots=True)
class Node:
    operation: str
    """An operator, the name of a function or aggregate, or one of the three constants above."""
    arguments: tuple["Node", ...] = ()
    text: str = ""
    """Of a variable or a constant."""
    distinct: bool = False
    size: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", 1 + sum(each.size for each in self.arguments))
        if self.size > _MOST_PARTS:
            raise WhilomError(Reason.LIMIT_EXCEEDED, f"it has more than {_MOST_PARTS} parts; make it shorter")

    def walk(self) -> Iterator["Node"]:
        yield self
        for each in self.arguments:
            yield from each.walk()

    @property
    def aggregates(self) -> list["Node"]:
        return [each for each in self.walk() if each.operation in AGGREGATES]

    @property
    def variables(self) -> set[str]:
        return {each.text for each in self.walk() if each.operation == VARIABLE}


def listed(texts: Iterable[str]) -> list[str]:
    """Several expressions may be written as one text, with commas between them."""
    parts = []
    for text in texts:
        start = depth = 0
        for sign in _PUNCTUATION.finditer(text):
            depth += (sign[0] in "([") - (sign[0] in ")]")
            if sign[0] == "," and not depth:
                parts.append(text[start : sign.start()].strip())
                start = sign.end()
        parts.append(text[start:].strip())
    return parts


def parse(text: str, form: str) -> tuple[Node, str]:
    """A condition; a column, with its name; or an ordering, with its direction."""
    try:
        node, *rest = _parser().parse(text, start=form).children
    except UnexpectedInput as error:
        at_end = isinstance(token := getattr(error, "token", None), Token) and token.type == "$END"
        place = "it ends too soon" if at_end else f"cannot read it from {quoted(text[error.pos_in_stream :])} on"
        raise invalid(f"{place}; write it as in ?amount > 1000 EUR and ?who != 'Ann Lee'") from None
    assert isinstance(node, Node)
    return node, str(rest[0] or "") if rest else ""


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def either(self, *sides: Node) -> Node:
        return Node("or", sides)

    def both(self, *sides: Node) -> Node:
        return Node("and", sides)

    def negation(self, denied: Node) -> Node:
        return Node("not", (denied,))

    def operation(self, left: Node, sign: str, right: Node) -> Node:
        return Node({"==": "=", "<>": "!="}.get(sign, str(sign)), (left, right))

    def among(self, *arguments: Node) -> Node:
        return Node("in", arguments)

    def not_among(self, *arguments: Node) -> Node:
        return self.negation(self.among(*arguments))

    def negative(self, _: str, number: Node) -> Node:
        return Node("-", (Node(CONSTANT, text="0"), number))

    def variable(self, name: str) -> Node:
        return Node(VARIABLE, text=str(name))

    def number(self, text: str) -> Node:
        if not Value("", text).quantity:
            raise invalid(f"{quoted(str(text))} is no clear number; write it as 1200 EUR or 1.20 EUR, or in quotes")
        return Node(CONSTANT, text=str(text))

    def date(self, text: str) -> Node:
        moment = parse_moment(text)
        return Node(CONSTANT, text=str(text if "T" in text else moment))

    def text(self, text: str) -> Node:
        return Node(CONSTANT, text=text[1:-1].replace(text[0] * 2, text[0]).strip())

    def call(self, word: str, *arguments: Node, distinct: bool = False) -> Node:
        name = word.lower()
        arities: tuple[int, ...]
        if name in AGGREGATES:
            usage, arities = f"{name}(?x)", (0, 1) if name == "count" else (1,)
        elif name in FUNCTIONS or name == ROW_PERIOD:
            usage, arities = (found.usage, found.arities) if (found := FUNCTIONS.get(name)) else ("period()", (0,))
        else:
            known = [*AGGREGATES, ROW_PERIOD, *FUNCTIONS]
            close = get_close_matches(name, known, n=1, cutoff=0.75)
            fix = f"did you mean {close[0]}?" if close else f"there are {', '.join(known)}"
            raise invalid(f"there is no function {quoted(name)}; {fix}")
        if len(arguments) not in arities or (distinct and name not in AGGREGATES):
            raise invalid(f"{name}() does not take those arguments; write {usage}")
        return Node(name, arguments, distinct=distinct)

    def distinct_call(self, word: str, argument: Node) -> Node:
        return self.call(word, argument, distinct=True)


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("expressions.lark").read_text(encoding="utf-8")
    return Lark(grammar, start=["condition", "column", "ordering"], parser="lalr", transformer=_Builder())
