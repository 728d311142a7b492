"""The page of a room on a real TinyMUX."""

from tests.doors.bridge.linked import Linked, answer, set_up
from tests.doors.web.browsing import Events, fetch
from tests.hosts import TinyMUX


def test_a_bridged_room_has_a_page_which_minds_poses_only_while_they_are_recorded(tmp_path):
    with TinyMUX(tmp_path / "host") as host:
        set_up(host)
        gm, ann = host.player("Gwen"), host.player("Ann")
        with Linked(tmp_path / "mushgm", host):
            answer(gm, "+challenge Door (SKL 7)", "+scene/add Ann")
            link = answer(ann, "+scene/link")[-1].split()[-1]
            with Events(link) as events:
                answer(ann, "+roll 2d6 vs Door")
                events.until("Ann rolls 2d6")
                assert "to pose" not in fetch(link).text
                answer(gm, "+log/on")
                events.until("to pose")
                ann.ask(":kicks it.")
                events.until("Ann kicks it.")
