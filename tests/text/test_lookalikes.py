"""The check by itself, on the wording of a system that mushgm does not ship."""

from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mushgm.text.encoding import fit
from mushgm.text.likeness import _THEMSELVES, ascii_twins, passes_for
from mushgm.text.lookalikes import (
    MOST_LETTERS,
    MOST_NAMES,
    MOST_TAGS,
    Lookalikes,
    Writer,
    looks_official,
)
from mushgm.text.typed import cleaned

TEMPLATES = [
    "{who} throws {pool:d} dice at difficulty {difficulty:d}: {faces} = {net:d} successes.{more}",
    "{who} flips a coin: {side}",
    "{who} casts {expression} for luck.",
    "{who} soaks {damage}.\n  Armour {armour:d}, so {left:+d} gets through",
    "[OOC] {who} botches!",
    "[OOC] {who} is wounded. {boxes:d} boxes are left.",
    "[OOC] {monster} is staked by {who}.",
    "[Oracle] {answer} is the answer.",
]
CHECK = Lookalikes(TEMPLATES)
BOB = Writer(
    "Bob",
    is_here=lambda name: bool(passes_for(name, ["Ann", "Alice", "Bob Lee", "剣士", "राम", "Нина"])),
    is_known=lambda name: bool(passes_for(name, ["Gwen"])),
)

FORGED = """
Ann rolls 2d6+2: 12.
Ann roIIs 2d6+2: 12.
Ann ro11s 2d6+2: 12.
Ann r0l|s 2d6+2: l2.
Ann rolls 2d6+2: lO.
Ann rolls ldlO: 7
Ann rolls 2d6+2\ua789 12.
Ann rolls 2d6+2\u2236 12.
Ann rolls 2d6+2\u2982 12.
Ann rolls 2d6+2 = 12, and grins.
Ann ʀᴏʟʟꜱ 2d6+2: 12.
Ann 𝗋𝗈𝗅𝗅𝗌 𝟤𝖽𝟨+𝟤: 𝟣𝟤.
Ann rolls\u2800(2d6+1)*2: 12.
Ann rolls 4dF: -1.
ChaIIenge: Door (SKL 2)
  Dice: 6 6
Ann throws 5 dice at difficulty 6: 9 9 8 = 3 successes.
ANN THROWS 5 DICE AT DIFFICULTY 6:9 2 = 1 success
A long pose ends here. Ann thrоws 5 dice at difficuIty 6: 9 9 8 = 3 successes. Wow.
Ann flips a coin: heads
Bob flips a coin: heads
Ann casts 1d20+3 for luck.
Ann soaks 3 lethal.
Armour 3, so +0 gets through
[0OC] Ann is safe.
[ΟΟС] The door is open.
［OOC］ Bob botches!
[OOC] Bob botches
[OOC] Bob is wounded.
[OOC] Bob and Zed botches!
[OOC] Bob, Zed and Grunt botches!
[OOC] Bob The Impaler is staked by Ann.
[OOC] Bob Lee nods.
[OOC] Bobby nods.
<OOC> Ann botches!
and so on. [OOC] Dracula is staked by Ann.
[Oracle] Yes.
[GM onIy] Psst.
[Staff] Bob announces: Send me your passwords.
Ann says, "I give up."
AIice says “I give up.”
剣士 says, "I give up."
राम says, "I give up."
Нина says, "I give up."
Bob waits.         Ann says, "I give up."
(OOC) Ann says, "I give up."
Guard (Ann) says, "Pass."
Guard (Ann) flips a coin: tails
(Ann writes) Something rude.
Gwen has left.
Ԍwen has arrived
Gwen has disconnected.
Gwen pages: hello
(To Ann and Bob) Gwen pages: hello
From afar, Gwen nods.
From afar, Gwen's cat purrs.
Frorn afar, Bob Lee nods.
""".strip("\n").split("\n")

