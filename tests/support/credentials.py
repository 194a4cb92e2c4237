"""An admin key, and an issuer of JWTs on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from whilom.client import WhilomError

ADMIN_KEY = "an-admin-key-that-only-the-tests-use"


def refusal(call, *arguments, **keywords):
    with pytest.raises(WhilomError) as raised:
        call(*arguments, **keywords)
    return raised.value


def new_signing_key():
    return ec.generate_private_key(ec.SECP256R1())


class Issuer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.keys = {"first": new_signing_key()}
        self.other_keys = []
        self.fetches, self.is_down = 0, False
        self.settings = {"jwt_issuer": self.url, "jwt_audience": "whilom"}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def token(self, grants=("admin:*",), kid="first", key=None, algorithm="ES256", **claims):
        """A claim that is None is left out."""
        usual = {"iss": self.url, "aud": "whilom", "sub": "mira", "exp": time.time() + 600, "whilom_grants": grants}
        claims = {name: value for name, value in (usual | claims).items() if value is not None}
        key = None if algorithm == "none" else key or self.keys[kid]
        return jwt.encode(claims, key, algorithm, {"kid": kid})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server
        issuer.fetches += self.path == "/keys"
        as_jwk = jwt.algorithms.ECAlgorithm.to_jwk
        keys = [{**as_jwk(key.public_key(), as_dict=True), "kid": kid} for kid, key in issuer.keys.items()]
        pages = {
            "/.well-known/openid-configuration": {"jwks_uri": f"{issuer.url}/keys"},
            "/keys": {"keys": keys + issuer.other_keys},
        }
        self.send_response(503 if issuer.is_down else 200)
        self.end_headers()
        self.wfile.write(json.dumps(pages[self.path]).encode())

    def log_message(self, *_):
        pass
