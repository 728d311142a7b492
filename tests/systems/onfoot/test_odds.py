"""+odds as players and GMs type it."""

import re

import pytest

from mushgm.rules.sliced import finish
from tests.rules.onfoot.fights import RANKINGS
from tests.systems.onfoot.rehearsing import estimated_and_played
from tests.table import Table, check


def seated(players, *others):
    """A GM's scene with this many of the reference party on its roster."""
    party = list(RANKINGS)[:players]
    table = Table("GM", *party, *others).given("GM> +scene/start")
    for name in party:
        table.given(f"{name}> +pstats/mods {RANKINGS[name]}\n{name}> +scene/join")
    return table


def answer(table, name, text):
    """The lines that the typist gets. Nobody else gets any, and nothing changes."""
    before = table.stored()
    lines = table.type(name, text)
    assert all(line.startswith(f"(to {name}) ") for line in lines)
    assert table.stored() == before
    return [line.removeprefix(f"(to {name}) ") for line in lines]


def chance_to_win(lines):
    return float(re.search(r"chance to win: ([\d.]+)%", "\n".join(lines))[1])


def test_any_roll_needs_no_scene():
    check("""
        Ann> +odds 2D6 + 2 VS 8
        (to Ann) The chance that 2d6+2 meets TN 8 is 72.22%.
        Ann> +odds TAR vs 8
        (to Ann) The chance that your 2d6+1 (TAR, taken as +1 without a sheet) meets TN 8 is 58.33%.
        Ann> +pstats/mods SKL TAR INT PIL
        (to Ann) Your modifiers are SKL +3, TAR +2, INT +1, PIL +0.
        Ann> +odds targeting+1 vs 8=with a scope
        (to Ann) The chance that your 2d6+3 (TAR) meets TN 8 is 83.33%.
        Ann> +odds 1d2-1
        (to Ann) The average of 1d2-1 is 0.5, and its range 0 to 1.
        Ann> +odds 2d6 vs 2
        (to Ann) The chance that 2d6 meets TN 2 is 100%.
        Ann> +odds 2d6 vs 13
        (to Ann) The chance that 2d6 meets TN 13 is 0%.
        Ann> +odds 10d6 vs 11
        (to Ann) The chance that 10d6 meets TN 11 is over 99.99%.
        Ann> +odds 10d6 vs 60
        (to Ann) The chance that 10d6 meets TN 60 is under 0.01%.
    """)


def test_a_small_roll_is_answered_at_once_and_a_large_one_by_a_job():
    table = Table("Ann")
    assert table.run("Ann", "+odds 4d6kh3").job is None
    assert table.run("Ann", "+odds 100d6").job is not None
    assert answer(table, "Ann", "+odds 100d6") == [
        "The average of 100d6 is 350, and its range 100 to 600."
        " At least 8 rolls in 10 fall between 328 and 372."
    ]


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("A", "+odds 500d100", "too many outcomes"),
        ("A", "+odds 2d6 4", '"4" is not part of a roll. Example: +odds 2d6+4'),
        ("A", "+odds 2d6+4>=8", "or +odds 2d6+4 vs 8"),
        ("A", "+odds Dor", 'No challenge in play is called "Dor"'),
        ("A", "+odds TAR vs Door", "Door takes SKL, not TAR. Example: +odds SKL vs Door"),
        ("A", "+odds", "for the scene's GM"),
        ("A", "+odds/tune 80", "Only the scene's GM"),
        ("GM", "+odds/tune lots", "from 1 to 100"),
        ("GM", "+odds/tune 0.8", "from 1 to 100"),
        ("GM", "+odds/tune 101", "from 1 to 100"),
    ],
)
def test_a_mistake_is_named(name, typed, cause):
    assert cause in seated(2).given("GM> +challenge Door (SKL 7)").refusal(name, typed)


