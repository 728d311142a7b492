"""+scene/summary."""

import pytest

from tests.table import Table


@pytest.fixture
def table():
    return Table("Gwen", "Ann", "Bob", "Olly").given("""
        Ann> +pstats/mods TAR PIL INT SKL
        Bob> +pstats/mods TAR PIL INT SKL
        Gwen> +scene/add Ann, Bob
        Gwen> +challenge Johny (TAR 7) - 1 successes, 1 HP
        Gwen> +challenge Jimmy (TAR 7) - 1 successes, 2 HP
        dice: 4 4
        Ann> +roll vs Johny
        dice: 1 1
        Bob> +roll vs Jimmy
    """)


def summary(table, name="Ann"):
    return table.reads(name, "+scene/summary").splitlines()[1:]


def test_it_gives_rolls_successes_hits_and_who_finished_whom(table):
    table.given("""
        dice: 4 4
        Gwen> +round/attack ranged
        dice: 6 6
        Ann> +defend
        dice: 1 1
        Bob> +defend
        Gwen> +scene/end
    """)
    table.restart()
    assert summary(table) == [
        "Character Rolls Successes Hits taken",
        "Ann 2 1 0",
        "Bob 2 0 1",
        "Finished Johny: Ann.",
    ]


def test_it_leaves_out_what_was_undone_and_counts_what_was_restored(table):
    both = summary(table)
    table.given(f"Gwen> +round/undo {table.scene.change}")
    only_ann = summary(table)
    table.given(f"Gwen> +round/undo {table.scene.change}")
    assert summary(table) == ["Character Rolls", "Ann 0", "Bob 0"]
    table.given("Gwen> +round/restore")
    assert summary(table) == both != only_ann
    table.given("Gwen> +round/undo")
    assert summary(table) == ["Character Rolls", "Ann 0", "Bob 0"]


def test_it_holds_no_secret_even_for_a_gm(table):
    before = summary(table)
    table.given("""
        dice: 1 2
        Ann> +roll/gm 2d6
        dice: 1 2
        Gwen> +roll/private 2d6
        Gwen> +clock/hidden Alarm=3
        Gwen> +round/undo
    """)
    assert summary(table) == summary(table, "Gwen") == before


def test_it_is_for_those_who_may_read_the_log(table):
    assert "not one that you may read" in table.refusal("Olly", "+scene/summary")


def test_it_includes_a_second_room_for_those_who_were_there(table):
    table.given("""
        Gwen> +scene/split Roof=Ann
        dice: 1 1
        Ann> +roll 2d6
        Gwen> +scene/rejoin
    """)
    assert summary(table)[1:] == ["Ann 2 1 0", "Bob 1 0 0", "This includes what happened in Roof."]
    assert summary(table, "Bob")[1:] == ["Ann 1 1 0", "Bob 1 0 0"]


def test_a_player_who_becomes_a_gm_keeps_their_row(table):
    table.given("Gwen> +scene/gm Ann")
    assert "Ann 1 1 0" in summary(table)
