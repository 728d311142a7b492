"""Scenes: who runs them, who took part, and their notes."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from attrs import evolve, field, frozen

from .database import Database
from .json_values import Stored, from_json_if_sound, to_json

T = TypeVar("T")

UNDONE = "undone"  # The note that holds the snapshot which +round/restore brings back.
NOBODY = "?"  # The GM of a scene that has lost its own.
_PARTS_LISTED = 21
_NOTES_REMEMBERED = 5_000
_IN_ROOM = (
    "SELECT id, after_seq, last_seq, stretches != '[]' FROM scenes WHERE room = ?1 {0} UNION ALL"
    " SELECT scene, after_seq, last_seq, 1 FROM legs WHERE room = ?1 {0}"
)
_UNDER_WAY = (
    "FROM scenes INDEXED BY scenes_under_way CROSS JOIN rooms ON rooms.number = scenes.room"
    " WHERE ended IS NULL"
)


class Outdated(Exception):
    """A staff task has changed the scene since this record of it was read."""


@frozen
class Stretch:
    """Lines within a scene that are not for all of its readers."""

    after_seq: int
    last_seq: int | None = None  # None while the lock lasts.
    # Whom the lock let in, with the last line before they were put out, if they were. None is
    # for the time between an end and a reopening, which is no part of the log.
    insiders: dict[str, int | None] | None = None
    # What those outside still know, from just before the lock: the title, and NPCs' names by id.
    title: str = ""
    names: dict[str, str] = field(factory=dict)


@frozen
class Gone:
    """Someone who has been moved out of a scene. This is all that it knows of them."""

    id: str
    scene: int  # Where they went. They may have gone on from there.
    name: str = ""  # Empty for a player.
    seat: int | None = None  # Their place on the roster, counting the others who have gone.
    known: bool = True  # To the room.
    at_end: bool = False  # They left because the scene ended.


@frozen
class Leg:
    """A room that a scene has moved on from, and the scene's lines there."""

    room: int
    after_seq: int
    last_seq: int


@frozen(kw_only=True)
class SceneRecord:
    """All about a scene that undo leaves alone."""

    id: int
    room: int
    started: float
    after_seq: int  # Where it began in its present room.
    ended: float | None = None
    last_seq: int | None = None
    gms: tuple[str, ...] = ()
    published: bool = False
    admitted: tuple[str, ...] | None = None  # None while the room is unlocked.
    cast: tuple[str, ...] = ()  # Who has appeared in it. The room knows all of them.
    readers: frozenset[str] = frozenset()  # Who may read its log.
    stretches: tuple[Stretch, ...] = ()
    starter: str = ""
    revision: int = 0
    elsewhere: tuple[str, ...] = ()  # Who is known to be in another room.
    split_from: int | None = None
    took_part: frozenset[str] = frozenset()  # The players who have done so by their own act.
    gone: tuple[Gone, ...] = ()
    arrivals: int = 0  # How many times anyone has been moved in.
    legs: tuple[Leg, ...] = ()
    plot: int | None = None
    plot_gms: frozenset[str] = frozenset()  # They may read it. The plot's own table has them.

    @property
    def gone_ids(self) -> frozenset[str]:
        return frozenset(each.id for each in self.gone)

    def all_legs(self, last_seq: int) -> tuple[Leg, ...]:
        """With its present room, as far as this line."""
        return (*self.legs, Leg(self.room, self.after_seq, last_seq))


