import subprocess
import sys

import pytest

from mushgm import api

ANN, DOCKS = api.Actor("1", "Ann"), api.Room("docks", "Docks")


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
                to=frozenset("1"),
            )
        ]


def test_speech_comes_once_and_slow_answers_come_with_the_rest():
    with api.Game() as game:
        assert game.run(ANN, DOCKS, "say hi") == [
            api.Message(text='Ann says, "hi"', kind="pose", to=None)
        ]
        game.run(ANN, DOCKS, "+scene/add all", present=[api.Actor("2", "Bob")])
        assert "%" in "".join(m.text for m in game.run(ANN, DOCKS, "+encounter/load battle"))


@pytest.mark.parametrize(
    ("text", "cause"), [("2d", "Example"), ("3#2d6", "one roll"), ("900d9999", "too many outcomes")]
)
def test_a_bad_roll_is_a_value_error(text, cause):
    with pytest.raises(ValueError, match=cause):
        api.chance(text, 7)


def test_it_does_not_import_twisted():
    code = "import sys, mushgm.api; sys.exit('twisted' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
