"""Count, redo and undo."""

import pytest

from tests.table import Table


@pytest.fixture
def foes(table):
    return table.given("""
        Gwen> +challenge Johny (TAR or PIL 7) - 1 successes, 2 HP
        Gwen> +challenge Jimmy (TAR or PIL 10) - 1 successes, 2 HP
    """)


def test_count_moves_an_action_and_judges_the_same_dice_again(foes):
    foes.given("dice: 3 3\nAnn> +roll vs Jimmy").check("""
        Gwen> +round/count Ann=Johny
        [OOC] Gwen counts Ann's roll of 9 against Johny.
        [OOC] Ann succeeds against Johny: 1 of 1. Met!
        Gwen> +round/count Ann=Jimmy
        [OOC] Gwen counts Ann's roll of 9 against Jimmy.
        [OOC] Ann fails against Jimmy: 0 of 1.
        Gwen> +round/close
        [OOC] Round 1's actions are closed.
        [OOC] Jimmy holds: 0 of 1.
    """)
    assert "closed" in foes.refusal("Gwen", "+round/count Ann=Johny")


def test_count_takes_the_last_free_2d6_of_this_round(foes):
    foes.given("""
        dice: 1 1  2 3  6 6  6 6  6  6 6
        Ann> +roll TAR
        Ann> +roll TAR
        Ann> +roll/free TAR
        Ann> +roll/private TAR
        Ann> +roll d6
        Bob> +roll PIL
    """)
    assert foes.type("Gwen", "+round/count Ann=Johny")[0].endswith("roll of 8 against Johny.")
    foes.given("Gwen> +round/next")
    assert "Bob has made no roll" in foes.refusal("Gwen", "+round/count Bob=Johny")


def test_redo_returns_spent_assists_and_takes_back_unspent_ones(foes):
    def assists():
        return foes.scene.state.standing[0].assists

    foes.given("dice: 6 6  6 6\nBob> +assist Johny\nAnn> +roll vs Johny")
    assert assists() == 0
    assert foes.type("Gwen", "+round/redo Ann") == ["[OOC] Gwen gives Ann their action back."]
    assert assists() == 1
    foes.given("Gwen> +round/redo Bob")
    assert (assists(), foes.scene.state.actions) == (0, ())


def test_undo_takes_back_only_the_typists_own_last_change_unless_numbered(foes):
    foes.given("dice: 6 6\nAnn> +roll vs Johny").check("""
        Gwen> +round/undo
        (to Gwen) The last change was Ann's, so nothing is undone yet.
        (to Gwen) -- Changes -------------------------------------------------------------------
        (to Gwen) Number  Ago  What
        (to Gwen) 1       0s   Gwen added Ann, Bob and Cat
        (to Gwen) 2       0s   Gwen posted Johny
        (to Gwen) 3       0s   Gwen posted Jimmy
        (to Gwen) 4       0s   Ann rolled 15 against Johny
        (to Gwen) To go back to before one of them: +round/undo 4
    """)
    foes.given("Gwen> +round/next").check("""
        Gwen> +round/undo
        [OOC] Gwen undoes change 5: Gwen began round 2.
        Challenge: Johny (TAR or PIL 7) - 1 successes, 2/2 HP
        Gwen> +round/undo 3
        [OOC] Gwen undoes changes 3 to 4: Ann rolled 15 against Johny; Gwen posted Jimmy.
    """)
    assert "Ann rolls 2d6+3: 15. Dice: 6 6" in foes.type("Bob", "+roll/last")[-1]


def test_undo_leaves_drafts_gm_rights_and_poses(foes):
    foes.given("""
        Gwen> +hp all=1
        Gwen> +draft Smoke rises.
        Gwen> +scene/gm Cat
        Ann> :coughs.
        Gwen> +round/undo 4
    """)
    assert (foes.scene.gms, foes.scene.roster) == (("gwen", "cat"), ("ann", "bob"))
    assert "(to Gwen) Smoke rises." in foes.type("Gwen", "+draft")
    assert "(to Gwen) Yet to pose: Bob." in foes.type("Gwen", "+round")


def test_undo_goes_back_only_so_far():
    table = Table("Gwen", undo_depth=2)
    table.given("\n".join(f"Gwen> +challenge Door (SKL {tn})" for tn in (5, 6, 7, 8)))
    assert "Only the last 2 changes" in table.refusal("Gwen", "+round/undo 2")
    assert table.type("Gwen", "+round/undo 3")[1].startswith("Challenge: Door (SKL 6)")
    assert "nothing left to undo" in table.refusal("Gwen", "+round/undo")


def test_a_scene_ended_by_a_slip_can_be_reopened_by_its_gm_for_a_while(foes):
    before = foes.scene
    foes.given("Gwen> +scene/end")
    assert "no scene here" in foes.refusal("Ann", "+round/undo")
    assert foes.type("Gwen", "+round/undo") == ["[OOC] Gwen reopens the scene."]
    assert foes.scene == before
    foes.given("Gwen> +scene/end")
    later = foes.game.world.clock() + 16 * 60
    foes.game.world.clock = lambda: later
    assert "no scene here" in foes.refusal("Gwen", "+round/undo")


def test_restore_takes_back_a_run_of_undos_and_can_itself_be_undone(foes):
    foes.given("dice: 6 6\nAnn> +roll vs Johny\nGwen> +round/next")
    before = foes.scene.state
    assert (
        foes.type("Gwen", "+round/undo 3")[-1] == "(to Gwen) If that went too far: +round/restore"
    )
    undone = foes.given("Gwen> +round/undo").scene.state
    foes.check("""
        Gwen> +round/restore
        [OOC] Gwen restores the scene as it was before the undo.
        Challenge: Johny (TAR or PIL 7) - 1 successes, 1/2 HP
        Challenge: Jimmy (TAR or PIL 10) - 1 successes, 2/2 HP
    """)
    assert foes.scene.state == before
    assert "no undo to take back" in foes.refusal("Gwen", "+round/restore")
    assert foes.given("Gwen> +round/undo").scene.state == undone


def test_a_declaration_dies_with_its_undone_challenge(foes):
    foes.given("""
        Ann> ooc Jimmy, with gun
        Gwen> +round/undo
        Gwen> +challenge Dragon (PIL 12)
    """).dice.faces += (3, 4)
    assert "That roll was free" in foes.type("Ann", "+roll 2d6+1")[-1]


@pytest.mark.parametrize("order", [("Ann", "Bob"), ("Bob", "Ann")])
def test_giving_back_an_assist_and_its_spender_leaves_no_assist(foes, order):
    foes.given("dice: 6 6 1 1\nAnn> +assist Jimmy\nBob> +roll vs Jimmy")
    for name in order:
        foes.given(f"Gwen> +round/redo {name}")
    assert [each.assists for each in foes.scene.state.challenges] == [0, 0]


def test_the_gm_hears_of_interference_that_a_correction_strands(foes):
    foes.given("dice: 6 6 6 6\nAnn> +roll vs Johny\nBob> +interfere Johny")
    assert foes.type("Gwen", "+round/count Ann=Jimmy")[-1] == (
        "(to Gwen) Bob interfered with a foe that is no longer met."
        " It stands unless you type: +round/redo Bob"
    )
