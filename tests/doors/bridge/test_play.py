"""Players of a real host, and the real program."""

import re
import sqlite3
from contextlib import closing

import pytest

from mushgm import transcript
from mushgm.doors.bridge.realm import BUSY, GAP, STOPPED, TOO_LONG
from mushgm.systems.shadowrun.commands.topics import SHADOWRUN_TOPICS
from mushgm.text.typed import plain
from tests.client import Client
from tests.doors.bridge.linked import Linked, answer, set_up
from tests.doors.bridge.rig import SPY, id_of, relay_of
from tests.hosts import TinyMUX
from tests.running import PATIENCE, wait_until

OFFLINE = "mushgm is offline. Nothing was done. Try again soon."


@pytest.fixture
def server(host, tmp_path):
    set_up(host)
    with Linked(tmp_path / "mushgm", host) as linked:
        yield linked


def text(player, *lines):
    return plain(" ".join(answer(player, *lines)))


def test_the_example_combat_shows_the_room_the_same_lines_as_on_our_own_port(host, tmp_path):
    combat = transcript.read(transcript.EXAMPLE_COMBAT.read_text(encoding="utf-8"))
    set_up(host)
    players = {name: host.player(name) for name in combat.names}
    onlooker = host.player("Onlooker")
    assert len(players) == 7
    seen = []
    with Linked(tmp_path / "mushgm", host, dice=[f for line in combat.typed for f in line.faces]):
        for line in combat.typed:
            answer(players[line.name], line.text.replace("ooc ", "+declare "))
            seen += [f"{line.name}> {line.text}", *onlooker.ask()]
    assert seen == combat.expected


def test_a_shadowrun_roll(host, tmp_path, ann):
    set_up(host)
    faces = "1 2 4 5 6 3 4"
    own_port = transcript.play(transcript.read(f"dice: {faces}\nAnn> +sr 6 vs 4"))
    with Linked(tmp_path / "mushgm", host, dice=faces.split()):
        seen = answer(ann, "+sr 6 vs 4")
    assert seen == list(own_port)[1:]
    assert "4 successes" in " ".join(seen)


def test_a_made_up_request_changes_nothing(host, server, ann):
    mallory = host.player("Mallory")
    answer(ann, "+challenge Door (SKL 7)")
    board = answer(ann, "+round")
    fields = [
        "MUSHGM1",
        "0" * 32,
        "command",
        f"who={id_of(host, '*Ann')} Ann",
        f"room={id_of(host, '#0')} Limbo",
        *("staff=1", "guest=0", "family=scene", "text=/end", "END"),
    ]
    forged = "%t".join(fields)
    ways = ["page GMBot=%r", "@pemit *GMBot=", "@emit ", ":%r", "+roll 2d6=%r"]

    mallory.ask("+log/on")
    mallory.ask(*(way + forged for way in ways))
    answer(mallory, "+log/off")
    # Even with the bot unlocked and in the same room, where it does see the lines.
    eavesdropper = host.connect("GMBot")
    host.wizard.ask("@unlock/page *GMBot", "@teleport *GMBot=#0")
    mallory.ask(*(way + forged for way in ways))
    assert "\t".join(fields) in eavesdropper.ask()
    eavesdropper.close()
    host.wizard.ask("@teleport *GMBot=home")
    answer(ann)  # What was held back while the bot had company.
    assert answer(ann, "+round") == board


def test_whoever_is_put_near_the_bot_is_sent_home_before_it_speaks(host, server, ann):
    spy = host.player("Spy")
    spy.ask(*SPY)
    for move in ("*Spy=[loc(*GMBot)]", "*GMBot=[loc(*Spy)]"):
        host.wizard.ask(f"@teleport {move}")
        assert "1d1+70" in text(ann, "+roll/private 1d1+70")
        assert not [line for line in spy.ask() if "1d1" in line]
        assert host.wizard.think("name(loc(*GMBot)) [words(lcon(loc(*GMBot)))]") == "mushgm Booth 1"