@pytest.mark.parametrize("typed", ["+odds", "+odds/tune 80"])
def test_an_estimate_needs_a_fight_that_can_go_on(typed):
    table = Table("GM", "A").given("GM> +scene/start")
    for step, cause in [
        ("+scene/set hp=3", "No challenge is in play"),
        ("+challenge Door (SKL 7)", "+scene/add all"),
        ("+scene/add all\nGM> +scene/away A", "Nobody can act"),
        ("+challenge/win Door", "is over"),
    ]:
        assert cause in table.given(f"GM> {step}").refusal("GM", typed)


def test_one_round_follows_the_rolls():
    table = seated(6).given("GM> +challenge Johny (TAR or PIL 8) - 4 successes, 2 HP")
    assert answer(table, "A", "+odds joh") == [
        "Johny needs 4 successes this round."
        " If the 6 yet to act try it with their best stat, the chance is 69.21%.",
        "The chance that your 2d6+2 (TAR) meets TN 8 is 72.22%.",
    ]
    table.given("dice: 6 6 6 6 6 6 6 6 1 1\nA> +roll vs Johny\nB> +roll vs Johny")
    table.given("C> +roll vs Johny\nD> +assist Johny\nE> +assist Johny")
    assert answer(table, "A", "+odds Johny") == [
        "Johny needs 1 more success this round."
        " If F tries it with their best stat, the chance is 72.22%."
    ]
    assert answer(table, "F", "+odds vs Johny") == [
        "The chance that your 2d6+1 (PIL) meets TN 7 is 72.22%."
    ]
    table.given("dice: 6 6\nF> +roll vs Johny")
    assert answer(table, "GM", "+odds Johny") == ["Johny already has all its successes this round."]
    assert answer(table.given("GM> +round/close"), "GM", "+odds Johny") == [
        "Johny needs 4 successes in round 2."
        " If the 6 yet to act try it with their best stat, the chance is 69.21%."
    ]


def test_a_challenges_exact_name_beats_a_roll_and_a_roll_beats_the_start_of_a_name():
    table = seated(1).given("GM> +challenge D20 (SKL 7)\nGM> +challenge Target (SKL 7)")
    assert answer(table, "A", "+odds d20")[0].startswith("D20 needs")
    assert answer(table, "A", "+odds tar")[0].startswith("The average of your 2d6+2 (TAR)")


@pytest.mark.parametrize("name", ["A", "Onlooker"])
@pytest.mark.parametrize(
    "typed",
    ["Safe", "sa", "vs Safe", "INT vs Safe", "TAR vs Safe", "2d6+1 vs Safe", "100d6 vs Safe=hm"],
)
def test_a_hidden_tn_has_odds_only_for_a_gm(name, typed):
    table = seated(2, "Onlooker").given("GM> +challenge/hidden Safe (INT or TAR 11)")
    assert table.refusal(name, f"+odds {typed}") == "The TN of Safe is hidden, and so are its odds."
    assert "%" in answer(table, "GM", f"+odds {typed}")[0]


@pytest.mark.parametrize(
    ("encounter", "reference"), [("battle", 100), ("boss", 46.5), ("boss-first", 60.1)]
)
def test_loading_an_encounter_shows_its_odds_to_the_gm_alone(encounter, reference):
    table = seated(9)
    loaded = table.type("GM", f"+encounter/load {encounter}")
    asked = answer(table, "GM", "+odds")
    private = [line for line in loaded if line.startswith("(to GM) E")]
    assert private == loaded[-2:]
    assert private[0] == f"(to GM) {asked[1]}"
    shown = [line.replace("over ", "") for line in asked]
    assert chance_to_win(shown) == pytest.approx(reference, abs=1.5)


