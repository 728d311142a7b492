"""+clock."""

import pytest

from tests.table import Table


@pytest.fixture
def table():
    return Table("Gwen", "Ann").given("""
        Gwen> +scene/add Ann
        Gwen> +challenge Door (SKL 7) - 1 successes, 9 HP
    """)


def left(table):
    return {clock.name: clock.left for clock in table.scene.common.clocks}


def test_it_counts_down_with_the_rounds_and_tells_the_room_once(table):
    table.given("Gwen> +clock Guards=2\nGwen> +clock Fuse=2 by hand\nGwen> +round/force")
    assert "Guards 1/2" in table.reads("Ann", "+round")
    assert table.type("Gwen", "+round/force")[-1] == "[OOC] The clock Guards has run out."
    assert "clock" not in str(table.type("Gwen", "+round/force"))
    assert left(table) == {"Guards": 0, "Fuse": 2}


def test_the_start_of_the_first_round_is_not_the_end_of_one():
    table = Table("Gwen").given("Gwen> +clock Guards=2\nGwen> +challenge Door (SKL 7)")
    assert left(table) == {"Guards": 2}


def test_it_moves_by_hand(table):
    table.check("""
        Gwen> +clock Fuse=2 by hand
        [OOC] Gwen sets the clock Fuse to 2.
        Gwen> +clock fu=+1
        [OOC] Gwen sets the clock Fuse to 3.
        Gwen> +clock Fuse=-5
        [OOC] The clock Fuse has run out.
        Gwen> +clock/remove Fuse
        [OOC] Gwen removes the clock Fuse.
    """)


@pytest.mark.parametrize("typed", ["Guards 3", "Guards = 3 rounds", '"Guards": 3', "Guards=３"])
def test_it_is_read_as_people_type_it(table, typed):
    table.given(f"Gwen> +clock {typed}")
    assert left(table) == {"Guards": 3}


@pytest.mark.parametrize("typed", ["Guards", "Guards=soon", "Guards=100", "Guards=0", "=3", "3=3"])
def test_a_bad_one_is_refused_with_an_example(table, typed):
    assert table.refusal("Gwen", f"+clock {typed}").endswith("Example: +clock Guards=3")


def test_undo_and_restore_neither_lose_nor_repeat_a_tick(table):
    table.given("Gwen> +clock Guards=3\nGwen> +round/force\nGwen> +round/undo")
    assert left(table) == {"Guards": 3}
    table.restart()
    table.given("Gwen> +round/restore")
    assert left(table) == {"Guards": 2}


def test_a_hidden_clock_leaves_no_trace_for_players(table):
    twin = Table("Gwen", "Ann").given("""
        Gwen> +scene/add Ann
        Gwen> +challenge Door (SKL 7) - 1 successes, 9 HP
    """)
    for line in ("+clock/hidden Alarm=2", "+clock Alarm=-1"):
        assert all(each.startswith("(to Gwen)") for each in table.type("Gwen", line))
    assert table.type("Gwen", "+round/force") == [
        *twin.type("Gwen", "+round/force"),
        "(to Gwen) [OOC] The clock Alarm (hidden) has run out.",
    ]
    assert table.type("Gwen", "+round/undo") == twin.type("Gwen", "+round/undo")
    for line in ("+round", "+clock", "+scene/log", "+recall", "+scene/summary"):
        assert table.type("Ann", line) == twin.type("Ann", line)
    table.check("""
        Gwen> +clock/show Alarm
        [OOC] Gwen reveals the clock Alarm, at 1.
    """)


def test_there_is_a_limit(table):
    for number in range(20):
        table.given(f"Gwen> +clock Bomb{number}=3")
    assert "holds 20 open clocks" in table.refusal("Gwen", "+clock Guards=3")