class Scenes:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Who may have each note, which spares most rolls a query. Nobody is taken out, so a
        # rollback or a staff task, which only erases, leaves it true.
        self._maybe_noted: dict[tuple[int, str], set[str]] = {}
        self._read: dict[int, SceneRecord | None] | None = None

    def create(
        self, room: int, now: float, after_seq: int, starter: str = "", address: str = ""
    ) -> SceneRecord:
        sql = "INSERT INTO scenes (room, started, after_seq, starter, address) VALUES (?,?,?,?,?)"
        made = self._database.write(sql, (room, now, after_seq, starter, address)).lastrowid or 0
        return SceneRecord(id=made, room=room, started=now, after_seq=after_seq, starter=starter)

    def update(self, before: SceneRecord, after: SceneRecord) -> None:
        if self._read:
            self._read.clear()
        updated = self._database.write(
            "UPDATE scenes SET ended = ?1, last_seq = ?2, gms = ?3, published = ?4, admitted = ?5,"
            " stretches = ?, revision = ?, address = CASE WHEN ?1 IS NULL THEN address ELSE '' END,"
            " has_history = has_history OR ?1 IS NULL, elsewhere = ?, gone = ?, split_from = ?"
            ", starter = ?, took_part = ?, arrivals = ? WHERE id = ? AND revision = ?",
            (
                after.ended,
                after.last_seq,
                json.dumps(after.gms),
                after.published,
                None if after.admitted is None else json.dumps(after.admitted),
                to_json(after.stretches) if after.stretches else "[]",
                after.revision,
                json.dumps(after.elsewhere),
                to_json(after.gone) if after.gone else "[]",
                after.split_from,
                after.starter,
                json.dumps(sorted(after.took_part)),
                after.arrivals,
                after.id,
                before.revision,
            ),
        )
        if not updated.rowcount:
            raise Outdated
        if after.plot != before.plot:
            self._database.write("UPDATE scenes SET plot = ? WHERE id = ?", (after.plot, after.id))
        if after.room != before.room:
            leg = after.legs[-1]
            row = (after.id, leg.room, leg.after_seq, leg.last_seq)
            self._database.write("INSERT INTO legs VALUES (?,?,?,?)", row)
            sql = "UPDATE scenes SET room = ?, after_seq = ? WHERE id = ?"
            self._database.write(sql, (after.room, after.after_seq, after.id))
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

    @contextmanager
    def read_once(self) -> Iterator[None]:
        """For a loop over a whole cast, in which only `update` changes a record."""
        self._read = {}
        try:
            yield
        finally:
            self._read = None

    def record(self, scene: int) -> SceneRecord | None:
        if self._read is None:
            return self._record(scene)
        if scene not in self._read:
            self._read[scene] = self._record(scene)
        return self._read[scene]

    def _record(self, scene: int) -> SceneRecord | None:
        row = self._database.read(
            "SELECT room, started, after_seq, ended, last_seq, gms, published, admitted, stretches,"
            " starter, revision, elsewhere, gone, split_from, took_part, arrivals"
            ", plot FROM scenes WHERE id = ?",
            (scene,),
        ).fetchone()
        if row is None:
            return None
        room, started, after_seq, ended, last_seq, gms, published, admitted, stretches = row[:9]
        sql = "SELECT person FROM cast_members WHERE scene = ? ORDER BY number"
        readers = self._database.read("SELECT person FROM readers WHERE scene = ?", (scene,))
        legs = self._database.read(
            "SELECT room, after_seq, last_seq FROM legs WHERE scene = ? ORDER BY 2", (scene,)
        )
        what = f"The record of scene {scene}"
        stretches = from_json_if_sound(stretches, tuple[Stretch, ...], what)
        if admitted is not None:
            admitted = from_json_if_sound(admitted, tuple[str, ...], what) or ()
        return SceneRecord(
            id=scene,
            room=room,
            started=started,
            after_seq=after_seq,
            ended=ended,
            last_seq=last_seq,
            gms=from_json_if_sound(gms, tuple[str, ...], what) or (NOBODY,),
            published=bool(published),
            admitted=admitted,
            cast=tuple(person for (person,) in self._database.read(sql, (scene,))),
            readers=frozenset(person for (person,) in readers),
            # Damage must open nothing that a lock kept shut.
            stretches=(Stretch(0, insiders={}),) if stretches is None else stretches,
            starter=row[9],
            revision=row[10],
            elsewhere=from_json_if_sound(row[11], tuple[str, ...], what) or (),
            gone=from_json_if_sound(row[12], tuple[Gone, ...], what) or (),
            split_from=row[13],
            took_part=from_json_if_sound(row[14], frozenset[str], what) or frozenset(),
            arrivals=row[15],
            legs=tuple(Leg(*leg) for leg in legs),
            plot=row[-1],
            plot_gms=self._gms_of_plot(row[-1]) if row[-1] else frozenset(),
        )

    def _gms_of_plot(self, plot: int) -> frozenset[str]:
        sql = "SELECT person FROM plot_people WHERE plot = ? AND gm"
        return frozenset(person for (person,) in self._database.read(sql, (plot,)))

    def party(self, record: SceneRecord) -> list[SceneRecord]:
        """The first scene of a split party, and the latest that were split from it."""
        found = self._party(record, "id", "1")
        return list(filter(None, map(self.record, found)))

    def party_rooms(self, record: SceneRecord) -> list[int]:
        """Where those of them that are under way are."""
        return self._party(record, "room", "ended IS NULL")

    def _party(self, record: SceneRecord, column: str, condition: str) -> list[int]:
        rows = self._database.read(
            f"SELECT {column} FROM (SELECT id, room FROM scenes WHERE (id = ?1 OR split_from = ?1)"
            f" AND {condition} ORDER BY id = ?1 DESC, id DESC LIMIT ?2) ORDER BY id != ?1, id",
            (record.split_from or record.id, _PARTS_LISTED),
        )
        return [each for (each,) in rows]

    def home_of(
        self, record: SceneRecord, person: str, known: SceneRecord | None = None
    ) -> SceneRecord | None:
        """The scene that holds someone now, starting from one that has held them.

        None if it has been deleted. A record that is `known` is not read again.
        """
        home: SceneRecord | None = record
        passed = set()
        while home and home.id not in passed:
            passed.add(home.id)
            to = next((each.scene for each in home.gone if each.id == person), None)
            if to is None:
                return home
            home = known if known and known.id == to else self.record(to)
        return None

    def revisions(self) -> dict[int, int]:
        """Of the scenes under way."""
        return dict(self._database.read("SELECT id, revision FROM scenes WHERE ended IS NULL"))

    def latest_in(self, room: int) -> int | None:
        sql = "SELECT id FROM scenes WHERE room = ? ORDER BY after_seq DESC, id DESC LIMIT 1"
        row = self._database.read(sql, (room,)).fetchone()
        return row[0] if row else None

    def reaching_past(
        self, room: int, after_seq: int, limit: int, *, with_stretches: bool = False
    ) -> list[SceneRecord]:
        """The room's latest scenes that have lines after this one, or the locked and reopened."""
        found: list[tuple[int, int, int | None]] = []
        sql = f"{_IN_ROOM.format('')} ORDER BY 2 DESC, 1 DESC"
        for scene, after, last_seq, has_any in self._database.read(sql, (room,)):
            if len(found) == limit or (last_seq is not None and last_seq <= after_seq):
                break
            if has_any or not with_stretches:
                found.append((scene, after, last_seq))
        return self._as_played_in(room, found)

    def overlapping(self, room: int, after: int, upto: int) -> list[SceneRecord]:
        sql = _IN_ROOM.format("AND after_seq < ?2 AND coalesce(last_seq > ?3, 1)")
        rows = self._database.read(sql, (room, upto, after))
        return self._as_played_in(room, [row[:3] for row in rows])

    def _as_played_in(
        self, room: int, rows: list[tuple[int, int, int | None]]
    ) -> list[SceneRecord]:
        """A scene that has moved is given with the bounds that it had in this room."""
        return [
            evolve(record, room=room, after_seq=after, last_seq=last)
            for scene, after, last in rows
            if (record := self.record(scene))
        ]

    def hold(self, scene: int) -> None:
        """Keep a running server from changing the scene between our reading and our writing."""
        self._database.write("UPDATE scenes SET revision = revision WHERE id = ?", (scene,))

    def shares(self, realm: str, person: str, address: str) -> tuple[int, int, int]:
        """How many scenes are under way: in all, started by them, and started from there."""
        sql = f"SELECT count(*), total(starter = ?), total(address = nullif(?, '')) {_UNDER_WAY}"
        row = self._database.read(f"{sql} AND realm = ?", (person, address, realm)).fetchone()
        return row[0], int(row[1]), int(row[2])

    def rooms_involving(self, realm: str, pattern: str) -> list[int]:
        """Where a scene is under way that someone with such an id (a glob) had a part in."""
        rows = self._database.read(
            f"SELECT room {_UNDER_WAY} AND realm = ?1 AND (starter GLOB ?2 OR scenes.id IN"
            " (SELECT scene FROM readers WHERE person GLOB ?2) OR gms GLOB '*\"' || ?2 || '\"*')",
            (realm, pattern),
        )
        return [room for (room,) in rows]

    def last_used(self, realm: str | None) -> list[tuple[int, float]]:
        """Each scene under way, with the time of its room's last line. Stalest first."""
        rows = self._database.read(
            "SELECT scenes.id, max(started, coalesce((SELECT at FROM journal WHERE room = number"
            f" ORDER BY seq DESC LIMIT 1), 0)) AS used {_UNDER_WAY} AND realm = coalesce(?, realm)"
            " ORDER BY used, scenes.id",
            (realm,),
        )
        return rows.fetchall()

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

    def require_current(self, record: SceneRecord) -> None:
        sql = "SELECT revision FROM scenes WHERE id = ?"
        if self._database.read(sql, (record.id,)).fetchone() != (record.revision,):
            raise Outdated

    def with_history(self, ended_before: float, limit: int) -> list[int]:
        sql = "SELECT id FROM scenes WHERE has_history AND ended < ? ORDER BY ended LIMIT ?"
        return [scene for (scene,) in self._database.read(sql, (ended_before, limit))]

    def mark_history_dropped(self, scene: int) -> None:
        self.erase_note(scene, UNDONE, "")
        self._database.write("UPDATE scenes SET has_history = ended IS NULL WHERE id = ?", (scene,))

    def set_waking(self, scene: int, when: float | None) -> None:
        self._database.write("UPDATE scenes SET wake_at = ? WHERE id = ?", (when, scene))

    def rooms_to_wake(self, now: float) -> list[int]:
        sql = "SELECT room FROM scenes WHERE wake_at <= ? AND ended IS NULL ORDER BY wake_at"
        return [room for (room,) in self._database.read(sql, (now,))]

    # Scene notes are facts that undo leaves alone, each about one person or, with "", the scene.

    def keep_note(
        self, scene: int, name: str, person: str, value: object, version: int = 1
    ) -> None:
        row = (scene, name, person, to_json(value), version)
        self._database.write("REPLACE INTO jottings VALUES (?,?,?,?,?)", row)
        self._maybe_noted.get((scene, name), set()).add(person)

    def erase_note(self, scene: int, name: str, person: str) -> None:
        sql = "DELETE FROM jottings WHERE scene = ? AND name = ? AND person = ?"
        self._database.write(sql, (scene, name, person))

    def erase_notes(self, scene: int) -> None:
        self._database.write("DELETE FROM jottings WHERE scene = ?", (scene,))

    def noted(self, scene: int, name: str) -> list[str]:
        sql = "SELECT person FROM jottings WHERE scene = ? AND name = ?"
        return [person for (person,) in self._database.read(sql, (scene, name))]

    def notes(self, scene: int, name: str, kind: type[T]) -> list[T]:
        """Everyone's of this name."""
        sql = "SELECT value FROM jottings WHERE scene = ? AND name = ?"
        what = f'A note "{name}" of scene {scene}'
        rows = self._database.read(sql, (scene, name))
        return [note for (text,) in rows if (note := from_json_if_sound(text, kind, what))]

    def stored_note(self, scene: int, name: str, person: str) -> Stored | None:
        people = self._maybe_noted.get((scene, name))
        if people is None and not self._database.is_writing:
            if len(self._maybe_noted) >= _NOTES_REMEMBERED:
                self._maybe_noted.clear()
            people = self._maybe_noted[scene, name] = set(self.noted(scene, name))
        if people is not None and person not in people:
            return None
        sql = "SELECT value, version FROM jottings WHERE scene = ? AND name = ? AND person = ?"
        row = self._database.read(sql, (scene, name, person)).fetchone()
        return Stored(*row) if row else None

    def note(self, scene: int, name: str, person: str, kind: type[T]) -> T | None:
        stored = self.stored_note(scene, name, person)
        what = f'The note "{name}" of scene {scene}'
        return from_json_if_sound(stored.text, kind, what) if stored else None
