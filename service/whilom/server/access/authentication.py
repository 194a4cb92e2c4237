"""Finds whom a call's credential stands for."""

import hmac
from dataclasses import replace

from whilom.domain.access import EVERY_RIGHT, Principal, Share
from whilom.domain.errors import Reason, WhilomError
from whilom.graph.database import Database
from whilom.server.access.api_keys import ApiKeys, key_id, token_hash, unknown_token
from whilom.server.access.jwts import Jwts
from whilom.server.access.settings import AccessSettings
from whilom.server.calls import Call


class Authenticator:
    def __init__(self, settings: AccessSettings, database: Database) -> None:
        self._settings = settings
        self._keys = ApiKeys(database)
        self._jwts = Jwts(settings) if settings.jwt_issuer else None

    def principal(self, call: Call) -> Principal:
        settings = self._settings
        found = self._of_token(_bearer_token(call)) if settings.takes_tokens else _of_connection(call)
        return replace(found, share=found.share.over(Share(settings.calls_per_second, settings.queue_quota)))

    def _of_token(self, token: str) -> Principal:
        if hmac.compare_digest(token_hash(token), token_hash(self._settings.admin_key.get_secret_value())):
            return Principal("admin", EVERY_RIGHT)
        if id_ := key_id(token):
            return self._keys.principal(id_, token)
        if self._jwts:
            return self._jwts.principal(token)
        raise unknown_token()


def _bearer_token(call: Call) -> str:
    """Never empty, which an admin key that is not set would equal."""
    match [header.split(maxsplit=1) for header in call.header("authorization")]:
        case [[scheme, token]] if scheme.lower() == "bearer":
            return token.strip()
    message = "the service needs a token; give --token or WHILOM_TOKEN, or one header `authorization: Bearer TOKEN`"
    raise WhilomError(Reason.UNAUTHENTICATED, message)


def _of_connection(call: Call) -> Principal:
    """With no tokens there are no grants to read, so whoever may connect may do everything."""
    names = list(call.context.peer_identities() or ())
    return Principal(f"cert:{names[0].decode(errors='replace')}" if names else "", EVERY_RIGHT)
