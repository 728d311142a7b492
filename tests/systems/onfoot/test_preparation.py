import re

import pytest

from tests.table import Table


@pytest.fixture
def alone():
    return Table("Gwen", "Ann", saved_encounters=2, challenges=3).given("""
        Gwen> +encounter/add heist=Desk (INT 8), hidden, cost close, note: The code is 0451, twice.
        Gwen> +encounter/add Heist=2 Guards=TAR or PIL 7, 3, 2, attack melee +3
    """)


def test_an_encounter_is_built_and_shown_with_no_scene_and_no_audience(alone):
    alone.given("""
        Gwen> +encounter/set heist/guards/tn=+1
        Gwen> +encounter/set heist/guards/successes=party
        Gwen> +encounter/set heist/first=on
    """)
    *shown, chance, length = alone.type("Gwen", "+encounter/show heist for 5")
    assert [line.removeprefix("(to Gwen) ").rstrip(" -") for line in shown] == [
        "-- heist, for 5 players with 3 HP",
        "Desk (INT 8) - 1 successes, 1/1 HP",
        "  Players see its TN as ?.",
        "  After a failed round, it ends unsolved, once tried.",
        "  Note: The code is 0451, twice.",
        "2 Guards (TAR or PIL 8) - 2 successes, 2/2 HP",
        "  Attack: melee +3.",
        "The foes go first.",
    ]
    assert chance.startswith("(to Gwen) Estimated chance to win: ")
    assert length.endswith("of 5 down.")
    assert alone.scene is None
    assert "No encounter is called" in alone.refusal("Ann", "+encounter/show heist")


def test_what_is_shown_for_the_party_is_what_loading_gives(table):
    table.given("Gwen> +encounter/add duel=Biggy=TAR 8, 2, 3, ranged +4, note: A key.")
    shown, loaded = (table.type("Gwen", f"+encounter/{verb} duel") for verb in ("show", "load"))
    assert "your party of 3" in shown[0]
    assert shown[-2] == loaded[-2]
    table.given("Gwen> +encounter/save again")
    assert table.type("Gwen", "+encounter/show again")[1:] == shown[1:]


def test_a_line_updates_its_namesake_and_a_challenge_can_be_taken_out(alone):
    assert alone.type("Gwen", "+encounter/add heist=desk (INT 9)")[3].endswith("0451, twice.")
    alone.check("""
        Gwen> +encounter/delete heist/desk
        (to Gwen) desk is no longer in heist.
        Gwen> +encounter/delete heist/guards
        (to Gwen) Your encounter heist is deleted.
    """)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("add Door (SKL 7)", "the encounter's name"),
        ("add Gate=SKL 7", "a name, a stat and a TN"),
        ("add boss=Door (SKL 7)", "Everyone already has"),
        ("add third=Door (SKL 7)", "at most 2 encounters"),
        ("add heist=Fourth (SKL 7)", "holds 3 challenges"),
        ("set heist/tn=8", "put /attack, /first, or a challenge"),
        ("set heist/Desk/name=Safe", "already called Safe"),
        ("set chase/first=on", "need an attack"),
        ("set boss/first=on", "No encounter of yours"),
        ("show heist for 100", "from 1 to 99"),
        ("delete heist/Vault", "No challenge in it"),
    ],
)
def test_a_mistake_is_named(alone, typed, cause):
    alone.given("Gwen> +encounter/add heist=Safe (INT 9)\nGwen> +encounter/add chase=Car (PIL 7)")
    assert cause in alone.refusal("Gwen", f"+encounter/{typed}")


def test_a_file_gives_attacks_and_notes_which_a_player_in_the_scene_is_not_shown(tmp_path):
    (tmp_path / "encounters").mkdir()
    (tmp_path / "encounters" / "roof.toml").write_text(
        'opening_attack = true\n[[challenge]]\nname = "Sniper"\nstats = "TAR"\ntn = 8\n'
        'attack = "ranged +3, 1 target"\nnote = """She works\nfor the Duke."""\n'
    )
    table = Table("Gwen", "Ann", data_folder=tmp_path).given("Gwen> +encounter/load roof")
    assert table.type("Gwen", "+challenge")[1:] == [
        "(to Gwen)   Attack: ranged +3, 1 target.",
        "(to Gwen)   Note: She works for the Duke.",
    ]
    assert "has secrets" in table.refusal("Ann", "+encounter/show roof")


def test_a_saved_encounter_is_tuned_by_typing_what_is_suggested(alone):
    alone.given("Gwen> +encounter/delete heist/Desk")
    advice = "\n".join(alone.type("Gwen", "+encounter/tune heist for 4=50%")).replace(
        "(to Gwen) ", ""
    )
    promised, commands = re.search(
        r"For about (\d+)%, type:((?:\n  \+encounter.*)+)(?!.|\n  )", advice
    ).groups()
    alone.given(commands.replace("\n  ", "\nGwen> "))
    shown = re.search(r"win: ([\d.]+)%", alone.type("Gwen", "+encounter/show heist for 4")[-2])
    assert float(shown[1]) == pytest.approx(int(promised), abs=0.51)
    assert abs(int(promised) - 50) <= 8
