"""The operation that asks an exact question."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Unpack

from whilom.client.calls import PAGE_SIZE, Steps
from whilom.client.keywords import Scope, one_or_many, scope_fields
from whilom.domain.queries import QueryInput
from whilom.v1 import match_pb2 as pb
from whilom.wire.queries import query_message


def match(
    space: str, /, query: str | Sequence[str] | Mapping[str, Any] | QueryInput, **scope: Unpack[Scope]
) -> Steps[pb.MatchResponse]:
    """Join fact patterns on their variables. The reply holds the rows and facts of all pages.

    A query is one pattern, a list of them, or its fields:

    memory.match({"patterns": ["reports_to(person: Noor, manager: ?m)", "lives_in(?m, ?city)"], "select": "?city"})
    """
    fields = {"patterns": one_or_many(query)} if isinstance(query, Sequence) else query
    message = query_message(QueryInput.of(fields))
    request = partial(pb.MatchRequest, space=space, query=message, page_size=PAGE_SIZE, **scope_fields(scope))
    whole: pb.MatchResponse = yield request()
    held = {(each.space, each.id) for each in whole.facts}
    while whole.next_page_token:
        page = yield request(page_token=whole.next_page_token)
        whole.rows.extend(page.rows)
        whole.facts.extend(each for each in page.facts if (each.space, each.id) not in held)
        held.update((each.space, each.id) for each in page.facts)
        whole.facts_truncated |= page.facts_truncated
        whole.next_page_token = page.next_page_token
    return whole