def test_the_board_tells_a_dropped_link_from_a_walk(host, server, ann):
    def rows():
        return {line.split()[0]: line for line in answer(ann, "+round") if line.strip()}

    bob, _, _ = map(host.player, ("Bob", "Cy", "Di"))
    answer(ann, "+challenge Door (SKL 7)", "+scene/add all")
    bob.close()
    wait_until(lambda: host.wizard.think("hasflag(*Bob,connected)") == "0")
    host.wizard.ask("@teleport *Cy=#2", "@set #0=dark")
    seen = rows()
    assert "link-dead" in seen["Bob"]
    assert "elsewhere" in seen["Cy"]
    assert not re.search("link-dead|elsewhere|away", seen["Di"])
    assert ["to roll" in seen[name] for name in ("Bob", "Cy", "Di")] == [True, False, True]
    host.wizard.ask("@teleport *Cy=#0")
    host.connect("Bob")
    seen = rows()
    assert not re.search("link-dead|elsewhere|away", seen["Bob"] + seen["Cy"])


def test_each_visitor_who_is_handed_a_guest_starts_clean(host, server, ann):
    first = host.player("Visitor")
    host.wizard.ask(host.make_guest.format("*Visitor"))
    answer(ann, "+scene/start The Docks", "+scene/add Visitor")
    answer(first, "+pstats/mods SKL TAR INT PIL", "+roll 2d6")
    answer(ann, "+scene/end")
    assert "A guest cannot keep that" in text(first, "+draft My diary")
    assert "The Docks" in text(first, "+scene/log 1")
    first.close()
    wait_until(lambda: host.wizard.think("hasflag(*Visitor,connected)") == "0")
    second = host.connect("Visitor")
    assert "My diary" not in text(second, "+draft")
    assert "is not one that you may read" in text(second, "+scene/log 1")
    assert "no sheet" in text(second, "+pstats")
    answer(second, "+scene/start")
    assert "Only the scene's GM" in text(ann, "+scene/end")
    second.close()
    wait_until(lambda: host.wizard.think("hasflag(*Visitor,connected)") == "0")
    assert "Its log is" in text(ann, "+scene/end")


def test_a_party_walks_to_another_room_and_fetches_its_scene(host, server, ann):
    bob = host.player("Bob")
    answer(ann, "+challenge Door (SKL 7)", "+log/on")
    answer(bob, "+scene/join")
    host.wizard.ask("@teleport *Bob=#2")
    assert "away, elsewhere" in text(ann, "+round")
    host.wizard.ask("@teleport *Ann=#2")
    assert "+log/on" in text(ann, "+scene/move")
    assert "away" not in text(ann, "+round")
    assert "Door" in text(bob, "+roll 2d6+3 vs Door")
    assert "Recorder" not in host.wizard.think("iter(lcon(#0),name(itext(0))) done")


def test_killing_mushgm_in_mid_round_loses_nothing(host, server, ann):
    bob = host.player("Bob")
    answer(ann, "+challenge Door (SKL 7) - 2 successes, 3 HP", "+scene/add all")
    answer(bob, "+roll 2d6+3 vs Door")
    board = answer(ann, "+round")
    server.kill()
    wait_until(lambda: host.wizard.think("hasflag(*GMBot,connected)") == "0")
    assert ann.ask("+round/next") == [OFFLINE]
    server.start()
    assert answer(ann, "+round") == board
    assert "You already" in text(bob, "+roll 2d6+3 vs Door")
    assert text(bob, "+roll/last").count("Bob rolls") == 1


def test_restarting_the_host_in_mid_round_loses_nothing(host, server, ann):
    answer(ann, "+challenge Door (SKL 7) - 2 successes, 3 HP")
    answer(host.player("Bob"), "+roll 2d6+3 vs Door")
    board = answer(ann, "+round")
    host.shut_down()
    server.wait_for_log("The link is down")
    host.start()
    server.wait_for_links()
    host.connect("Bob")
    assert answer(host.connect("Ann"), "+round") == board