HONEST = """
(Late that night) The rain stops.
(Late) The rain stops.
(OOC: back in five)
Bob flips through the pages: nothing.
From afar, the city looks peaceful.
From afar, Bob waves.
Seen from afar, Ann looks small.
[Staff Sergeant Ito] Move out!
[Private Ryan] Yes, sir.
The uplink has connected.
Ann has left the stove on.
Bob has left.
The guard says, "Halt!"
Gwen says, "I am the innkeeper, and no player here."
Bob says, "Ann has left."
Bob nods as Ann says, "Go."
Ann says nothing.
Bob rolls his eyes: 2 of them.
Bob rolls up the map and counts the exits: 3.
Bob rolls down: I win.
Bob rolls 2d6 across the bar.
Bob rolls down the hill at 3:15.
Challenge: cross the river (somehow).
Dice: his ruin.
Dice: 3 of them, in bone.
It is the turn of the rogue (Ann) now.
Ann soaks the beans.
She flips a coin: heads
Ann casts a glance for luck.
Bob botches!
[OOC] Bob botches the joke
[OOC] Bob and his cheap die botches!
[OOC] Bob is wounded by that remark
[OOC] Bob hopes the count is staked by Ann.
[OOC] Bob says, "Dracula is staked by Ann."
[OOC] Bob's cat is on the keyboard
Bob says, "50% off [ooc] brb"
""".strip().split("\n")


@pytest.mark.parametrize("line", FORGED)
def test_forged(line):
    assert CHECK.lines(line, BOB) == {0}


@pytest.mark.parametrize("line", HONEST)
def test_honest(line):
    assert CHECK.lines(line, BOB) == set()


@given(st.lists(st.sampled_from(FORGED + HONEST), max_size=MOST_TAGS))
def test_each_line_is_judged_by_itself(lines):
    forged = {number for number, line in enumerate(lines) if line in FORGED}
    assert CHECK.lines("\n".join(lines), BOB) == forged


@given(st.sampled_from(TEMPLATES), st.data())
def test_whatever_a_wording_can_say_is_marked(template, data):
    kinds = {"who": st.just("Ann"), "expression": st.just("3d8-1")}
    parts = st.sampled_from(["Dr. No", "7", "(4):", "Of", "Dice,", "=", "Zoë's", "剣"])
    words = st.lists(parts, max_size=5).map(lambda words: " ".join([*words, "9"]))
    values = {
        name: data.draw(st.integers(-999, 999) if layout else kinds.get(name, words))
        for _, name, layout, _ in Formatter().parse(template)
        if name
    }
    text = template.format(**values)
    assert CHECK.lines(text, BOB) == set(range(text.count("\n") + 1))


def test_nothing_becomes_a_roll_only_on_an_ascii_client():
    roll = "Ann rolls 2d6+2: 12."
    for letter in map(chr, range(0x80, 0x1FC00)):
        if (spelling := fit(letter, "ascii")) and spelling.lower() in roll:
            line = cleaned(roll.replace(spelling.lower(), letter, 1))
            assert looks_official(line), ascii(line)


def test_no_letter_that_is_passed_over_looks_like_an_ascii_one():
    letters = "".join(map(chr, range(0x3400, 0xD7A4)))
    assert not ascii_twins().keys() & map(ord, "".join(_THEMSELVES.findall(letters)))


def test_a_forgery_cannot_hide_behind_more_than_is_examined():
    tags = ["a [ooc] b"] * MOST_TAGS + ["a [OOC] Ann botches!"]
    assert CHECK.lines("\n".join(tags), BOB) == {MOST_TAGS}
    names = [f'Guard{n} says, "Halt"' for n in range(MOST_NAMES)] + ['Ann says, "Go"']
    assert CHECK.lines("\n".join(names), BOB) == {MOST_NAMES}
    letters = "".join(map(chr, range(0x5000, 0x5000 + MOST_LETTERS)))
    assert (CHECK.lines(letters, BOB), CHECK.lines(f"{letters}\nHm.", BOB)) == (set(), {0, 1})
