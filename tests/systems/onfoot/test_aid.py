import pytest


@pytest.fixture
def fight(table):
    return table.given("""
        Gwen> +challenge Biggy (TAR or PIL 8) - 3 successes, 3 HP
        Gwen> +hp Cat=0
    """)


def test_healing_takes_an_action_and_gets_someone_up_in_time_to_act(fight):
    fight.check("""
        dice: 1 2  2 2  4 4
        Ann> +heal Cat=Stay with me
        [OOC] Ann says, "Stay with me"
        Ann rolls 2d6+2: 5.
        [OOC] Ann fails to heal Cat: it takes a 7.
        Bob> +heal cat
        Bob rolls 2d6+3: 7.
        [OOC] Bob heals Cat: up to 1 HP. They are back on their feet!
        Cat> +heal me/INT
        Cat rolls 2d6+0: 8.
        [OOC] Cat heals themselves: up to 2 HP.
    """)
    assert "already rolled 7 to heal Cat" in fight.refusal("Bob", "+roll vs Biggy")
    fight.given("Gwen> +round/redo Bob")
    assert fight.type("Ann", "+hp") == ["(to Ann) HP: Ann 3/3, Bob 3/3, Cat 1/3."]


def test_a_roll_that_says_it_heals_is_not_spent_on_the_only_foe(fight):
    fight.check("""
        dice: 3 3
        Ann> +roll 2d6+2 to heal Cat
        Ann rolls 2d6+2: 8.
        [OOC] Ann heals Cat: up to 1 HP. They are back on their feet!
    """)


def test_the_gm_sets_the_tn_or_forbids_it(fight):
    fight.check("""
        Gwen> +scene/set heal=+2
        [OOC] Healing now takes a roll of 9.
        dice: 3 3
        Ann> +heal Cat
        Ann rolls 2d6+2: 8.
        [OOC] Ann fails to heal Cat: it takes a 9.
        Gwen> +scene/set heal=off
        [OOC] Nobody can heal in this scene.
    """)
    assert "ruled out healing" in fight.refusal("Bob", "+heal Cat")


def test_a_bonus_covers_the_next_counted_roll_and_shows_until_then(fight):
    fight.check("""
        Gwen> +bonus Ann=+1 high ground
        [OOC] Gwen gives Ann a bonus: +1 on the next roll (high ground).
    """)
    assert "+1 on the next roll (high ground)" in "".join(fight.type("Bob", "+round"))
    assert "2d6+4 (TAR, with a bonus of +1)" in fight.type("Ann", "+odds vs Biggy")[0]
    fight.check("""
        dice: 1 1  2 2
        Ann> +roll/free TAR
        Ann rolls 2d6+3: 5.
        Ann> +roll vs Biggy
        Ann rolls 2d6+4: 8.
        [OOC] Ann succeeds against Biggy: 1 of 3. (With +1: high ground.)
    """)
    assert "Nobody has a bonus" in fight.type("Ann", "+bonus")[0]


def test_a_bonus_for_rounds_covers_defences_and_runs_out(fight):
    fight.given("Gwen> +bonus all=-1 for 2 rounds, smoke\nGwen> +round/force")
    assert fight.type("Ann", "+bonus")[0] == "(to Ann) Ann has -1 for 1 round (smoke)."
    fight.given("Bob> +round/pass\nGwen> +round/attack melee tn 8\ndice: 3 3\nBob> +round")
    assert fight.type("Ann", "+defend") == [
        "Ann rolls 2d6+2: 8.",
        "[OOC] Ann is safe. (With -1: smoke.)",
    ]
    fight.given("dice: 6 6\nGwen> +round/next")
    assert "Nobody has a bonus" in fight.type("Ann", "+bonus")[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2", "+2 on the next roll"),
        ("+1, a lucky roll of tape", "+1 on the next roll (a lucky roll of tape)"),
        ("+1 combat roll", "+1 on the next roll (combat roll)"),
        ("+1 for her next roll: cover", "+1 on the next roll (cover)"),
        ("+1 for cover", "+1 on the next roll (cover)"),
        ("+1 for 1 roll,", "+1 on the next roll"),
        ("−2 (smoke) for three turns", "-2 for 3 rounds (smoke)"),
        ("+1/2 rounds/cover", "+1 for 2 rounds (cover)"),
        ("+ 1 this round", "+1 for 1 round"),
    ],
)
def test_a_bonus_is_read_as_meant(fight, typed, meant):
    assert fight.type("Gwen", f"+bonus Ann={typed}")[0].endswith(f": {meant}.")


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("Ann", "+heal Bob", "Bob is not hurt"),
        ("Ann", "+heal Cat/TAR", "takes INT or SKL"),
        ("Ann", "+heal Cat=2", "always gives back 1 HP"),
        ("Cat", "+heal me", "You are down"),
        ("Gwen", "+heal Cat", "+hp Cat=+1"),
        ("Ann", "+bonus Ann=+1", "Only the scene's GM"),
        ("Gwen", "+bonus Ann=cover", "from -10 to 10"),
        ("Gwen", "+bonus Ann=+1.5", "whole number"),
        ("Gwen", "+bonus Ann=+1 for 99 rounds", "from 1 to 20"),
        ("Gwen", "+bonus Ann=+1 for 2 rolls", "one roll, or for a number of rounds"),
        ("Gwen", "+bonus Ann=+1 for 2", '"for 2 rounds"'),
        ("Gwen", "+bonus Ann=+1 " + "x" * 61, "at most 60"),
        ("Gwen", "+bonus Ann=+1 Bob rolls 2d6: 12.", "cannot look like a roll"),
        ("Gwen", "+bonus Ann=none", "no bonus to take away"),
    ],
)
def test_a_mistake_is_named(fight, name, typed, cause):
    assert cause in fight.refusal(name, typed)


def test_a_player_holds_five_bonuses_until_they_are_cleared(fight):
    for reason in "abcde":
        fight.given(f"Gwen> +bonus Ann=+1 {reason}")
    assert "can hold 5" in fight.refusal("Gwen", "+bonus Ann=+1 f")
    assert fight.type("Gwen", "+bonus Ann=none") == ["[OOC] Gwen ends the bonuses of Ann."]
    assert fight.scene.state.player("ann").bonuses == ()


def test_everyone_has_one_more_try_once_the_encounter_is_over(fight):
    fight.given("Bob> +round/pass\nGwen> +challenge/win Biggy\ndice: 6 6\nBob> +heal Cat")
    assert "your one try" in fight.refusal("Bob", "+heal Cat")
    assert "Biggy is already overcome. Nothing is in play." in fight.refusal("Bob", "+roll vs Big")
    assert fight.type("Gwen", "+encounter/load door")[2] == (
        "(to Gwen) That healed Cat. To keep their wounds: +round/undo, then +encounter/load door keep"
    )
    fight.given("Gwen> +round/undo\nGwen> +encounter/load door keep")
    assert fight.type("Ann", "+hp") == ["(to Ann) HP: Ann 3/3, Bob 3/3, Cat 1/3."]
