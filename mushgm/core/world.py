"""What commands work on: the stores, and the rooms and players held in memory."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import define, field

from mushgm.rules.dice.source import Dice
from mushgm.settings import Limits
from mushgm.store.database import Database
from mushgm.store.journal import Journal
from mushgm.store.people import People
from mushgm.store.rooms import RoomRecord, Rooms
from mushgm.store.scenes import SceneRecord, Scenes, Snapshot
from mushgm.store.values import from_json
from mushgm.text.names import name_key

from .scene import Scene, System
from .values import LOCAL, Actor, Room

if TYPE_CHECKING:
    from .command import Registry

_PLACES_REMEMBERED = 2_000


@define
class Place:
    """A room in use. Only a command that has committed changes its seq or its scene."""

    number: int
    realm: str
    room: Room
    recorded: bool
    last_seq: int
    scene: Scene | None
    present: dict[str, Actor] = field(factory=dict)


@define
class Visitor:
    """A player who is connected to mushgm's own port."""

    actor: Actor
    place: Place
    since: float
    last_active: float
    seen_seq: int  # A link can die unnoticed, so only typing proves that lines arrived.
    last_paged: tuple[str, ...] = ()


class World:
    def __init__(
        self,
        *,
        database: Database,
        commands: "Registry",
        systems: Sequence[System[Any]],
        limits: Limits,
        dice: Dice,
        clock: Callable[[], float],
        data_folder: Path | None,
    ) -> None:
        self.database = database
        self.journal = Journal(database)
        self.people = People(database)
        self.rooms = Rooms(database)
        self.scenes = Scenes(database)
        self.commands = commands
        self.systems: Mapping[str, System[Any]] = {system.name: system for system in systems}
        self.first_system = systems[0]
        self.limits = limits
        self.dice = dice
        self.clock = clock
        self.data_folder = data_folder
        self.web_url = ""  # Empty while the web side is off.
        self.online: dict[str, Visitor] = {}
        self._places: dict[tuple[str, str], Place] = {}

    def place(self, realm: str, room: Room) -> Place:
        """The room, made or renamed if need be. That commits, so ask before any other write."""
        place = self._places.get((realm, room.id))
        if place is None:
            record = self.rooms.find(realm, room.id)
            place = self.place_of(record or self.rooms.name_and_commit(realm, room.id, room.name))
        if place.room.name != room.name and realm != LOCAL:
            self.rooms.name_and_commit(realm, room.id, room.name)
            place.room = room
        return place

    def place_of(self, record: RoomRecord) -> Place:
        if place := self._places.get((record.realm, record.id)):
            return place
        if len(self._places) >= _PLACES_REMEMBERED + len(self.online):
            self._forget_oldest_places()
        latest = self.scenes.latest_in(record.number)
        scene = self.scene(latest) if latest else None
        place = self._places[record.realm, record.id] = Place(
            record.number,
            record.realm,
            Room(record.id, record.name),
            record.recorded or record.realm == LOCAL,
            self.journal.last_seq(record.number),
            scene if scene and scene.record.ended is None else None,
        )
        return place

    def scene(self, scene_id: int) -> Scene | None:
        """Any scene, as it is stored."""
        record = self.scenes.record(scene_id)
        return self.restored(record, self.scenes.snapshots(scene_id, 1)[0]) if record else None

    def restored(self, record: SceneRecord, snapshot: Snapshot) -> Scene:
        system = self.systems[snapshot.system]
        state = from_json(snapshot.state, system.state_type)
        return Scene(record, snapshot.number, snapshot.title, system, state)

    def meet(self, actor: Actor) -> None:
        """Learn the actor's name. That commits, so do it before any other write."""
        if self.people.name(actor.realm, actor.id) != actor.name:
            key = name_key(actor.name)
            self.people.rename_and_commit(actor.realm, actor.id, actor.name, key, self.clock())

    def name(self, realm: str, person: str) -> str:
        return self.people.name(realm, person) or "Someone"

    def _forget_oldest_places(self) -> None:
        idle = [key for key, p in self._places.items() if not (p.realm == LOCAL and p.present)]
        for key in idle[: len(idle) // 2]:
            del self._places[key]
