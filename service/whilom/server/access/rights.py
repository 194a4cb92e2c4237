"""The right that each RPC needs, and over which spaces. It is decided from the request alone, before anything is read,
so that a refusal cannot tell what exists."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from whilom.domain.access import EVERY_SPACE, Grant, Principal, Right, Spaces
from whilom.domain.errors import Reason, WhilomError, quoted

_NO_GRANTS = "its JWT has no grant at all in the claim that WHILOM_JWT_GRANTS_CLAIM names, by default `whilom_grants`"


def _named(request: Any) -> list[Spaces]:
    return [Spaces(each.space) for each in (request, *getattr(request, "also", ()))]


def _erased(request: Any) -> list[Spaces]:
    if request.space:
        return _named(request)
    return [Spaces(each.space) for each in request.receipt.spaces] or [EVERY_SPACE]


@dataclass(frozen=True, slots=True)
class Need:
    right: Right
    over: Callable[[Any], Iterable[Spaces]] = _named

    def require(self, principal: Principal, request: Any) -> None:
        for spaces in self.over(request):
            if not principal.may(self.right, spaces):
                grant = quoted(str(Grant(self.right, spaces)))
                # Only a JWT can come with none.
                fix = "use a token that has it, or name another space" if principal.grants else _NO_GRANTS
                raise WhilomError(Reason.PERMISSION_DENIED, f"{principal.name} lacks the grant {grant}; {fix}")


def _each(names: str, need: Need) -> dict[str, Need]:
    return dict.fromkeys(names.split(), need)


NEEDS = {
    **_each("Recall Match Ask ListFacts GetNeighbourhood FindPaths ListEpisodes ListMentions", Need(Right.READ)),
    **_each("ListConflicts ListDuplicates ListIdentityClaims GetOntology SuggestOntology", Need(Right.READ)),
    **_each("GetMappings GetIngestion WaitIngestion", Need(Right.READ)),
    **_each("AddEpisodes StreamEpisodes UploadFile AddRecords AssertClaims SetMapping SetOntology", Need(Right.WRITE)),
    **_each("Retract Restore CorrectFact MergeEntities SplitEntity SettleConflict", Need(Right.WRITE)),
    **_each("RetryIngestion ReprocessEpisodes ListPrompts AnswerPrompts", Need(Right.WRITE)),
    **_each("GetHistory ExplainFact DiffFacts ListRevisions WatchRevisions VerifySpace ExportSpace", Need(Right.AUDIT)),
    "Erase": Need(Right.ERASE, _erased),
    # An import brings a log of the caller's own making.
    **_each("UpdateSpace DeleteSpace ImportSpace", Need(Right.ADMIN)),
    "SetTemplate": Need(Right.ADMIN, lambda request: [Spaces(request.template.prefix, is_prefix=True)]),
    **_each("DeleteTemplate ApplyTemplates", Need(Right.ADMIN, lambda request: [Spaces(request.prefix, True)])),
    # Not delegated by prefix: a key could then make another that outlives it.
    **_each("CreateKey ListKeys RevokeKey", Need(Right.ADMIN, lambda _: [EVERY_SPACE])),
    # Their handlers show only what the caller's grants reach.
    **_each("ListSpaces ListTemplates ServerReflectionInfo", Need(Right.READ, lambda _: [])),
    "GetStatus": Need(Right.READ, lambda request: _named(request) if request.space else []),
}
"""The service does not start with an RPC that is missing here."""
