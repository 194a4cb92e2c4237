"""Operations that propose changes to a space's entities and ontology."""

from whilom.client.calls import PAGE_SIZE, Page, Steps
from whilom.v1 import curation_pb2 as pb
from whilom.v1.audit_pb2 import StoredClaim


def duplicates(space: str, token: str, /) -> Steps[Page[pb.Duplicate, pb.ListDuplicatesResponse]]:
    """The entities that may be one, the likeliest first. `merge(each.entity.id, each.into.id)` makes them so."""
    response = yield pb.ListDuplicatesRequest(space=space, page_token=token)
    return Page(response.duplicates, response)


def identity_claims(space: str, token: str, /) -> Steps[Page[StoredClaim, pb.ListIdentityClaimsResponse]]:
    """The aliases, merges and splits that are believed. Retracting one's id undoes it."""
    response = yield pb.ListIdentityClaimsRequest(space=space, page_size=PAGE_SIZE, page_token=token)
    return Page(response.claims, response)


def suggest_ontology(space: str, /, *, limit: int = 0) -> Steps[pb.SuggestOntologyResponse]:
    """Rules for the predicates that have been coined. `set_ontology(reply.ontology)` applies them all."""
    response: pb.SuggestOntologyResponse = yield pb.SuggestOntologyRequest(space=space, limit=limit)
    return response
