"""What a rule system draws its board from: `mushgm.plugin.Viewer`."""

from collections.abc import Sequence, Set
from pathlib import Path
from types import GenericAlias
from typing import Any, Generic, TypeVar, cast

from mushgm.core.model.scene import Character, Scene
from mushgm.core.model.system import System, blank_of, upgraded
from mushgm.core.model.values import Refusal
from mushgm.core.scene.player_data import shared_with
from mushgm.core.scene.roster import plays_elsewhere
from mushgm.core.scene.visibility import has_taken_part
from mushgm.core.state.call import NO_SCENE
from mushgm.core.state.world import Place, World
from mushgm.store.json_values import Stored

State_co = TypeVar("State_co", covariant=True)
Sheet_co = TypeVar("Sheet_co", covariant=True)
T = TypeVar("T")

SHEET = "sheet"


class SystemViewer(Generic[State_co, Sheet_co]):
    """A room through one person's eyes. It can change nothing, and offers no database or world.

    People are ids, which never change. A character without a player has one too.
    """

    sees_buttons = True  # If not, a board may leave them out.

    def __init__(
        self, system: System[Any, Any], world: World, place: Place, scene: Scene | None, me: str
    ) -> None:
        self.me = me  # Whoever looks or acts. It is empty for the public, as on a shared page.
        self.system = system
        self._world = world
        self._place = place
        self._given_scene = scene

    @property
    def is_gm(self) -> bool:
        return self.me in self.gms

    @property
    def in_scene(self) -> bool:
        """Whether the room has a scene, under any rules."""
        return self._scene is not None

    @property
    def playing(self) -> bool:
        """Whether the room has a scene that plays this system."""
        scene = self._scene
        if scene is None or scene.system is not self.system:
            return False
        return not scene.common.rules_are_secret or self.is_gm

    @property
    def state(self) -> State_co:
        """A blank one if the scene has played no rules yet. It refuses if it plays others."""
        scene = self._the_scene
        if scene.system is self.system:
            return cast(State_co, scene.state)
        if not scene.common.rules_are_secret:
            self._require_blank(scene)
        return cast(State_co, scene.blank_state(self.system))

    @property
    def blank(self) -> State_co:
        """The state that a new scene would begin with."""
        return cast(State_co, blank_of(self.system))

    @property
    def gms(self) -> Sequence[str]:
        return self._scene.gms if self._scene else ()

    @property
    def roster(self) -> Sequence[str]:
        return self._scene.roster if self._scene else ()

    @property
    def away(self) -> Set[str]:
        """Those on the roster who have stepped out, or are known to be in another room."""
        return self._scene.away if self._scene else frozenset()

    @property
    def elsewhere(self) -> Set[str]:
        """Of those who are away, the ones in another room."""
        return frozenset(self._scene.record.elsewhere if self._scene else ())

    @property
    def present(self) -> Sequence[str]:
        return list(self._place.present)

    @property
    def onlookers(self) -> Sequence[str]:
        """Those present who neither play in the scene nor run it, and are free to join it."""
        involved, scene = {*self.roster, *self.gms}, self._scene
        others = [person for person in self._place.present if person not in involved]
        return [p for p in others if not (scene and plays_elsewhere(self._world, scene, p))]

    @property
    def characters(self) -> Sequence[str]:
        """The scene's characters without a player, on the roster or not."""
        return [each.id for each in self._scene.common.characters] if self._scene else ()

    @property
    def compact(self) -> bool:
        """Whether the GM has asked for fewer lines."""
        return self._scene is not None and self._scene.common.compact

    @property
    def keeps_wounds(self) -> bool | None:
        """Whether the scene's plot wants wounds to outlast an encounter. None if it has no plot."""
        plot = self._world.plots.get(self._scene.record.plot) if self._scene else None
        return not plot.fresh if plot else None

    @property
    def folder(self) -> Path | None:
        """The server's data folder, in which staff may put files for a system."""
        return self._world.data_folder

    def name(self, person: str = "") -> str:
        """Theirs, or else mine."""
        return self._world.name(self._place.realm, person or self.me, self._scene)

    def runner(self, character: str) -> str | None:
        """The player to whom the GMs have handed a character, if they have."""
        found = self._character(character)
        return self._the_scene.runner_of(found) if found else None

    def has_taken_part(self, person: str) -> bool:
        """Whether a player has joined, rolled, posed or set a sheet in this scene."""
        return self._scene is not None and has_taken_part(self._scene.record, person)

    def sheet(self, person: str = "") -> Sheet_co | None:
        """Theirs, or else mine. A player's lasts from scene to scene."""
        person = person or self.me
        if character := self._character(person):
            stored = character.sheets.get(self.system.name)
        elif self.system.private_sheets and person != self.me and not self.has_taken_part(person):
            return None
        else:
            stored = self._world.people.stored(self._place.realm, person, self._filed(SHEET))
        return self._read(SHEET, stored, self.system.sheet) if self.system.sheet else None

    def player_data(self, name: str, kind: type[T]) -> T | None:
        """Anything else that I keep between scenes."""
        stored = self._world.people.stored(self._place.realm, self.me, self._filed(name))
        return self._read(name, stored, kind)

    def shared_data(self, name: str, kind: type[T]) -> dict[str, T]:
        """The entries that other GMs of my plots have shared from their own `dict[str, kind]`."""
        whole: Any = GenericAlias(dict, (str, kind))
        plot = self._scene.record.plot if self._scene else None
        shared = shared_with(self._world, self._place.realm, self.me, self._filed(name), plot)
        return {
            entry: theirs[entry]
            for stored, entries in shared
            for theirs in [upgraded(self.system, name, stored, whole)]
            for entry in entries
            if entry in theirs
        }

    def note(self, name: str, kind: type[T], person: str = "") -> T | None:
        """A fact about someone in this scene, or with nobody the scene, that undo leaves alone."""
        stored = self._world.scenes.stored_note(self._the_scene.id, self._filed(name), person)
        return self._read(name, stored, kind)

    def noted(self, name: str) -> Sequence[str]:
        """Everyone who has a note of this name."""
        return self._world.scenes.noted(self._the_scene.id, self._filed(name))

    @property
    def _scene(self) -> Scene | None:
        return self._given_scene

    @property
    def _the_scene(self) -> Scene:
        if (scene := self._scene) is None:
            raise Refusal(NO_SCENE)
        return scene

    def _require_blank(self, scene: Scene) -> None:
        if not scene.is_blank:
            if scene.system is None:
                raise Refusal(scene.fault)
            raise Refusal(
                f"This scene plays {scene.system.title}, and that command is for"
                f" {self.system.title}. {self._instead(scene.system)}"
            )

    def _instead(self, rules: System[Any, Any]) -> str:
        return f"See: +help {rules.topics[0].name}"

    def _character(self, person: str) -> Character | None:
        return self._scene.common.character(person) if self._scene else None

    def _filed(self, name: str) -> str:
        return f"{self.system.name} {name}"

    def _read(self, name: str, stored: Stored | None, kind: type[T]) -> T | None:
        return upgraded(self.system, name, stored, kind) if stored else None
