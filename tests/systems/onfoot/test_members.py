"""Allies, a split party's HP, deadlines and the summary, under the on-foot rules."""

import pytest


@pytest.fixture
def fight(table):
    return table.given("Gwen> +challenge Biggy (TAR or PIL 8) - 2 successes, 2 HP")


def health(table):
    return table.type("Gwen", "+hp")[0].partition("HP: ")[2]


@pytest.mark.parametrize(
    ("typed", "hp"),
    [
        ("PIL TAR SKL INT", 3),
        ("pil, tar, skl, int, 5 HP", 5),
        ("PIL TAR SKL INT 2", 2),
        ("PIL TAR SKL INT hp=4", 4),
        ("TAR=2 PIL=3 INT=0 SKL=1", 3),
        ("TAR 2 PIL 3 INT 0 SKL 1 and 4 hp", 4),
    ],
)
def test_an_ally_has_modifiers_in_order_and_hp(fight, typed, hp):
    fight.given(f"Gwen> +npc Sarge={typed}\ndice: 3 3\nGwen> +hp")
    assert health(fight).endswith(f"Sarge {hp}/{hp}.")
    assert fight.type("Gwen", "+as Sarge=+roll TAR vs Biggy")[0] == "Sarge (Gwen) rolls 2d6+2: 8."


def test_endless_stats_are_refused_unread(fight):
    assert "at most 300 characters" in fight.refusal("Gwen", "+npc Sarge=TAR" + ", " * 8_000 + "x")


def test_an_allys_own_hp_outlasts_the_scenes_and_goes_with_it(fight):
    fight.given("Gwen> +npc Sarge=TAR PIL INT SKL, 5 HP\nGwen> +hp all=-1\nGwen> +scene/set hp=2")
    assert health(fight) == "Ann 2/2, Bob 2/2, Cat 2/2, Sarge 4/5."
    fight.given("Gwen> +npc/remove Sarge\nGwen> +npc Sarge=TAR PIL INT SKL")
    assert health(fight).endswith("Sarge 2/2.")


def test_the_gm_is_told_when_only_their_ally_is_awaited(fight):
    fight.given("Gwen> +npc Sarge=TAR PIL INT SKL\nAnn> +round/pass\nBob> +round/pass")
    assert fight.type("Cat", "+round/pass")[1:] == [
        "(to Gwen) Only Sarge has yet to act, as in: +as Sarge=+roll vs Biggy"
    ]


def test_no_encounter_heals_across_a_split(fight):
    fight.given("""
        Gwen> +scene/set hp=4
        Gwen> +hp all=-2
        Gwen> +bonus Ann=+1 for 1 round, scope
        Gwen> +scene/split Roof=Ann
        Gwen> +encounter/load lock
    """)
    assert health(fight) == "Ann 2/4."
    fight.given("""
        Gwen> +room Lobby
        Gwen> +round/force
        Gwen> +challenge/win Biggy
        Gwen> +encounter/load door
        Gwen> +scene/rejoin
    """)
    assert health(fight) == "Ann 2/4, Bob 4/4, Cat 4/4."
    assert fight.type("Ann", "+bonus") == ["(to Ann) Ann has +1 for 1 round (scope)."]


def test_a_deadline_passes_and_then_defends_but_begins_no_round(fight):
    def wait(minutes):
        lines = []
        for _ in range(minutes):
            now = fight.game.world.clock() + 60
            fight.game.world.clock = lambda now=now: now
            lines += [m.block.text for reply in fight.game.tick() for m in reply.messages if m.room]
        return lines

    fight.given("Ann> +round/pass\nGwen> +round/deadline 20m")
    assert wait(30)[-1] == "[OOC] mushgm passes for Bob and Cat."
    fight.given("dice: 6 6 6 6 1 1\nGwen> +round/attack melee tn 8")
    assert wait(60)[-1] == "[OOC] Cat is hit. Down to 2 HP."
    assert fight.scene.state.round == 1


def test_the_summary_counts_a_corrected_roll_once(fight):
    fight.given("""
        Gwen> +challenge Righty (TAR 5)
        dice: 6 6  6 6  1 1
        Ann> +roll vs Biggy
        Gwen> +round/count Ann=Righty
        Bob> +roll vs Biggy
        Gwen> +round/redo Bob
        Bob> +roll vs Biggy
        Gwen> +round/next
    """)
    assert fight.type("Gwen", "+scene/summary")[1:] == [
        "(to Gwen) Character  Rolls  Successes  Hits taken",
        "(to Gwen) Ann        1      1          0",
        "(to Gwen) Bob        2      0          0",
        "(to Gwen) Cat        0      0          0",
        "(to Gwen) Finished Righty: Ann.",
    ]


def test_a_clock_counts_the_round_that_ended_an_encounter_once_the_next_begins(table):
    table.given("Gwen> +clock Guards=3\nGwen> +encounter/load lock\nAnn> +round/pass")
    left = []
    for line in ("+round/next", "+encounter/load boss-first", "+challenge/win Boss"):
        left.append(table.given(f"Gwen> {line}").scene.common.clocks[0].left)
    table.given("Gwen> +round/attack tn 2\ndice: 1 1 1 1 1 1\nGwen> +round/next")
    assert [*left, table.scene.common.clocks[0].left] == [3, 2, 2, 2]
