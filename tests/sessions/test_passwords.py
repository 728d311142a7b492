import pytest

from mushgm.sessions.passwords import hash_password, password_fault, verify_password

ONE_WORD = 'A password is one word, with no spaces and no "=".'


def test_only_the_same_password_matches_however_its_accents_are_sent():
    stored = hash_password("café au lait")
    assert verify_password("cafe\u0301 au lait", stored)
    assert not verify_password("Café au lait", stored)


def test_each_hash_has_its_own_salt():
    assert hash_password("sesame") != hash_password("sesame")


def test_a_hash_is_checked_at_the_cost_it_names():
    """The second test vector of RFC 7914."""
    key = "fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162"
    assert verify_password("password", f"scrypt$1024$8$16${b'NaCl'.hex()}${key}")


@pytest.mark.parametrize(
    "stored",
    ["", "sesame", "scrypt$2$1$1$00$", "scrypt$-2$1$1$00$00", f"scrypt${2**40}$8$1$00$00"],
)
def test_a_damaged_hash_matches_nothing(stored):
    assert not verify_password("sesame", stored)


@pytest.mark.parametrize(
    ("password", "fault"),
    [
        ("pässword-100%", None),
        ("a=b", ONE_WORD),
        ("x" * 200, None),
        ("x" * 201, "A password has at most 200 characters."),
        ("two words", ONE_WORD),
        ("", ONE_WORD),
    ],
)
def test_what_may_be_a_password(password, fault):
    assert password_fault(password) == fault
