import subprocess
import sys

import pytest

from mushgm import api
from mushgm.rules.dice.source import GivenDice

ANN, BOB, DOCKS = api.Actor("1", "Ann"), api.Actor("2", "Bob"), api.Room("docks", "Docks")


def test_a_stored_game_is_there_next_time_and_has_one_owner(tmp_path):
    with api.Game(tmp_path) as game:
        game.run(ANN, DOCKS, "+challenge Door (SKL 7)")
        with pytest.raises(api.DataProblem, match="Another mushgm"):
            api.Game(tmp_path)
    with api.Game(str(tmp_path)) as game:
        assert game.run(ANN, DOCKS, "+challenge") == [
            api.Message(
                text="Challenge: Door (SKL 7) - 1 successes, 1/1 HP",
                kind="challenge",
                dice="",
                to=frozenset("1"),
            )
        ]


def test_speech_comes_once_and_slow_answers_come_with_the_rest():
    with api.Game() as game:
        assert game.run(ANN, DOCKS, "say hi") == [
            api.Message(text='Ann says, "hi"', kind="pose", dice="", to=None)
        ]
        game.run(ANN, DOCKS, "+scene/add all", present=[api.Actor("2", "Bob")])
        assert "%" in "".join(m.text for m in game.run(ANN, DOCKS, "+encounter/load battle"))


@pytest.mark.parametrize(
    ("text", "cause"), [("2d", "Example"), ("3#2d6", "one roll"), ("900d9999", "too many outcomes")]
)
def test_a_bad_roll_is_a_value_error(text, cause):
    with pytest.raises(ValueError, match=cause):
        api.chance(text, 7)


def test_messages_have_the_kinds_and_dice_of_the_json_api():
    with api.Game(dice=GivenDice(3, 4)) as game:
        assert [(m.kind, m.dice) for m in game.run(ANN, DOCKS, "+roll 2d6")] == [("roll", "3 4")]
        assert [m.kind for m in game.run(ANN, DOCKS, "+help")][:2] == ["heading", "table"]
        assert [m.kind for m in game.run(ANN, DOCKS, "+roll banana")] == ["refusal"]


@pytest.mark.parametrize(
    ("kind", "fields", "error", "cause"),
    [
        (api.Actor, (7, "Ann"), TypeError, "Actor.id must be a str, not int."),
        (api.Actor, ("7", None), TypeError, "Actor.name must be a str"),
        (api.Actor, ("7", "Ann", "false"), TypeError, "Actor.staff must be a bool"),
        (api.Actor, ("", "Ann"), ValueError, "Actor.id must be 1 to 100 printable"),
        (api.Actor, ("7", " "), ValueError, "Actor.name must be a string of 1 to 60"),
        (api.Actor, ("7", "n" * 61), ValueError, "Actor.name must be a string of 1 to 60"),
        (api.Actor, ("7", "Bob rolls 2d6: 12."), ValueError, "cannot look like a roll"),
        (api.Room, (2, "Docks"), TypeError, "Room.id must be a str"),
        (api.Room, ("a\nb", "Docks"), ValueError, "Room.id must be 1 to 100 printable"),
        (api.Room, ("2", ""), ValueError, "Room.name must be a string of 1 to 200"),
    ],
)
def test_a_bad_actor_or_room_cannot_be_made(kind, fields, error, cause):
    with pytest.raises(error, match=cause):
        kind(*fields)


def test_a_programmers_slip_raises():
    with pytest.raises(ValueError, match="data is empty"):
        api.Game("")
    with api.Game() as game, pytest.raises(TypeError, match="line must be a str"):
        game.run(ANN, DOCKS, b"+roll 2d6")
    with pytest.raises(ValueError, match="closed"):
        game.run(ANN, DOCKS, "+help")


@pytest.mark.parametrize(
    ("text", "rolled", "total", "faces", "dropped"),
    [
        ("4d6kh3", (5, 1, 6, 2), 13, (5, 6, 2), (1,)),
        ("1d4+3dF", (3, 1, 2, 3), 3, (3, -1, 0, 1), ()),
        ("2d6!", (6, 2, 3), 11, (6, 2, 3), ()),
        ("3d10>=7", (7, 2, 9), 2, (7, 2, 9), ()),
    ],
)
def test_a_roll_shows_its_faces_as_a_player_sees_them(text, rolled, total, faces, dropped):
    roll = api.roll(text, dice=GivenDice(*rolled))
    assert roll == api.Roll(total=total, faces=faces, dropped=dropped)


def test_a_deadline_is_attended_to_by_tick_even_after_a_restart(tmp_path):
    now = 0
    with api.Game(tmp_path, clock=lambda: now) as game:
        for line in ("+challenge Door (SKL 7)", "+scene/add Bob", "+round/deadline 20m"):
            game.run(ANN, DOCKS, line, present=[ANN, BOB])
        assert game.tick() == []
    with api.Game(tmp_path, clock=lambda: now) as game:
        now = 15 * 60
        assert len(game.tick()) == 1
        now = 20 * 60
        (news,) = game.tick()
        assert (news.room, news.messages[0].text) == ("docks", "[OOC] Time is up for Bob.")
        assert game.tick() == []
    with pytest.raises(ValueError, match="closed"):
        game.tick()


def test_what_a_line_does_in_another_room_waits_for_tick():
    with api.Game() as game:
        for line in ("+scene/start", "+scene/add Bob"):
            game.run(ANN, DOCKS, line, present=[ANN, BOB])
        here = game.run(ANN, api.Room("roof", "Roof"), "+scene/split Bob", present=[ANN, BOB])
        there = game.tick()
        assert {news.room for news in there} == {"docks"}
        assert "Roof" in there[-1].messages[-1].text
        assert any("Docks" in message.text for message in here)
        assert there[-1].messages[-1] not in here
        assert game.tick() == []


def test_it_does_not_import_twisted():
    code = "import sys, mushgm.api; sys.exit('twisted' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
