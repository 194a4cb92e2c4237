import asyncio
import io

import pytest
import trustme

from support.credentials import ADMIN_KEY, refusal
from whilom.client import AsyncClient, Client, Reason


@pytest.fixture
def issue(tmp_path):
    """Writes a new authority, and a certificate of it."""

    def issue(who, identity):
        authority = trustme.CA()
        certificate = authority.issue_cert(identity)
        blobs = {"ca": authority.cert_pem, "cert": certificate.cert_chain_pems[0], "key": certificate.private_key_pem}
        for kind, blob in blobs.items():
            blob.write_to_path(tmp_path / f"{who}-{kind}")
        return [tmp_path / f"{who}-{kind}" for kind in blobs]

    return issue


def test_tls_serves_both_clients_and_uploads_and_refuses_the_plain(issue, services, connect, name):
    ca, cert, key = issue("service", "127.0.0.1")
    plain = services.start(tls_cert_file=cert, tls_key_file=key)
    assert connect(ca_file=ca).space(name).upload(io.BytesIO(b"Mira keeps bees."), "notes.txt").stored == 1

    async def status():
        async with AsyncClient(f"grpcs://{services.address}", ca_file=ca) as client:
            return await client.status()

    assert asyncio.run(status()).version
    assert "grpcs://" in str(refusal(plain.status))
    with Client(f"grpcs://{services.address}") as trusting_only_public_authorities:
        assert "WHILOM_CA_FILE" in str(refusal(trusting_only_public_authorities.status))


def test_mutual_tls_names_the_caller_and_keeps_strangers_out(issue, services, connect):
    ca, cert, key = issue("service", "127.0.0.1")
    clients, own_cert, own_key = issue("client", "billing.internal")
    _, strange_cert, strange_key = issue("stranger", "billing.internal")
    mutual = {"tls_cert_file": cert, "tls_key_file": key, "tls_client_ca_file": clients}
    services.start(**mutual)
    own = {"ca_file": ca, "cert_file": own_cert, "key_file": own_key}
    assert connect(**own).status().principal == "cert:billing.internal"
    for stranger in (connect(ca_file=ca), connect(ca_file=ca, cert_file=strange_cert, key_file=strange_key)):
        assert refusal(stranger.status).reason is Reason.SERVICE_UNAVAILABLE

    services.start(**mutual, admin_key=ADMIN_KEY)
    assert refusal(connect(**own).status).reason is Reason.UNAUTHENTICATED
    assert connect(ADMIN_KEY, **own).status().principal == "admin"


def test_a_renewed_certificate_is_served_with_no_restart(issue, services, connect):
    ca, cert, key = issue("service", "127.0.0.1")
    services.start(tls_cert_file=cert, tls_key_file=key)
    key.write_text("half written")
    assert connect(ca_file=ca).status().version
    issue("service", "127.0.0.1")
    assert connect(ca_file=ca).status().version


def test_wrong_files_are_named(issue, services, tmp_path):
    _, cert, _ = issue("service", "127.0.0.1")
    _, _, other_key = issue("other", "127.0.0.1")
    assert "WHILOM_TLS_KEY_FILE" in str(refusal(services.start, tls_cert_file=cert, tls_key_file=other_key))
    assert "WHILOM_CA_FILE" in str(refusal(Client, ca_file=tmp_path / "missing"))
    assert "WHILOM_KEY_FILE" in str(refusal(Client, cert_file=cert))
    with pytest.raises(TypeError, match="cafile"):
        Client(cafile=cert)


def test_a_certificate_for_another_host_is_told_from_an_untrusted_one(issue, services, connect):
    ca, cert, key = issue("service", "whilom.internal")
    services.start(tls_cert_file=cert, tls_key_file=key)
    assert "does not name that host" in str(refusal(connect(ca_file=ca).status))
    assert "authority is not trusted" in str(refusal(connect(ca_file=issue("other", "other")[0]).status))
