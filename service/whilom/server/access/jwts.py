"""Checks a JWT, and reads the grants that it carries."""

from collections.abc import Iterator
from contextlib import suppress

import jwt

from whilom.domain.access import Grant, MemoryKind, Principal, Right, Spaces
from whilom.domain.errors import Reason, WhilomError
from whilom.server.access.api_keys import unknown_token
from whilom.server.access.issuer import IssuerKeys
from whilom.server.access.settings import AccessSettings

_CLOCK_SKEW_SECONDS = 30
_LONGEST_SUBJECT = 255
_CAUSES: dict[type[jwt.PyJWTError], str] = {
    jwt.ExpiredSignatureError: "has expired",
    jwt.ImmatureSignatureError: "is not valid yet",
    jwt.InvalidAudienceError: "is for another audience than WHILOM_JWT_AUDIENCE",
    jwt.InvalidIssuerError: "is from another issuer than WHILOM_JWT_ISSUER",
    jwt.MissingRequiredClaimError: "lacks one of exp, sub, iss and aud",
}


class Jwts:
    def __init__(self, settings: AccessSettings) -> None:
        self._settings = settings
        self._keys = IssuerKeys(settings.jwt_issuer, settings.jwt_jwks_url)

    def principal(self, token: str) -> Principal:
        try:
            if not (key := self._keys.find(jwt.get_unverified_header(token).get("kid"))):
                raise unknown_token()
            claims = jwt.decode(
                token,
                key,
                # The key says how it signs, and never the token.
                algorithms=[key.algorithm_name],
                audience=self._settings.jwt_audience,
                issuer=self._settings.jwt_issuer,
                leeway=_CLOCK_SKEW_SECONDS,
                options={"require": ["exp", "sub"]},
            )
        except jwt.PyJWTError as error:
            raise (_refusal(cause) if (cause := _CAUSES.get(type(error))) else unknown_token()) from None
        subject = claims["sub"]
        if not (0 < len(subject) <= _LONGEST_SUBJECT and subject.isprintable()):
            raise _refusal(f"needs a printable subject of 1 to {_LONGEST_SUBJECT} characters")
        return Principal(f"jwt:{subject}", tuple(_grants(claims.get(self._settings.jwt_grants_claim))))


def _grants(claim: object) -> Iterator[Grant]:
    """What is no grant is passed over, since the claim may be `scope` or `roles`, which other services use too."""
    for each in claim.split() if isinstance(claim, str) else claim if isinstance(claim, list) else ():
        with suppress(WhilomError, ValueError):
            match each:
                case str():
                    yield Grant.parse(each)
                case {"right": str(right), "space": str(space)}:
                    yield Grant(Right(right.lower()), Spaces(space), _kind(each))
                case {"right": str(right), "prefix": str(prefix)}:
                    yield Grant(Right(right.lower()), Spaces(prefix, is_prefix=True), _kind(each))


def _kind(grant: dict[str, object]) -> MemoryKind | None:
    return MemoryKind(str(grant["kind"]).lower()) if "kind" in grant else None


def _refusal(cause: str) -> WhilomError:
    return WhilomError(Reason.UNAUTHENTICATED, f"the JWT {cause}; get another from the issuer")