def test_an_estimate_says_what_it_assumed_and_left_out():
    table = seated(1, "Bob", "Eve").given("""
        GM> +scene/add Bob
        GM> +challenge Rat (TAR 2)
        GM> +challenge Tank (TAR 9) - 3 successes
        GM> +scene/set threat=melee +3 high
    """)
    assert answer(table, "GM", "+odds")[1:] == [
        "Estimated chance to win the rest: over 99.9%, give or take 0.1 points.",
        "On average it takes 1.0 more rounds, and ends with 0.0 of 2 down.",
        "Left out: Tank needs 3 successes, with only 2 players to act."
        " To fit it: +encounter/resize",
        "Threat assumed: melee +3 high, every round.",
        "+1 is assumed for Bob, who has no sheet.",
        "Not on the roster, so not counted: Eve.",
    ]
    table.given("GM> +challenge/remove Rat")
    assert answer(table, "GM", "+odds")[1].startswith("It cannot be won: Tank needs 3")


def test_an_estimate_is_of_the_moment_it_was_asked_for():
    table = seated(3).given("GM> +challenge Ogre (TAR 9) 2, 2\nGM> +scene/set threat=melee")
    first, second = (table.run("GM", "+odds").job for _ in range(2))
    undisturbed = finish(first)
    table.given("A> +pstats/mods INT SKL PIL TAR\nGM> +scene/end")
    assert finish(second) == undisturbed


FIGHTS = {
    "a boss": (9, "GM> +encounter/load boss-first=Big Jim, O'Neil", 80),
    "mid-fight": (
        4,
        """
        GM> +challenge Ogre (TAR 9) - 2 successes, 3/5 HP
        GM> +hp A=1
        dice: 6 6 3 3 3 3
        B> +roll vs Ogre
        GM> +round/attack melee high
        """,
        45,
    ),
    "morale": (3, "GM> +challenge Clue (INT 11) 2, 1, cost morale\nGM> +morale -1", 50),
    "hopeless": (3, "GM> +encounter/load boss-first for 9", 70),
}


@pytest.mark.parametrize("fight", FIGHTS)
def test_each_suggestion_typed_as_shown_gives_the_chance_it_promised(fight):
    players, setup, goal = FIGHTS[fight]
    advice = "\n".join(answer(seated(players).given(setup), "GM", f"+odds/tune {goal}%"))
    suggestions = re.findall(r"For about (\d+)%, type:((?:\n  \+.*)+)", advice)
    assert len(suggestions) in (2, 3)
    assert int(suggestions[0][0]) == pytest.approx(goal, abs=5)
    for promised, commands in suggestions:
        table = seated(players).given(setup).given(commands.replace("\n  ", "\nGM> "))
        chance = chance_to_win(answer(table, "GM", "+odds"))
        assert chance == pytest.approx(int(promised), abs=0.55)


@pytest.mark.parametrize(
    ("setup", "goal", "verdict"),
    [
        ("Door (SKL 7)", 99, "It needs no change."),
        ("Door (SKL 7)", 50, "With no attack and no cost of failure"),
        (
            "Sun (SKL 30) cost hp\nGM> +challenge Moon (SKL 30)",
            80,
            "No small change brings it near 80%.",
        ),
    ],
)
def test_tuning_says_when_no_change_is_needed_or_none_will_do(setup, goal, verdict):
    lines = answer(seated(2).given(f"GM> +challenge {setup}"), "GM", f"+odds/tune {goal}")
    assert lines[2].startswith(verdict)


def test_the_estimate_holds_for_own_attacks_and_an_ally():
    """The benchmark `agreement` plays enough fights to tell to within 2 points."""
    estimated, played = estimated_and_played(100)
    assert 0.3 < estimated < 0.7
    assert played == pytest.approx(estimated, abs=0.12)


def test_tuning_can_move_a_foes_own_attack():
    table = seated(4).given("GM> +challenge Ogre (TAR 2) - 1 successes, 9 HP, attack melee +6")
    assert answer(table, "GM", "+odds")[3] == "Attacks assumed, every round: Ogre, melee +6."
    assert "  +challenge/set Ogre/attack=melee +" in "\n".join(answer(table, "GM", "+odds/tune 20"))
