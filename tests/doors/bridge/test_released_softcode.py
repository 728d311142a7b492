"""Softcode that was pasted from the first release, beside today's mushgm."""

from pathlib import Path

import pytest

from mushgm.doors.bridge.realm import GARBLED
from tests.doors.bridge.linked import Linked, answer, config_for, set_up
from tests.doors.bridge.rig import paste
from tests.hosts import HOSTS, PASSWORD
from tests.running import Server

STORED = Path(__file__).parents[2] / "stored"


@pytest.fixture(params=[server for server in HOSTS if server.kind != "rhostmush"])
def host(request, tmp_path):
    with request.param(tmp_path / "host") as running:
        running.wizard.ask(f"@pcreate GMBot={PASSWORD}")
        lines = (STORED / f"softcode-1-{running.kind}.txt").read_text().splitlines()
        assert "Installed" in paste(running, lines)[0]
        yield running


def check_refused_until_pasted_again(host, tmp_path, ann):
    with Server(tmp_path / "mushgm", config_for(host)) as server:
        server.wait_for_log("The softcode loses what players type")
        assert f"paste the output of: mushgm softcode {host.kind} --bot GMBot\n" in server.log
        ann.ask()
        ann.send("+roll 2d6+4")
        assert ann.line() == GARBLED
        set_up(host)
        server.wait_for_log("Linked as GMBot.\n")
        assert answer(ann, "+roll 2d6+4")[-1].startswith("Ann rolls 2d6+4: ")


def test_it_plays_a_scene_wherever_it_gets_the_arguments(host, tmp_path, ann):
    if "MUX 2.13" in host.wizard.think("version()"):
        check_refused_until_pasted_again(host, tmp_path, ann)
        return
    bob = host.player("Bob")
    with Linked(tmp_path / "mushgm", host, dice=[3, 4]) as server:
        server.wait_for_log("The softcode is old. As a wizard, paste the output of")
        answer(ann, "+challenge Door (SKL 7)", "+log/on")
        assert answer(bob, "+roll 2d6+4 vs Door")[0].startswith("Bob rolls 2d6+4: 11.")
        bob.ask(":kicks it.")
        assert "Bob kicks it." in answer(ann, "+scene/log")
        assert answer(ann, "+gmhelp npc") == [
            "This game's softcode is older than +npc. Ask staff to paste it again."
        ]
        assert "still being logged. To stop: +log/off" in answer(ann, "+scene/end")[-1]
        set_up(host)
        server.wait_for_log("Linked as GMBot.\n")
        assert "Ann stops the log." in ann.ask("+log/off")


def test_it_never_rolls_on_a_host_that_loses_the_arguments(host, tmp_path, ann):
    """Any host can be made to do what TinyMUX 2.13 does."""
    relay = host.wizard.think("get(*GMBot/MUSHGM_RELAY)")
    host.wizard.ask(f"&FN_ESCAPE {relay}=if(strmatch(%0,*2d6*),,%0)")
    check_refused_until_pasted_again(host, tmp_path, ann)
