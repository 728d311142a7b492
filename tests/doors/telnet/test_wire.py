import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mushgm.doors.telnet.wire import (
    DO,
    GMCP,
    NAWS,
    TIMING_MARK,
    WILL,
    Negotiation,
    Parser,
    Subnegotiation,
    TooLong,
    encode,
)


def events(*reads, line_length=20):
    parser = Parser(line_length)
    return [event for read in reads for event in parser.feed(read)]


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (b"a\r\nb\nc\r\0d\re\n\r", ["a", "b", "c", "d", "e"]),
        (b"\r\n\r\n\0", []),
        (b"no end yet", []),
        (b"lo\xff\xf1o\0k\r\n", ["look"]),
        (b"say \xff\xedhi\xff\xfd\x06\n", [Negotiation(DO, TIMING_MARK), "say hi"]),
        (b"say \xd1\xff\xf5\xff\xfd\x06\r\n", [Negotiation(DO, TIMING_MARK), "say Ñ"]),
        (b"\xff\xfb\xffa\n", [Negotiation(WILL, 255), "a"]),
        (b"\xff\xfa\xff\xf0a\n", ["a"]),
        (b"a\xff\xfa\xc9x\r\ny\xff\xf0b\n", [Subnegotiation(GMCP, b"x\r\ny"), "ab"]),
        (b"\xff\xfa\xc9" + b"x" * 5000 + b"\xff\xf0a\n", ["a"]),
        ("a\u2028b\x85c\fd\n".encode(), ["a\u2028b\x85c\fd"]),
        ("\ufeffcafé 日\n".encode(), ["café 日"]),
        (b"caf\xe9 \x93x\x94 \x81\n", ["café “x” \ufffd"]),
        (b"Ha\xff\xff\nHa\xff\n", ["Haÿ", "Haÿ"]),
        (b"\blokk\b\x7fok\r", ["look"]),
        (b"x" * 20 + b"\r\n", ["x" * 20]),
        (b"x" * 21 + b"\r\nnext\r\n", [TooLong(), "next"]),
        (b"x" * 500 + b"\r\nnext\r\n", [TooLong(), "next"]),
        (("🎲" * 20 + "\n").encode(), ["🎲" * 20]),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bytes_become_events_whole_or_one_at_a_time(sent, expected):
    assert events(sent) == expected
    assert events(*(bytes([byte]) for byte in sent)) == expected


@pytest.mark.parametrize(
    ("sent", "size"),
    [
        (b"\0\xff\xff\0\x18", b"\0\xff\0\x18"),
        (b"\0\xff\0\x18", b"\0\xff\0\x18"),
        (b"\0\x50\0\xff\xff", b"\0\x50\0\xff"),
        (b"\0\x50\0\xff", b"\0\x50\0\xff"),
    ],
)
def test_a_window_size_of_255_is_read_doubled_or_not(sent, size):
    assert events(b"\xff\xfa\x1f" + sent + b"\xff\xf0look\n") == [
        Subnegotiation(NAWS, size),
        "look",
    ]


def test_a_limit_of_zero_is_no_limit():
    assert events(b"x" * 99_999, b"\n", line_length=0) == ["x" * 99_999]


PIECES = [b"\xff", b"\xff\xfa", b"\xff\xfa\x1f\0a\0", b"\xff\xf0", b"\xf0", b"\xfd", b"\r", b"\n"]


@given(st.lists(st.sampled_from([*PIECES, b"look\r\n", b"x" * 30]) | st.binary(max_size=3)))
def test_every_way_of_splitting_gives_the_same_events(reads):
    whole = b"".join(reads)
    assert events(*reads) == events(whole) == events(*(bytes([byte]) for byte in whole))


@given(st.integers(0, 254).filter(lambda option: option != NAWS), st.binary())
def test_a_subnegotiation_survives_the_wire(option, payload):
    assert events(bytes(Subnegotiation(option, payload))) == [Subnegotiation(option, payload)]


@pytest.mark.parametrize("start", [b"say ", b"\xff\xfa\xc9"])
def test_input_that_never_ends_is_not_kept(start):
    parser = Parser(1000)
    parser.feed(start)
    tracemalloc.start()
    for _ in range(1000):
        parser.feed(b"x" * 4096)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize(
    ("text", "encoding", "sent"),
    [
        ("one\ntwo", "ascii", b"one\r\ntwo\r\n"),
        ("It’s late… 日", "ascii", b"It's late... ?\r\n"),
        ("It’s late… 日", "utf-8", "It’s late… 日\r\n".encode()),
        ("“Søren” — Straße, ½\u00a0café", "ascii", b'"Soren" -- Strasse, 1/2 cafe\r\n'),
        ("cafe\u0301 a\u200db ❤\ufe0f 한", "ascii", b"cafe ab ? ?\r\n"),
        ("cafe\u0301 ÿ ő’", "latin-1", b"caf\xe9 \xff\xff o'\r\n"),
    ],
)
def test_text_is_spelt_for_its_reader(text, encoding, sent):
    assert encode(text, encoding) == sent


def test_no_stand_in_is_a_control_code():
    everything = "".join(map(chr, range(0xA0, 0x20000)))
    assert encode(everything, "ascii").removesuffix(b"\r\n").decode("ascii").isprintable()
