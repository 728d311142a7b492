"""Scenes: who runs them, who took part, and the snapshots of their state."""

import json
from typing import TypeVar

from attrs import astuple, field, frozen

from .database import Database
from .values import Stored, from_json, to_json

T = TypeVar("T")


@frozen(kw_only=True)
class SceneRecord:
    """All about a scene that undo leaves alone."""

    id: int
    room: int
    started: float
    after_seq: int
    ended: float | None = None
    last_seq: int | None = None
    gms: tuple[str, ...] = ()
    published: bool = False
    admitted: tuple[str, ...] | None = None  # None while the room is unlocked.
    cast: tuple[str, ...] = ()  # Who has appeared in it. The room knows all of them.
    readers: frozenset[str] = frozenset()  # Who may read its log.
    elsewhere: tuple[str, ...] = ()  # Who is known to be in another room.
    linked: tuple[int, ...] = ()  # The scenes that share a character, and so their health.
    split_from: int | None = None


@frozen
class Snapshot:
    number: int
    at: float
    author: str
    label: str
    title: str
    system: str
    state: str
    anonymous: bool = field(default=False, converter=bool)  # A secret change.
    version: int = 1  # Of the system's data.
    common: str = "{}"
    secrets: int = 0  # How many of the changes so far were secret.


class Scenes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, room: int, now: float, after_seq: int) -> SceneRecord:
        if previous := self.latest_in(room):
            self.forget_before(previous, self.snapshots(previous, 1)[0].number)
        sql = "INSERT INTO scenes (room, started, after_seq) VALUES (?,?,?)"
        scene_id = self._database.write(sql, (room, now, after_seq)).lastrowid or 0
        return SceneRecord(id=scene_id, room=room, started=now, after_seq=after_seq)

    def update(self, before: SceneRecord, after: SceneRecord) -> None:
        admitted = None if after.admitted is None else json.dumps(after.admitted)
        self._database.write(
            "UPDATE scenes SET ended = ?, last_seq = ?, gms = ?, published = ?, admitted = ?,"
            " elsewhere = ?, linked = ?, split_from = ? WHERE id = ?",
            (
                after.ended,
                after.last_seq,
                json.dumps(after.gms),
                after.published,
                admitted,
                json.dumps(after.elsewhere),
                json.dumps(after.linked),
                after.split_from,
                after.id,
            ),
        )
        for person in after.cast:
            if person not in before.cast:
                sql = "INSERT INTO cast_members (scene, person) VALUES (?,?)"
                self._database.write(sql, (after.id, person))
        for person in after.readers - before.readers:
            self._database.write("INSERT INTO readers VALUES (?,?)", (after.id, person))
        for person in before.readers - after.readers:
            sql = "DELETE FROM readers WHERE scene = ? AND person = ?"
            self._database.write(sql, (after.id, person))

    def delete(self, scene: int) -> None:
        self._database.write("DELETE FROM scenes WHERE id = ?", (scene,))

    def record(self, scene: int) -> SceneRecord | None:
        row = self._database.read(
            "SELECT room, started, after_seq, ended, last_seq, gms, published, admitted, elsewhere,"
            " linked, split_from FROM scenes WHERE id = ?",
            (scene,),
        ).fetchone()
        if row is None:
            return None
        room, started, after_seq, ended, last_seq, gms, published, admitted = row[:8]
        elsewhere, linked, split_from = row[8:]
        sql = "SELECT person FROM cast_members WHERE scene = ? ORDER BY number"
        readers = self._database.read("SELECT person FROM readers WHERE scene = ?", (scene,))
        return SceneRecord(
            id=scene,
            room=room,
            started=started,
            after_seq=after_seq,
            ended=ended,
            last_seq=last_seq,
            gms=tuple(json.loads(gms)),
            published=bool(published),
            admitted=None if admitted is None else tuple(json.loads(admitted)),
            cast=tuple(person for (person,) in self._database.read(sql, (scene,))),
            readers=frozenset(person for (person,) in readers),
            elsewhere=tuple(json.loads(elsewhere)),
            linked=tuple(json.loads(linked)),
            split_from=split_from,
        )

    def latest_in(self, room: int) -> int | None:
        sql = "SELECT max(id) FROM scenes WHERE room = ?"
        scene: int | None = self._database.read(sql, (room,)).fetchone()[0]
        return scene

    def ended_in(self, room: int, after_seq: int) -> list[SceneRecord]:
        """The room's scenes that ended after this line. Latest first."""
        ended = []
        sql = (
            "SELECT id, last_seq FROM scenes WHERE room = ? AND ended IS NOT NULL ORDER BY id DESC"
        )
        for scene, last_seq in self._database.read(sql, (room,)):
            if last_seq <= after_seq:
                break
            ended.append(self.record(scene))
        return list(filter(None, ended))

    def run_by(self, realm: str, person: str) -> int:
        """How many scenes under way have this GM."""
        sql = (
            "SELECT count(*) FROM scenes INDEXED BY scenes_under_way CROSS JOIN rooms"
            " ON rooms.number = scenes.room WHERE ended IS NULL AND realm = ?"
            " AND ? IN (SELECT value FROM json_each(gms))"
        )
        return int(self._database.read(sql, (realm, person)).fetchone()[0])

    def rooms_with(self, realm: str, person: str) -> list[int]:
        """The rooms of the scenes under way that this player has taken part in."""
        sql = (
            "SELECT room FROM readers CROSS JOIN scenes ON scenes.id = readers.scene"
            " CROSS JOIN rooms ON rooms.number = scenes.room"
            " WHERE person = ? AND ended IS NULL AND realm = ?"
        )
        return [room for (room,) in self._database.read(sql, (person, realm))]

    def all_ids(self) -> list[int]:
        return [scene for (scene,) in self._database.read("SELECT id FROM scenes ORDER BY id")]

    def open_to(self, realm: str, person: str | None, before: int, limit: int) -> list[int]:
        """The realm's scenes that a person may read, or with None all of them. Latest first."""
        rows = self._database.read(
            "SELECT scenes.id FROM scenes CROSS JOIN rooms ON rooms.number = scenes.room"
            " WHERE realm = ?1 AND scenes.id < ?3 AND (?2 IS NULL OR published"
            "   OR scenes.id IN (SELECT scene FROM readers WHERE person = ?2))"
            " ORDER BY scenes.id DESC LIMIT ?4",
            (realm, person, before, limit),
        )
        return [scene for (scene,) in rows]

    def snapshots(self, scene: int, limit: int, before: int = 2**62) -> list[Snapshot]:
        """Latest first."""
        rows = self._database.read(
            "SELECT number, at, author, label, title, system, state, anonymous, version, common,"
            " secrets FROM snapshots WHERE scene = ? AND number < ? ORDER BY number DESC LIMIT ?",
            (scene, before, limit),
        )
        return [Snapshot(*row) for row in rows]

    def put_snapshot(self, scene: int, shot: Snapshot) -> None:
        sql = "REPLACE INTO snapshots VALUES (?,?,?,?,?,?,?,?,?,?,?,?)"
        self._database.write(sql, (scene, *astuple(shot, recurse=False)))

    def set_waking(self, scene: int, when: float | None) -> None:
        self._database.write("UPDATE scenes SET wake_at = ? WHERE id = ?", (when, scene))

    def rooms_to_wake(self, now: float) -> list[int]:
        sql = "SELECT room FROM scenes WHERE wake_at <= ? AND ended IS NULL ORDER BY wake_at"
        return [room for (room,) in self._database.read(sql, (now,))]

    def forget_before(self, scene: int, number: int) -> None:
        self._database.write(
            "DELETE FROM snapshots WHERE scene = ? AND number < ?", (scene, number)
        )

    def forget_after(self, scene: int, number: int) -> None:
        self._database.write(
            "DELETE FROM snapshots WHERE scene = ? AND number > ?", (scene, number)
        )

    # Scene notes are facts that undo leaves alone, each about one person or, with "", the scene.

    def keep_note(
        self, scene: int, name: str, person: str, value: object, version: int = 1
    ) -> None:
        row = (scene, name, person, to_json(value), version)
        self._database.write("REPLACE INTO jottings VALUES (?,?,?,?,?)", row)

    def erase_note(self, scene: int, name: str, person: str) -> None:
        sql = "DELETE FROM jottings WHERE scene = ? AND name = ? AND person = ?"
        self._database.write(sql, (scene, name, person))

    def noted(self, scene: int, name: str) -> list[str]:
        sql = "SELECT person FROM jottings WHERE scene = ? AND name = ?"
        return [person for (person,) in self._database.read(sql, (scene, name))]

    def stored_note(self, scene: int, name: str, person: str) -> Stored | None:
        sql = "SELECT value, version FROM jottings WHERE scene = ? AND name = ? AND person = ?"
        row = self._database.read(sql, (scene, name, person)).fetchone()
        return Stored(*row) if row else None

    def note(self, scene: int, name: str, person: str, kind: type[T]) -> T | None:
        stored = self.stored_note(scene, name, person)
        return from_json(stored.text, kind) if stored else None
