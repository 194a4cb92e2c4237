"""A pack's facts as claims."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from whilom.domain.errors import WhilomError, invalid, quoted
from whilom.domain.forms import Form, Phrases
from whilom.domain.identifiers import normal_label, normal_name
from whilom.domain.inputs import ClaimInput
from whilom.domain.packs import MEMBER, Pack


class PackedClaim(NamedTuple):
    given: ClaimInput
    sources: tuple[str, ...]


class _Provenance(Form):
    sources: Phrases = ()


def claims_of(pack: Pack) -> list[PackedClaim]:
    reader, found = _Reader(pack), []
    for place, fields in enumerate(pack.facts):
        try:
            found.append(reader.claim(_by_label(fields)))
        except WhilomError as error:
            raise error.at(f"facts[{place}]") from None
    return found


class _Reader:
    def __init__(self, pack: Pack) -> None:
        self._ids = {str(_by_label(each).get("id", "")).strip() for each in pack.facts}
        self._entities = {
            normal_name(label): {**each.model_dump(), "name": each.name or label}
            for label, each in pack.entities.items()
        }
        if len(self._entities) < len(pack.entities):
            raise invalid("entities: two labels differ only in letter case or spacing; give each its own")

    def claim(self, fields: dict[str, Any]) -> PackedClaim:
        sources, members = _Provenance.of({"sources": fields.pop("sources", None)}).sources, fields.pop("members", None)
        if members and fields.get("roles"):
            raise invalid("`members` is for a fact with no roles; keep one of the two")
        roles = {MEMBER: members} if members else fields.get("roles")
        if isinstance(roles, Mapping):
            fields["roles"] = {role: self._members(each) for role, each in roles.items()}
        if (claim := ClaimInput.of(fields)).episode:
            raise invalid("a pack's fact has no `episode`; list its id under `sources`")
        return PackedClaim(claim, sources)

    def _members(self, given: Any) -> Any:
        return list(map(self._member, given)) if isinstance(given, list) else self._member(given)

    def _member(self, given: Any) -> Any:
        if isinstance(given, str):
            return self._entities.get(normal_name(given), given)
        if isinstance(given, Mapping) and list(_by_label(given)) == ["fact"]:
            if not (id_ := str(_by_label(given)["fact"]).strip()) or id_ not in self._ids:
                raise invalid(f"it is about {quoted(id_)}, which is the id of no fact in the pack; check that")
            return {"claim": id_}
        return given


def _by_label(fields: Mapping[str, Any]) -> dict[str, Any]:
    if len(tidy := {normal_label(name): value for name, value in fields.items()}) < len(fields):
        raise invalid("a field is given twice; keep one")
    return tidy


def in_pairs(claims: Iterable[PackedClaim], pairs: Mapping[str, tuple[str, ...]]) -> list[PackedClaim]:
    """The members of a symmetric predicate take its first role, which is how the ledger knows them as undirected."""
    return [
        each._replace(given=each.given.model_copy(update={"roles": {pair[0]: each.given.roles[MEMBER]}}))
        if (pair := pairs.get(each.given.predicate)) and list(each.given.roles) == [MEMBER]
        else each
        for each in claims
    ]
