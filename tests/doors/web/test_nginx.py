"""The manual's nginx block, on a real nginx."""

import http.client

import pytest

from tests.doors.web.browsing import Events, Scene, ask, fetch
from tests.doors.web.chromium import live, log_of, press, sign_in, type_in
from tests.doors.web.nginx import behind_nginx
from tests.doors.web.playing import web_link


def test_a_page_is_watched_and_played_under_a_path(tmp_path, visit):
    with behind_nginx(tmp_path) as (server, public), Scene(server) as scene:
        assert scene.link.startswith(f"{public}/scene/")
        watched = live(visit(scene.link))
        page = visit(web_link(scene.player))
        page.get_by_role("button", name=f"Play as {scene.player_name}").click()
        press(live(page), "Roll: Door")
        rolled = scene.gm.until(" rolls ")[-1]
        for each in (page, watched):
            expect_line(each, rolled)
        [cookie] = page.context.cookies()
        assert (page.url, cookie["path"]) == (f"{public}/play", "/gm/play")

        guest = sign_in(visit(f"{public}/play/"))
        server.restart()  # Meanwhile, nginx answers 502.
        type_in(guest, "Back again.")
        expect_line(guest, 'You say, "Back again."')
        type_in(page, ":is still here.")
        expect_line(watched, f"{scene.player_name} is still here.")
        assert scene.link[-32:] not in (tmp_path / "access.log").read_text()


def expect_line(page, text):
    log_of(page).filter(has_text=text).wait_for()


def test_a_stream_is_not_held_back_and_a_broken_one_does_not_look_whole(tmp_path):
    with behind_nginx(tmp_path) as (server, _), Scene(server) as scene:
        with Events(scene.link) as events:
            scene.gm.ask("@emit Rain.")
            assert "ping" not in [event.name for event in events.until("Rain.")]
        assert fetch(f"{scene.link}/log").text.endswith("\nRain.\n")
        with ask(f"{scene.link}/events") as stream:
            server.kill()
            with pytest.raises(http.client.IncompleteRead):
                stream.read()


def test_limits_count_each_visitor_and_not_the_proxy(tmp_path):
    with behind_nginx(tmp_path, "[limits]\nnew_accounts_per_address = 1") as (_, public):
        origin = public.removesuffix("/gm")

        def enter_from(address):
            proxy = http.client.HTTPConnection(origin[7:], source_address=(address, 0))
            proxy.request("POST", "/gm/play/sign-in", '{"way": "guest"}', {"Origin": origin})
            with proxy.getresponse() as response:
                return response.status

        assert list(map(enter_from, ["127.0.0.2", "127.0.0.2", "127.0.0.3"])) == [200, 403, 200]
