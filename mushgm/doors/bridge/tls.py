"""Checking a host's certificate. Importing this needs the `tls` extra."""

import re
from pathlib import Path

from OpenSSL import crypto
from twisted.internet.interfaces import IOpenSSLClientConnectionCreator
from twisted.internet.ssl import Certificate, optionsForClientTLS, trustRootFromCertificates

from mushgm.tomlfile import BadFile, read_text

_PEM = re.compile(r"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", re.DOTALL)


def checking(host: str, authority: Path | None) -> IOpenSSLClientConnectionCreator:
    """Trust the certificates in `authority`, or else those that the system trusts."""
    if authority is None:
        return optionsForClientTLS(host)
    try:
        trusted = [Certificate.loadPEM(pem) for pem in _PEM.findall(read_text(authority))]
    except (crypto.Error, ValueError):
        trusted = []
    if not trusted:
        raise BadFile(f"{authority} holds no certificate in PEM form.")
    return optionsForClientTLS(host, trustRootFromCertificates(trusted))
