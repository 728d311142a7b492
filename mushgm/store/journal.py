"""Each room's lines and rolls, for logs and recall. Every read names its viewer."""

import json

from attrs import frozen

from .database import Database

# room, seq, at, author, kind, text, detail, audience, event
Row = tuple[int, int, float, str, str, str, str, str | None, str | None]
APPEND = "INSERT INTO journal VALUES (?,?,?,?,?,?,?,?,?)"

_VISIBLE = """
    WHERE room = ? AND seq > ? AND seq <= ? AND kind = coalesce(?, kind)
    AND (audience IS NULL OR ? IN (SELECT value FROM json_each(audience)))
"""
_COLUMNS = "SELECT seq, at, author, kind, text, detail, audience IS NOT NULL, event FROM journal"
_SELECT = f"{_COLUMNS} {_VISIBLE} ORDER BY seq {{}} LIMIT ? OFFSET ?"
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
    event: str | None  # JSON. A line stored by format 1 has none.


def audience_column(people: frozenset[str]) -> str:
    return json.dumps(sorted(people))


class Journal:
    """A viewer of None sees only what the whole room saw."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def last_seq(self, room: int) -> int:
        sql = "SELECT coalesce(max(seq), 0) FROM journal WHERE room = ?"
        return int(self._database.read(sql, (room,)).fetchone()[0])

    def first(
        self, room: int, viewer: str | None, after: int, upto: int, limit: int, skip: int = 0
    ) -> list[Entry]:
        """The earliest entries with after < seq <= upto, once `skip` of them are passed over."""
        rows = self._database.read(_FORWARD, (room, after, upto, None, viewer, limit, skip))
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
        rows = self._database.read(_BACKWARD, (room, after, upto, kind, viewer, limit, 0))
        return [Entry(*row) for row in reversed(rows.fetchall())]

    def everything(self, room: int, after: int, upto: int, limit: int) -> list[Entry]:
        """The earliest entries, private ones too. These are to be counted, and never shown."""
        sql = f"{_COLUMNS} WHERE room = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT ?"
        return [Entry(*row) for row in self._database.read(sql, (room, after, upto, limit))]

    def count(self, room: int, viewer: str | None, after: int, upto: int) -> int:
        sql = f"SELECT count(*) FROM journal {_VISIBLE}"
        return int(self._database.read(sql, (room, after, upto, None, viewer)).fetchone()[0])

    def erase(self, room: int, after: int, upto: int) -> None:
        """Remove these entries, but for a blank that nobody sees, so that no seq is used twice."""
        self._database.write(
            "DELETE FROM journal WHERE room = ? AND seq > ? AND seq <= ?", (room, after, upto)
        )
        if upto > after:
            self._database.write(APPEND, (room, upto, 0, "", "books", "", "", "[]", None))
