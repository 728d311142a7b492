"""The first start on a data folder of format 1 that holds two million lines."""

import sqlite3
import tempfile
import time
from contextlib import closing

from mushgm.store.database import FILE_NAME
from tests.running import Server
from tests.stored.test_killed_upgrade import make_version_1

LINES, SCENES = 2_000_000, 2_000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        make_version_1(server.data)
        _add_a_past(server.data / FILE_NAME)
        size = (server.data / FILE_NAME).stat().st_size / 2**20
        began = time.perf_counter()
        with server:
            seconds = time.perf_counter() - began
            (kept,) = server.query("SELECT count(*) FROM journal WHERE room > 2")
    print(f"{size:.0f} MiB, backup included: listening in {seconds:.1f} s (goal: within 10)")
    print(f"{kept:,} of {LINES:,} lines kept")


def _add_a_past(path):
    """Scenes of 1,000 lines, each in its own room, with the fixture's undo history and cast."""
    each = LINES // SCENES
    with closing(sqlite3.connect(path)) as old, old:
        for room in range(4, 4 + SCENES):
            old.execute("INSERT INTO rooms VALUES (?1, 'local', ?1, ?1, 0)", (room,))
            sql = "INSERT INTO scenes VALUES (?1, ?1, 0, 0, 1, ?2, '[\"gwen\"]', 0, NULL)"
            old.execute(sql, (room, each))
            old.execute(
                "INSERT INTO snapshots SELECT ?, number, at, author, label, title, system, state,"
                " anonymous FROM snapshots WHERE scene = 3",
                (room,),
            )
            sql = (
                "INSERT INTO cast_members SELECT NULL, ?, person FROM cast_members WHERE scene = 3"
            )
            old.execute(sql, (room,))
            old.executemany(
                "INSERT INTO journal VALUES (?, ?, 0, 'ann', 'roll', 'Ann rolls 2d6+4: 11.', '3 4', NULL)",
                ((room, seq) for seq in range(1, each + 1)),
            )
