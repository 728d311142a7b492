"""Costs of failure, and morale."""


def test_retry_costs_nothing(table):
    table.given("Gwen> +challenge Door (SKL 7)\nGwen> +round/force")
    assert [player.hp for player in table.scene.state.roster] == [3, 3, 3]


def test_hp_is_paid_once_by_those_standing_and_here(table):
    table.given("""
        Gwen> +challenge Fire (PIL 7), cost hp
        Gwen> +challenge Smoke=INT 7, hp
        Gwen> +hp Ann=1
        Cat> +scene/away
    """).check("""
        Gwen> +round/force
        [OOC] Failing Fire and Smoke costs everyone 1 HP: Ann 0 HP, Bob 2 HP.
        [OOC] Ann is down!
        [OOC] Round 2 begins.
        Challenge: Fire (PIL 7) - 1 successes, 1/1 HP
        Challenge: Smoke (INT 7) - 1 successes, 1/1 HP
    """)


def test_a_toll_is_paid_and_the_challenge_gives_way(table):
    table.given("Gwen> +encounter/load lock").check("""
        Gwen> +round/force
        [OOC] Failing Digital Lock costs everyone 1 HP: Ann 2 HP, Bob 2 HP, Cat 2 HP.
        [OOC] Digital Lock gives way.
        [OOC] The encounter is won.
    """)


def test_a_challenge_that_is_met_costs_nothing(table):
    table.given("""
        Gwen> +challenge Fire=PIL 7, 1, 2, hp
        dice: 6 6
        Cat> +roll PIL
        Gwen> +round/next
    """)
    assert [player.hp for player in table.scene.state.roster] == [3, 3, 3]


def test_close_ends_only_what_was_tried(table):
    table.given("""
        Gwen> +challenge Desk=SKL 9, close
        Gwen> +challenge Bin=TAR 9, close
        Gwen> +challenge Rug=TAR 9, close
        dice: 1 1  6 6  1 1
        Bob> +roll vs Desk
        Ann> +roll vs Rug
    """).check("""
        Gwen> +round/next
        [OOC] Desk holds: 0 of 1.
        [OOC] Rug loses 1 HP: 0/1 left.
        [OOC] Rug is overcome!
        [OOC] Desk ends unsolved.
        [OOC] Round 2 begins.
        Challenge: Bin (TAR 9) - 1 successes, 1/1 HP
        Ann> +roll TAR
        Ann rolls 2d6+3: 5.
        [OOC] Ann fails against Bin: 0 of 1.
        Gwen> +round/next
        [OOC] Bin holds: 0 of 1.
        [OOC] Bin ends unsolved.
        [OOC] The encounter is over: 1 of 3 solved.
    """)


def test_morale_starts_at_the_scenes_hp_is_paid_once_and_loses_at_0(table):
    table.given("Gwen> +scene/set hp=2\nGwen> +challenge Door (SKL 7)")
    assert "Morale" not in "".join(table.type("Ann", "+round") + table.type("Ann", "+hp"))
    table.check("""
        Gwen> +challenge/set Door/cost=morale
        Challenge: Door (SKL 7) - 1 successes, 1/1 HP
        [OOC] Door: if it is not met, the party loses 1 morale.
        [OOC] The party's morale is 2.
    """)
    table.given("Gwen> +challenge Safe=INT 9, morale\nGwen> +round/force").check("""
        Gwen> +round/force
        [OOC] Failing Door and Safe costs 1 morale: 0/2 left.
        [OOC] The encounter is lost: morale is gone.
        Gwen> +morale +9
        [OOC] Gwen sets morale to 2/2.
        Gwen> +morale 5
        [OOC] Gwen sets morale to 5/5.
        Gwen> +morale -1
        [OOC] Gwen sets morale to 4/5.
    """)
    assert table.type("Gwen", "+round/next")[0] == "[OOC] Round 3 begins."
