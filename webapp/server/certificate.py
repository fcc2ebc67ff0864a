"""The self-signed certificate behind HTTPS. It vouches for nothing else, and is never installed anywhere."""

import os
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from webapp.server.addresses import own_addresses

FILE_NAME = "certificate.pem"
_VALID = timedelta(days=800)
"""Apple's devices refuse more than 825 days."""
_RENEWED_AFTER = timedelta(days=700)


def tls_context(folder: Path) -> ssl.SSLContext:
    """The certificate is kept, so that a phone which has accepted it does not warn again. Raises OSError."""
    path, context = folder / FILE_NAME, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(FileNotFoundError, ssl.SSLError):
        if time.time() - path.stat().st_mtime < _RENEWED_AFTER.total_seconds():
            context.load_cert_chain(path)
            return context
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(_new_key_and_certificate())
    context.load_cert_chain(path)
    return context


def _new_key_and_certificate() -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "meldcam")])
    hosts = [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(own)) for own in own_addresses())]
    since = datetime.now(UTC) - timedelta(days=2)  # A phone's date may lag.
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), since, since + _VALID
        )
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private + certificate.public_bytes(Encoding.PEM)
