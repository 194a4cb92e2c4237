"""The right that each RPC needs, and over which spaces. It is decided from the request alone, before anything is read,
so that a refusal cannot tell what exists."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from whilom.domain.access import EVERY_SPACE, Grant, MemoryKind, Principal, Right, Spaces
from whilom.domain.errors import Reason, WhilomError, quoted

_NO_GRANTS = "its JWT has no grant at all in the claim that WHILOM_JWT_GRANTS_CLAIM names, by default `whilom_grants`"


_Kinds = tuple[MemoryKind, ...]
_KNOWLEDGE: _Kinds = (MemoryKind.KNOWLEDGE,)
_ANY: _Kinds = tuple(MemoryKind)


def _named(request: Any) -> list[Spaces]:
    return [Spaces(request.space)]


def _erased(request: Any) -> list[Spaces]:
    if request.space:
        return _named(request)
    return [Spaces(each.space) for each in request.receipt.spaces] or [EVERY_SPACE]


@dataclass(frozen=True, slots=True)
class Need:
    right: Right
    over: Callable[[Any], Iterable[Spaces]] = _named
    kinds: _Kinds = ()
    """A grant that is narrowed to one of these will do."""
    beside: _Kinds = _KNOWLEDGE
    """The same for the spaces of `also`, which are only ever read. A handler takes from each what the grants allow."""

    def require(self, principal: Principal, request: Any) -> None:
        for spaces in self.over(request):
            _require(principal, self.right, spaces, self.kinds)
        for other in getattr(request, "also", ()):
            _require(principal, Right.READ, Spaces(other.space), self.beside)


def _require(principal: Principal, right: Right, spaces: Spaces, kinds: _Kinds) -> None:
    if not principal.may(right, spaces, *kinds):
        is_narrow = len(kinds) == 1 and any(each.kind for each in principal.grants)
        grant = quoted(str(Grant(right, spaces, kinds[0] if is_narrow else None)))
        # Only a JWT can come with none.
        fix = "use a token that has it, or name another space" if principal.grants else _NO_GRANTS
        raise WhilomError(Reason.PERMISSION_DENIED, f"{principal.name} lacks the grant {grant}; {fix}")


class _BlockNeed(Need):
    """Paging reads or writes an episode too."""

    def require(self, principal: Principal, request: Any) -> None:
        super().require(principal, request)
        if right := {"page_in": Right.READ, "page_out": Right.WRITE}.get(request.WhichOneof("edit")):
            _require(principal, right, Spaces(request.space), _KNOWLEDGE)


def _each(names: str, need: Need) -> dict[str, Need]:
    return dict.fromkeys(names.split(), need)


def _of(right: Right, kind: MemoryKind) -> Need:
    return Need(right, kinds=(kind,), beside=_ANY)


_READ, _WRITE = Need(Right.READ, kinds=_KNOWLEDGE), Need(Right.WRITE, kinds=_KNOWLEDGE)

NEEDS = {
    **_each("Recall Match Ask ListFacts GetNeighbourhood FindPaths ListEpisodes ListMentions Unfold", _READ),
    **_each("ListConflicts ListDuplicates ListIdentityClaims GetOntology SuggestOntology", _READ),
    **_each("GetMappings GetIngestion WaitIngestion DraftProcedure", _READ),
    **_each("AddEpisodes StreamEpisodes UploadFile AddRecords AssertClaims SetMapping SetOntology", _WRITE),
    **_each("Retract Restore CorrectFact MergeEntities SplitEntity SettleConflict", _WRITE),
    **_each("RetryIngestion ReprocessEpisodes ListPrompts AnswerPrompts", _WRITE),
    "Context": Need(Right.READ, kinds=_ANY, beside=_ANY),
    "ListBlocks": _of(Right.READ, MemoryKind.BLOCKS),
    "EditBlock": _BlockNeed(Right.WRITE, kinds=(MemoryKind.BLOCKS,)),
    "GiveFeedback": _of(Right.WRITE, MemoryKind.FEEDBACK),
    **_each("ListRules ListProcedures ListProposals", _of(Right.READ, MemoryKind.PROCEDURES)),
    **_each("SetRule SetProcedure DecideProposal", _of(Right.WRITE, MemoryKind.PROCEDURES)),
    "GetRun": _of(Right.READ, MemoryKind.RUNS),
    **_each("AdvanceRun RecordOutcome", _of(Right.WRITE, MemoryKind.RUNS)),
    "ExportPack": Need(Right.READ),
    **_each("LoadPack UndoPack", Need(Right.WRITE)),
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
    "GetStatus": Need(Right.READ, lambda request: _named(request) if request.space else [], _KNOWLEDGE),
}
"""The service does not start with an RPC that is missing here."""
