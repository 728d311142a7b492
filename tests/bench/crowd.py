"""5,000 players with accounts and sheets, in 500 rooms that all roll at once."""

import tempfile
from contextlib import ExitStack, closing
from unittest.mock import patch

from mushgm.sessions.passwords import hash_password
from mushgm.store.accounts import Accounts
from mushgm.store.database import Database
from tests.bench.load import fill_rooms, resident_kib, roll_in
from tests.client import PASSWORD
from tests.running import NO_RATE_LIMITS, QUICK_HASHES, Server

ROOMS, SIZE, ROLLS_EACH = 500, 10, 50


def main() -> None:
    with ExitStack() as stack:
        server = Server(
            stack.enter_context(tempfile.TemporaryDirectory()), NO_RATE_LIMITS, program=QUICK_HASHES
        )
        _add_accounts(server.data)
        stack.enter_context(server)
        idle = resident_kib(server.pid)
        rooms = fill_rooms(server.port, ROOMS, SIZE, lambda n: f"connect Pilot{n} {PASSWORD}")
        for client in (client for room in rooms for client in room):
            stack.enter_context(client).ask("+pstats/mods TAR INT PIL SKL")
        run = roll_in(rooms, server.pid, ROLLS_EACH)
        full = resident_kib(server.pid)
    print(f"Idle: {idle / 1024:.1f} MiB")
    print(f"With {ROOMS * SIZE:,} players: {full / 1024:.1f} MiB (goal: within 70)")
    print(f"{ROOMS * ROLLS_EACH:,} rolls at {run.per_second:,.0f} a second")
    print(f"Lines lost: {run.lost} (goal: none)")


def _add_accounts(folder):
    # A stored hash names its cost. At the real one, these logins would take a quarter of an hour.
    with patch("mushgm.sessions.passwords._COST", (2, 8, 1)):
        shared_hash = hash_password(PASSWORD)
    with closing(Database.open(folder)) as database, database.transaction():
        for number in range(ROOMS * SIZE):
            Accounts(database).add(f"Pilot{number}", f"pilot{number}", shared_hash, now=0)
