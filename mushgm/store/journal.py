"""Each room's lines and rolls, for logs and recall. Every read names its viewer."""

import json
from collections.abc import Sequence

from attrs import frozen

from .database import Database

# room, seq, at, author, kind, text, detail, audience
Row = tuple[int, int, float, str, str, str, str, str | None]

_SELECT = """
    SELECT seq, at, author, kind, text, detail, audience IS NOT NULL FROM journal
    WHERE room = ? AND seq > ? AND seq <= ? AND kind = coalesce(?, kind)
    AND (audience IS NULL OR ? IN (SELECT value FROM json_each(audience)))
    ORDER BY seq {} LIMIT ?
"""
_FORWARD, _BACKWARD = _SELECT.format("ASC"), _SELECT.format("DESC")


@frozen
class Entry:
    seq: int
    at: float
    author: str
    kind: str
    text: str
    detail: str
    private: bool


def audience_column(people: frozenset[str]) -> str:
    return json.dumps(sorted(people))


class Journal:
    """A viewer of None sees only what the whole room saw."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def append_and_commit(self, rows: Sequence[Row]) -> None:
        self._database.write_and_commit("INSERT INTO journal VALUES (?,?,?,?,?,?,?,?)", rows)

    def last_seq(self, room: int) -> int:
        sql = "SELECT coalesce(max(seq), 0) FROM journal WHERE room = ?"
        return int(self._database.read(sql, (room,)).fetchone()[0])

    def first(
        self, room: int, viewer: str | None, after: int, upto: int, limit: int
    ) -> list[Entry]:
        """The earliest entries with after < seq <= upto."""
        rows = self._database.read(_FORWARD, (room, after, upto, None, viewer, limit))
        return [Entry(*row) for row in rows]

    def latest(
        self,
        room: int,
        viewer: str | None,
        after: int,
        upto: int,
        limit: int,
        kind: str | None = None,
    ) -> list[Entry]:
        """The latest entries with after < seq <= upto, oldest first."""
        rows = self._database.read(_BACKWARD, (room, after, upto, kind, viewer, limit))
        return [Entry(*row) for row in reversed(rows.fetchall())]

    def erase(self, room: int, after: int, upto: int) -> None:
        """Remove these entries, but for a blank that nobody sees, so that no seq is used twice."""
        self._database.write(
            "DELETE FROM journal WHERE room = ? AND seq > ? AND seq <= ?", (room, after, upto)
        )
        if upto > after:
            self._database.write(
                "INSERT INTO journal VALUES (?, ?, 0, '', 'books', '', '', '[]')", (room, upto)
            )
