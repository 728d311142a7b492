"""Given faces make the right total, and live faces are fair."""

import os
from array import array
from collections import Counter

import pytest

from mushgm.rules.dice.notation import parse
from mushgm.rules.dice.rolling import roll
from mushgm.rules.dice.source import GivenDice, SystemDice
from mushgm.text.dice import show_faces


@pytest.mark.parametrize(
    ("typed", "faces", "total", "shown"),
    [
        ("2d6+4", (4, 3), 11, "4 3"),
        ("1D20+4", (17,), 21, "17"),
        ("2d6-1d4-1", (1, 1, 4), -3, "1 1, 4"),
        ("3d6kh2", (5, 1, 1), 6, "5 1 (1)"),
        ("2d20kl1", (18, 3), 3, "(18) 3"),
        ("3d6dh1", (6, 2, 6), 8, "6 2 (6)"),
        ("1d4+4d6dl1", (2, 3, 1, 6, 4), 15, "2, 3 (1) 6 4"),
        ("2d6!", (6, 6, 1, 3), 16, "6! 6! 1 3"),
        ("2d6!kh1", (6, 1, 6, 2), 8, "(6!) (1) 6! 2"),
        ("4dF+1", (1, 2, 3, 3), 2, "- 0 + +"),
        ("5d10>=7", (7, 6, 10, 1, 8), 3, "7 6 10 1 8"),
        ("2d6!>=5", (6, 5, 4), 2, "6! 5 4"),
        ("2d6!!>=8", (6, 5, 4), 1, "6! 5 4"),
        ("2d6!>4", (5, 6, 1, 4), 16, "5! 6! 1 4"),
        ("2d6r1", (1, 1, 3, 2), 5, "(1r) (1r) 3 2"),
        ("2d6ro1", (1, 1, 3), 4, "(1r) 1 3"),
        ("2d6r1kh1", (1, 2, 5), 5, "(1r) (2) 5"),
        ("3d6min2max5", (1, 3, 6), 10, "1->2 3 6->5"),
        ("4d10>=7f1", (7, 1, 1, 5), -1, "7 1 1 5"),
        ("(1d4+1)*1d6/4", (2, 5), 3, "2, 5"),
    ],
)
def test_given_faces(typed, faces, total, shown):
    expression = parse(typed)
    rolled = roll(expression, GivenDice(*faces))
    assert (rolled.total, rolled.faces, show_faces(expression, rolled)) == (total, faces, shown)


def test_hundreds_of_dice_give_a_short_line_and_the_true_total():
    expression = parse("500d100+1d4")
    rolled = roll(expression, GivenDice(*[*range(1, 101)] * 5, 2))
    assert rolled.total == 5 * 5050 + 2
    assert show_faces(expression, rolled) == " ".join(map(str, range(1, 31))) + " and 471 more"


def test_a_die_stops_after_twenty_explosions():
    assert roll(parse("d6!"), GivenDice(*[6] * 30)).total == 21 * 6


def test_after_twenty_rerolls_a_die_is_drawn_from_the_faces_that_pass():
    assert roll(parse("d100r<100"), GivenDice(*[7] * 20, 1)).total == 100


@pytest.mark.parametrize("sides", [1, 2, 3, 6, 20, 100, 9999, 10_000])
def test_every_face_comes_from_equally_many_random_words(sides, monkeypatch):
    """The words come highest first, so those that must be rejected are all met."""
    blocks = iter([array("H", reversed(range(2**16))).tobytes()])
    monkeypatch.setattr(os, "urandom", lambda size: next(blocks))
    dice, each = SystemDice(), 2**16 // sides
    faces = Counter(dice.roll(sides) for _ in range(each * sides))
    assert faces == dict.fromkeys(range(1, sides + 1), each)
    with pytest.raises(StopIteration):
        dice.roll(sides)


def test_live_dice_do_not_repeat_a_block():
    dice = SystemDice()
    assert len({tuple(dice.roll(6) for _ in range(256)) for _ in range(8)}) == 8


@pytest.mark.parametrize("sides", [0, -6, 2**16 + 1])
def test_a_die_that_cannot_be_rolled_fairly_is_an_error(sides):
    with pytest.raises(ValueError, match=str(sides)):
        SystemDice().roll(sides)
