"""The TLS port's certificate. Importing this needs the `tls` extra."""

import logging
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from OpenSSL import SSL, crypto
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator
from twisted.internet.ssl import CertificateOptions
from zope.interface import implementer

log = logging.getLogger(__name__)


class BadCertificate(Exception):
    """Its text is one line for staff."""


@implementer(IOpenSSLServerConnectionCreator)
class Certificate:
    """Reads its files again for each caller, so a renewal needs no restart and no signal."""

    def __init__(self, chain: Path, key: Path) -> None:
        self._chain = chain
        self._key = key
        self._pems = (_read(chain), _read(key))
        self._context = self._load(*self._pems)
        self._complaint = ""

    def serverConnectionForTLS(self, tlsProtocol: object) -> SSL.Connection:  # noqa: N802, N803
        try:
            self._renew()
        except BadCertificate as fault:  # perhaps only one of the two files is replaced so far
            if str(fault) != self._complaint:
                self._complaint = str(fault)
                log.warning("%s The earlier certificate stays in use.", fault)
        return SSL.Connection(self._context)

    def _renew(self) -> None:
        pems = (_read(self._chain), _read(self._key))
        if pems != self._pems:
            self._pems = pems
            self._context = self._load(*pems)
            self._complaint = ""
            log.info("Now using the renewed certificate in %s.", self._chain)

    def _load(self, chain_pem: bytes, key_pem: bytes) -> SSL.Context:
        try:
            leaf, *issuers = x509.load_pem_x509_certificates(chain_pem)
        except ValueError:
            raise BadCertificate(f"{self._chain} holds no certificate in PEM form.") from None
        try:
            key = load_pem_private_key(key_pem, password=None)
        except TypeError:
            raise BadCertificate(f"{self._key} must not need a passphrase.") from None
        except (ValueError, UnsupportedAlgorithm):
            raise BadCertificate(f"{self._key} holds no private key in PEM form.") from None
        if key.public_key() != leaf.public_key():
            raise BadCertificate(f"{self._key} is not the key of {self._chain}.")
        try:
            options = CertificateOptions(
                privateKey=crypto.load_privatekey(crypto.FILETYPE_PEM, key_pem),
                certificate=crypto.X509.from_cryptography(leaf),
                extraCertChain=[crypto.X509.from_cryptography(each) for each in issuers],
            )
            return options.getContext()
        except (SSL.Error, crypto.Error) as fault:
            raise BadCertificate(f"OpenSSL will not use {self._chain}: {fault}.") from None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as fault:
        raise BadCertificate(f"Cannot read {path}: {fault.strerror}.") from None
