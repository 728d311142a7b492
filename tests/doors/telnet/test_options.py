import pytest
from hypothesis import given
from hypothesis import strategies as st

from mushgm.doors.telnet.options import OPENING, Options
from mushgm.doors.telnet.wire import DO, DONT, GMCP, WILL, WONT, Negotiation, Parser

ASK_TYPE = b"\xff\xfa\x18\x01\xff\xf0"


def tell(options, sent):
    return b"".join(
        options.hear(event) if isinstance(event, Negotiation) else options.learn(event)
        for event in Parser(0).feed(sent)
    )


def terminal_type(name):
    return b"\xff\xfa\x18\0" + name + b"\xff\xf0"


def abilities(options):
    return options.width, options.colour, options.encoding, options.screen_reader


def test_the_opening():
    assert OPENING.hex(" ", 3) == "fffd1f fffd18 fffb2a fffd00 fffb46 fffbc9"


def test_a_silent_client_gets_plain_ascii():
    assert abilities(Options()) == (None, False, "ascii", False)


@pytest.mark.parametrize(
    ("names", "colour", "encoding", "screen_reader"),
    [
        ([b"TINYFUGUE", b"ANSI-ATTR", b"ANSI"], True, "ascii", False),
        ([b"dumb"] * 3, False, "ascii", False),
        ([b"TINTIN++", b"xterm", b"MTTS 271"], True, "utf-8", False),
        ([b"TINTIN++", b"xterm", b"MTTS 267"], True, "ascii", False),
        ([b"MUDLET", b"ANSI-TRUECOLOR", b"MTTS 68"], False, "utf-8", True),
        ([b"BEIP", b"ANSI", b"MTTS 5"], True, "utf-8", False),
        ([b"ODD", b"ODD", b"MTTS lots"], True, "ascii", False),
    ],
)
def test_terminal_types_are_asked_for_three_times(names, colour, encoding, screen_reader):
    options = Options()
    answers = [tell(options, sent) for sent in [b"\xff\xfb\x18", *map(terminal_type, names)]]
    assert answers == [ASK_TYPE, ASK_TYPE, ASK_TYPE, b""]
    assert abilities(options) == (None, colour, encoding, screen_reader)


def test_windows_telnet_is_asked_for_its_terminal_type_only_once():
    options = Options()
    assert tell(options, b"\xff\xfb\x18" + terminal_type(b"ANSI")) == ASK_TYPE
    assert options.colour


@pytest.mark.parametrize(
    ("size", "width"),
    [(b"\0\x50\0\x18", 80), (b"\0\xff\xff\0\x18", 255), (b"\0\0\0\0", None), (b"\x50", None)],
)
def test_window_width(size, width):
    options = Options()
    assert tell(options, b"\xff\xfb\x1f\xff\xfa\x1f" + size + b"\xff\xf0") == b""
    assert options.width == width


@pytest.mark.parametrize(
    ("answer", "encoding"),
    [(b"\x02utf-8", "utf-8"), (b"\x02ISO-8859-1", "latin-1"), (b"\x03", "ascii"), (b"", "ascii")],
)
def test_the_client_picks_a_charset(answer, encoding):
    options = Options()
    assert tell(options, b"\xff\xfd\x2a") == b"\xff\xfa\x2a\x01;UTF-8;ISO-8859-1;US-ASCII\xff\xf0"
    assert tell(options, b"\xff\xfa\x2a" + answer + b"\xff\xf0") == b""
    assert options.encoding == encoding


@pytest.mark.parametrize(
    ("offer", "answer", "encoding"),
    [
        (b" US-ASCII utf-8", b"\x02UTF-8", "utf-8"),
        (b";BIG5", b"\x03", "ascii"),
        (b"[TTABLE]\x01;BIG5;UTF-8", b"\x02UTF-8", "utf-8"),
        (b"[TTABLE]", b"\x03", "ascii"),
    ],
)
def test_the_client_may_offer_charsets_itself(offer, answer, encoding):
    options = Options()
    sent = tell(options, b"\xff\xfb\x2a\xff\xfa\x2a\x01" + offer + b"\xff\xf0")
    assert sent == b"\xff\xfd\x2a\xff\xfa\x2a" + answer + b"\xff\xf0"
    assert options.encoding == encoding


def test_every_timing_mark_is_answered():
    assert tell(Options(), b"\xff\xfd\x06" * 2) == b"\xff\xfb\x06" * 2


def test_other_options_are_refused():
    assert tell(Options(), b"\xff\xfd\x03\xff\xfb\x22") == b"\xff\xfc\x03\xff\xfe\x22"


def test_an_option_goes_off_and_on_again():
    options = Options()
    steps = [
        (options.hear(Negotiation(verb, GMCP)), options.wants(GMCP))
        for verb in [DO, DO, DONT, DONT, DO]
    ]
    assert steps == [
        (b"", True),
        (b"", True),
        (b"\xff\xfc\xc9", False),
        (b"", False),
        (b"\xff\xfb\xc9", True),
    ]


@given(st.lists(st.tuples(st.sampled_from([WILL, WONT, DO, DONT]), st.sampled_from(OPENING))))
def test_a_client_that_confirms_everything_starts_no_loop(requests):
    options = Options()
    confirmation = {WILL: DO, DO: WILL, WONT: DONT, DONT: WONT}
    for verb, option in requests:
        answers = Parser(0).feed(options.hear(Negotiation(verb, option)))
        for answer in answers:
            if isinstance(answer, Negotiation):
                assert options.hear(Negotiation(confirmation[answer.verb], answer.option)) == b""
