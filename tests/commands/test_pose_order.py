"""+pot."""

from tests.table import Table


def order(table):
    return table.reads("Ann", "+pot").splitlines()[2:]


def test_with_no_scene_it_lists_the_room_with_the_longest_wait_first():
    table = Table("Ann", "Bob", "Cat").given("Bob> :waves.")
    table.wait(600)
    table.given("Ann> say Hello.\nBob> ooc Back soon.")
    table.wait(60)
    assert order(table) == ["Cat none", "Bob 11m ago", "Ann 1m ago"]


def test_outside_a_fight_a_pose_is_owed_once_the_gm_has_posed():
    table = Table("Gwen", "Ann", "Bob", "Cat").given("""
        Gwen> +scene/add all
        Cat> +scene/away
        Bob> :waits.
    """)
    assert "Nobody owes" in table.refusal("Gwen", "+pot/nudge")
    table.given("Gwen> @emit It rains.\nAnn> :runs.")
    assert order(table) == [
        "Cat none away",
        "Bob 0s ago owes a pose",
        "Gwen 0s ago GM",
        "Ann 0s ago",
    ]
    table.check("""
        Gwen> +pot/nudge
        (to Gwen) You nudge Bob.
        (to Bob) Gwen is waiting for your pose.
    """)


def test_in_a_fight_a_pose_is_owed_each_round():
    table = Table("Gwen", "Ann", "Bob").given("""
        Gwen> +scene/add all
        Gwen> +challenge Door (SKL 7)
        Bob> :pushes.
        Gwen> +round/force
        Ann> :pulls.
    """)
    table.restart()
    assert table.reads("Gwen", "+pot/nudge") == "You nudge Bob."
