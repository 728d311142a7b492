"""NPCs, splits, undo and fights, where one meets another."""

import pytest

from tests.commands.test_hurried_typing import ON_FOOT, SHADOWRUN
from tests.table import Table


def test_an_ally_takes_pilot_stats():
    table = Table("Gwen").given("Gwen> +npc Rook=TAR=55 PIL=40 INT=70 SKL=85, 4 HP")
    sheet = table.reads("Gwen", "+pstats Rook")
    assert all(row in sheet for row in ("(SKL) 85 +3", "(INT) 70 +2", "(PIL) 40 +0", "4/4"))
    assert "one to each stat" in table.refusal("Gwen", "+npc Rook=TAR=3 PIL=3 INT=1 SKL=0")


def test_restore_after_undoing_a_split_does_not_reach_an_older_undo():
    table = Table("Gwen", "Ann", "Bob").given(f"""{ON_FOOT}
    Gwen> +npc/remove Sarge
    Gwen> +round/undo
    Gwen> +scene/split Roof=Ann
    Gwen> +round/undo
    """)
    assert "no undo to take back" in table.refusal("Gwen", "+round/restore")


def test_in_a_fight_a_guessed_name_does_not_find_an_npc_that_is_kept_out_of_it():
    table = Table("Gwen", "Ann").given(f"""{SHADOWRUN}
    Gwen> +sr/set Sniper/body=3 reaction=4
    dice: 6 1 2
    Gwen> +sr/init Ann, Guards
    """)
    real, unreal = (table.refusal("Ann", f"+sr/shoot {n} at 10") for n in ("Sniper", "Wizard"))
    assert real == unreal.replace("Wizard", "Sniper")


def test_an_attack_by_hand_on_an_empty_roster_says_so():
    table = Table("Gwen", "Ann").given("""
    Gwen> +challenge Johny=TAR 7, 2, 2
    Gwen> ooc They are attacking by means of Gun - so roll Intuition (INT) to defend.
    dice: 3 3
    Gwen> +roll 2d6+2
    """)
    assert "Nobody is on the roster" in table.reads("Gwen", "ooc Target Number is 8")


def test_an_npc_cannot_be_made_a_gm():
    table = Table("Gwen", "Ann").given(ON_FOOT)
    assert "is an NPC" in table.refusal("Gwen", "+scene/gm Sarge")


def test_a_split_does_not_open_the_logs_to_an_npcs_runner_who_was_sent_out():
    table = Table("Gwen", "Ann").given("""
    Gwen> +room Docks
    Ann> +room Docks
    Gwen> +npc Sarge=TAR PIL INT SKL
    Gwen> +npc/give Sarge=Ann
    Gwen> +room/lock
    Gwen> +room/kick Ann
    Gwen> +scene/split Roof=Sarge
    """)
    ann = table.actors["Ann"].id
    assert ann not in table.scene.record.readers
    assert ann not in table.given("Gwen> +scene/rejoin").scene.record.readers


def test_the_history_names_the_step_that_a_fight_takes_when_someone_walks_out():
    table = Table("Gwen", "Ann").given(f"""{SHADOWRUN}
    dice: 6 1 2
    Gwen> +sr/init
    Ann> +room Roof
    Gwen> +npc/remove Guard 2
    """)
    history = table.reads("Gwen", "+round/history")
    assert history.count("went on with the fight") == history.count("mushgm went on") == 1


@pytest.mark.parametrize("room", ["Roof", "Vault"])
def test_a_kick_in_either_room_of_a_split_party_holds_for_both(room):
    table = Table("Gwen", "Ann").given(f"""
    Gwen> +room Vault
    Ann> +room Vault
    Gwen> +room/lock
    Gwen> +scene/add Ann
    Gwen> +scene/split Roof=Ann
    {"Gwen> +room Vault" * (room == "Vault")}
    Gwen> +room/kick Ann
    """)
    assert table.game.world.online[table.actors["Ann"].id].place.room.name == "Lobby"
    assert "locked" in table.refusal("Ann", "+room Vault")
    assert "locked" in table.refusal("Ann", "+room Roof")


def test_a_stat_roll_is_free_if_only_its_note_names_a_foe_that_does_not_take_it():
    table = Table("Gwen", "Ann").given(f"{ON_FOOT}    Ann> +pstats/mods TAR PIL INT SKL")
    table.dice.faces.extend([2, 3])
    shown = "\n".join(table.type("Ann", "+roll TAR=at Big Tom"))
    assert "Ann rolls 2d6+3: 8." in shown
    assert "Big Tom takes only PIL" in shown
    assert not table.scene.state.actions
    assert "takes only PIL" in table.refusal("Ann", "+roll TAR vs Big Tom")
    table.given("Ann> +declare Big Tom")
    assert "takes only PIL" in table.refusal("Ann", "+roll TAR=at Big Tom")
