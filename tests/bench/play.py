"""How soon a roll reaches a room of browsers, the play page's weight, and its speed when full."""

import itertools
import selectors
import shutil
import socket
import statistics
import tempfile
import time
from contextlib import ExitStack

from tests.bench.load import percentile, resident_kib
from tests.doors.web.browsing import Scene
from tests.doors.web.playing import Visitor
from tests.running import NO_RATE_LIMITS, PATIENCE, QUICK_HASHES, Server

ROOMS = 20
IN_A_ROOM = 10
ROUNDS = 5
ROLLS_A_SECOND = 20  # One a second in every room, which is far faster than people play.
LINES = 5_000
POSE = ":slides in behind a forklift, breathes out, and waits for the rain to ease. " * 4

_BYTES_LOADED = """() => performance.getEntries()
    .reduce((sum, entry) => sum + (entry.name.includes("/events") ? 0 : entry.transferSize ?? 0), 0)"""
# From a change to the page until it has been laid out again.
_COSTS = """async () => {
    const {append, parse} = await import("./static/live.js");
    const box = document.getElementById("text"), line = document.querySelector(".line.pose").outerHTML;
    const median = (deed) => Array.from({length: 51}, () => {
        const start = performance.now();
        deed();
        document.body.getBoundingClientRect();
        return performance.now() - start;
    }).sort((a, b) => a - b)[25];
    return [median(() => append(parse(line))), median(() => { box.value += "x"; box.dispatchEvent(new Event("input")); })];
}"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, NO_RATE_LIMITS, program=QUICK_HASHES) as server,
    ):
        _many_sessions(server)
        if chromium := shutil.which("chromium"):
            _one_page(server, chromium)
        else:
            print("The page's weight and speed need Chromium, which is not installed.")


def _many_sessions(server):
    with ExitStack() as stack:
        streams = stack.enter_context(selectors.DefaultSelector())
        rooms = [_table(server, number, stack, streams) for number in range(ROOMS)]
        lines, boards, marks = [], [], itertools.count(1_000)
        for _ in range(ROUNDS):
            for seat, room in itertools.product(range(1, IN_A_ROOM), rooms):
                began = time.perf_counter()
                line, board = _roll(room, room[seat][0], f"shot{next(marks)}", streams)
                lines.append(line)
                boards.append(board)
                _read(streams, until=began + 1 / ROLLS_A_SECOND)
            for room in rooms:
                room[0][0].run("+round/next")
                _read(streams, until=time.perf_counter() + 1 / ROLLS_A_SECOND)
        print(
            f"{ROOMS * IN_A_ROOM} browser sessions in {ROOMS} fights, {len(lines)} rolls,"
            f" {resident_kib(server.pid) / 1024:.0f} MiB. From the POST to the last of the room:"
        )
        for what, delays in (("the roll", lines), ("the new board", boards)):
            print(
                f"  {what}: p50 {statistics.median(delays):.1f} ms,"
                f" p99 {percentile(delays, 99):.1f} ms (goal: under 100)"
            )


def _table(server, number, stack, streams):
    """A GM and then the players, each with what their stream has lately sent."""
    room = []
    for _ in range(IN_A_ROOM):
        visitor, heard = Visitor(server).sign_in().run(f"+room Hall {number}"), bytearray()
        stream = stack.enter_context(socket.create_connection(("127.0.0.1", server.web_port)))
        cookie = visitor.headers["Cookie"]
        stream.sendall(f"GET /play/events HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n".encode())  # fmt: skip
        streams.register(stream, selectors.EVENT_READ, heard)
        room.append((visitor, heard))
    room[0][0].run("+challenge Dragon (TAR 7) - 3 successes, 10 HP", "+scene/add all")
    _read(streams, until=time.perf_counter() + 0.3)
    return room


def _roll(room, roller, mark, streams):
    """Milliseconds until all have the roll, and until all have a board drawn after it."""
    for _, heard in room:
        heard.clear()
    began, delays = time.perf_counter(), []
    roller.run(f"+roll 2d6+1 vs Dragon={mark}")
    for wanted in (b" rolls 2d6+1", b"event: board"):
        while not all(wanted in heard.partition(mark.encode())[2] for _, heard in room):
            assert time.perf_counter() < began + PATIENCE, "A session never saw the roll."
            _read(streams, until=0)
        delays.append(1000 * (time.perf_counter() - began))
    return delays


def _read(streams, until):
    while True:
        for key, _ in streams.select(max(0.001, until - time.perf_counter())):
            key.data.extend(key.fileobj.recv(1 << 20))
        if time.perf_counter() >= until:
            return


def _one_page(server, chromium):
    from playwright.sync_api import sync_playwright

    from tests.doors.web.chromium import FLAGS, live, sign_in

    with sync_playwright() as playwright, Scene(server) as scene:
        scene.player.close()
        page = playwright.chromium.launch(executable_path=chromium, args=FLAGS).new_page()
        page.goto(f"{server.web_url}/play")
        sign_in(page, scene.gm_name)
        scene.gm.ask(POSE)
        page.locator(".line.pose").wait_for()
        fresh = page.evaluate(_COSTS)
        for _ in range(LINES // 10):
            scene.gm.ask(*[POSE, "+roll/free 2d6"] * 5)
        scene.gm.ask("@emit The last line.")
        page.get_by_text("The last line.").wait_for()
        full = page.evaluate(_COSTS)
        for what, before, after in zip(("A new line", "A key"), fresh, full, strict=True):
            print(f"{what}: {before:.1f} ms on a new page, {after:.1f} ms after {LINES:,} lines")
        page.reload()
        files = live(page).evaluate(_BYTES_LOADED)
        opening = Visitor(server).sign_in("connect", scene.gm_name).so_far()
        first = sum(len(event.data.encode()) for event in opening)
        print(
            f"A GM's page: {(files + first) / 1000:.0f} KB, of which {first / 1000:.0f} are its"
            " board and a full opening of lines (goal: under 150)"
        )
