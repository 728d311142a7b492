"""One command in progress. Nobody sees any of it until it has committed."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import evolve

from mushgm.rules.sliced import Sliced
from mushgm.settings import exceeds
from mushgm.store.journal import Row, audience_column
from mushgm.store.scenes import Snapshot
from mushgm.store.values import to_json
from mushgm.text.messages import Block, Line, Message, books, note
from mushgm.text.typed import plain

from .scene import Scene, System
from .values import Actor, Recorder, Refusal, Reply, Signal
from .viewing import SceneReader
from .world import Place, World

State = TypeVar("State")

MOST_SCENES_FOR_A_GM = 50
NO_SCENE = "There is no scene here. A GM starts one with: +scene/start The Docks"


class Call:
    __slots__ = (
        "_afterwards", "_anonymous", "_before", "_label", "_rows", "actor", "job", "messages",
        "now", "place", "raw", "scene", "signals", "usage", "world",
    )  # fmt: skip

    def __init__(self, world: World, actor: Actor, place: Place, now: float) -> None:
        self.world = world
        self.actor = actor
        self.place = place
        self.now = now
        self.raw = ""  # What followed the command's name, as typed.
        self.usage = ""  # A correct example of the command.
        self.scene = place.scene
        self.messages: list[Message] = []
        self.signals: list[Signal] = []
        self.job: Sliced[list[Block]] | None = None
        self._rows: list[Row] = []
        self._label = ""
        self._anonymous = False
        self._before: Scene | None = None
        self._afterwards: list[Callable[[], object]] = []

    @property
    def args(self) -> str:
        return plain(self.raw)

    @property
    def seq(self) -> int:
        """The number of the room's latest line, counting this command's."""
        return self.place.last_seq + len(self._rows)

    @property
    def is_gm(self) -> bool:
        return self.scene is not None and self.actor.id in self.scene.gms

    def name(self, person: str) -> str:
        return self.world.name(self.actor.realm, person)

    def mistake(self, cause: str) -> Refusal:
        """A refusal that ends with a correct example of this command."""
        return Refusal(f"{cause} Example: {self.usage}")

    # Speaking.

    def show(self, line: Line, unless: str | None = None) -> None:
        """To the whole room, and into its journal."""
        self.messages.append(Message(line, self.place.room.id, None, unless))
        self.log(line)

    def announce(self, text: str) -> None:
        self.show(books(text))

    def confide(self, line: Line, to: Iterable[str]) -> None:
        """To these people, and into the journal for their eyes alone."""
        audience = frozenset(to)
        self.messages.append(Message(line, None, audience))
        self.log(line, audience_column(audience))

    def tell(self, *blocks: Block | str, to: Iterable[str] | None = None) -> None:
        """To the typist, or to these people. It is kept nowhere."""
        audience = frozenset((self.actor.id,) if to is None else to)
        for block in blocks:
            self.messages.append(
                Message(note(block) if isinstance(block, str) else block, None, audience)
            )

    def log(self, line: Line, audience: str | None = None) -> None:
        """Into the journal only, for a line that the room has seen by other means."""
        self._rows.append(
            (self.place.number, self.seq + 1, self.now, self.actor.id, str(line.kind), line.text,
             line.detail, audience)
        )  # fmt: skip

    # The scene.

    def the_scene(self) -> Scene:
        if self.scene is None:
            raise Refusal(NO_SCENE)
        return self.scene

    def reader(self) -> SceneReader:
        return SceneReader(self.world, self.place, self.the_scene(), self.actor.id)

    def open_scene(self, title: str = "", remark: str = "") -> Scene:
        """The room's scene. If there is none, the typist starts one as its GM."""
        if self.scene:
            return self.scene
        world, limit = self.world, self.world.limits.rooms
        if exceeds(len(world.rooms.with_scenes(self.actor.realm)) + 1, limit):
            raise Refusal(f"{limit:,} scenes are under way, which is the limit. End one first.")
        if world.scenes.run_by(self.actor.realm, self.actor.id) >= MOST_SCENES_FOR_A_GM:
            raise Refusal(
                f"You are running {MOST_SCENES_FOR_A_GM} scenes, which is the limit for one GM."
                " +scenes lists them, and +scene/end in its room ends one."
            )
        record = world.scenes.create(self.place.number, self.now, self.seq)
        self.scene = Scene(record, 0, title, world.first_system, world.first_system.state_type())
        self._write_snapshot("started the scene")
        self.amend(gms=(self.actor.id,), cast=(self.actor.id,))
        named = f', "{title}"' if title else ""
        self.announce(f"{self.actor.name} starts a scene{named}. {remark}".rstrip())
        return self.scene

    def state(self, system: System[State]) -> State:
        """The scene under these rules. A scene that has played none yet can play any."""
        scene = self.the_scene()
        if scene.system is system:
            state: State = scene.state
            return state
        if not scene.system.is_blank(scene.state):
            raise Refusal(
                f"This scene plays {scene.system.title}, and that command is for {system.title}."
            )
        state = system.state_type()
        for person in scene.roster:
            state = system.seat(state, person)
        return state

    def change(
        self,
        system: System[State],
        state: State,
        label: str,
        title: str | None = None,
        *,
        anonymous: bool = False,
    ) -> None:
        """Replace what undo can bring back. The room may see the label, so keep secrets out."""
        scene = self.the_scene()
        self._before = self._before or scene
        self._label, self._anonymous = label, anonymous
        title = scene.title if title is None else title
        self.scene = Scene(scene.record, self._before.change + 1, title, system, state)
        self.cast(system.roster(state))

    def amend(self, **fields: Any) -> None:
        """Change fields of the scene's record, which undo leaves alone."""
        scene = self.the_scene()
        self.scene = evolve(scene, record=evolve(scene.record, **fields))
        self.world.scenes.update(scene.record, self.scene.record)

    def cast(self, people: Iterable[str]) -> None:
        """Count these people among those who took part."""
        known = self.the_scene().record.cast
        if newcomers := [person for person in people if person not in known]:
            self.amend(cast=(*known, *newcomers))

    def make_room_for(self, people: list[str]) -> None:
        """Refuse if these people would not fit on the roster."""
        roster, limit = set(self.the_scene().roster), self.world.limits.roster
        if not roster.issuperset(people) and exceeds(len(roster.union(people)), limit):
            raise Refusal(f"A roster holds at most {limit} players. +scene/drop makes room.")

    def rewind(self, scene: Scene, snapshot: Snapshot) -> None:
        """Make this earlier scene the present one."""
        self.scene = scene
        self.world.scenes.forget_after(scene.id, scene.change)
        self.world.scenes.put_snapshot(scene.id, evolve(snapshot, state=to_json(scene.state)))

    # Committing.

    def afterwards(self, change_memory: Callable[[], object]) -> None:
        """Run this once the command has committed, and never if it has not."""
        self._afterwards.append(change_memory)

    def commit(self, record: Recorder | None, job: Sliced[Reply] | None) -> Reply:
        if self._before:
            self._keep_change(self._before)
        place, scene = self.place, self.scene
        reply = Reply(
            place.realm,
            place.room.id,
            tuple(self.messages),
            tuple(self.signals),
            scene.record.id if scene else None,
            scene_changed=scene is not place.scene,
            job=job,
        )
        if record:
            record(reply)
        self.world.journal.append_and_commit(self._rows)
        place.last_seq += len(self._rows)
        place.scene = scene if scene and scene.record.ended is None else None
        for change_memory in self._afterwards:
            change_memory()
        return reply

    def _keep_change(self, before: Scene) -> None:
        scene = self.the_scene()
        if (scene.state, scene.title) == (before.state, before.title):
            self.scene = evolve(scene, change=before.change)
            return
        if scene.system is before.system:
            scene.system.review(self, before.state)
        self._write_snapshot(self._label)
        depth = self.world.limits.undo_depth
        if exceeds(scene.change, depth):
            self.world.scenes.forget_before(scene.id, scene.change - depth)

    def _write_snapshot(self, label: str) -> None:
        scene = self.the_scene()
        state = to_json(scene.state)
        snapshot = Snapshot(
            scene.change,
            self.now,
            self.actor.id,
            label,
            scene.title,
            scene.system.name,
            state,
            self._anonymous,
        )
        self.world.scenes.put_snapshot(scene.id, snapshot)


Handler = Callable[[Call], None]