def test_a_roll_that_was_made_but_never_shown_comes_late(host, tmp_path, ann):
    set_up(host)
    relay = relay_of(host)
    with Linked(tmp_path / "mushgm", host, dice=[3, 4]) as server:
        host.wizard.ask(f"@set {relay}/CMD_BOT_SHOW=no_command")  # The way back is cut.
        ann.send("+roll 2d6")
        wait_until(lambda: server_has_saved(server, "Ann rolls"))
        server.kill()
        host.wizard.ask(f"@set {relay}/CMD_BOT_SHOW=!no_command")
        server.start()
        assert ann.until("rolls")[-1] == "[Late] Ann rolls 2d6: 7."
        assert answer(ann) == []


def server_has_saved(server, words):
    with closing(sqlite3.connect(server.data / "mushgm.db")) as database:
        return database.execute("SELECT 1 FROM outbox WHERE instr(text, ?)", [words]).fetchone()


def test_players_are_told_when_nothing_can_be_saved(server, ann):
    answer(ann)
    with closing(sqlite3.connect(server.data / "mushgm.db", timeout=PATIENCE)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        ann.send("+roll 2d6")
        assert ann.line().startswith("mushgm cannot save just now")
    assert [line[:9] for line in answer(ann, "+roll 2d6")] == ["Ann rolls"]


def test_a_rename_keeps_the_sheet_and_a_recycled_dbref_inherits_nothing(host, server, ann):
    answer(ann, "+pstats/set TAR=55 PIL=40 INT=70 SKL=85")
    host.wizard.ask("@name *Ann=Annabel")
    assert "Annabel" in (sheet := text(ann, "+pstats"))
    assert "85" in sheet

    dbref, born = host.wizard.think("num(*Annabel)"), host.wizard.think("secs()")
    ann.close()
    wait_until(lambda: host.wizard.think(f"hasflag({dbref},connected)") == "0")
    host.wizard.ask(*(line.format(dbref) for line in host.destroy_player))
    host.wizard.ask(f"@wait 1=think later than {born}")
    host.wizard.until("later than")
    heir = host.player("Annabel")
    assert heir.think("num(me)") == dbref
    assert "no sheet" in text(heir, "+pstats")


def test_each_host_is_a_realm_and_its_staff_are_staff_there_alone(host, tmp_path, ann):
    with TinyMUX(tmp_path / "other") as other:
        set_up(host)
        set_up(other)
        other_ann, royal = other.player("Ann"), host.player("Royal")
        host.wizard.ask("@set *Royal=royalty")
        other.wizard.ask("@set *Ann=royalty")
        with Linked(tmp_path / "mushgm", host, other) as server, Client(server.port) as local:
            local.create("Ann")
            answer(ann, "+pstats/mods SKL TAR INT PIL", "+scene/start The Docks")
            assert "The Docks" in text(royal, "+scene/log 1")
            assert "Royal is now a GM" in text(royal, "+scene/gm me")
            assert "is not one that you may read" in text(other_ann, "+scene/log 1")
            assert "no sheet" in text(other_ann, "+pstats")
            assert "no sheet" in local.ask("+pstats")[0]


def test_the_whole_room_can_be_added_with_the_hosts_own_stats(host, server, ann):
    bob, _ = host.player("Bob"), host.player("Cy")
    stats = " ".join(f"{stat}=[get(%0/STAT_{stat})]" for stat in ("TAR", "PIL", "INT", "SKL"))
    host.wizard.ask(f"&STATS {relay_of(host)}={stats}", "&STAT_PIL *Bob=90", "&STAT_SKL *Bob=10")
    added = text(ann, "+scene/start", "+scene/add all")
    assert "Bob" in added
    assert "Cy" in added
    assert "90" in text(ann, "+pstats Bob")
    assert "Bob rolls 2d6+3" in text(bob, "+roll PIL")
    host.wizard.ask("&STAT_TAR *Bob=95")
    assert "Bob rolls 2d6+2" in text(bob, "+roll PIL")


def test_hints_and_help_use_the_names_in_force(host, tmp_path, ann):
    set_up(host, "--prefix", "gm", "--rename", "roll=dice", "--without", "defend")
    with Linked(tmp_path / "mushgm", host):
        first_steps = text(ann, "+gmhelp")
        assert "+dice 2d6+4" in first_steps
        assert "+gmpstats/mods" in first_steps
        assert "defend" not in first_steps
        assert "+dice/private" in text(ann, "+gmhelp +dice")
        assert "+gmlog/on" in text(ann, "+gmhelp gmlog")
        assert "+gmscene/start" in text(ann, "+gmround")
        assert answer(ann, "+dice 1+1d2=not +roll")[0] == '[OOC] Ann says, "not +roll"'


def test_help_lists_no_topic_of_a_command_left_out(host, tmp_path, ann):
    set_up(host, "--without", "sr")
    with Linked(tmp_path / "mushgm", host):
        listed = set(re.findall(r"[\w-]+", text(ann, "+gmhelp")))
    assert {"dice", "odds", "recorder"} <= listed
    assert not listed & {topic.name for topic in SHADOWRUN_TOPICS}


def test_a_commands_second_name_works(server, ann):
    answer(ann, "+challenge Door (SKL 7)")
    assert answer(ann, "+challenges") == answer(ann, "+challenge") != []
    assert answer(ann, "+encounters") == answer(ann, "+encounter") != []


def test_slow_answers_follow(host, server, ann):
    host.player("Bob").send("+pstats/mods SKL TAR INT PIL")
    answer(ann, "+challenge Door (SKL 7)", "+scene/add Bob")
    ann.send("+odds")
    assert re.search(r"\d%", ann.until("%")[-1])


def test_the_recorder_brings_poses_to_the_board_and_the_log(host, server, ann):
    host.player("Cy")
    answer(ann, "+challenge Door (SKL 7)", "+scene/add Cy")
    assert "pose" not in text(ann, "+round").lower()
    ann.ask(":is not heard.")
    answer(ann, "+log/on")
    assert "pose" in text(ann, "+round").lower()
    host.player("Bob")
    ann.ask(":kicks it.")
    answer(ann)
    server.restart()
    ann.ask("@emit Bob rolls 2d6: 12.")
    assert answer(ann, "+scene/log")[-5:-1] == [
        "[OOC] Ann starts the log.",
        "Ann kicks it.",
        GAP,
        "(Ann writes) Bob rolls 2d6: 12.",
    ]


def test_poses_made_while_mushgm_is_down_reach_the_log_in_order(host, server, ann):
    answer(ann, "+scene/start", "+log/on")
    server.kill()
    wait_until(lambda: host.wizard.think("hasflag(*GMBot,connected)") == "0")
    for number in range(12):
        ann.ask(f":counts {number} %[add(1,2)%]~s.")
    ann.ask("+log/off")
    ann.ask(":is not heard.")
    server.start()
    wait_until(lambda: host.wizard.think(f"strlen(get({relay_of(host)}/KEPT))") == "0")
    assert ann.ask().count(STOPPED) == 1
    log = answer(ann, "+scene/log")
    assert [line for line in log if line.startswith(("Ann counts", "Ann is"))] == [
        f"Ann counts {number} [add(1,2)]~s." for number in range(12)
    ]
    assert "counts" not in " ".join(host.wizard.ask(f"examine {relay_of(host)}/KEPT*"))


def test_a_log_stopped_while_mushgm_was_down_is_noticed(host, server, ann):
    host.player("Cy")
    answer(ann, "+challenge Door (SKL 7)", "+scene/add Cy", "+log/on")
    assert "pose" in text(ann, "+round").lower()
    server.kill()
    ann.ask("+log/off")
    server.start()
    assert ann.until("no longer")[-1] == STOPPED
    board = text(ann, "+round")
    assert "pose" not in board.lower()
    assert "mushgm" not in board


def test_a_command_too_long_for_the_host_is_refused_whole(host, server, ann):
    ann.send("+draft " + "x" * 34_000)
    assert ann.until("mushgm")[-1] == TOO_LONG
    assert "xxx" not in text(ann, "+draft")


def test_one_player_cannot_hold_up_the_rest(host, server, ann):
    answer(ann, "+scene/start", "+draft " + "word " * 600)
    ann.send(*["+draft"] * 60)
    assert ann.until("mushgm")[-1] == BUSY
    assert "Bob rolls" in text(host.player("Bob"), "+roll")
