"""A GM who types only +roll, ooc and pasted challenge lines."""

import pytest

from mushgm import transcript
from tests.table import Table

WORD_FOR_WORD = """
    GM> Challenge: Johny Trevor (TAR or PIL 7) - 2 successes, 2/2 HP
    [OOC] GM starts a scene. Everyone has 3 HP.
    Challenge: Johny Trevor (TAR or PIL 7) - 2 successes, 2/2 HP
    GM> Challenge: Jimmy Trand (TAR or PIL 8) - 2 successes, 2/2 HP
    Challenge: Jimmy Trand (TAR or PIL 8) - 2 successes, 2/2 HP
    dice: 4 4  2 3  1 5  1 3  6 3  6 6
    Player A> ooc Johny, with gun
    [OOC] Player A says, "Johny, with gun"
    Player A> +roll 2d6+2
    Player A rolls 2d6+2: 10.
    [OOC] Player A succeeds against Johny Trevor: 1 of 2.
    Player B> ooc Johny, running in with a sword
    [OOC] Player B says, "Johny, running in with a sword"
    Player B> +roll 2d6+1
    Player B rolls 2d6+1: 6.
    [OOC] Player B fails against Johny Trevor: 1 of 2.
    Player C> ooc Johny, punching him in the face
    [OOC] Player C says, "Johny, punching him in the face"
    Player C> +roll 2d6+3
    Player C rolls 2d6+3: 9.
    [OOC] Player C succeeds against Johny Trevor: 2 of 2. Met!
    Player D> ooc Jimmy
    [OOC] Player D says, "Jimmy"
    Player D> +roll 2d6+1
    Player D rolls 2d6+1: 5.
    [OOC] Player D fails against Jimmy Trand: 0 of 2.
    Player E> ooc Jimmy, shooting
    [OOC] Player E says, "Jimmy, shooting"
    Player E> +roll 2d6+2
    Player E rolls 2d6+2: 11.
    [OOC] Player E succeeds against Jimmy Trand: 1 of 2.
    Player F> ooc Jimmy, a headlock
    [OOC] Player F says, "Jimmy, a headlock"
    Player F> +roll 2d6+1
    Player F rolls 2d6+1: 13.
    [OOC] Player F succeeds against Jimmy Trand: 2 of 2. Met!
    GM> ooc They are attacking by means of Gun - so roll Intuition (INT) to defend.
    [OOC] GM says, "They are attacking by means of Gun - so roll Intuition (INT) to defend."
    dice: 3 2  4 2
    GM> +roll 2d6+2
    GM rolls 2d6+2: 7.
    GM> +roll 2d6+2
    GM rolls 2d6+2: 8.
    GM> ooc Target Number is 8
    [OOC] GM says, "Target Number is 8"
    [OOC] Johny Trevor loses 1 HP: 1/2 left.
    [OOC] Jimmy Trand loses 1 HP: 1/2 left.
    [OOC] Ranged attack. Roll Intuition (INT) vs 8 to defend.
    dice: 2 4  1 1  4 5  1 1  1 1  3 4
    Player A> +roll 2d6+1
    Player A rolls 2d6+1: 7.
    [OOC] Player A is hit. Down to 2 HP.
    Player B> +roll 2d6+3
    Player B rolls 2d6+3: 5.
    [OOC] Player B is hit. Down to 2 HP.
    Player C> +roll 2d6+2
    Player C rolls 2d6+2: 11.
    [OOC] Player C is safe.
    Player D> +roll 2d6+2
    Player D rolls 2d6+2: 4.
    [OOC] Player D is hit. Down to 2 HP.
    Player E> +roll 2d6+3
    Player E rolls 2d6+3: 5.
    [OOC] Player E is hit. Down to 2 HP.
    Player F> +roll 2d6+2
    Player F rolls 2d6+2: 9.
    [OOC] Player F is safe.
    GM> Challenge: Johny Trevor (TAR or PIL 7) - 2 successes, 1/2 HP
    [OOC] Round 2 begins.
    Challenge: Johny Trevor (TAR or PIL 7) - 2 successes, 1/2 HP
    Challenge: Jimmy Trand (TAR or PIL 8) - 2 successes, 1/2 HP
"""


def test_the_original_example_ends_as_the_demo_does():
    demo = transcript.read(transcript.EXAMPLE_COMBAT.read_text(encoding="utf-8"))
    by_commands, by_hand = Table(*demo.names), Table(*demo.names)
    assert transcript.differences(demo, by_commands) == []
    by_hand.check(WORD_FOR_WORD)
    ours, theirs = by_hand.scene.state, by_commands.scene.state
    assert [player.hp for player in ours.players] == [2, 2, 3, 2, 2, 3]
    assert [(p.id, p.hp) for p in ours.players] == [(p.id, p.hp) for p in theirs.players]
    assert (ours.round, ours.challenges, ours.threat) == (2, theirs.challenges, theirs.threat)


