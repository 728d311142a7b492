"""Rooms, and the stays of mushgm's own players in them."""

import json
from collections.abc import Iterable

from attrs import frozen

from .database import Database

_VISITS_KEPT = 50
_UNDER_WAY = "SELECT room FROM scenes WHERE ended IS NULL"


@frozen
class RoomRecord:
    number: int
    realm: str
    id: str
    name: str
    recorded: bool


@frozen
class Visit:
    room: int
    after_seq: int
    last_seq: int | None
    seen_seq: int | None


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, realm: str, room_id: str) -> RoomRecord | None:
        return next(iter(self._select("realm = ? AND id = ?", realm, room_id)), None)

    def numbered(self, number: int) -> RoomRecord:
        return self._select("number = ?", number)[0]

    def with_scenes(self, realm: str) -> list[RoomRecord]:
        # The plus keeps SQLite from walking every room that the realm has ever had.
        return self._select(f"+realm = ? AND number IN ({_UNDER_WAY})", realm)

    def names_with_scenes(self, realm: str) -> dict[str, str]:
        """By id."""
        sql = "SELECT id, name FROM rooms WHERE +realm = ? AND number IN"
        return dict(self._database.read(f"{sql} ({_UNDER_WAY})", (realm,)))

    def name(self, realm: str, room_id: str, name: str) -> RoomRecord:
        """Make the room, or rename it."""
        self._database.write(
            "INSERT INTO rooms (realm, id, name) VALUES (?,?,?)"
            " ON CONFLICT (realm, id) DO UPDATE SET name = excluded.name",
            (realm, room_id, name),
        )
        return self._select("realm = ? AND id = ?", realm, room_id)[0]

    def set_recorded(self, number: int, recorded: bool) -> None:
        self._database.write("UPDATE rooms SET recorded = ? WHERE number = ?", (recorded, number))

    def all_numbers(self) -> list[int]:
        return [number for (number,) in self._database.read("SELECT number FROM rooms")]

    def expired_seq(self, number: int) -> int:
        sql = "SELECT expired_seq FROM rooms WHERE number = ?"
        return int(self._database.read(sql, (number,)).fetchone()[0])

    def set_expired_seq(self, number: int, seq: int) -> None:
        self._database.write("UPDATE rooms SET expired_seq = ? WHERE number = ?", (seq, number))

    def visits(self, person: str) -> list[Visit]:
        """Latest first."""
        rows = self._database.read(
            "SELECT room, after_seq, last_seq, seen_seq FROM visits"
            " WHERE person = ? ORDER BY number DESC",
            (person,),
        )
        return [Visit(*row) for row in rows]

    def begin_visit(self, person: str, room: int, after_seq: int) -> None:
        sql = "SELECT coalesce(max(number), 0) + 1 FROM visits WHERE person = ?"
        (number,) = self._database.read(sql, (person,)).fetchone()
        self._database.write(
            "INSERT INTO visits VALUES (?,?,?,?,NULL,NULL)", (person, number, room, after_seq)
        )
        self._database.write(
            "DELETE FROM visits WHERE person = ? AND number <= ?", (person, number - _VISITS_KEPT)
        )

    def end_visit(self, person: str, last_seq: int) -> None:
        self._database.write(
            "UPDATE visits SET last_seq = ?, seen_seq = ? WHERE person = ? AND last_seq IS NULL",
            (last_seq, last_seq, person),
        )

    def end_absent_visits(self, room: int, at_seq: int, sparing: Iterable[str]) -> None:
        """For those who logged off in the room, end the stay here, or at the last line seen."""
        self._database.write(
            "UPDATE visits SET last_seq = max(seen_seq, ?)"
            " WHERE room = ? AND last_seq IS NULL AND seen_seq IS NOT NULL"
            " AND person NOT IN (SELECT value FROM json_each(?))",
            (at_seq, room, json.dumps(list(sparing))),
        )

    def set_seen(self, person: str, seen_seq: int | None) -> None:
        sql = "UPDATE visits SET seen_seq = ? WHERE person = ? AND last_seq IS NULL"
        self._database.write(sql, (seen_seq, person))

    def mark_all_seen(self) -> None:
        """Whoever was connected when the server stopped had been sent everything."""
        self._database.write(
            "UPDATE visits SET seen_seq ="
            " (SELECT coalesce(max(seq), 0) FROM journal WHERE journal.room = visits.room)"
            " WHERE seen_seq IS NULL"
        )

    def _select(self, where: str, *params: object) -> list[RoomRecord]:
        sql = f"SELECT number, realm, id, name, recorded FROM rooms WHERE {where}"
        rows = self._database.read(sql, params)
        return [RoomRecord(n, realm, key, name, bool(heard)) for n, realm, key, name, heard in rows]
