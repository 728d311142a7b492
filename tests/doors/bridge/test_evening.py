"""What a host's players get besides answers: hooks, colour, news and a recorder that leaves."""

import re
from pathlib import Path

import pytest

from tests.doors.bridge.linked import Linked, answer, set_up
from tests.doors.bridge.rig import relay_of

MANUAL = (Path(__file__).parents[3] / "docs" / "bridge.md").read_text(encoding="utf-8")
NOTE = "50% [add(1,2)] {x}; ## |r %r"


@pytest.fixture
def server(host, tmp_path):
    set_up(host)
    with Linked(tmp_path / "mushgm", host, dice=[3, 4] * 5) as linked:
        yield linked


def test_an_awkward_note_runs_no_code_and_arrives_as_the_manual_says(host, server, ann):
    assert f"`{NOTE}`" in MANUAL
    bob = host.player("Bob")
    if host.kind == "pennmush":
        assert answer(ann, f"+roll 2d6={NOTE} end")[0] == '[OOC] Ann says, "50% 3 x; ## |r '
        bob.ask()
    seen = answer(ann, f"{']' * (host.kind == 'pennmush')}+roll 2d6={NOTE} end")
    assert seen == bob.ask()
    assert seen == ['[OOC] Ann says, "50% [add(1,2)] {x}; ## |r ', ' end"', "Ann rolls 2d6: 7."]


def test_results_are_coloured_for_those_whose_flags_ask_for_it(host, server, ann):
    flags = {"tinymux": ["ansi"], "pennmush": ["ansi", "color"], "rhostmush": ["ansi"]}[host.kind]
    bob = host.player("Bob")
    ann.sees_colour = bob.sees_colour = True
    ann.ask(*(f"@set me={flag}" for flag in flags))
    bob.ask(*(f"@set me=!{flag}" for flag in flags))
    assert answer(ann, "+roll 2d6")[0].startswith("\x1b[1mAnn rolls 2d6: 7.\x1b[0m")
    assert bob.ask()[-1] == "Ann rolls 2d6: 7."


def test_the_manuals_hooks_let_ooc_aim_a_roll_and_reach_the_log(host, server, ann):
    hooks = re.findall(r"^ *(&OOC_.*)", MANUAL, re.MULTILINE)
    assert len(hooks) == 2
    host.wizard.ask(*(line.replace("<relay>", relay_of(host)) for line in hooks))
    set_up(host)  # They outlast an upgrade.
    bob = host.player("Bob")
    answer(ann, "+challenge Johny (TAR 7)", "+challenge Jimmy (TAR 9)", "+scene/add Bob")
    answer(bob, "ooc not for the log", "+log/on")
    seen = answer(bob, "ooc Johny, with gun", "ooc :grins.")
    if host.kind == "tinymux":
        assert '<OOC> Bob says, "Johny, with gun"' in seen
    assert not [line for line in seen if line.startswith("[OOC] Bob")]
    assert "Johny" in " ".join(answer(bob, "+roll 2d6+4"))
    log = answer(ann, "+scene/log")
    assert log.count('[OOC] Bob says, "Johny, with gun"') == log.count("[OOC] Bob grins.") == 1
    assert "not for the log" not in " ".join(log)


def test_softcode_can_log_story_and_a_tagged_emit_is_no_story(host, server, ann):
    relay = relay_of(host)
    host.wizard.ask(f"&SPOOF {relay}=$spoof *:think u({relay}/HOOK_LOG,story,%0)")
    answer(ann, "+scene/start", "+log/on")
    answer(ann, "spoof Rain falls on Ann.")
    answer(ann, '@emit <OOC> Ann says, "brb"')
    ann.ask(f"think u({relay}/HOOK_LOG,story,Only a wizard's code may call it.)")
    assert answer(ann, "+scene/log")[-3:-1] == ["Rain falls on Ann.", '[OOC] Ann says, "brb"']


def test_the_recorder_leaves_when_the_scene_ends(server, ann):
    answer(ann, "+scene/start", "+log/on")
    assert answer(ann, "+scene/end")[-1].endswith("this room is no longer being logged.")
    assert not [line for line in ann.ask("look") if "Recorder" in line]
    ann.ask(":is not heard.")
    answer(ann, "+round/undo")
    assert "not heard" not in " ".join(answer(ann, "+scene/log"))


def test_a_deadline_reaches_the_room_with_nobody_typing(host, server, ann):
    bob = host.player("Bob")
    ann.send("+challenge Door (SKL 7)", "+scene/add Bob", "+round/deadline 5s")
    assert bob.until("left for")[-1].endswith(" left for Bob.")
    assert bob.until("Time is up")[-1] == "[OOC] Time is up for Bob."


def test_a_room_hears_of_what_was_typed_in_another(host, server, ann):
    bob, cy = host.player("Bob"), host.player("Cy")
    answer(ann, "+challenge Door (SKL 7)", "+scene/add all")
    host.wizard.ask("@teleport *Ann=#2", "@teleport *Bob=#2")
    cy.ask()
    answer(ann, "+scene/split Bob")
    assert [line for line in bob.ask() if "Bob comes from" in line]
    answer(bob, "+roll 2d6")
    seen = " ".join(cy.ask())
    assert "Bob splits off to Master Room." in seen
    assert "rolls" not in seen


def test_a_gm_plays_a_character_under_the_hosts_names(host, tmp_path, ann):
    set_up(host, "--prefix", "gm")
    with Linked(tmp_path / "mushgm", host, dice=[3, 4]):
        answer(ann, "+gmchallenge Door (SKL 7)", "+gmnpc Rook=TAR PIL INT SKL")
        assert "Rook" in answer(ann, "+GMAS Rook=+gmroll vs Door")[0]
