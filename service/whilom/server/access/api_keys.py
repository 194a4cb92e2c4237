"""The tokens of API keys: making them, and checking them."""

import hashlib
import hmac
import re
import secrets
import threading
import time

from cachetools import LRUCache

from whilom.domain.access import ApiKey, Principal
from whilom.domain.errors import Reason, WhilomError
from whilom.domain.moments import now
from whilom.graph import api_keys
from whilom.graph.database import Database

TRUSTED_SECONDS = 1
"""How long a replica goes by what it has read of a key."""
_TOKEN = re.compile(r"whilom_([0-9a-f]{16})_[0-9a-f]{64}")
_MOST_CACHED = 10_000


def new_token() -> tuple[str, str]:
    """With its key's id."""
    id_ = secrets.token_hex(8)
    return id_, f"whilom_{id_}_{secrets.token_hex(32)}"


def token_hash(token: str) -> str:
    """A slow hash would add nothing, since the token is random."""
    return hashlib.sha256(token.encode()).hexdigest()


def key_id(token: str) -> str | None:
    return found[1] if (found := _TOKEN.fullmatch(token)) else None


def unknown_token() -> WhilomError:
    return WhilomError(Reason.UNAUTHENTICATED, "the token is not one that this service knows; copy it again")


class ApiKeys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._read = LRUCache[str, tuple[float, ApiKey]](_MOST_CACHED)
        self._lock = threading.Lock()

    def principal(self, id_: str, token: str) -> Principal:
        key = self._find(id_)
        if not key or not hmac.compare_digest(key.hash, token_hash(token)):
            raise unknown_token()
        if key.revoked or (key.expires and key.expires <= now()):
            state = "been revoked" if key.revoked else "expired"
            raise WhilomError(Reason.UNAUTHENTICATED, f"the key {key.id} has {state}; ask for a new one")
        return Principal(f"key:{key.name}", key.grants, key.share)

    def _find(self, id_: str) -> ApiKey | None:
        # From before the query, which may be slow, so that a revocation is never missed for longer.
        asked = time.monotonic()
        with self._lock:
            until, key = self._read.get(id_, (0, None))
        if asked < until:
            return key
        # A write goes to a cluster's leader, which alone is sure to know of a new or revoked key.
        if key := self._database.write(lambda tx: api_keys.find(tx, id_)):
            with self._lock:
                self._read[id_] = asked + TRUSTED_SECONDS, key
        return key
