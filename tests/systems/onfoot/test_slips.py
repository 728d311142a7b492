"""What a fast typist means, and the hints that keep a table on its feet."""

import pytest

from mushgm.rules.onfoot.state import Threat
from mushgm.rules.onfoot.terms import Outcome
from mushgm.text.terminal import render
from tests.table import Table


@pytest.fixture
def ogre(table):
    return table.given("Gwen> +challenge Ogre (TAR or SKL 8) - 1 successes, 2/3 HP")


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("tn=+2", "(TAR or SKL 10) - 1 successes, 2/3 HP"),
        ("tn=-1", "(TAR or SKL 7) - 1 successes, 2/3 HP"),
        ("successes=+1", "(TAR or SKL 8) - 2 successes, 2/3 HP"),
        ("hp=-1", "(TAR or SKL 8) - 1 successes, 1/3 HP"),
        ("hp=+2", "(TAR or SKL 8) - 1 successes, 4/4 HP"),
    ],
)
def test_a_sign_adjusts_a_challenge(ogre, change, line):
    assert ogre.type("Gwen", f"+challenge/set Ogre/{change}")[0] == f"Challenge: Ogre {line}"


def test_a_sign_adjusts_a_scene(ogre):
    ogre.check("""
        Gwen> +scene/set hp=+1
        [OOC] Full health is now 4 HP.
        Gwen> +scene/set morale=-2
        [OOC] The party's morale is 2.
    """)


def test_pasting_back_an_eased_and_sized_line_changes_nothing(table):
    table.given("Gwen> +encounter/load battle=Johny, Jimmy")
    line = table.type("Gwen", "+challenge/ease Johny=1")[0]
    before = table.scene.state
    assert table.given(f"Gwen> +challenge {line}").scene.state == before


def test_the_gm_is_told_when_posting_again_heals_a_foe(ogre):
    assert ogre.type("Gwen", "+challenge Ogre (TAR 9) - 1 successes, 3 HP")[-1] == (
        "(to Gwen) That healed Ogre. If it should not: +challenge/set Ogre/hp=2/3"
    )


def test_loading_over_a_standing_challenge_keeps_its_assists(table):
    table.given("Gwen> +encounter/load door\ndice: 6 6\nAnn> +assist Door")
    assert table.given("Gwen> +encounter/load door").scene.state.challenges[0].assists == 1
    assert table.given("Gwen> +round/redo Ann").scene.state.challenges[0].assists == 0


def test_a_late_defence_is_not_spent_as_the_next_action(ogre):
    ogre.given("dice: 1 1  6 6 6 6 6 6\nAnn> +round/pass\nGwen> +round/attack ranged")
    told = "Your defence was rolled for you, and round 2 has begun."
    assert f"(to Ann) {told}" in ogre.type("Gwen", "+round/next")
    assert ogre.refusal("Ann", "+defend") == told
    assert ogre.refusal("Ann", "+roll 2d6+2") == f"{told} To act in it: +roll vs Ogre"
    ogre.dice.faces += (6, 6)
    assert "succeeds against Ogre" in ogre.type("Ann", "+roll 2d6+3")[1]
    ogre.given("dice: 1 1 6 6\nGwen> +round/attack\nAnn> +defend")
    assert "no attack to defend against" in ogre.refusal("Ann", "+defend")


def test_someone_who_reconnects_is_told_what_is_awaited_of_them(ogre):
    def greeting():
        ogre.game.disconnect(ogre.actors["Bob"])
        return render(each.block for each in ogre.game.connect(ogre.actors["Bob"]).messages)[-1]

    assert greeting().startswith("You have yet to act this round.")
    ogre.given("dice: 1 1\nGwen> +round/attack melee")
    assert greeting() == "You owe a defence. Type: +defend"


def test_hints_name_the_foe_that_was_meant(ogre):
    newcomers = Table("Gwen", "Dee").given("Gwen> +challenge A=SKL 7\nGwen> +challenge B=SKL 7")
    assert "as in +roll 2d6+1 vs B," in newcomers.refusal("Dee", "+roll vs B")
    ogre.given("Gwen> +challenge Imp (PIL 5)\nAnn> ooc Imp, is it armed?").dice.faces += (1, 1)
    assert ogre.type("Bob", "+roll")[-1].endswith("your action: +round/aim <challenge>")
    assert ogre.type("Ann", "ooc Ogre, then")[-1] == (
        "(to Ann) Your next 2d6 or stat roll is your action against Ogre."
    )


