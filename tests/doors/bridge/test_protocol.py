"""The protocol as bytes. Installed softcode relies on these lines, so they may never change."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mushgm.doors.bridge import replies
from mushgm.doors.bridge.quota import Quota
from mushgm.doors.bridge.replies import DIALECTS
from mushgm.doors.bridge.requests import (
    Command,
    Heard,
    Hello,
    Malformed,
    Named,
    Origin,
    RecorderGone,
    Remark,
    TooLong,
    decoded,
    parse,
)

ROLL = (
    "MUSHGM1\tkey\tcommand\twho=#12:1700 Ann\tstats=TAR=55\troom=#5:1600 The Deck\tstaff=0\tguest=0"
    "\tfamily=roll\ttext= a~nb~t~sn\there=#9:1 Bo\tstats=PIL=40\tEND"
)
ORIGIN = Origin(
    who=Named("#12:1700", "Ann"), room=Named("#5:1600", "The Deck"), staff=False, guest=False
)


def test_a_command():
    stats = {"#12:1700": "TAR=55", "#9:1": "PIL=40"}
    assert parse(ROLL, "key") == Command(ORIGIN, "roll", " a\nb\t~n", (Named("#9:1", "Bo"),), stats)


def test_a_hello():
    line = (
        "MUSHGM1\tkey\thello\tsoftcode=1\treceipt=0\tburst=100\trate=0.5"
        "\tkind=tinymux\tnames=roll=+dice sr=\trecording=#5:1600\tEND"
    )
    assert parse(line, "key") == Hello(
        softcode=1,
        kind="tinymux",
        receipt="0",
        burst=100,
        rate=0.5,
        names={"roll": "+dice", "sr": ""},
        recording=frozenset(["#5:1600"]),
    )


def test_hooks_and_a_recorder_that_has_left():
    assert parse(ROLL.replace("command", "remark"), "key") == Remark(ORIGIN, " a\nb\t~n")
    assert parse(ROLL.replace("command", "heard\tas=ooc"), "key") == Heard(
        ORIGIN, " a\nb\t~n", "ooc"
    )
    assert parse("MUSHGM1\tkey\tparked\troom=#5:1600 The Deck\tEND", "key") == RecorderGone(
        ORIGIN.room
    )


def test_rhostmushs_codes_become_letters_but_never_control_codes():
    line = ROLL.replace(" a~nb~t~sn", "50~p caf~p<u00e9> ~p<u001b> ~p<ud800> ~sp<u00e9>")
    assert parse(line, "key").text == "50% café %<u001b> %<ud800> ~p<u00e9>"


def test_a_telnet_offer_before_a_line_is_no_part_of_it():
    assert (
        decoded(b"\xff\xfd\x18\xff\xfa*\x01 UTF-8\xff\xf0Either that\r", "utf-8") == "Either that"
    )


def test_a_batch():
    lines = [
        ("room #5:1600", "Ann rolls 2d6: 7."),
        ("room #5:1600", "[OOC]  ~"),
        ("player #9:1", ""),
    ]
    assert replies.batch("0", "ab", lines, DIALECTS["tinymux"]) == (
        r"mushgm-show 0 ab room #5:1600|Ann rolls 2d6: 7.%r\[OOC\] %b~s%tplayer #9:1|%b"
    )


def test_later_softcode_may_add_fields_and_verbs():
    assert parse(ROLL.replace("\tfamily", "\tmood=grim\tfamily"), "key") == parse(ROLL, "key")
    assert parse("MUSHGM1\tkey\tdance\tEND", "key") is None


@pytest.mark.parametrize("line", [ROLL.replace("key", "yek"), f"Ann pages: {ROLL}", "", "é" * 40])
def test_a_line_without_the_key_is_nothing(line):
    assert parse(line, "key") is None


def test_a_line_cut_anywhere_is_never_run_in_part():
    text_starts, text_ends = ROLL.index("text="), ROLL.index("\there")
    for end in range(text_starts, len(ROLL)):
        request = parse(ROLL[:end], "key")
        if end <= text_ends:
            assert request == TooLong(ORIGIN)
        else:
            assert request.text == " a\nb\t~n"
            assert request.present in ((), (Named("#9:1", "Bo"),))


@pytest.mark.parametrize("who", ["#-1 NOT FOUND", "#12:1|x Ann", "Ann"])
def test_an_id_that_is_not_one_is_refused(who):
    with pytest.raises(Malformed):
        parse(ROLL.replace("#12:1700 Ann", who), "key")


def test_telnet_commands_and_colour_are_not_text():
    line = b"\xff\xfd\x18\xff\xf1\x1b[1;31mna\xefve \xff\xff\x1b[0m\r"
    assert decoded(line, "latin-1") == "naïve ÿ"
    assert decoded(b"\xff\tEND", "latin-1") == "ÿ\tEND"
    assert replies.encoded("naïve ÿ", DIALECTS["pennmush"]) == b"na\xefve \xff\xff\r\n"


@pytest.mark.parametrize("kind", DIALECTS)
@given(st.text(min_size=1), st.integers(1, 600))
def test_every_piece_fits_in_a_batch_of_one_line(kind, text, times):
    dialect = DIALECTS[kind]
    audience = replies.to_room("#9999999:1798184022", "#9999999:1798184022")
    for piece in replies.pieces(text * times, dialect):
        line = replies.batch("0" * 16, "1" * 16, [(audience, replies.LATE + piece)], dialect)
        sent = replies.encoded(line, dialect)
        assert len(sent) <= dialect.line_bytes
        assert min(sent[:-2]) >= ord(" ")


@pytest.mark.parametrize(("burst", "rate"), [(100, 1), (10, 1), (300, 20)])
def test_a_bot_that_always_has_more_to_say_never_runs_out_of_quota(burst, rate):
    quota, now = Quota(burst, rate), 0.0
    for sent in range(1, 2000):
        now += quota.wait(now)
        quota.spend(now)
        assert sent <= burst + int(now) * rate + rate
    assert sent >= 0.9 * rate * now


def test_a_quiet_game_waits_for_nothing():
    quota = Quota()
    for second in range(0, 600, 2):
        assert quota.wait(second) == 0
        quota.spend(second)
