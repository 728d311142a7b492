"""The view's buttons and charts: each says what typing would do."""

import re

import pytest

from mushgm.core.scene.visibility import SceneReader
from mushgm.core.view.drawing import view_of
from mushgm.rules.sliced import finish
from tests.rules.onfoot.fights import SeededDice
from tests.table import Table

FILLED_IN = {"name": "Ogre", "text": "Hush.", "hp": "2"}


def view(table, name):
    return view_of(SceneReader.of(table.game.world, table.scene.id, name and name.lower()))


def buttons(table, name):
    seen = view(table, name)
    things = [t for section in seen.board.sections for t in section.things]
    things += [member.thing for member in seen.party]
    return [*seen.board.buttons, *(button for thing in things for button in thing.buttons)]


def typed(button):
    values = {field.name: FILLED_IN.get(field.name, field.default) for field in button.fields}
    values |= {field.name: field.default for field in button.fields if field.edits}
    return button.command.format(**values)


def click(table, name, label):
    button = next(each for each in buttons(table, name) if each.label == label)
    table.given(f"{name}> {typed(button)}")


def test_a_fight_is_played_to_its_end_by_buttons_with_two_clicks_a_round_for_the_gm():
    table = Table("Gwen", "Ann", "Bob").given("Gwen> +scene/add all")
    table.game.world.dice = SeededDice(1)
    click(table, "Ann", "Make an on-foot sheet")
    click(table, "Gwen", "Post a challenge")
    table.given("Gwen> +challenge/set Ogre/attack=melee +1\nGwen> +challenge/set Ogre/hp=3")
    clicks = []
    while not table.scene.state.outcome:
        for step in ("Roll", "Defend"):
            for player in table.scene.state.awaited:
                click(table, player.id.title(), step)
            if not table.scene.state.outcome:
                (main,) = [each for each in buttons(table, "Gwen") if each.main]
                assert not main.fields
                clicks.append(main.label)
                table.given(f"Gwen> {main.command}")
    assert clicks == ["Close and attack", "Next round"] * (table.scene.state.round - 1) + ["Finish"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("left=2", {"hp": 2, "full_hp": 4}),
        ("left=6, full=7", {"hp": 6, "full_hp": 7}),
        ("full=-1 TN=9", {"hp": 3, "full_hp": 3, "tn": 9}),
        ("name=Troll, stats=INT, PIL; cost=hp", {"name": "Troll", "stats": ("INT", "PIL")}),
        ("tn=5, note=Weak if tn=3, or wet", {"tn": 5, "note": "Weak if tn=3, or wet"}),
    ],
)
def test_one_line_makes_several_changes_and_one_undo_takes_them_back(table, changes, expected):
    table.given("Gwen> +challenge Ogre=TAR 7, 1, 4")
    before = table.scene.state
    [ogre] = table.given(f"Gwen> +challenge/set Ogre/{changes}").scene.state.standing
    assert {name: getattr(ogre, name) for name in expected} == expected
    assert table.given("Gwen> +round/undo").scene.state == before


@pytest.mark.parametrize("changes", ["tn=9, left=5", "tn=9, tn=8", "tn=9, size=3"])
def test_one_bad_change_refuses_them_all(table, changes):
    before = table.given("Gwen> +challenge Ogre=TAR 7, 1, 4").scene.state
    table.type("Gwen", f"+challenge/set Ogre/{changes}")
    assert table.scene.state == before


def test_several_secret_changes_stay_secret(table):
    table.given("Gwen> +challenge/hidden Ogre=TAR 7, 1, 4")
    before = view(table, "Ann"), table.type("Ann", "+scene/log")
    table.given("Gwen> +challenge/set Ogre/tn=11, attack=melee +3, 1 target, note=Hush")
    assert table.scene.state.standing[0].attack.victims == 1
    assert (view(table, "Ann"), table.type("Ann", "+scene/log")) == before


def test_a_step_asks_first_only_while_it_would_cost_someone_their_action(table):
    def asking():
        return {each.label: each.asks for each in buttons(table, "Gwen") if each.asks}

    table.given(
        "Gwen> +challenge Ogre=TAR 7, 3, 4, melee +2\ndice: 1 1 1 1 1 1\nAnn> +roll vs Ogre"
    )
    for label in ("Close and attack", "Next round", "Close actions", "Attack", "Other attack"):
        assert asking()[label] == "Bob and Cat will lose this round's action."
    table.given("Bob> +roll vs Ogre\nCat> +roll vs Ogre")
    assert set(asking()) == {"End scene", "Overcome", "Remove"}


def test_the_public_is_offered_nothing(table):
    assert buttons(table.given("Gwen> +encounter/load boss"), None) == []


def chance_in(lines):
    return float(re.search(r"chance to win: ([\d.]+)%", "".join(lines))[1]) / 100


@pytest.mark.parametrize("lowered", ["Gwen> +challenge/ease Ogre=4", "Bob> +interfere Ogre"])
def test_each_column_of_the_chart_is_the_tn_to_set_even_while_it_is_lowered(table, lowered):
    table.given(f"""
        Gwen> +challenge Ogre (TAR or SKL 10) - 2 successes, 2 HP, attack melee +6
        dice: 6 6  6 6  6 6
        Ann> +roll vs Ogre
        Cat> +roll vs Ogre
        {lowered}
    """)
    chart = view(table, "Gwen").board.chart
    grid = finish(chart.work())
    row, column = grid.present
    assert grid.columns[column] == "TN 10"
    for label, chance in zip(grid.columns, grid.rows[row][1], strict=True):
        table.given(f"Gwen> +challenge/set Ogre/tn={label.removeprefix('TN ')}")
        assert chance == pytest.approx(chance_in(table.type("Gwen", "+odds")), abs=0.05)
    assert view(table, "Gwen").board.chart != chart


def test_with_nothing_in_play_a_gm_sees_each_encounters_chance(table):
    table.given("Gwen> +encounter/add duel=Ogre=TAR 9, 2, 3, melee +3")
    grid = finish(view(table, "Gwen").board.chart.work())
    (name, [chance]), *others = grid.rows
    assert (name, grid.columns, len(others)) == ("duel", ["Your 3"], 7)
    assert chance == pytest.approx(chance_in(table.type("Gwen", "+encounter/load duel")), abs=0.04)
    assert "duel" not in repr(view(table.given("Gwen> +challenge/win Ogre"), "Ann"))


def test_the_chance_to_win_is_worked_out_again_after_a_change_of_sheet(table):
    table.given("Gwen> +challenge Ogre (TAR 10) - 2 successes, 2 HP, attack melee +6")
    before = view(table, "Gwen").board.chart
    said = finish(before.headline())
    table.given("Ann> +pstats/mods SKL INT PIL TAR")
    after = view(table, "Gwen").board.chart
    assert finish(after.headline()) != said
    assert after.moment != before.moment