@pytest.mark.parametrize(
    ("setup", "offer"),
    [
        ("+challenge/set Ogre/hp=2", ["+interfere Ogre or +interfere/attack Ogre"]),
        ("+challenge Imp (PIL 5)", ["+interfere/attack Ogre"]),
        ("+round", []),
    ],
)
def test_only_interference_that_could_matter_is_offered(ogre, setup, offer):
    ogre.given(f"Gwen> +challenge/set Ogre/hp=1\nGwen> {setup}\ndice: 6 6 6 6\nAnn> +roll vs Ogre")
    assert [line.partition("use: ")[2] for line in ogre.type("Bob", "+roll vs Ogre")[2:]] == offer


def test_players_and_the_gm_know_that_the_foes_go_first(table):
    table.given("Gwen> +encounter/load boss-first=Biggy, Righty")
    assert "The foes go first" in " ".join(table.type("Ann", "+round"))
    assert table.type("Ann", "+round/pass")[1] == (
        "(to Gwen) Ann has acted before the opening attack. To make it first: +round/redo Ann"
    )
    table.given("Gwen> +round/redo Ann").dice.faces += (1, 1)
    assert "Opening ranged attack" in table.type("Gwen", "+round/attack")[0]


def test_the_gm_is_told_when_an_aimed_attack_changes_the_threat(ogre):
    ogre.given("Gwen> +scene/set threat=melee").dice.faces += (1, 1)
    assert ogre.type("Gwen", "+round/attack range +4 at Ann and Cat")[-1].endswith(
        "If it was a one-off: +scene/set threat=melee +2"
    )
    assert [player.id for player in ogre.scene.state.owing] == ["ann", "cat"]


def test_the_gm_is_told_when_a_cost_leaves_nobody_to_attack(ogre):
    ogre.given("Gwen> +challenge/set Ogre/cost=hp\nGwen> +hp Ann=1\nBob> +round/pass")
    assert "(to Gwen) That left nobody to make the attack. Next: +round/next" in ogre.type(
        "Gwen", "+round/attack melee at Ann"
    )


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("battle=Johny and Jimmy", ["Johny", "Jimmy"]),
        ("battle=Salt and Pepper, Jimmy", ["Salt and Pepper", "Jimmy"]),
        ("door=Lock and Key", ["Lock and Key"]),
        ("door=Castle Keep", ["Castle Keep"]),
        ("door=Castle keep", ["Castle"]),
    ],
)
def test_names_for_an_encounter(table, typed, names):
    table.given(f"Gwen> +encounter/load {typed}")
    assert [each.name for each in table.scene.state.challenges] == names


def test_a_list_of_players_may_use_and():
    table = Table("Gwen", "Ann", "Bob", "Cat", "Sturm and Drang")
    table.given("Gwen> +scene/add Ann, Sturm and Drang, Bob, and Cat\nGwen> +hp Ann and Bob=1")
    assert [each.hp for each in table.scene.state.players] == [1, 3, 1, 3]


def test_the_first_encounter_keeps_what_the_gm_set_up_for_it(table):
    table.given("Gwen> +hp Ann=1\nGwen> +scene/set threat=ranged +4\nGwen> +round/spoil")
    assert table.type("Gwen", "+encounter/load door")[0] == "[OOC] Everyone has 3 HP."
    assert (table.scene.state.threat, table.scene.state.spoiled) == (Threat(modifier=4), True)


def test_a_won_fight_stays_won_when_the_last_one_standing_leaves(ogre):
    ogre.given("Gwen> +hp Ann, Cat=0\nGwen> +challenge/win Ogre")
    assert ogre.type("Bob", "+scene/leave") == ["[OOC] Bob leaves the scene."]
    assert ogre.scene.state.outcome is Outcome.WON


def test_the_board_forgets_the_oldest_of_many_fallen_foes(ogre):
    for number in range(40):
        ogre.given(f"Gwen> +challenge Imp{number}=PIL 5\nGwen> +challenge/win Imp{number}")
    names = [each.name for each in ogre.scene.state.challenges]
    assert names == ["Ogre", *(f"Imp{number}" for number in range(9, 40))]


@pytest.mark.parametrize("typed", ["the ogre", "Ogre,", "ogre!"])
def test_an_article_or_a_stop_does_not_hide_a_name(ogre, typed):
    ogre.dice.faces += (6, 6)
    assert "succeeds against Ogre" in ogre.type("Ann", f"+roll vs {typed}")[1]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("+attack Ogre", "Did you mean +roll vs <challenge>?"),
        ("+round pass", "That needs a slash. Example: +round/pass"),
        ("+roll Troll", 'A challenge comes after "vs".'),
        ("+hp -1", "Example: +hp me=-1"),
    ],
)
def test_a_near_miss_is_shown_the_right_form(ogre, typed, advice):
    assert advice in ogre.refusal("Ann", typed)


def test_new_pilot_stats_say_that_they_replace_a_chosen_order(table):
    assert table.type("Bob", "+pstats/set TAR=4 PIL=3 INT=2 SKL=1")[-1].endswith(
        "To have it back: +pstats/mods SKL PIL INT TAR"
    )
