import datetime
import ssl
import sys

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mushgm.doors.telnet.tls import BadCertificate, Certificate
from tests.client import Client
from tests.running import NO_RATE_LIMITS, mushgm

CONFIG = 'tls_port = 0\ntls_certificate = "chain.pem"\ntls_key = "key.pem"\n'
PEM = serialization.Encoding.PEM
UNLOCKED = serialization.NoEncryption()


def issue(folder, lock=UNLOCKED):
    """Write a key, and a chain by way of an intermediate. Return a client that trusts the root."""
    today = datetime.datetime.now(datetime.UTC)
    chain, issuer = [], None
    for name in ["root", "intermediate", "localhost"]:
        key, subject = (
            ec.generate_private_key(ec.SECP256R1()),
            x509.Name.from_rfc4514_string(f"CN={name}"),
        )
        issuer_key, issuer_name = issuer or (key, subject)
        day = datetime.timedelta(days=1)
        certificate = (
            x509.CertificateBuilder(
                issuer_name, subject, key.public_key(), 1, today - day, today + day
            )
            .add_extension(x509.BasicConstraints(name != "localhost", None), critical=True)
            .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
            .sign(issuer_key, hashes.SHA256())
        )
        chain.insert(0, certificate.public_bytes(PEM))
        issuer = key, subject
    (folder / "chain.pem").write_bytes(chain[0] + chain[1])
    (folder / "key.pem").write_bytes(
        key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, lock)
    )
    trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trust.load_verify_locations(cadata=chain[2].decode())
    return trust


def test_play_over_tls_beside_the_plain_port(tmp_path, start, call):
    trust = issue(tmp_path)
    server = start(CONFIG + NO_RATE_LIMITS)
    plain, secure = call(server.port), call(server.tls_port, tls=trust)
    plain.ask("connect guest")
    poses = [f":{n} {'x' * 16_000}" for n in range(20)]
    heard = secure.ask("create Ann secret12", *poses, "+roll 2d6+4")[-21:]
    assert heard[:20] == [f"Ann {pose[1:]}" for pose in poses]
    assert plain.heard() == ["Ann has connected.", *heard]
    secure.send("QUIT")
    assert secure.until_closed() == ["Goodbye."]
    assert plain.line() == "Ann has disconnected."


def test_a_renewal_is_picked_up_and_half_of_one_does_no_harm(tmp_path, start, call):
    old_trust = issue(tmp_path)
    old_key = (tmp_path / "key.pem").read_bytes()
    server = start(CONFIG)
    early = call(server.tls_port, tls=old_trust)

    new_trust = issue(tmp_path)
    new_key = (tmp_path / "key.pem").read_bytes()
    (tmp_path / "key.pem").write_bytes(old_key)
    call(server.tls_port, tls=old_trust)
    (tmp_path / "key.pem").unlink()
    for _ in range(2):
        call(server.tls_port, tls=old_trust)
    assert server.log.count("The earlier certificate stays in use.") == 2

    (tmp_path / "key.pem").write_bytes(new_key)
    assert call(server.tls_port, tls=new_trust).ask("WHO") == early.ask("WHO")


def test_limits_hold_on_the_tls_port(tmp_path, start, call):
    trust = issue(tmp_path)
    server = start(CONFIG + "[limits]\ncommands_per_second = 0\nconnections = 2")
    deaf, pager = call(server.tls_port, tls=trust), call(server.port)
    with Client(server.tls_port, tls=trust) as third:
        assert third.until_closed() == ["This server is at its limit of 2 connections. Try later."]
    deaf.ask("connect guest")
    pager.ask("connect guest")
    page = "page Guest1=" + "x" * 16_000
    assert any("Guest1 has disconnected." in pager.ask(page) for _ in range(2_000))


def test_a_caller_who_speaks_no_tls_is_let_go(tmp_path, start):
    issue(tmp_path)
    server = start(CONFIG + "[limits]\nlogin_seconds = 1")
    with Client(server.tls_port) as mistaken, Client(server.tls_port) as silent:
        mistaken.send("connect guest")
        assert mistaken.until_closed() == silent.until_closed() == []


@pytest.mark.parametrize(
    ("chain", "key", "complaint"),
    [
        ("missing.pem", "key.pem", "Cannot read .*missing.pem: No such file"),
        ("key.pem", "key.pem", "key.pem holds no certificate"),
        ("chain.pem", "chain.pem", "chain.pem holds no private key"),
        ("other/chain.pem", "key.pem", "key.pem is not the key of .*chain.pem"),
        ("other/chain.pem", "other/key.pem", "key.pem must not need a passphrase"),
    ],
)
def test_a_bad_file_is_named(tmp_path, chain, key, complaint):
    issue(tmp_path)
    (tmp_path / "other").mkdir()
    issue(tmp_path / "other", serialization.BestAvailableEncryption(b"secret"))
    with pytest.raises(BadCertificate, match=complaint):
        Certificate(tmp_path / chain, tmp_path / key)


def test_one_file_saved_by_notepad_may_hold_both(tmp_path, start, call):
    trust = issue(tmp_path)
    both = (tmp_path / "key.pem").read_text() + (tmp_path / "chain.pem").read_text()
    (tmp_path / "key.pem").write_text(both, encoding="utf-8-sig", newline="\r\n")
    server = start(CONFIG.replace("chain.pem", "key.pem"))
    assert call(server.tls_port, tls=trust).ask("WHO") == ["0 players connected."]


def test_without_the_extra_one_line_says_so(tmp_path):
    issue(tmp_path)
    (tmp_path / "mushgm.toml").write_text(CONFIG)
    script = "import sys, mushgm.cli; sys.modules['OpenSSL'] = None; sys.exit(mushgm.cli.main())"
    flags = ["--config", tmp_path / "mushgm.toml", "--data", tmp_path / "data", "--port", 0]
    result = mushgm("serve", *flags, program=(sys.executable, "-c", script))
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    assert "needs the TLS libraries" in line
