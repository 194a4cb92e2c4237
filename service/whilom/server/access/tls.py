"""The service's certificate, which is read again when its files change."""

import logging
import ssl
from pathlib import Path

import grpc

from whilom.domain.errors import Reason, WhilomError
from whilom.server.access.settings import AccessSettings, is_loopback

log = logging.getLogger(__name__)


def add_port(server: grpc.Server, listen: str, settings: AccessSettings) -> int:
    if not (settings.tls_cert_file and settings.tls_key_file):
        if not is_loopback(listen):
            log.warning("There is no TLS, so tokens and text cross the network as they are")
        return server.add_insecure_port(listen)
    files = _Files(settings.tls_cert_file, settings.tls_key_file, settings.tls_client_ca_file)
    is_mutual = settings.tls_client_ca_file is not None
    credentials = grpc.dynamic_ssl_server_credentials(files.load(), files.renewed, is_mutual)  # type: ignore[arg-type]
    return server.add_secure_port(listen, credentials)


class _Files:
    def __init__(self, cert: Path, key: Path, client_ca: Path | None) -> None:
        self._cert, self._key, self._client_ca = cert, key, client_ca
        self._contents: list[bytes] = []

    def load(self) -> grpc.ServerCertificateConfiguration:
        # gRPC would only fail to bind, and not say why.
        checker, names = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), "WHILOM_TLS_CERT_FILE and WHILOM_TLS_KEY_FILE"
        try:
            self._contents = cert, key, *client_ca = self._read()
            checker.load_cert_chain(self._cert, self._key, password="")
            if self._client_ca:
                names = "WHILOM_TLS_CLIENT_CA_FILE"
                checker.load_verify_locations(self._client_ca)
        except OSError as error:
            cause = "give readable files in PEM, with a key that is the certificate's and has no password"
            raise WhilomError(Reason.MISCONFIGURED, f"cannot use {names} ({error.strerror}); {cause}") from None
        return grpc.ssl_server_certificate_configuration([(key, cert)], *client_ca)

    def renewed(self) -> grpc.ServerCertificateConfiguration | None:
        """gRPC asks before each handshake. None keeps what it has, as is right while the files are half replaced."""
        try:
            return None if self._read() == self._contents else self.load()
        except (OSError, WhilomError):
            log.warning("The TLS files have changed and cannot be used, so the old certificate is still served")
            return None

    def _read(self) -> list[bytes]:
        return [path.read_bytes() for path in (self._cert, self._key, self._client_ca) if path]
