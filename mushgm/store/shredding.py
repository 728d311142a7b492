"""Deleting for good, from a staff task, while a server goes on saving to the same file."""

import time
from collections.abc import Iterable

from .database import FILE_NAME, Database
from .problems import DataProblem

_SECONDS_HELD, _SECONDS_RELEASED = 0.001, 0.008
_SECONDS_FOR_READERS = 30


def shred(database: Database, steps: Iterable[object], *, rewrite: bool = False) -> None:
    """Commit steps that delete, holding the lock for a moment at a time.

    SQLite zeroes what it deletes, but not every copy that it left when it moved a row. Only to
    `rewrite` the whole file clears those, and nobody else can save meanwhile.
    """
    held_since = None
    for _ in steps:
        if not database.is_writing:
            continue
        held_since = held_since or time.perf_counter()
        if time.perf_counter() - held_since >= _SECONDS_HELD:
            database.commit()
            database.read("PRAGMA wal_checkpoint(PASSIVE)")  # Or the server would have to.
            time.sleep(_SECONDS_RELEASED)
            held_since = None
    database.commit()
    if rewrite:
        database.read("VACUUM")
    _empty_the_log(database)


def _empty_the_log(database: Database) -> None:
    """Old pages linger there. SQLite would hold the lock while it waited for a reader to go."""
    (usual_wait,) = database.read("PRAGMA busy_timeout").fetchone()
    database.read("PRAGMA busy_timeout = 0")
    deadline = time.monotonic() + _SECONDS_FOR_READERS
    try:
        while True:
            database.read("PRAGMA wal_checkpoint(PASSIVE)")  # The slow part, which needs no lock.
            is_busy, *_ = database.read("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not is_busy:
                return
            if time.monotonic() > deadline:
                raise DataProblem(
                    "That is deleted, but another program is reading the data, so old copies"
                    f" linger in {FILE_NAME}-wal. Close that program, and restart the server."
                )
            time.sleep(_SECONDS_RELEASED)
    finally:
        database.read(f"PRAGMA busy_timeout = {usual_wait}")
