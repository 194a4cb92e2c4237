"""Exact questions, to and from their messages."""

from collections.abc import Iterable, Mapping, Sequence

from whilom.domain.identifiers import normal_label
from whilom.domain.queries import QueryInput
from whilom.v1 import match_pb2 as pb

_EXPRESSIONS = ("where", "select", "order_by")
_PLAIN = ("predicate", "period", "any_time", "absent")


def query_message(query: QueryInput) -> pb.MatchQuery:
    patterns = (
        pb.Pattern(roles=_terms(each.roles), values=_terms(each.values), **each.model_dump(include=set(_PLAIN)))
        for each in query.patterns
    )
    return pb.MatchQuery(patterns=patterns, **query.model_dump(exclude={"patterns"}))


def query_input(message: pb.MatchQuery) -> QueryInput:
    patterns = [
        {"roles": _by_name(each.roles), "values": _by_name(each.values), **{n: getattr(each, n) for n in _PLAIN}}
        for each in message.patterns
    ]
    expressions = {name: list(getattr(message, name)) for name in _EXPRESSIONS}
    return QueryInput.of(
        {"patterns": patterns, "distinct": message.distinct, "limit": message.limit or None, **expressions}
    )


def _terms(named: Mapping[str, Sequence[str]]) -> list[pb.Term]:
    return [pb.Term(name=name, text=text) for name, texts in named.items() for text in texts]


def _by_name(terms: Iterable[pb.Term]) -> dict[str, list[str]]:
    named: dict[str, list[str]] = {}
    for term in terms:
        named.setdefault(normal_label(term.name), []).append(term.text)
    return named
