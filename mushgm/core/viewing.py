"""Who may see what of a room and its scenes. Every board, log and link asks here."""

from attrs import frozen

from mushgm.store.journal import Entry
from mushgm.store.scenes import SceneRecord
from mushgm.text.messages import Kind

from .call import Call
from .scene import Scene
from .values import Actor
from .world import Place, World

LINES_SEARCHED = 2_000


def may_read(scene: SceneRecord, actor: Actor) -> bool:
    """Whether someone of the scene's own realm may have its log and its link."""
    return actor.staff or scene.published or actor.id in scene.readers


def recalled(world: World, place: Place, person: str, wanted: int) -> list[Entry]:
    """The room's latest lines, from while the person was in it."""
    entries: list[Entry] = []
    for visit in world.rooms.visits(person):
        if visit.room == place.number and len(entries) < wanted:
            upto = place.last_seq if visit.last_seq is None else visit.last_seq
            entries[:0] = world.journal.latest(
                place.number, person, visit.after_seq, upto, wanted - len(entries)
            )
    return entries


def recent_rolls(world: World, place: Place, actor: Actor, wanted: int) -> list[Entry]:
    """The room's latest rolls, back as far as a past scene that the actor may not read."""
    after = place.last_seq - LINES_SEARCHED
    for scene in world.scenes.ended_in(place.number, after):
        if not may_read(scene, actor):
            after = scene.last_seq or after
            break
    return world.journal.latest(place.number, actor.id, after, place.last_seq, wanted, Kind.ROLL)


@frozen
class SceneReader:
    """A scene through one person's eyes. A viewer of None sees what the whole room saw."""

    world: World
    place: Place
    scene: Scene
    viewer: str | None

    @classmethod
    def of(cls, world: World, scene_id: int, viewer: str | None) -> "SceneReader | None":
        record = world.scenes.record(scene_id)
        if record is None:
            return None
        place = world.place_of(world.rooms.numbered(record.room))
        live = place.scene if place.scene and place.scene.id == scene_id else None
        scene = live or world.scene(scene_id)
        return cls(world, place, scene, viewer) if scene else None

    @classmethod
    def in_call(cls, call: Call) -> "SceneReader":
        return cls(call.world, call.place, call.the_scene(), call.me)

    @property
    def sees_secrets(self) -> bool:
        return self.viewer in self.scene.gms

    @property
    def last_seq(self) -> int:
        ended_at = self.scene.record.last_seq
        return self.place.last_seq if ended_at is None else ended_at

    def entries_after(self, seq: int, limit: int, skip: int = 0) -> list[Entry]:
        after = max(seq, self.scene.record.after_seq)
        return self.world.journal.first(
            self.place.number, self.viewer, after, self.last_seq, limit, skip
        )

    def line_count(self, upto: int) -> int:
        """How many of the scene's lines this viewer sees. A seq would betray the others."""
        after = self.scene.record.after_seq
        return self.world.journal.count(self.place.number, self.viewer, after, upto)

    def seq_of_line(self, number: int) -> int | None:
        """The seq of the line that this viewer counts as `number`, from 1."""
        found = self.entries_after(0, 1, skip=number - 1)
        return found[0].seq if found else None

    def latest_entries(self, limit: int) -> list[Entry]:
        after = self.scene.record.after_seq
        return self.world.journal.latest(
            self.place.number, self.viewer, after, self.last_seq, limit
        )

    def name(self, person: str) -> str:
        return self.world.name(self.place.realm, person, self.scene)
