"""Assists, interference and easing."""

import pytest


@pytest.fixture
def fight(table):
    return table.given("Gwen> +challenge Biggy (TAR or PIL 8) - 1 successes, 3 HP")


@pytest.fixture
def met(fight):
    return fight.given("dice: 6 6\nAnn> +roll TAR")


def test_assists_use_any_stat_add_up_keep_and_are_all_spent_at_once(fight):
    fight.check("""
        dice: 3 2  3 2  1 2  2 2
        Bob> +assist Biggy
        Bob rolls 2d6+3: 8.
        [OOC] Bob assists against Biggy: the next attempt's TN is 1 lower.
        Cat> +assist Biggy/pil=Over here!
        [OOC] Cat says, "Over here!"
        Cat rolls 2d6+3: 8.
        [OOC] Cat assists against Biggy: the next attempt's TN is 1 lower.
        Gwen> +round/next
        [OOC] Round 2 begins.
        Challenge: Biggy (TAR or PIL 8) - 1 successes, 3/3 HP
        Ann> +roll TAR
        Ann rolls 2d6+3: 6.
        [OOC] Ann succeeds against Biggy: 1 of 1. Met! (2 assists spent.)
    """)
    assert fight.scene.state.standing[0].assists == 0


def test_a_failed_assist_spends_the_action_and_a_failed_attempt_the_assists(fight):
    fight.check("""
        dice: 1 1  6 6  1 2
        Bob> +assist Biggy/+3
        Bob rolls 2d6+3: 5.
        [OOC] Bob fails to assist against Biggy: no effect.
        Cat> +assist Biggy
        Cat rolls 2d6+3: 15.
        [OOC] Cat assists against Biggy: the next attempt's TN is 1 lower.
        Ann> +roll TAR
        Ann rolls 2d6+3: 6.
        [OOC] Ann fails against Biggy: 0 of 1. (1 assist spent.)
    """)
    assert "already rolled 5 to assist" in fight.refusal("Bob", "+roll vs Biggy")


def test_interference_needs_a_foe_that_is_met(fight):
    assert "only once Biggy has all its successes" in fight.refusal("Bob", "+interfere Biggy")


def test_hindering_lasts_the_next_round_does_not_stack_and_adds_to_easing(met):
    met.check("""
        dice: 6 6  6 6
        Bob> +interfere Biggy
        Bob rolls 2d6+3: 15.
        [OOC] Bob hinders Biggy: its TN is 1 lower next round.
        Cat> +interfere Biggy/INT
        Cat rolls 2d6+0: 12.
        [OOC] Cat hinders Biggy: its TN is 1 lower next round.
        Gwen> +round/close
        [OOC] Round 1's actions are closed.
        [OOC] Biggy loses 1 HP: 2/3 left.
        Gwen> +challenge/ease Biggy=2
        [OOC] Biggy: its TN is 2 lower next round, by the GM's ruling.
        Gwen> +round/next
        [OOC] Round 2 begins.
        Challenge: Biggy (TAR or PIL 5) - 1 successes, 2/3 HP
        [OOC] Biggy: its TN is 3 lower this round, by interference and the GM's ruling.
        Gwen> +round/force
        [OOC] Round 3 begins.
        Challenge: Biggy (TAR or PIL 8) - 1 successes, 2/3 HP
    """)


@pytest.mark.parametrize(
    "spoiling",
    ["Bob> +interfere/attack Biggy\nCat> +interfere/attack Biggy", "Gwen> +round/spoil"],
)
def test_a_spoiled_attack_keeps_the_lower_once_even_for_a_hard_foe(met, spoiling):
    met.given(f"dice: 6 6 6 6\n{spoiling}\nGwen> +round/close").dice.faces.clear()
    met.given("Gwen> +scene/set threat=melee high").dice.faces.extend(
        [6, 6, 1, 2, 6, 6, 1, 2, 6, 6]
    )
    assert met.type("Gwen", "+round/attack at Ann")[3].endswith('"Target Number is 5"')
    met.given("Ann> +defend")
    assert met.type("Gwen", "+round/attack again")[3].endswith('"Target Number is 14"')


def test_a_spare_success_spends_no_assist_and_can_become_interference(met):
    met.given("dice: 6 6  6 6\nCat> +assist Biggy").check("""
        Bob> +roll PIL
        Bob rolls 2d6+2: 14.
        [OOC] Bob succeeds against Biggy: 1 of 1. It was already met.
        (to Gwen) Everyone has acted. Next: +round/attack melee or ranged, or +round/next for no attack.
        (to Bob) To put that success to use: +interfere Biggy or +interfere/attack Biggy
        Bob> +interfere Biggy
        [OOC] Bob hinders Biggy: its TN is 1 lower next round.
    """)
    assert met.scene.state.standing[0].assists == 1
    assert "already rolled" in met.refusal("Ann", "+interfere Biggy")
    assert "already rolled" in met.refusal("Bob", "+interfere/attack Biggy")


def test_a_spare_success_cannot_be_turned_after_the_close(met):
    met.given("dice: 6 6\nBob> +roll PIL\nGwen> +round/close")
    assert "closed" in met.refusal("Bob", "+interfere Biggy")


def test_easing_covers_the_open_actions_stops_at_2_and_rejudges_nothing(fight):
    fight.given("dice: 2 2  1 1\nAnn> +roll TAR").check("""
        Gwen> +challenge/ease Biggy=9
        Challenge: Biggy (TAR or PIL 2) - 1 successes, 3/3 HP
        [OOC] Biggy: its TN is 9 lower this round, by the GM's ruling.
        Bob> +roll TAR-1
        Bob rolls 2d6-1: 1.
        [OOC] Bob fails against Biggy: 0 of 1. (A stated -1.)
    """)
