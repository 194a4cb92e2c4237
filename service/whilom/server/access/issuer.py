"""The public keys of the team's issuer of JWTs."""

import json
import logging
import math
import threading
import time
from http.client import HTTPException
from typing import Any
from urllib.request import Request, urlopen

from jwt import PyJWK, PyJWKSet, PyJWTError

from whilom.domain.errors import Reason, WhilomError

log = logging.getLogger(__name__)

_FRESH_SECONDS = 300
# A made-up key id must not let a stranger send requests to the issuer at will.
_PAUSE_SECONDS = 5
_TIMEOUT_SECONDS = 3
_MOST_BYTES = 1024 * 1024


class IssuerKeys:
    """Unlike PyJWT's client, it keeps the last keys while the issuer is down, and holds up no call that has its key."""

    def __init__(self, issuer: str, jwks_url: str) -> None:
        self._issuer, self._jwks_url = issuer, jwks_url
        self._keys: list[PyJWK] = []
        self._fetched = self._tried = -math.inf
        self._fetching = threading.Lock()

    def find(self, key_id: object) -> PyJWK | None:
        if not self._known(key_id):
            self._refresh(wait=True)
        elif time.monotonic() > self._fetched + _FRESH_SECONDS:
            self._refresh(wait=False)
        if not self._keys:
            message = "the service cannot get the issuer's keys; try again, or check its WHILOM_JWT_ settings and log"
            raise WhilomError(Reason.SERVICE_UNAVAILABLE, message)
        return self._known(key_id)

    def _known(self, key_id: object) -> PyJWK | None:
        """A token need not name the key of an issuer that has only one."""
        keys = self._keys
        return next((key for key in keys if key.key_id == key_id or (key_id is None and len(keys) == 1)), None)

    def _refresh(self, wait: bool) -> None:
        if not self._fetching.acquire(blocking=wait):
            return
        try:
            if time.monotonic() > self._tried + _PAUSE_SECONDS:
                self._fetch()
        finally:
            self._fetching.release()

    def _fetch(self) -> None:
        try:
            url = self._jwks_url or _get(f"{self._issuer.rstrip('/')}/.well-known/openid-configuration")["jwks_uri"]
            keys = PyJWKSet.from_dict(_get(url)).keys
        except (OSError, HTTPException, ValueError, KeyError, PyJWTError) as error:
            log.warning("Could not fetch the JWT issuer's keys (%s)", type(error).__name__)
        else:
            # A symmetric key that is published would let anyone sign.
            self._keys = [key for key in keys if key.key_type != "oct" and key.public_key_use != "enc"]
            self._fetched = time.monotonic()
        self._tried = time.monotonic()


def _get(url: str) -> dict[str, Any]:
    with urlopen(Request(url, headers={"User-Agent": "whilom"}), timeout=_TIMEOUT_SECONDS) as response:
        document = json.loads(response.read(_MOST_BYTES))
    return document if isinstance(document, dict) else {}
