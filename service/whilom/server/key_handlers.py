"""The RPCs for API keys."""

import re
import time
from datetime import datetime

from whilom.domain.access import ApiKey, Grant, Share
from whilom.domain.errors import Reason, WhilomError, invalid, quoted
from whilom.domain.moments import now, parse_moment
from whilom.graph import api_keys
from whilom.graph.database import Database
from whilom.server import replies
from whilom.server.access.api_keys import TRUSTED_SECONDS, key_id, new_token, token_hash
from whilom.server.access.settings import AccessSettings, usable_rate
from whilom.server.calls import caller, log_deed
from whilom.server.paging import Page
from whilom.server.requests import Requests
from whilom.v1 import access_pb2 as pb
from whilom.wire.access import grant_input, grant_message

_NAME = re.compile(r"[A-Za-z0-9._@-]{1,64}")
_MOST_GRANTS = 100


class KeyHandlers:
    def __init__(self, database: Database, requests: Requests, settings: AccessSettings) -> None:
        self._database, self._requests, self._settings = database, requests, settings

    def create_key(self, request: pb.CreateKeyRequest) -> pb.CreateKeyResponse:
        if not self._settings.takes_tokens:
            message = "the service checks no tokens, so a key would protect nothing; start it with WHILOM_ADMIN_KEY"
            raise WhilomError(Reason.MISCONFIGURED, message)
        if not _NAME.fullmatch(request.name):
            raise invalid("a key's name takes 1 to 64 ASCII letters, digits and the signs . _ - @; give such a name")
        id_, token = new_token()
        key = ApiKey(
            id=id_,
            name=request.name,
            hash=token_hash(token),
            grants=self._grants(request),
            share=_share(request),
            created=now(),
            creator=caller.get().name,
            expires=_expiry(request.expires) if request.expires else None,
        )
        self._database.write(lambda tx: api_keys.create(tx, key))
        log_deed("A key was made", key=key.id, name=key.name)
        return pb.CreateKeyResponse(key=_message(key), token=token)

    def list_keys(self, request: pb.ListKeysRequest) -> pb.ListKeysResponse:
        page, size = Page(request, str, ""), self._requests.results(request.page_size, default=100)
        found = self._database.read(lambda tx: api_keys.list_keys(tx, page.after, size + 1))
        token = page.next_token(found[size - 1].id if len(found) > size else None)
        return pb.ListKeysResponse(keys=map(_message, found[:size]), next_page_token=token)

    def revoke_key(self, request: pb.RevokeKeyRequest) -> pb.RevokeKeyResponse:
        given = self._requests.name(request.id, "id").strip()
        # Whoever finds a leaked token has that at hand, and not its id.
        id_, revoker = key_id(given) or given, caller.get().name
        if not (key := self._database.write(lambda tx: api_keys.revoke(tx, id_, revoker))):
            raise WhilomError(Reason.KEY_NOT_FOUND, "no key has that id; `whilom keys list` shows the ids")
        log_deed("A key was revoked", key=key.id, name=key.name)
        time.sleep(TRUSTED_SECONDS)
        return pb.RevokeKeyResponse(key=_message(key))

    def _grants(self, request: pb.CreateKeyRequest) -> tuple[Grant, ...]:
        if not 0 < len(request.grants) <= _MOST_GRANTS:
            raise invalid(f"a key takes 1 to {_MOST_GRANTS} grants; give some, and use prefixes for many spaces")
        grants = tuple(map(grant_input, request.grants))
        for spaces in (grant.spaces for grant in grants):
            self._requests.space(spaces.example)
        return grants


def _share(request: pb.CreateKeyRequest) -> Share:
    if request.queue_quota < 0:
        raise invalid("the queue quota is negative; give 0 for the service's default")
    try:
        return Share(usable_rate(request.calls_per_second), request.queue_quota)
    except ValueError as error:
        raise invalid(f"{error}; give 0 for the service's default") from None


def _expiry(text: str) -> datetime:
    if (expires := parse_moment(text).start) <= now():
        raise invalid(f"the expiry {quoted(text)} is past; give a time to come")
    return expires


def _message(key: ApiKey) -> pb.Key:
    return pb.Key(
        id=key.id,
        name=key.name,
        grants=map(grant_message, key.grants),
        create_time=replies.timestamp(key.created),
        creator=key.creator,
        expire_time=replies.timestamp(key.expires) if key.expires else None,
        revoke_time=replies.timestamp(key.revoked) if key.revoked else None,
        revoker=key.revoker,
        calls_per_second=key.share.calls_per_second,
        queue_quota=key.share.queue_quota,
    )