@pytest.fixture
def met(table):
    return table.given("""
        Gwen> Challenge: Biggy (TAR or PIL 8) - 1 successes, 2/2 HP
        dice: 6 6
        Ann> +roll vs Biggy
    """)


@pytest.fixture
def rolled(met):
    return met.given("dice: 3 3\nGwen> +roll 2d6+2")


@pytest.mark.parametrize(
    ("remark", "reach"),
    [
        ("Melee, TN 8", "melee"),
        ("OK folks, the target number is an 8. Roll INT to defend!", "ranged"),
        ("He attacks with the butt of his gun, so defend with Targeting. TN: 8", "melee"),
    ],
)
def test_the_kind_may_come_with_the_tn(rolled, remark, reach):
    attack = rolled.given(f"Gwen> ooc {remark}").scene.state.attack
    assert (attack.reach, attack.tn) == (reach, 8)


def test_an_unknown_kind_is_asked_for_in_private(rolled):
    rolled.check("""
        Gwen> ooc TN is 8
        [OOC] Gwen says, "TN is 8"
        (to Gwen) Is that attack melee or ranged? Type: +round/attack melee tn 8 or +round/attack ranged tn 8
    """)
    assert rolled.scene.state.attack is None


@pytest.mark.parametrize(
    ("name", "remark"),
    [
        ("Gwen", "Target Number is 9"),
        ("Gwen", "Target Number is 8?"),
        ("Gwen", "Biggy's target number is 8"),
        ("Gwen", "The TN is 8 for the door"),
        ("Gwen", "To climb the wall, TN 8"),
        ("Gwen", "If he attacks next round, TN 8"),
        ("Gwen", "To attack Biggy, the TN is 8"),
        ("Gwen", "That was an 8. Roll INT to defend."),
        ("Bob", "Target Number is 8"),
    ],
)
def test_no_other_remark_starts_an_attack(rolled, name, remark):
    before = rolled.given("Gwen> +scene/set threat=ranged").scene.state
    assert rolled.given(f"{name}> ooc {remark}").scene.state == before


@pytest.mark.parametrize(
    "meanwhile",
    [
        "Gwen> +roll 2d6+2\nGwen> +round/next",
        "Gwen> +roll 2d6+2\nBob> +round/pass\nCat> +round/pass",
        "Gwen> +roll/private 2d6+2",
        "Gwen> +roll 2d6+2 vs 7",
        "Bob> +roll/free 2d6+2",
    ],
)
def test_the_roll_must_be_the_gms_own_open_and_fresh(met, meanwhile):
    met.given(f"dice: 3 3\n{meanwhile}\nGwen> ooc Ranged, TN 8")
    assert met.scene.state.attack is None


def test_a_remark_is_said_even_when_its_attack_is_refused(rolled):
    rolled.given("Gwen> ooc Melee, TN 8\ndice: 4 4\nGwen> +roll 2d6+2")
    said, told = rolled.type("Gwen", "ooc TN 10")
    assert said == '[OOC] Gwen says, "TN 10"'
    assert told.startswith("(to Gwen) That starts no attack. The last attack still awaits Ann")


def test_taking_off_the_hp_by_hand_takes_it_off_once(met):
    met.check("""
        Gwen> **Challenge:** Biggy (TAR or PIL 8) – 1 successes, 1/2 HP
        [OOC] Round 1's actions are closed.
        [OOC] Biggy loses 1 HP: 1/2 left.
        Challenge: Biggy (TAR or PIL 8) - 1 successes, 1/2 HP
        Gwen> +round/next
        [OOC] Round 2 begins.
        Challenge: Biggy (TAR or PIL 8) - 1 successes, 1/2 HP
        dice: 6 6
        Ann> +roll vs Biggy
        Ann rolls 2d6+3: 15.
        [OOC] Ann succeeds against Biggy: 1 of 1. Met!
        Gwen> Challenge: Biggy (TAR or PIL 8) - 1 successes, 0/2 HP
        [OOC] Round 2's actions are closed.
        [OOC] Biggy loses 1 HP: 0/2 left.
        [OOC] Biggy is overcome!
        [OOC] The encounter is won.
    """)


def test_several_lines_are_pasted_at_once_and_only_by_a_gm(met):
    assert "Only the scene's GM" in met.refusal("Ann", "Challenge: Door (SKL 7)")
    assert "a name, a stat and a TN" in met.refusal("Gwen", "Challenge: Door")
    met.run("Gwen", "Challenge: Door (SKL 7)\n\nChallenge: Lock (INT 9)")
    assert [each.name for each in met.scene.state.standing] == ["Biggy", "Door", "Lock"]
