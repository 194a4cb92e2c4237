"""The settings of authentication, TLS and each caller's share."""

import socket
from ipaddress import ip_address
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, FilePath, NonNegativeInt, SecretStr

from whilom.domain.errors import Reason, WhilomError

MOST_CALLS_PER_SECOND = 1_000_000
LEAST_CALLS_PER_SECOND = 0.001
_SHORTEST_ADMIN_KEY = 32


def _hard_to_guess(secret: SecretStr) -> SecretStr:
    # A secret that was read from a file often ends in a newline.
    value = secret.get_secret_value().strip()
    if secret.get_secret_value() and not (
        len(value) >= _SHORTEST_ADMIN_KEY and value.isascii() and value.isprintable()
    ):
        raise ValueError(f"it needs {_SHORTEST_ADMIN_KEY} ASCII characters or more, as from `openssl rand -hex 32`")
    return SecretStr(value)


def usable_rate(rate: float) -> float:
    if rate and not LEAST_CALLS_PER_SECOND <= rate <= MOST_CALLS_PER_SECOND:
        raise ValueError(f"a rate must be from {LEAST_CALLS_PER_SECOND} to {MOST_CALLS_PER_SECOND:,} calls a second")
    return rate


class AccessSettings(BaseModel):
    model_config = ConfigDict(frozen=True)

    admin_key: Annotated[SecretStr, AfterValidator(_hard_to_guess)] = SecretStr("")
    jwt_issuer: str = ""
    jwt_audience: str = ""
    jwt_jwks_url: str = Field("", pattern=r"^(https?://\S+)?$")
    jwt_grants_claim: str = "whilom_grants"

    tls_cert_file: FilePath | None = None
    tls_key_file: FilePath | None = None
    tls_client_ca_file: FilePath | None = None
    allow_unauthenticated: bool = False

    calls_per_second: Annotated[float, AfterValidator(usable_rate)] = 0
    queue_quota: NonNegativeInt = 0
    concurrent_calls: int = Field(64, ge=1, le=10_000)
    concurrent_streams: int = Field(256, ge=1, le=10_000)

    @property
    def takes_tokens(self) -> bool:
        return bool(self.admin_key.get_secret_value() or self.jwt_issuer)

    def require_safe_on(self, listen: str) -> None:
        """Refuse to let strangers in by accident, or by half a set-up."""
        self._require_whole()
        if not (self.takes_tokens or self.tls_client_ca_file or self.allow_unauthenticated or is_loopback(listen)):
            raise _misconfigured(
                f"anyone who can reach {listen} could read and erase every space; set WHILOM_ADMIN_KEY or "
                "WHILOM_JWT_ISSUER, listen on 127.0.0.1, or set WHILOM_ALLOW_UNAUTHENTICATED=true"
            )

    def _require_whole(self) -> None:
        for given, needed in _NEEDS:
            if getattr(self, given) and not getattr(self, needed):
                raise _misconfigured(f"WHILOM_{given.upper()} needs WHILOM_{needed.upper()}; set both, or neither")
        if self.jwt_issuer and not (self.jwt_jwks_url or self.jwt_issuer.startswith(("http://", "https://"))):
            raise _misconfigured("WHILOM_JWT_ISSUER is no URL to find keys at; set WHILOM_JWT_JWKS_URL too")


_NEEDS = (
    ("jwt_issuer", "jwt_audience"),
    ("jwt_audience", "jwt_issuer"),
    ("jwt_jwks_url", "jwt_issuer"),
    ("tls_cert_file", "tls_key_file"),
    ("tls_key_file", "tls_cert_file"),
    ("tls_client_ca_file", "tls_cert_file"),
)


def is_loopback(listen: str) -> bool:
    found = socket.getaddrinfo(listen.rpartition(":")[0].strip("[]"), None, type=socket.SOCK_STREAM)
    return all(ip_address(address[0]).is_loopback for *_, address in found)


def _misconfigured(message: str) -> WhilomError:
    return WhilomError(Reason.MISCONFIGURED, message)
