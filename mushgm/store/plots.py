"""Plots: their GMs, their scenes, the characters that they hold and what their GMs share."""

from collections.abc import Iterable
from typing import Any

from attrs import astuple, frozen

from .database import Database

LAST_SCENE = 2**62
_CAST = "SELECT key, id, name, scene, traveller, standing, makers FROM plot_cast WHERE plot = ?"
_READABLE = (
    "(?2 IS NULL OR published"
    " OR EXISTS (SELECT 1 FROM readers WHERE scene = scenes.id AND person = ?2))"
)


@frozen
class Plot:
    id: int
    realm: str
    name: str
    starter: str
    started: float
    ended: float | None
    fresh: bool
    rules: str
    gms: tuple[str, ...]


@frozen
class Held:
    """A player, an NPC, a foe or a clock that a plot knows."""

    key: str
    id: str
    name: str = ""  # Empty for a player.
    scene: int | None = None  # The last to take them, which holds them while it is under way.
    traveller: str = ""
    standing: str = ""
    makers: tuple[str, ...] = ()


@frozen
class Share:
    person: str
    data: str
    name: str


def _held(*row: Any) -> Held:
    *fields, makers = row
    return Held(*[*fields, tuple(makers.splitlines())])


@frozen
class Plots:
    _database: Database

    def create(self, realm: str, name: str, key: str, starter: str, now: float) -> int:
        sql = "INSERT INTO plots (realm, name, name_key, starter, started) VALUES (?,?,?,?,?)"
        plot = self._database.write(sql, (realm, name, key, starter, now)).lastrowid or 0
        self.add_gm(plot, starter)
        return plot

    def get(self, plot: int | None) -> Plot | None:
        read = self._database.read
        sql = "SELECT realm, name, starter, started, ended, fresh, rules FROM plots WHERE id = ?"
        if plot is None or (row := read(sql, (plot,)).fetchone()) is None:
            return None
        realm, name, starter, started, ended, fresh, rules = row
        sql = "SELECT person FROM plot_people WHERE plot = ? AND gm ORDER BY gm"
        gms = tuple(person for (person,) in read(sql, (plot,)))
        return Plot(plot, realm, name, starter, started, ended, bool(fresh), rules, gms)

    def update(self, plot: Plot, key: str) -> None:
        self._database.write(
            "UPDATE plots SET name = ?, name_key = ?, starter = ?, ended = ?, fresh = ?, rules = ?"
            " WHERE id = ?",
            (plot.name, key, plot.starter, plot.ended, plot.fresh, plot.rules, plot.id),
        )

    def delete(self, plot: int) -> None:
        self._database.write("DELETE FROM plots WHERE id = ?", (plot,))

    def of_person(self, realm: str, person: str) -> list[int]:
        """Those that they run or have had a part in. The open ones first, and then the latest."""
        return self._ids(
            "SELECT id FROM plot_people CROSS JOIN plots ON id = plot"
            " WHERE person = ? AND realm = ? ORDER BY ended IS NOT NULL, id DESC",
            person,
            realm,
        )

    def named(self, realm: str, key: str) -> list[int]:
        return self._ids("SELECT id FROM plots WHERE realm = ? AND name_key = ?", realm, key)

    def started_by(self, realm: str, person: str) -> list[int]:
        return self._ids("SELECT id FROM plots WHERE realm = ? AND starter = ?", realm, person)

    def scene_ids(
        self, plot: int, person: str | None, before: int = LAST_SCENE, limit: int = -1
    ) -> list[int]:
        """Those that a player may read, or with None all of them. Latest first."""
        sql = f"SELECT id FROM scenes WHERE plot = ?1 AND id < ?3 AND {_READABLE}"
        return self._ids(f"{sql} ORDER BY id DESC LIMIT ?4", plot, person, before, limit)

    def scene_count(self, plot: int) -> int:
        return self._ids("SELECT count(*) FROM scenes WHERE plot = ?", plot)[0]

    def rooms_under_way(self, plot: int) -> list[int]:
        sql = "SELECT room FROM scenes INDEXED BY plots_under_way WHERE plot = ? AND ended IS NULL"
        return self._ids(f"{sql} ORDER BY id", plot)

    def add_gm(self, plot: int, person: str) -> None:
        self.add_people(plot, [person])
        self._database.write(
            "UPDATE plot_people SET gm = (SELECT max(gm) + 1 FROM plot_people WHERE plot = ?1)"
            " WHERE plot = ?1 AND person = ?2",
            (plot, person),
        )

    def remove_gm(self, plot: int, person: str) -> None:
        """What they shared goes with them."""
        sql = "DELETE FROM plot_people WHERE plot = ? AND person = ?"
        self._database.write(sql, (plot, person))
        if self.scene_ids(plot, person, limit=1):
            self.add_people(plot, [person])

    def add_people(self, plot: int, people: Iterable[str]) -> None:
        for person in people:
            sql = "INSERT OR IGNORE INTO plot_people (plot, person) VALUES (?,?)"
            self._database.write(sql, (plot, person))

    def forget_person(self, plot: int, person: str) -> None:
        self.drop(plot, person)
        sql = "DELETE FROM plot_people WHERE plot = ? AND person = ?"
        self._database.write(sql, (plot, person))

    def cast(self, plot: int) -> list[Held]:
        """In the order of their first coming."""
        return [_held(*row) for row in self._database.read(f"{_CAST} ORDER BY rowid", (plot,))]

    def has_players(self, plot: int) -> bool:
        return bool(self._ids("SELECT 1 FROM plot_cast WHERE plot = ? AND name = '' LIMIT 1", plot))

    def held(self, plot: int, key: str) -> Held | None:
        row = self._database.read(f"{_CAST} AND key = ?", (plot, key)).fetchone()
        return _held(*row) if row else None

    def put(self, plot: int, held: Held) -> None:
        self._database.write(
            "INSERT INTO plot_cast VALUES (?,?,?,?,?,?,?,?) ON CONFLICT (plot, key) DO UPDATE"
            " SET id = ?3, name = ?4, scene = ?5, traveller = ?6, standing = ?7, makers = ?8",
            (plot, *astuple(held, recurse=False)[:-1], "\n".join(held.makers)),
        )

    def drop(self, plot: int, key: str) -> None:
        self._database.write("DELETE FROM plot_cast WHERE plot = ? AND key = ?", (plot, key))

    def shares(self, plot: int) -> list[Share]:
        sql = "SELECT person, data, name FROM plot_shares WHERE plot = ? ORDER BY name"
        return [Share(*row) for row in self._database.read(sql, (plot,))]

    def shared_with(self, realm: str, person: str, data: str) -> list[tuple[int, Share]]:
        """By the other GMs of the open plots that they run, with the plot of each."""
        rows = self._database.read(
            "SELECT id, theirs.person, theirs.name FROM plot_people AS mine"
            " CROSS JOIN plots ON id = mine.plot CROSS JOIN plot_shares AS theirs"
            " ON theirs.plot = id AND data = ?3 AND theirs.person != ?2"
            " WHERE mine.person = ?2 AND gm AND realm = ?1 AND ended IS NULL ORDER BY id",
            (realm, person, data),
        )
        return [(plot, Share(owner, data, name)) for plot, owner, name in rows]

    def share(self, plot: int, share: Share) -> None:
        self._database.write("REPLACE INTO plot_shares VALUES (?,?,?,?)", (plot, *astuple(share)))

    def unshare(self, plot: int, share: Share) -> None:
        sql = "DELETE FROM plot_shares WHERE plot = ? AND person = ? AND data = ? AND name = ?"
        self._database.write(sql, (plot, *astuple(share)))

    def _ids(self, sql: str, *params: object) -> list[int]:
        return [each for (each,) in self._database.read(sql, params)]
