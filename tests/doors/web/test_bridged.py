"""The page of a room on a real TinyMUX."""

from tests.doors.bridge.linked import Linked, answer, set_up
from tests.doors.web.browsing import Events, fetch
from tests.doors.web.playing import Visitor, lines_in
from tests.hosts import TinyMUX


def link_in(lines):
    [link] = [word for line in lines for word in line.split() if "://" in word]
    return link


def test_a_bridged_room_has_a_page_which_minds_poses_only_while_they_are_recorded(tmp_path):
    with TinyMUX(tmp_path / "host") as host:
        set_up(host)
        gm, ann = host.player("Gwen"), host.player("Ann")
        with Linked(tmp_path / "mushgm", host):
            answer(gm, "+challenge Door (SKL 7)", "+scene/add Ann")
            link = link_in(answer(ann, "+scene/link"))
            with Events(link) as events:
                answer(ann, "+roll 2d6 vs Door")
                events.until("Ann rolls 2d6")
                assert "to pose" not in fetch(link).text
                answer(gm, "+log/on")
                events.until("to pose")
                ann.ask(":kicks it.")
                events.until("Ann kicks it.")


def test_a_hosts_player_rolls_from_a_browser_while_they_are_in_the_room(tmp_path):
    with TinyMUX(tmp_path / "host") as host:
        set_up(host)
        gm, ann = host.player("Gwen"), host.player("Ann")
        with Linked(tmp_path / "mushgm", host) as server:
            assert "which players on other machines cannot open" in server.output
            answer(gm, "+challenge Door (SKL 7)", "+scene/add Ann")
            browser = Visitor(server).follow(link_in(answer(ann, "+web")))
            with browser.events() as events:
                browser.run("+roll 2d6+1 vs Door")
                rolled = gm.until("Ann rolls 2d6+1")[-1]
                assert rolled in lines_in(events.until("Ann rolls 2d6+1"))
                for line in ("say hello", ":waves.", "+web", "+log/on", "+room Lobby", "WHO"):
                    assert "Only scene commands" in browser.send(line).json["refusal"]

                ann.send("QUIT")
                gm.until("Ann has disconnected")
                answer(gm, "+round")
                assert "You have left that room" in list(events)[-1].data
            assert browser.send("+roll 2d6").status == 403
