"""Kill a busy server 100 times, and look for anything that players were shown and then lost."""

import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle
from random import Random

from attrs import define, field

from tests.client import Client
from tests.running import NO_RATE_LIMITS, Server

KILLS = 100

_ANNOUNCED = re.compile(r"\w+ rolls |\[OOC\] |Challenge: ")


class Witness(Client):
    """Remembers each announcement that reached it, right up to the kill."""

    def __init__(self, port):
        super().__init__(port)
        self.shown = []

    def line(self):
        line = super().line()
        if _ANNOUNCED.match(line):
            self.shown.append(line)
        return line


def fight(gm, ann, bob):
    """Endless rounds, in which each command changes the board or is refused."""
    yield gm, "+challenge Wall (SKL 7) - 1 successes, 99 HP"
    yield gm, "+scene/add all"
    yield gm, "+scene/set hp=99"
    for hp in cycle(range(10, 98, 2)):
        yield gm, f"+hp all={hp}"
        yield gm, f"+challenge/set Wall/hp={hp}/99"
        yield ann, "+roll 2d6+1 vs Wall"
        yield bob, "+roll 2d6+3 vs Wall"
        yield gm, "+round/attack melee"
        yield ann, "+defend 2d6+1"  # After a lost command, a +roll could be free.
        yield gm, "+round/force"


def free_rolls(gm, *_):
    """Pasted blocks, which keep the server writing for most of the time."""
    for block in count():
        yield gm, *(f"+roll 3d100={block}.{line}" for line in range(50))


@define
class Room:
    name: str
    play: object
    script: object = None
    clients: dict = field(factory=dict)
    boards: list = field(factory=list)  # Each that the GM has seen since logging in.
    lines_at_login: int = 0
    lines_at_last_board: int = 0

    def log_in(self, server):
        names = [self.name + role for role in ("GM", "Ann", "Bob")]
        self.clients = {name: Witness(server.port) for name in names}
        for name, client in self.clients.items():
            client.connect(name) if self.script else client.create(name)
            client.ask(f"+room {self.name}")
        if self.script is None:
            self.script = self.play(*names)
            for _ in range(3):
                self.take_turn()
        for client in self.clients.values():
            client.heard()
            client.shown.clear()

    def take_turn(self):
        name, *lines = next(self.script)
        self.clients[name].ask(*lines)

    def board(self):
        gm = self.clients[f"{self.name}GM"]
        gm.heard()
        board = gm.ask("+round")
        self.lines_at_last_board = len(gm.shown)
        return board

    def play_until_killed(self):
        with suppress(EOFError, ConnectionError):
            while True:
                self.take_turn()
                self.boards.append(self.board())
        for client in self.clients.values():
            with client:
                client.until_closed()

    def resume(self, server):
        """Log in again, and return how many lines were checked and what was wrong."""
        journal = self.journal(server)
        kept, self.lines_at_login = journal[self.lines_at_login :], len(journal)
        heard = [client.shown for client in self.clients.values()]
        faults = [f"{self.name} lost lines" for shown in heard if shown != kept[: len(shown)]]
        changed_unseen = self.play is fight and len(kept) > self.lines_at_last_board

        self.log_in(server)
        board = self.board()
        # The command that the kill cut short is wholly kept or wholly lost.
        if board in self.boards if changed_unseen else board != self.boards[-1]:
            faults.append(f"{self.name} has the wrong board: {board}, after {self.boards[-1]}")
        self.boards = [board]
        return max(map(len, heard)), faults

    def begin(self, server):
        self.log_in(server)
        self.boards = [self.board()]
        self.lines_at_login = len(self.journal(server))

    def journal(self, server):
        sql = "SELECT text FROM journal JOIN rooms ON room = number WHERE name = ? ORDER BY seq"
        return server.query(sql, self.name)


def crash(server, kills, seed=0):
    """Return how many announced lines were checked, and each fault that was found."""
    random, checked, faults = Random(seed), 0, []
    rooms = [Room("Docks", fight), Room("Mine", fight), Room("Casino", free_rolls)]
    with ThreadPoolExecutor(len(rooms)) as pool:
        list(pool.map(lambda room: room.begin(server), rooms))
        for _ in range(kills):
            games = [pool.submit(room.play_until_killed) for room in rooms]
            time.sleep(random.uniform(0.02, 0.4))
            server.kill()
            for game in games:
                game.result()
            server.start()
            faults += [said for said in server.query("PRAGMA integrity_check") if said != "ok"]
            for lines, wrong in pool.map(lambda room: room.resume(server), rooms):
                checked += lines
                faults += wrong
        for room in rooms:
            for client in room.clients.values():
                client.close()
    return checked, faults


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder, NO_RATE_LIMITS) as server:
        checked, faults = crash(server, KILLS)
    print(f"{KILLS} kills under load, {checked:,} announced lines checked")
    print(f"Lost lines, wrong boards and failed integrity checks: {len(faults)} (goal 0)")
    for fault in faults:
        print(fault)
